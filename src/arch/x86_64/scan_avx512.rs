//! The ray scan for AVX-512: the four lines side by side, each scanned both ways at once.

use crate::{
    tables::{self, RAYS},
    types::Square,
};
use core::arch::x86_64::*;

#[inline]
#[target_feature(enable = "avx512f,avx512cd,avx512vl")]
pub(super) fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    // SAFETY: both types are 64 bytes, of any value.
    let [up, down]: [__m256i; 2] = unsafe { core::mem::transmute(RAYS.0[square.index()]) };
    let occupied = _mm256_set1_epi64x(occupied as i64);

    let above = _mm256_and_si256(occupied, up);
    let below = _mm256_or_si256(_mm256_and_si256(occupied, down), _mm256_set1_epi64x(1));
    let nearest_below = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), _mm256_lzcnt_epi64(below));
    // The subtraction borrows from the nearest blocker above, so it flips just the bits from one
    // blocker to the other.
    let flipped = _mm256_xor_si256(above, _mm256_sub_epi64(above, nearest_below));
    let lines = _mm256_and_si256(flipped, _mm256_or_si256(up, down));

    let (straight, diagonal) =
        (_mm256_castsi256_si128(lines), _mm256_extracti128_si256::<1>(lines));
    let pair = match (ROOK, BISHOP) {
        (true, true) => _mm_or_si128(straight, diagonal),
        (true, false) => straight,
        (false, _) => diagonal,
    };
    let leaps = if KNIGHT { tables::KNIGHT[square.index()] } else { 0 };
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64 | leaps
}
