//! Cuts a set of destinations into runs along lines, which a list takes with no branch.
//!
//! A loop over the bits of each piece would end in a mispredicted branch, and those would be most
//! of the cost of a list.

use crate::{
    arch::Run,
    masks::lines,
    types::{Bitboard, Move, Side, Square},
};

/// What a move's bits grow by when its destination grows by one.
pub(super) const TO: u16 = 1 << Move::TO_SHIFT;

/// The moves from a square to `first + stride * i`, for each bit `i` that is chosen.
#[inline(always)]
fn run(from: Square, chosen: u64, first: u16, stride: i16) -> Run {
    let base = (from as u16).wrapping_add(first.wrapping_mul(TO));
    Run { chosen: chosen as u8, base, step: (stride * TO as i16) as u16 }
}

#[inline(always)]
pub(super) fn straight(from: Square, Bitboard(targets): Bitboard) -> [Run; 2] {
    let (file, first_of_rank) = (u16::from(from.file()), from as u16 & 56);
    // The multiplication gathers a file's eight bits in the top byte.
    let ranks = (targets >> file & Bitboard::FILE_A.0).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    [run(from, ranks, file, 8), run(from, targets >> first_of_rank, first_of_rank, 1)]
}

#[inline(always)]
pub(super) fn diagonal(from: Square, Bitboard(targets): Bitboard) -> [Run; 2] {
    let [.., (up, down), _] = lines(from);
    // A diagonal has one square on each file, so its ranks can be added up without a carry.
    let files = |line: u64| line.wrapping_mul(Bitboard::FILE_A.0) >> 56;
    let (square, file) = (from as u16, u16::from(from.file()));
    [
        run(from, files(targets & (up | down)), square.wrapping_sub(9 * file), 9),
        run(from, files(targets & !(up | down)), square + 7 * file, -7),
    ]
}

/// The destinations that lie on these ranks, counted from the piece's own.
#[inline(always)]
pub(super) fn by_rank<const N: usize>(from: Square, targets: Bitboard, ranks: [i8; N]) -> [Run; N] {
    let mut runs = [run(from, 0, 0, 0); N];
    for (slot, rank) in runs.iter_mut().zip(ranks) {
        // A rank off one edge wraps to the other, where the piece has no destination.
        let first = (from as u8 & 56).wrapping_add_signed(8 * rank) % 64;
        *slot = run(from, targets.0 >> first, first.into(), 1);
    }
    runs
}

/// What to add, wrapping, to the square that a pawn reaches, to get the one that it left.
#[inline(always)]
pub(super) fn back(side: Side, distance: u16) -> u16 {
    if side == Side::White { distance.wrapping_neg() } else { distance }
}

/// Pawns' moves to `N` ranks from `lowest` up. A move's origin is its destination plus `back`,
/// wrapping, so both grow together.
#[inline(always)]
pub(super) fn pawns<const N: usize>(targets: Bitboard, lowest: u16, back: u16) -> [Run; N] {
    let mut runs = [Run { chosen: 0, base: back, step: 1 + TO }; N];
    for (rank, slot) in (lowest..).zip(&mut runs) {
        slot.chosen = (targets.0 >> (8 * rank)) as u8;
        slot.base = back.wrapping_add(8 * rank * slot.step);
    }
    runs
}
