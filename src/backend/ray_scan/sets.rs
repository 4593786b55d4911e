//! The attacks of a whole army at once, a direction in each lane.
//!
//! A subtraction cannot scan the rays of several pieces together, so these are extended in three
//! doubling steps. That costs the same for any army, and has no loop to mispredict.
#![allow(unsafe_code)]

use crate::{arch::Avx2, types::Bitboard};
use core::arch::x86_64::*;

const ANY: i64 = !0;
const NOT_A: i64 = !Bitboard::FILE_A.0 as i64;
const NOT_H: i64 = !Bitboard::FILE_H.0 as i64;
const NOT_AB: i64 = NOT_A & NOT_A << 1;
const NOT_GH: i64 = NOT_H & !(Bitboard::FILE_H.0 >> 1) as i64;

/// The attacks of White's pawns, and of the pieces that have each of `Movement::BASIC`.
#[inline(always)]
pub(crate) fn army_attacks(
    _: Avx2,
    movers: [Bitboard; 4],
    pawns: Bitboard,
    occupied: Bitboard,
) -> Bitboard {
    // SAFETY: the first argument proves AVX2.
    unsafe { attacks(movers, pawns, occupied) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn attacks(movers: [Bitboard; 4], pawns: Bitboard, occupied: Bitboard) -> Bitboard {
    let splat = |set: Bitboard| _mm256_set1_epi64x(set.0 as i64);
    let [rooks, bishops, knights, steppers] = movers;
    let sliders = _mm256_blend_epi32::<0xF0>(splat(rooks), splat(bishops));
    let upward_steppers = _mm256_blend_epi32::<0xF0>(splat(steppers), splat(steppers | pawns));

    let up = rays::<true>(
        sliders,
        upward_steppers,
        splat(occupied),
        _mm256_setr_epi64x(ANY, NOT_A, NOT_A, NOT_H),
    );
    let down = rays::<false>(
        sliders,
        splat(steppers),
        splat(occupied),
        _mm256_setr_epi64x(ANY, NOT_H, NOT_H, NOT_A),
    );
    let all = _mm256_or_si256(_mm256_or_si256(up, down), leaps(splat(knights)));
    let pair = _mm_or_si128(_mm256_castsi256_si128(all), _mm256_extracti128_si256::<1>(all));
    Bitboard(_mm_cvtsi128_si64(_mm_or_si128(pair, _mm_unpackhi_epi64(pair, pair))) as u64)
}

/// The attacks north, east, north-east and north-west, or the opposite ways. A step that does not
/// wrap round an edge lands on `reachable`.
#[inline]
#[target_feature(enable = "avx2")]
fn rays<const UP: bool>(
    mut sliders: __m256i,
    steppers: __m256i,
    occupied: __m256i,
    reachable: __m256i,
) -> __m256i {
    let shift = |boards, steps: i64| {
        let bits = _mm256_setr_epi64x(8 * steps, steps, 9 * steps, 7 * steps);
        if UP { _mm256_sllv_epi64(boards, bits) } else { _mm256_srlv_epi64(boards, bits) }
    };
    let mut open = _mm256_andnot_si256(occupied, reachable);
    for steps in [1, 2, 4] {
        sliders = _mm256_or_si256(sliders, _mm256_and_si256(open, shift(sliders, steps)));
        open = _mm256_and_si256(open, shift(open, steps));
    }
    _mm256_and_si256(shift(_mm256_or_si256(sliders, steppers), 1), reachable)
}

#[inline]
#[target_feature(enable = "avx2")]
fn leaps(knights: __m256i) -> __m256i {
    let (bits, reachable) =
        (_mm256_setr_epi64x(6, 10, 15, 17), _mm256_setr_epi64x(NOT_GH, NOT_AB, NOT_H, NOT_A));
    // A leap down starts from the squares on which the opposite leap can land.
    let up = _mm256_and_si256(_mm256_sllv_epi64(knights, bits), reachable);
    _mm256_or_si256(up, _mm256_srlv_epi64(_mm256_and_si256(knights, reachable), bits))
}
