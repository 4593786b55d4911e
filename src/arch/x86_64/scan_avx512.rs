//! The ray scan for AVX-512: the four lines side by side, each scanned both ways at once.

use crate::{
    masks::{self, RAYS},
    types::Square,
};
use core::{arch::x86_64::*, mem::transmute};

/// The attacks along a line in each lane. A macro, as the intrinsics of each width have their own names.
macro_rules! lines {
    ($up:expr, $down:expr, $occupied:expr; $splat:ident $and:ident $or:ident $xor:ident $sub:ident $shift:ident $lzcnt:ident) => {{
        let (up, down, occupied) = ($up, $down, $splat($occupied as i64));
        let (above, below) = ($and(occupied, up), $or($and(occupied, down), $splat(1)));
        let nearest_below = $shift($splat(i64::MIN), $lzcnt(below));
        // The subtraction borrows from the nearest blocker above, so it flips just the bits from one
        // blocker to the other.
        $and($xor(above, $sub(above, nearest_below)), $or(up, down))
    }};
}

#[inline]
#[target_feature(enable = "avx512f,avx512cd,avx512vl")]
pub(super) fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    let pair = if ROOK && BISHOP {
        // SAFETY: both types are 64 bytes, of any value.
        let [up, down]: [__m256i; 2] = unsafe { transmute(RAYS.0[square.index()]) };
        let four = lines!(up, down, occupied; _mm256_set1_epi64x _mm256_and_si256 _mm256_or_si256
            _mm256_xor_si256 _mm256_sub_epi64 _mm256_srlv_epi64 _mm256_lzcnt_epi64);
        _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four))
    } else {
        // SAFETY: likewise.
        let [up, down]: [[__m128i; 2]; 2] = unsafe { transmute(RAYS.0[square.index()]) };
        let half = usize::from(BISHOP);
        lines!(up[half], down[half], occupied; _mm_set1_epi64x _mm_and_si128 _mm_or_si128
            _mm_xor_si128 _mm_sub_epi64 _mm_srlv_epi64 _mm_lzcnt_epi64)
    };
    let leaps = if KNIGHT { masks::KNIGHT[square.index()] } else { 0 };
    _mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64 | leaps
}
