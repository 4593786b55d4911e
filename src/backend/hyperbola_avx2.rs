//! Hyperbola quintessence with the lines side by side in one vector, an idea that Stockfish uses.
#![allow(unsafe_code)]

use super::{
    Backend, Hyperbola, Unsupported,
    hyperbola::{LINES, line_attacks, rank_attacks},
    interface::kernel_methods,
};
use crate::{
    arch::Avx2,
    tables,
    types::{Bitboard, Square},
};
use core::arch::x86_64::*;

/// [`Hyperbola`] for x86-64 with AVX2: the file and both diagonals at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HyperbolaAvx2(Avx2);

impl HyperbolaAvx2 {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks AVX2, BMI1, BMI2, LZCNT or POPCNT.
    pub fn new() -> Result<Self, Unsupported> {
        Avx2::detect().map(Self).ok_or(Unsupported::HYPERBOLA_AVX2)
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2")]
fn attacks<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    if !BISHOP {
        // One line gains nothing from a vector.
        return line_attacks(square, 2, occupied) | rank_attacks(square, occupied);
    }
    let [diagonal, antidiagonal, file, empty, bit, flipped_bit, ..] = LINES.0[square.index()];
    let lines = _mm256_setr_epi64x(diagonal as i64, antidiagonal as i64, file as i64, empty as i64);
    let reversed =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607));
    let flip = |boards| _mm256_shuffle_epi8(boards, reversed);

    let blockers = _mm256_and_si256(_mm256_set1_epi64x(occupied as i64), lines);
    let upward = _mm256_sub_epi64(blockers, _mm256_set1_epi64x(bit as i64));
    let downward = flip(_mm256_sub_epi64(flip(blockers), _mm256_set1_epi64x(flipped_bit as i64)));
    let attacks = _mm256_and_si256(_mm256_xor_si256(upward, downward), lines);

    let mut pair = _mm256_castsi256_si128(attacks);
    let mut scalar = if KNIGHT { tables::KNIGHT[square.index()] } else { 0 };
    if ROOK {
        pair = _mm_or_si128(pair, _mm256_extracti128_si256::<1>(attacks));
        scalar |= rank_attacks(square, occupied);
    }
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64 | scalar
}

impl Backend for HyperbolaAvx2 {
    kernel_methods!(attacks);

    fn name(&self) -> &'static str {
        Unsupported::HYPERBOLA_AVX2.backend
    }

    fn table_bytes(&self) -> usize {
        Hyperbola.table_bytes()
    }
}
