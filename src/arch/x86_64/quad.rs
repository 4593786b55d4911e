//! Four boards in an AVX2 register.

use super::Avx2;
use crate::{
    arch::{
        Quad,
        lanes::{bit_operators, lanes},
    },
    types::Bitboard,
};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Quad256(__m256i, Avx2);

bit_operators!(Quad256: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi8);

impl Quad256 {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(proof: Avx2) -> Self {
        lanes!(proof, _mm256_setzero_si256())
    }

    #[cfg_attr(optimized, inline(always))]
    fn distances(self, [a, b, c, d]: [u32; 4]) -> __m256i {
        self.constants([a.into(), b.into(), c.into(), d.into()]).0
    }
}

impl Quad for Quad256 {
    type Set = Bitboard;

    #[cfg_attr(optimized, inline(always))]
    fn pair(self, straight: Bitboard, diagonal: Bitboard) -> Self {
        let (low, high) = (self.repeat(straight).0, self.repeat(diagonal).0);
        lanes!(self.1, _mm256_blend_epi32::<0xF0>(low, high))
    }

    #[cfg_attr(optimized, inline(always))]
    fn repeat(self, set: Bitboard) -> Self {
        lanes!(self.1, _mm256_set1_epi64x(set.0 as i64))
    }

    #[cfg_attr(optimized, inline(always))]
    fn constants(self, [a, b, c, d]: [u64; 4]) -> Self {
        lanes!(self.1, _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_up(self, bits: [u32; 4]) -> Self {
        lanes!(self.1, _mm256_sllv_epi64(self.0, self.distances(bits)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_down(self, bits: [u32; 4]) -> Self {
        lanes!(self.1, _mm256_srlv_epi64(self.0, self.distances(bits)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn union(self) -> Bitboard {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (low, high) =
                (_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let pair = _mm_or_si128(low, high);
            Bitboard(_mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64)
        }
    }
}
