//! Four bitboards in an AVX2 register: four positions, or the four lines of one.

use super::{Avx2, avx2::Lanes256};
use crate::{
    arch::{
        Lanes, Quad, Words,
        lanes::{bit_operators, lanes, shift_operators},
    },
    types::{Bitboard, Move},
};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Words256(__m256i, Avx2);

bit_operators!(Words256: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi8);
shift_operators!(Words256: _mm256_sll_epi64, _mm256_srl_epi64, _mm_cvtsi32_si128);

impl Words256 {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(proof: Avx2) -> Self {
        lanes!(proof, _mm256_setzero_si256())
    }

    #[cfg_attr(optimized, inline(always))]
    fn distances(self, [a, b, c, d]: [u32; 4]) -> __m256i {
        self.constants([a.into(), b.into(), c.into(), d.into()]).0
    }
}

impl Words for Words256 {
    const COUNT: usize = 4;

    #[cfg_attr(optimized, inline(always))]
    fn constant(self, word: u64) -> Self {
        lanes!(self.1, _mm256_set1_epi64x(word as i64))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(self, moves: &[Move]) -> Self {
        let moves = moves[..Self::COUNT].as_ptr().cast();
        lanes!(self.1, _mm256_cvtepu16_epi64(_mm_loadl_epi64(moves)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn read(self, sets: &[Bitboard]) -> Self {
        let sets = sets[..Self::COUNT].as_ptr().cast();
        lanes!(self.1, _mm256_loadu_si256(sets))
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(self, sets: &mut [Bitboard]) {
        let sets = sets[..Self::COUNT].as_mut_ptr().cast();
        // SAFETY: `self` proves the instructions, and the slice is as long as the vector.
        unsafe { _mm256_storeu_si256(sets, self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exchange(self, Self(other, _): Self, run: usize) -> [Self; 2] {
        match run {
            1 => [
                lanes!(self.1, _mm256_unpacklo_epi64(self.0, other)),
                lanes!(self.1, _mm256_unpackhi_epi64(self.0, other)),
            ],
            _ => [
                lanes!(self.1, _mm256_permute2x128_si256::<0x20>(self.0, other)),
                lanes!(self.1, _mm256_permute2x128_si256::<0x31>(self.0, other)),
            ],
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn filled(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_movemask_pd(_mm256_castsi256_pd(self.where_empty().0)) as u64 ^ 15 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn find(self, bytes: &[u8; 64], byte: u8) -> Bitboard {
        let mut squares = 0;
        for (i, half) in bytes.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: `self` proves the instructions, and a half is as long as a vector.
            let equal = unsafe {
                let half = _mm256_loadu_si256(half.as_ptr().cast());
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_set1_epi8(byte as i8)))
            };
            squares |= u64::from(equal as u32) << (32 * i);
        }
        Bitboard(squares)
    }

    #[cfg_attr(optimized, inline(always))]
    fn mark(self, bytes: &mut [u8; 64], squares: Bitboard, byte: u8) {
        const ONES: u64 = u64::MAX / 255;
        let (files, byte) =
            (self.constant(0x8040_2010_0804_0201), self.constant(ONES * u64::from(byte)));
        for (half, first) in bytes.as_chunks_mut::<32>().0.iter_mut().zip([0, 4 * ONES]) {
            let ranks = self.constants([first, first + ONES, first + 2 * ONES, first + 3 * ONES]).0;
            // SAFETY: `self` proves the instructions, and a half is as long as a vector.
            unsafe {
                let bits =
                    _mm256_and_si256(_mm256_shuffle_epi8(self.set(squares).0, ranks), files.0);
                let marks = _mm256_and_si256(_mm256_cmpeq_epi8(bits, files.0), byte.0);
                let half = half.as_mut_ptr().cast();
                _mm256_storeu_si256(half, _mm256_or_si256(_mm256_loadu_si256(half), marks));
            }
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn bit(self) -> Self {
        lanes!(self.1, _mm256_sllv_epi64(self.constant(1).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn plus(self, other: Self) -> Self {
        lanes!(self.1, _mm256_add_epi64(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn where_empty(self) -> Self {
        lanes!(self.1, _mm256_cmpeq_epi64(self.0, self.constant(0).0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        let by_byte = Lanes256(self.0, self.1).ones();
        lanes!(self.1, _mm256_sad_epu8(by_byte.0, self.constant(0).0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let pair = _mm_add_epi64(
                _mm256_castsi256_si128(self.0),
                _mm256_extracti128_si256::<1>(self.0),
            );
            _mm_cvtsi128_si64(_mm_add_epi64(pair, _mm_unpackhi_epi64(pair, pair))) as u64
        }
    }
}

impl Quad for Words256 {
    type Set = Bitboard;

    #[cfg_attr(optimized, inline(always))]
    fn of(self, [a, b, c, d]: [Bitboard; 4]) -> Self {
        self.constants([a.0, b.0, c.0, d.0])
    }

    #[cfg_attr(optimized, inline(always))]
    fn pair(self, straight: Bitboard, diagonal: Bitboard) -> Self {
        let (low, high) = (self.repeat(straight).0, self.repeat(diagonal).0);
        lanes!(self.1, _mm256_blend_epi32::<0xF0>(low, high))
    }

    #[cfg_attr(optimized, inline(always))]
    fn repeat(self, set: Bitboard) -> Self {
        self.set(set)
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
    fn less_one(self) -> Self {
        Words::less_one(self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn count([a, b, c, d]: [Self; 4], last: Bitboard) -> Bitboard {
        let sizes = a.ones().plus(b.ones()).plus(c.ones()).plus(d.ones());
        Bitboard(sizes.total()).plus(last.ones())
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
