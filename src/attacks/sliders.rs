//! Pieces that may slide, on the best form of the ray scan that the CPU has.

use super::leapers::{king_attacks, knight_attacks, knight_set_attacks};
use crate::{
    arch::single_scan,
    backend::{Backend, RayScan},
    types::{Bitboard, Movement, Square},
};

/// A rook's attacks.
#[inline]
pub fn rook_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    single_scan::<true, false, false>(square, occupied)
}

/// A bishop's attacks.
#[inline]
pub fn bishop_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    single_scan::<false, true, false>(square, occupied)
}

/// A queen's attacks.
#[inline]
pub fn queen_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    single_scan::<true, true, false>(square, occupied)
}

/// An amazon's attacks: a queen's and a knight's.
///
/// ```
/// use amazon_chess::{Square, attacks::amazon_attacks};
///
/// let attacked = amazon_attacks(Square::A1, Square::A3.bitboard());
/// assert!(attacked.contains(Square::A3) && attacked.contains(Square::B3) && !attacked.contains(Square::A4));
/// ```
#[inline]
pub fn amazon_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    single_scan::<true, true, true>(square, occupied)
}

/// The attacks of a piece with any movement. Unknown bits of `movement` attack nothing.
#[inline(always)]
pub fn piece_attacks(movement: Movement, square: Square, occupied: Bitboard) -> Bitboard {
    let slides = match movement & Movement::QUEEN {
        Movement::QUEEN => queen_attacks(square, occupied),
        Movement::ROOK => rook_attacks(square, occupied),
        Movement::BISHOP => bishop_attacks(square, occupied),
        _ => Bitboard::EMPTY,
    };
    slides
        | movement.select(Movement::KNIGHT, knight_attacks(square))
        | movement.select(Movement::KING, king_attacks(square))
}

/// Every square attacked by some piece of a set, all with one movement.
#[inline]
pub fn set_attacks(movement: Movement, pieces: Bitboard, occupied: Bitboard) -> Bitboard {
    mover_attacks(
        &RayScan::detect(),
        Movement::BASIC.map(|basic| movement.select(basic, pieces)),
        occupied,
    )
}

/// The attacks of the pieces that have each of [`Movement::BASIC`].
#[inline(always)]
pub(crate) fn mover_attacks(
    backend: &(impl Backend + ?Sized),
    movers: [Bitboard; 4],
    occupied: Bitboard,
) -> Bitboard {
    let [rooks, bishops, knights, steppers] = movers;
    backend.slider_attacks(rooks, bishops, occupied)
        | knight_set_attacks(knights)
        | steppers.neighbours()
}
