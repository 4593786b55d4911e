//! 64 lanes in an AVX-512 register.

use super::Avx512;
use crate::arch::lanes::{Lanes, bit_operators, lanes};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Lanes512(pub(super) __m512i, pub(super) Avx512);

bit_operators!(Lanes512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512, _mm512_set1_epi8);

impl Lanes for Lanes512 {
    const COUNT: usize = 64;
    type Proof = Avx512;

    #[cfg_attr(optimized, inline(always))]
    fn proof(self) -> Avx512 {
        self.1
    }

    #[cfg_attr(optimized, inline(always))]
    fn splat(proof: Avx512, byte: u8) -> Self {
        lanes!(proof, _mm512_set1_epi8(byte as i8))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(proof: Avx512, bytes: &[u8], stride: usize) -> Self {
        let block = |i: usize| bytes[i * stride..][..16].as_ptr().cast();
        lanes!(proof, {
            let low = _mm512_castsi256_si512(_mm256_loadu2_m128i(block(1), block(0)));
            _mm512_inserti64x4::<1>(low, _mm256_loadu2_m128i(block(3), block(2)))
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, bytes: &mut [u8], stride: usize) {
        // SAFETY: both types are 64 bytes, of any value.
        let blocks: [[u8; 16]; 4] = unsafe { core::mem::transmute(self.0) };
        for (i, block) in blocks.iter().enumerate() {
            bytes[i * stride..][..16].copy_from_slice(block);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        lanes!(self.1, _mm512_add_epi8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        lanes!(self.1, _mm512_sub_epi8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn max(self, other: Self) -> Self {
        lanes!(self.1, _mm512_max_epu8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn equals(self, other: Self) -> Self {
        lanes!(self.1, _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_right(self, bits: i32) -> Self {
        // x86 shifts pairs of bytes, so each byte is cleared of its neighbour's bits.
        lanes!(self.1, _mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits)))
            & self.constant(0xFF >> bits)
    }

    #[cfg_attr(optimized, inline(always))]
    fn look_up(self, table: [u8; 16]) -> Self {
        lanes!(self.1, _mm512_shuffle_epi8(Self::load(self.1, &table, 0).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            lanes!(self.1, _mm512_unpacklo_epi8(self.0, other.0)),
            lanes!(self.1, _mm512_unpackhi_epi8(self.0, other.0)),
        ]
    }
}
