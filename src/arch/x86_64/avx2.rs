//! 32 lanes in an AVX2 register.

use super::Avx2;
use crate::arch::lanes::{Lanes, bit_operators, lanes};
use core::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(crate) struct Lanes256(pub(super) __m256i, pub(super) Avx2);

bit_operators!(Lanes256: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256, _mm256_set1_epi8);

impl Lanes for Lanes256 {
    const COUNT: usize = 32;
    type Proof = Avx2;

    #[cfg_attr(optimized, inline(always))]
    fn proof(self) -> Avx2 {
        self.1
    }

    #[cfg_attr(optimized, inline(always))]
    fn splat(proof: Avx2, byte: u8) -> Self {
        lanes!(proof, _mm256_set1_epi8(byte as i8))
    }

    #[cfg_attr(optimized, inline(always))]
    fn load(proof: Avx2, bytes: &[u8], stride: usize) -> Self {
        let block = |i: usize| bytes[i * stride..][..16].as_ptr().cast();
        lanes!(proof, _mm256_loadu2_m128i(block(1), block(0)))
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(self, bytes: &mut [u8], stride: usize) {
        let (low, high) = bytes.split_at_mut(stride);
        // SAFETY: `self` proves AVX2, and both pointers come from 16-byte slices.
        unsafe {
            _mm256_storeu2_m128i(
                high[..16].as_mut_ptr().cast(),
                low[..16].as_mut_ptr().cast(),
                self.0,
            )
        }
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_add(self, other: Self) -> Self {
        lanes!(self.1, _mm256_add_epi8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn wrapping_sub(self, other: Self) -> Self {
        lanes!(self.1, _mm256_sub_epi8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn max(self, other: Self) -> Self {
        lanes!(self.1, _mm256_max_epu8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn equals(self, other: Self) -> Self {
        lanes!(self.1, _mm256_cmpeq_epi8(self.0, other.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_right(self, bits: i32) -> Self {
        // x86 shifts pairs of bytes, so each byte is cleared of its neighbour's bits.
        lanes!(self.1, _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits)))
            & self.constant(0xFF >> bits)
    }

    #[cfg_attr(optimized, inline(always))]
    fn look_up(self, table: [u8; 16]) -> Self {
        lanes!(self.1, _mm256_shuffle_epi8(Self::load(self.1, &table, 0).0, self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn interleave(self, other: Self) -> [Self; 2] {
        [
            lanes!(self.1, _mm256_unpacklo_epi8(self.0, other.0)),
            lanes!(self.1, _mm256_unpackhi_epi8(self.0, other.0)),
        ]
    }
}
