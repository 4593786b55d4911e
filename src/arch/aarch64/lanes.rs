//! 16 lanes in a NEON register.

use super::Neon;
use crate::arch::lanes::{Lanes, bit_operators, lanes};
use core::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(crate) struct Lanes128(uint8x16_t, Neon);

bit_operators!(Lanes128: vandq_u8, vorrq_u8, veorq_u8, vdupq_n_u8);

impl Lanes for Lanes128 {
    const COUNT: usize = 16;
    const COUNTS_BITS: bool = true;
    type Proof = Neon;

    #[cfg_attr(optimized, inline(always))]
    fn proof(self) -> Neon {
        self.1
    }

    #[cfg_attr(optimized, inline(always))]
    fn splat(proof: Neon, byte: u8) -> Self {
        lanes!(proof, vdupq_n_u8(byte))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(proof: Neon, bytes: &[u8], _: usize) -> Self {
        lanes!(proof, vld1q_u8(bytes[..16].as_ptr()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, bytes: &mut [u8], _: usize) {
        // SAFETY: the pointer comes from a slice of 16 bytes.
        unsafe { vst1q_u8(bytes[..16].as_mut_ptr(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        lanes!(self.1, vaddq_u8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        lanes!(self.1, vsubq_u8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn max(self, other: Self) -> Self {
        lanes!(self.1, vmaxq_u8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn equals(self, other: Self) -> Self {
        lanes!(self.1, vceqq_u8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_right(self, bits: i32) -> Self {
        lanes!(self.1, vshlq_u8(self.0, vdupq_n_s8(-bits as i8)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn look_up(self, table: [u8; 16]) -> Self {
        lanes!(self.1, vqtbl1q_u8(Self::load(self.1, &table, 0).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn interleave(self, other: Self) -> [Self; 2] {
        [lanes!(self.1, vzip1q_u8(self.0, other.0)), lanes!(self.1, vzip2q_u8(self.0, other.0))]
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        lanes!(self.1, vcntq_u8(self.0))
    }
}
