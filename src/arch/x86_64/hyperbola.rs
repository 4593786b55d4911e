//! Hyperbola quintessence on a file and both diagonals at once.

use super::Avx2;
use core::arch::x86_64::*;

impl Avx2 {
    /// The attacks along the first two lines of `row`, and with `FILE` along the third too. The row
    /// goes on with an empty line, the piece's bit, and that bit on the flipped board.
    #[inline(always)]
    pub(crate) fn hyperbola<const FILE: bool>(self, row: &[u64; 8], occupied: u64) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe { attacks::<FILE>(row, occupied) }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn attacks<const FILE: bool>(row: &[u64; 8], occupied: u64) -> u64 {
    let [diagonal, antidiagonal, file, empty, bit, flipped_bit, ..] = *row;
    let lines = _mm256_setr_epi64x(diagonal as i64, antidiagonal as i64, file as i64, empty as i64);
    let reversed =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607));
    let flip = |boards| _mm256_shuffle_epi8(boards, reversed);

    let blockers = _mm256_and_si256(_mm256_set1_epi64x(occupied as i64), lines);
    let upward = _mm256_sub_epi64(blockers, _mm256_set1_epi64x(bit as i64));
    let downward = flip(_mm256_sub_epi64(flip(blockers), _mm256_set1_epi64x(flipped_bit as i64)));
    let attacks = _mm256_and_si256(_mm256_xor_si256(upward, downward), lines);

    let mut pair = _mm256_castsi256_si128(attacks);
    if FILE {
        pair = _mm_or_si128(pair, _mm256_extracti128_si256::<1>(attacks));
    }
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64
}
