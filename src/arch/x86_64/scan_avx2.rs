//! The ray scan for AVX2, which has no vector leading-zero count.
//!
//! A subtraction finds the first blocker of a ray that runs toward higher bits. So the board is
//! *folded*: one byte shuffle reverses the ranks below the piece. Both rays of a file or diagonal
//! then run upward, and one subtraction scans the two. Only the west ray is left to scalar code.
//!
//! The vectors are 128 bits wide, as crossing the halves of a wider one adds two fifths to the
//! latency.

use crate::{arch::generic::scan::downward, masks::FOLDED_RAYS, types::Square};
use core::arch::{asm, x86_64::*};

/// # Safety
/// The CPU has AVX2, BMI2 and LZCNT.
#[inline(always)]
pub(super) unsafe fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    let [file, east, diagonal, antidiagonal, _, _, west, leaps] = FOLDED_RAYS.0[square.index()];
    // SAFETY: the caller's promise covers the functions below, and the rest is baseline SSE2.
    unsafe {
        let (fold, starts) = (repeat::<4>(square), repeat::<5>(square));
        let folded = shuffle(_mm_cvtsi64_si128(occupied as i64), fold);
        let scan_two = |first: u64, second: u64| {
            let rays = _mm_set_epi64x(second as i64, first as i64);
            // One borrow starts at bit 0 and one on the piece's rank, and each flips the bits up
            // to a blocker. If the lower finds none, it merges into the upper before that ray.
            let blockers = _mm_and_si128(folded, rays);
            _mm_and_si128(_mm_xor_si128(_mm_add_epi64(starts, blockers), blockers), rays)
        };

        let (mut vector, mut scalar) = (_mm_setzero_si128(), 0);
        if ROOK {
            (vector, scalar) = (scan_two(file, east), scan_west(west, occupied));
        }
        if BISHOP {
            vector = _mm_or_si128(vector, scan_two(diagonal, antidiagonal));
        }
        if KNIGHT {
            scalar |= leaps;
        }
        let unfolded = if ROOK && BISHOP {
            // Unfolding the halves side by side is an instruction more, and a step less to wait for.
            _mm_or_si128(
                shuffle(vector, fold),
                shuffle(vector, _mm_or_si128(fold, _mm_set1_epi8(8))),
            )
        } else {
            shuffle(_mm_or_si128(vector, _mm_shuffle_epi32::<0xEE>(vector)), fold)
        };
        _mm_cvtsi128_si64(unfolded) as u64 | scalar
    }
}

// The scan has four instructions that baseline x86-64 lacks. As intrinsics they would put it
// behind a call in a build for any CPU; in `asm!`, it inlines everywhere. They are not marked `pure`,
// or they might be moved ahead of the CPU check. All are 128 bits wide, so they leave the upper halves
// clean, and the SSE code around them pays no penalty on Intel.

/// A word of a square's row in both halves, by a load alone.
///
/// # Safety
/// The CPU has AVX2, and `I` is under 8.
#[inline(always)]
unsafe fn repeat<const I: usize>(square: Square) -> __m128i {
    // SAFETY: the caller's promise.
    unsafe {
        if cfg!(target_feature = "avx2") {
            return _mm_set1_epi64x(FOLDED_RAYS.0[square.index()][I] as i64);
        }
        let both;
        asm!(
            "vmovddup {}, [{} + {} + {}]",
            lateout(xmm_reg) both, in(reg) &FOLDED_RAYS, in(reg) 64 * square.index(), const 8 * I,
            options(readonly, nostack, preserves_flags),
        );
        both
    }
}

/// # Safety
/// The CPU has AVX2.
#[inline(always)]
unsafe fn shuffle(bytes: __m128i, order: __m128i) -> __m128i {
    // SAFETY: the caller's promise.
    unsafe {
        if cfg!(target_feature = "avx2") {
            return _mm_shuffle_epi8(bytes, order);
        }
        let shuffled;
        asm!(
            "vpshufb {}, {}, {}",
            lateout(xmm_reg) shuffled, in(xmm_reg) bytes, in(xmm_reg) order,
            options(nomem, nostack, preserves_flags),
        );
        shuffled
    }
}

/// The scalar form's [`downward`].
///
/// # Safety
/// The CPU has BMI2 and LZCNT.
#[inline(always)]
unsafe fn scan_west(ray: u64, occupied: u64) -> u64 {
    if cfg!(all(target_feature = "bmi2", target_feature = "lzcnt")) {
        return downward(ray, occupied);
    }
    let mut bits = occupied & ray | 1;
    // SAFETY: the caller's promise.
    unsafe {
        asm!(
            "lzcnt {0}, {0}",
            "sarx {0}, {1}, {0}",
            inout(reg) bits, in(reg) i64::MIN,
            options(nomem, nostack),
        );
    }
    ray & bits
}
