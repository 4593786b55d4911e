//! A board's eight sets of squares, as four vectors of SSE2, which every x86-64 CPU has.
//!
//! Both functions use vectors of one width, since a load that spans two recent stores must wait for
//! them to reach the cache.

use crate::types::{Bitboard, Square};
use core::{arch::x86_64::*, mem::transmute};

#[inline(always)]
fn vectors(sets: &[Bitboard; 8]) -> [__m128i; 4] {
    // SAFETY: both types are 64 bytes, of any value.
    unsafe { transmute(*sets) }
}

/// Bit `i` tells whether set `i` has the square.
#[inline(always)]
pub(crate) fn column(sets: &[Bitboard; 8], square: Square) -> u8 {
    let [a, b, c, d] = vectors(sets);
    // SAFETY: `x86_simd` is set only with SSE2.
    unsafe {
        // The square's bit becomes the sign of its word, and the signs are gathered.
        let lifted =
            |two| _mm_castsi128_ps(_mm_sll_epi64(two, _mm_cvtsi32_si128(63 - square as i32)));
        let signs = |low, high| _mm_movemask_ps(_mm_shuffle_ps::<0xDD>(lifted(low), lifted(high)));
        (signs(a, b) | signs(c, d) << 4) as u8
    }
}

/// The sets after each has moved what it holds on one square to another.
#[inline(always)]
pub(crate) fn carry(sets: &[Bitboard; 8], from: Square, to: Square) -> [Bitboard; 8] {
    let [a, b, c, d] = vectors(sets);
    // SAFETY: `x86_simd` is set only with SSE2, and both types are 64 bytes, of any value.
    unsafe {
        let kept = _mm_set1_epi64x(!(from.bitboard() | to.bitboard()).0 as i64);
        let (down, up) = (_mm_cvtsi32_si128(from as i32), _mm_cvtsi32_si128(to as i32));
        let carried = |two| {
            let man = _mm_and_si128(_mm_srl_epi64(two, down), _mm_set1_epi64x(1));
            _mm_or_si128(_mm_and_si128(two, kept), _mm_sll_epi64(man, up))
        };
        transmute([carried(a), carried(b), carried(c), carried(d)])
    }
}
