//! cozy-chess and shakmaty as backends, so that they run the same workloads as the built-in ones.

use amazon_chess::{Bitboard, Square, backend::Backend};

/// Magic bitboards, or PEXT when built with `--features cozy-chess/pext`.
pub struct Cozy;

#[inline(always)]
fn cozy_square(square: Square) -> cozy_chess::Square {
    cozy_chess::Square::index(square.index())
}

impl Backend for Cozy {
    fn name(&self) -> &'static str {
        "cozy-chess"
    }

    /// The peers do not tell, and criterion does not ask.
    fn table_bytes(&self) -> usize {
        0
    }

    #[inline(always)]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(
            cozy_chess::get_rook_moves(cozy_square(square), cozy_chess::BitBoard(occupied.0)).0,
        )
    }

    #[inline(always)]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(
            cozy_chess::get_bishop_moves(cozy_square(square), cozy_chess::BitBoard(occupied.0)).0,
        )
    }
}

/// Magic bitboards.
pub struct Shakmaty;

#[inline(always)]
fn shakmaty_square(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square as u32)
}

impl Backend for Shakmaty {
    fn name(&self) -> &'static str {
        "shakmaty"
    }

    fn table_bytes(&self) -> usize {
        0
    }

    #[inline(always)]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(
            shakmaty::attacks::rook_attacks(
                shakmaty_square(square),
                shakmaty::Bitboard(occupied.0),
            )
            .0,
        )
    }

    #[inline(always)]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(
            shakmaty::attacks::bishop_attacks(
                shakmaty_square(square),
                shakmaty::Bitboard(occupied.0),
            )
            .0,
        )
    }
}
