//! Pieces that nothing blocks.

use crate::{
    masks::{KING, KNIGHT, PAWN},
    types::{Bitboard, Side, Square},
};

/// A knight's attacks.
#[inline]
pub const fn knight_attacks(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

/// A king's attacks.
#[inline]
pub const fn king_attacks(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

/// The squares on which a pawn could capture.
#[inline]
pub const fn pawn_attacks(side: Side, square: Square) -> Bitboard {
    Bitboard(PAWN[side as usize][square.index()])
}

/// The squares on which some pawn of a set could capture.
#[inline]
pub const fn pawn_set_attacks(side: Side, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.east().0 | pawns.west().0).forward(side)
}

#[inline]
pub(super) fn knight_set_attacks(knights: Bitboard) -> Bitboard {
    let (east, west) = (knights.east(), knights.west());
    let (one_file_away, two_files_away) = (east | west, east.east() | west.west());
    one_file_away << 16 | one_file_away >> 16 | two_files_away << 8 | two_files_away >> 8
}
