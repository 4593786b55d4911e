//! The choice of level where the build fixes it, as everywhere but on x86-64.

use crate::{
    arch::{Cpu, Level, Neon, Scalar, Simd128, dispatch},
    types::{Bitboard, Square},
};

#[inline]
pub(crate) fn best() -> Level {
    let vectors = Neon::detect().map(Level::Neon).or(Simd128::detect().map(Level::Simd128));
    vectors.unwrap_or(Level::Scalar(Scalar))
}

pub(crate) use best as for_single_calls;

#[inline(always)]
pub(crate) fn single_scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: Bitboard,
) -> Bitboard {
    dispatch!(best(), cpu => cpu.scan::<ROOK, BISHOP, KNIGHT>(square, occupied))
}

#[inline]
pub(crate) fn count_ones(words: [u64; 4]) -> [u32; 4] {
    words.map(u64::count_ones)
}

/// Bit `i` tells whether set `i` has the square.
#[inline]
pub(crate) fn column(sets: &[Bitboard; 8], square: Square) -> u8 {
    sets.iter().rfold(0, |bits, set| bits << 1 | u8::from(set.contains(square)))
}

/// The sets after each has moved what it holds on one square to another.
#[inline(always)]
pub(crate) fn carry(sets: &[Bitboard; 8], from: Square, to: Square) -> [Bitboard; 8] {
    let kept = !(from.bitboard() | to.bitboard());
    sets.map(|set| Bitboard(set.0 & kept.0 | (set.0 >> from as u8 & 1) << to as u8))
}
