//! The ray scan for AVX2, which has no vector leading-zero count.
//!
//! A subtraction finds the first blocker of a ray that runs toward higher bits. So the board is
//! *folded*: one byte shuffle reverses the ranks below the piece. Both rays of a file or diagonal
//! then run upward, and one subtraction scans the two. Only the west ray is left to scalar code.
//!
//! The vectors are 128 bits wide, as crossing the halves of a wider one adds two fifths to the latency.
#![allow(unsafe_code)]

use super::{scalar::downward, sliced};
use crate::{
    backend::{Backend, LengthMismatch, Unsupported, interface::kernel_methods},
    board::{Bitboard, Square},
    cpu::Avx2,
    lanes::Lanes256,
    tables::FOLDED_RAYS,
};
use core::arch::x86_64::*;

/// The ray scan for x86-64 with AVX2. A batch runs 32 positions at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayScanAvx2(pub(crate) Avx2);

impl RayScanAvx2 {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks AVX2, BMI1, BMI2, LZCNT or POPCNT.
    pub fn new() -> Result<Self, Unsupported> {
        Avx2::detect().map(Self).ok_or(Unsupported::RAY_SCAN_AVX2)
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt")]
fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    let [file, east, diagonal, antidiagonal, fold, starts, west, leaps] =
        FOLDED_RAYS.0[square.index()];
    let (fold, starts) = (_mm_set1_epi64x(fold as i64), _mm_set1_epi64x(starts as i64));
    let folded = _mm_shuffle_epi8(_mm_cvtsi64_si128(occupied as i64), fold);
    let scan_two = |first: u64, second: u64| {
        let rays = _mm_set_epi64x(second as i64, first as i64);
        // One borrow starts at bit 0 and one on the piece's rank; each flips the bits up to its first
        // blocker. If the lower finds none, it merges into the upper before that ray begins.
        let blockers = _mm_and_si128(folded, rays);
        let borrowed = _mm_sub_epi64(blockers, starts);
        _mm_and_si128(_mm_xor_si128(borrowed, blockers), rays)
    };

    let (mut vector, mut scalar) = (_mm_setzero_si128(), 0);
    if ROOK {
        vector = scan_two(file, east);
        scalar = downward(west, occupied);
    }
    if BISHOP {
        vector = _mm_or_si128(vector, scan_two(diagonal, antidiagonal));
    }
    if KNIGHT {
        scalar |= leaps;
    }
    let both = _mm_or_si128(vector, _mm_unpackhi_epi64(vector, vector));
    _mm_cvtsi128_si64(_mm_shuffle_epi8(both, fold)) as u64 | scalar
}

impl Backend for RayScanAvx2 {
    kernel_methods!(scan);

    fn name(&self) -> &'static str {
        Unsupported::RAY_SCAN_AVX2.backend
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&FOLDED_RAYS)
    }

    fn batch_amazon_attacks(
        &self,
        squares: &[Square],
        occupied: &[Bitboard],
        out: &mut [Bitboard],
    ) -> Result<(), LengthMismatch> {
        sliced::batch::<Lanes256>(self, self.0, squares, occupied, out)
    }
}
