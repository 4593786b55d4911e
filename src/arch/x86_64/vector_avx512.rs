//! Eight bitboards in an AVX-512 register.

use super::{Avx512, avx512::Lanes512};
use crate::{
    arch::{
        Lanes, Words,
        lanes::{bit_operators, lanes, shift_operators},
    },
    types::{Bitboard, Move},
};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Words512(__m512i, Avx512);

bit_operators!(Words512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi8);
shift_operators!(Words512: _mm512_sll_epi64, _mm512_srl_epi64, _mm_cvtsi32_si128);

impl Words512 {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(proof: Avx512) -> Self {
        lanes!(proof, _mm512_setzero_si512())
    }
}

impl Words for Words512 {
    const COUNT: usize = 8;

    #[cfg_attr(optimized, inline(always))]
    fn constant(self, word: u64) -> Self {
        lanes!(self.1, _mm512_set1_epi64(word as i64))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(self, moves: &[Move]) -> Self {
        let moves = moves[..Self::COUNT].as_ptr().cast();
        lanes!(self.1, _mm512_cvtepu16_epi64(_mm_loadu_si128(moves)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn read(self, sets: &[Bitboard]) -> Self {
        let sets = sets[..Self::COUNT].as_ptr().cast();
        lanes!(self.1, _mm512_loadu_si512(sets))
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(self, sets: &mut [Bitboard]) {
        let sets = sets[..Self::COUNT].as_mut_ptr().cast();
        // SAFETY: `self` proves the instructions, and the slice is as long as the vector.
        unsafe { _mm512_storeu_si512(sets, self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exchange(self, Self(other, _): Self, run: usize) -> [Self; 2] {
        let mut sources = [Bitboard::EMPTY; 8];
        for (lane, source) in sources.iter_mut().enumerate() {
            // The other's lanes are numbered from 8.
            source.0 = if lane & run == 0 { lane } else { 8 + lane - run } as u64;
        }
        let evens = self.read(&sources);
        let odds = evens.plus(self.constant(run as u64));
        [
            lanes!(self.1, _mm512_permutex2var_epi64(self.0, evens.0, other)),
            lanes!(self.1, _mm512_permutex2var_epi64(self.0, odds.0, other)),
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    fn filled(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_test_epi64_mask(self.0, self.0).into() }
    }

    #[cfg_attr(optimized, inline(always))]
    fn find(self, bytes: &[u8; 64], byte: u8) -> Bitboard {
        let bytes = bytes.as_ptr().cast();
        // SAFETY: `self` proves the instructions, and the array is as long as a vector.
        Bitboard(unsafe {
            _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8(byte as i8))
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn mark(self, bytes: &mut [u8; 64], squares: Bitboard, byte: u8) {
        let bytes = bytes.as_mut_ptr().cast();
        // SAFETY: `self` proves the instructions, and the array is as long as a vector.
        unsafe { _mm512_mask_storeu_epi8(bytes, squares.0, _mm512_set1_epi8(byte as i8)) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn bit(self) -> Self {
        lanes!(self.1, _mm512_sllv_epi64(self.constant(1).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn plus(self, other: Self) -> Self {
        lanes!(self.1, _mm512_add_epi64(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn where_empty(self) -> Self {
        lanes!(self.1, _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(self.0, self.0), -1))
    }

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        let by_byte = Lanes512(self.0, self.1).ones();
        lanes!(self.1, _mm512_sad_epu8(by_byte.0, self.constant(0).0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_reduce_add_epi64(self.0) as u64 }
    }
}
