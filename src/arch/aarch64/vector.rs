//! Two bitboards in a NEON register.

use super::Neon;
use crate::{
    arch::{
        Words,
        lanes::{bit_operators, lanes, shift_operators},
    },
    types::{Bitboard, Move},
};
use core::{arch::aarch64::*, convert::identity};

#[derive(Clone, Copy)]
pub(crate) struct Words128(uint64x2_t, Neon);

bit_operators!(Words128: vandq_u64, vorrq_u64, veorq_u64, vdupq_n_u64);
shift_operators!(Words128: shift_left, shift_right, identity);

#[inline]
#[target_feature(enable = "neon")]
fn shift_left(words: uint64x2_t, bits: i64) -> uint64x2_t {
    vshlq_u64(words, vdupq_n_s64(bits))
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right(words: uint64x2_t, bits: i64) -> uint64x2_t {
    shift_left(words, -bits)
}

impl Words128 {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(proof: Neon) -> Self {
        lanes!(proof, vdupq_n_u64(0))
    }
}

impl Words for Words128 {
    const COUNT: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn constant(self, word: u64) -> Self {
        lanes!(self.1, vdupq_n_u64(word))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(self, moves: &[Move]) -> Self {
        self.read(&[Bitboard(moves[0].to_bits().into()), Bitboard(moves[1].to_bits().into())])
    }

    #[cfg_attr(optimized, inline(always))]
    fn read(self, sets: &[Bitboard]) -> Self {
        lanes!(self.1, vld1q_u64(sets[..2].as_ptr().cast()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(self, sets: &mut [Bitboard]) {
        // SAFETY: the slice is as long as the vector.
        unsafe { vst1q_u64(sets[..2].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exchange(self, other: Self, _: usize) -> [Self; 2] {
        [lanes!(self.1, vzip1q_u64(self.0, other.0)), lanes!(self.1, vzip2q_u64(self.0, other.0))]
    }

    #[cfg_attr(optimized, inline(always))]
    fn filled(self) -> u64 {
        (self.read(&[Bitboard(1), Bitboard(2)]) & !self.where_empty()).total()
    }

    #[cfg_attr(optimized, inline(always))]
    fn bit(self) -> Self {
        lanes!(self.1, vshlq_u64(self.constant(1).0, vreinterpretq_s64_u64(self.0)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn plus(self, other: Self) -> Self {
        lanes!(self.1, vaddq_u64(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn where_empty(self) -> Self {
        lanes!(self.1, vceqzq_u64(self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        // SAFETY: `self` proves NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64(self.0)) != 0 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        lanes!(self.1, vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))))
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(self) -> u64 {
        // SAFETY: `self` proves NEON.
        unsafe { vaddvq_u64(self.0) }
    }
}
