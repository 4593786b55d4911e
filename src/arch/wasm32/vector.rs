//! Two bitboards in a WebAssembly vector.

use super::Simd128;
use crate::{
    arch::{
        Words,
        lanes::{bit_operators, lanes, shift_operators},
    },
    types::{Bitboard, Move},
};
use core::{arch::wasm32::*, convert::identity};

#[derive(Clone, Copy)]
pub(crate) struct Words128(v128, Simd128);

bit_operators!(Words128: v128_and, v128_or, v128_xor, u64x2_splat);
shift_operators!(Words128: u64x2_shl, u64x2_shr, identity);

impl Words128 {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn empty(proof: Simd128) -> Self {
        lanes!(proof, u64x2_splat(0))
    }
}

impl Words for Words128 {
    const COUNT: usize = 2;

    #[cfg_attr(optimized, inline(always))]
    fn constant(self, word: u64) -> Self {
        lanes!(self.1, u64x2_splat(word))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(self, moves: &[Move]) -> Self {
        self.read(&[Bitboard(moves[0].to_bits().into()), Bitboard(moves[1].to_bits().into())])
    }

    #[cfg_attr(optimized, inline(always))]
    fn read(self, sets: &[Bitboard]) -> Self {
        lanes!(self.1, v128_load(sets[..2].as_ptr().cast()))
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(self, sets: &mut [Bitboard]) {
        // SAFETY: the slice is as long as the vector.
        unsafe { v128_store(sets[..2].as_mut_ptr().cast(), self.0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn exchange(self, other: Self, _: usize) -> [Self; 2] {
        [
            lanes!(self.1, u64x2_shuffle::<0, 2>(self.0, other.0)),
            lanes!(self.1, u64x2_shuffle::<1, 3>(self.0, other.0)),
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    fn filled(self) -> u64 {
        u64::from(u64x2_bitmask(self.where_empty().0) ^ 3)
    }

    #[cfg_attr(optimized, inline(always))]
    fn bit(self) -> Self {
        // There is no shift by each lane's own distance.
        Self(
            u64x2(
                1 << (u64x2_extract_lane::<0>(self.0) % 64),
                1 << (u64x2_extract_lane::<1>(self.0) % 64),
            ),
            self.1,
        )
    }

    #[cfg_attr(optimized, inline(always))]
    fn plus(self, other: Self) -> Self {
        Self(u64x2_add(self.0, other.0), self.1)
    }

    #[cfg_attr(optimized, inline(always))]
    fn where_empty(self) -> Self {
        Self(u64x2_eq(self.0, u64x2_splat(0)), self.1)
    }

    #[cfg_attr(optimized, inline(always))]
    fn any(self) -> bool {
        v128_any_true(self.0)
    }

    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        let halves = Self(
            u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))),
            self.1,
        );
        halves.plus(halves << 32) >> 32
    }

    #[cfg_attr(optimized, inline(always))]
    fn total(self) -> u64 {
        u64x2_extract_lane::<0>(self.0).wrapping_add(u64x2_extract_lane::<1>(self.0))
    }
}
