//! Hyperbola quintessence: subtract the piece from its line, on the board and on its mirror image.

use super::Backend;
use crate::{
    arch::scalar_scan,
    masks::{Aligned, lines},
    types::{Bitboard, Square},
};

/// Hyperbola quintessence for files and diagonals, with a small table for ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hyperbola;

/// By square: the two diagonals, the file, an empty lane, the square's bit, and that bit flipped.
pub(super) static LINES: Aligned<[[u64; 8]; 64]> = {
    let mut table = [[0; 8]; 64];
    let mut i = 0;
    while i < 64 {
        let [file, _, diagonal, anti] = lines(Square::ALL[i]);
        let bit = 1_u64 << i;
        table[i] = [
            diagonal.0 | diagonal.1,
            anti.0 | anti.1,
            file.0 | file.1,
            0,
            bit,
            bit.swap_bytes(),
            0,
            0,
        ];
        i += 1;
    }
    Aligned(table)
};

/// By file, and then by the rank's six inner squares: the attacks along the rank.
static RANK_ATTACKS: [[u8; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut i = 0;
    while i < 8 * 64 {
        table[i / 64][i % 64] =
            scalar_scan::rook_attacks(Square::ALL[i / 64], Bitboard(2 * (i % 64) as u64)).0 as u8;
        i += 1;
    }
    table
};

/// A byte swap does not reverse a rank, so ranks are looked up.
#[inline]
pub(super) fn rank_attacks(square: Square, occupied: u64) -> u64 {
    let shift = 8 * square.rank();
    u64::from(RANK_ATTACKS[usize::from(square.file())][(occupied >> shift >> 1) as usize % 64])
        << shift
}

/// The attacks along the line in one lane of [`LINES`].
#[inline]
fn line_attacks(square: Square, lane: usize, occupied: u64) -> u64 {
    let row @ [.., bit, flipped_bit, _, _] = &LINES.0[square.index()];
    let blockers = occupied & row[lane];
    // Each subtraction changes the bits up to a blocker; what neither changes cancels out.
    let downward = blockers.swap_bytes().wrapping_sub(*flipped_bit).swap_bytes();
    (blockers.wrapping_sub(*bit) ^ downward) & row[lane]
}

impl Backend for Hyperbola {
    fn name(&self) -> &'static str {
        "hyperbola"
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&LINES) + size_of_val(&RANK_ATTACKS)
    }

    #[inline]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(line_attacks(square, 2, occupied.0) | rank_attacks(square, occupied.0))
    }

    #[inline]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Bitboard(line_attacks(square, 0, occupied.0) | line_attacks(square, 1, occupied.0))
    }
}
