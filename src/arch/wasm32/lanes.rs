//! 16 lanes in a WebAssembly vector.

use super::Simd128;
use crate::arch::lanes::{Lanes, bit_operators, lanes};
use core::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(crate) struct Lanes128(v128, Simd128);

bit_operators!(Lanes128: v128_and, v128_or, v128_xor, u8x16_splat);

impl Lanes for Lanes128 {
    const COUNT: usize = 16;
    type Proof = Simd128;

    #[cfg_attr(optimized, inline(always))]
    fn proof(self) -> Simd128 {
        self.1
    }

    #[cfg_attr(optimized, inline(always))]
    fn splat(proof: Simd128, byte: u8) -> Self {
        lanes!(proof, u8x16_splat(byte))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(proof: Simd128, bytes: &[u8], _: usize) -> Self {
        lanes!(proof, v128_load(bytes[..16].as_ptr().cast()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, bytes: &mut [u8], _: usize) {
        // SAFETY: the pointer comes from a slice of 16 bytes.
        unsafe { v128_store(bytes[..16].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        lanes!(self.1, u8x16_add(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        lanes!(self.1, u8x16_sub(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn max(self, other: Self) -> Self {
        lanes!(self.1, u8x16_max(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn equals(self, other: Self) -> Self {
        lanes!(self.1, u8x16_eq(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_right(self, bits: i32) -> Self {
        lanes!(self.1, u8x16_shr(self.0, bits as u32))
    }

    #[cfg_attr(optimized, inline(always))]
    fn look_up(self, table: [u8; 16]) -> Self {
        lanes!(self.1, u8x16_swizzle(Self::load(self.1, &table, 0).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            lanes!(
                self.1,
                u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(
                    self.0, other.0
                )
            ),
            lanes!(
                self.1,
                u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                    self.0, other.0
                )
            ),
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        lanes!(self.1, u8x16_popcnt(self.0))
    }
}
