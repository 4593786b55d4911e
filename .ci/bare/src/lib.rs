//! The crate with no `std`. It runs as WebAssembly in Node, and on an emulated PC that has AVX-512
//! and no operating system.
#![no_std]

#[cfg(feature = "whole")]
mod whole;

use amazon_chess::backend::{Backend, RayScan};
use amazon_chess::{
    Army, Bitboard, Classification, Counts, KingAndAmazon, Movement, Square, attacks, batch,
    reference,
};

/// The four counts, a byte each from the lowest, or 0 for bad squares.
#[unsafe(no_mangle)]
pub extern "C" fn counts(king: u8, amazon: u8) -> u32 {
    let pair = || KingAndAmazon::new(Square::from_index(king)?, Square::from_index(amazon)?).ok();
    pair().map_or(0, |pair| u32::from_le_bytes(pair.classify().counts().into()))
}

/// Whether the AVX-512 form is the one that runs: on batches, and also on single calls if the build
/// is for such a CPU.
#[unsafe(no_mangle)]
pub extern "C" fn runs_avx512() -> bool {
    let is_avx512 = |form| matches!(form, RayScan::Avx512(_));
    is_avx512(RayScan::detect())
        && is_avx512(RayScan::for_single_calls()) == cfg!(target_feature = "avx512f")
}

/// Whether WebAssembly's vectors are the form that runs.
#[unsafe(no_mangle)]
pub extern "C" fn runs_simd128() -> bool {
    matches!(RayScan::detect(), RayScan::Simd128(_))
}

/// Whether single calls and batches match the reference, on every blocker subset and every pair.
#[unsafe(no_mangle)]
pub extern "C" fn matches_reference() -> bool {
    #[cfg(feature = "whole")]
    if !(whole::boards_match() && whole::tables_match()) {
        return false;
    }
    attacks_match() && Square::ALL.into_iter().step_by(2).all(pairs_match)
}

/// More than the widest vector, so that each batch has a remainder too.
const BATCH: usize = 67;

fn attacks_match() -> bool {
    let (mut squares, mut boards, mut expected) =
        ([Square::A1; BATCH], [Bitboard::EMPTY; BATCH], [Bitboard::EMPTY; BATCH]);
    let mut noise = 1_u64;
    let sliders = Square::ALL
        .into_iter()
        .flat_map(|square| [(square, Movement::ROOK), (square, Movement::BISHOP)]);
    let cases = sliders.flat_map(|(square, slider)| {
        let reach = |occupied| reference::attacks(slider, square, occupied);
        let mask = Square::ALL
            .into_iter()
            .filter(|at| reach(at.bitboard()) != reach(Bitboard::EMPTY))
            .collect::<Bitboard>()
            .0;
        core::iter::successors(Some(mask), move |subset| Some(subset.checked_sub(1)? & mask))
            .map(move |subset| (square, mask, subset))
    });
    cases.enumerate().all(|(i, (square, mask, subset))| {
        noise = noise.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        let occupied = Bitboard(subset | noise & noise.rotate_left(32) & !mask);
        let [rook, bishop] = [Movement::ROOK, Movement::BISHOP]
            .map(|slider| reference::attacks(slider, square, occupied));
        let amazon = rook | bishop | attacks::knight_attacks(square);
        let singles = [
            attacks::rook_attacks,
            attacks::bishop_attacks,
            attacks::queen_attacks,
            attacks::amazon_attacks,
        ];

        (squares[i % BATCH], boards[i % BATCH], expected[i % BATCH]) = (square, occupied, amazon);
        let mut out = [Bitboard::EMPTY; BATCH];
        let batch_is_due = i % 16 == 15 && i >= BATCH;
        singles.map(|attacks| attacks(square, occupied)) == [rook, bishop, rook | bishop, amazon]
            && (!batch_is_due
                || RayScan::detect().batch_amazon_attacks(&squares, &boards, &mut out).is_ok()
                    && out == expected)
    })
}

/// Checks the pairs whose king is on this square or the next, in two batches that overlap.
fn pairs_match(first_king: Square) -> bool {
    let Some(filler) = KingAndAmazon::all().next() else { return false };
    let mut pairs = [filler; 2 * 63];
    pairs
        .iter_mut()
        .zip(KingAndAmazon::all().skip(63 * first_king.index()))
        .for_each(|(slot, pair)| *slot = pair);
    [&pairs[..BATCH], &pairs[pairs.len() - 64..]].into_iter().all(|pairs| {
        let (mut sets, mut counts) =
            ([Classification::default(); BATCH], [Counts::default(); BATCH]);
        batch::classify(pairs, &mut sets[..pairs.len()]).is_ok()
            && batch::counts(pairs, &mut counts[..pairs.len()]).is_ok()
            && pairs.iter().zip(sets).zip(counts).all(|((&pair, sets), counts)| {
                let army = Army::from(pair);
                reference::classify(&army) == <[Bitboard; 4]>::from(sets)
                    && army.classify() == sets
                    && sets.counts() == counts
            })
    })
}

#[cfg(not(test))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    #[cfg(not(target_arch = "wasm32"))]
    // SAFETY: with no interrupt table, this fault stops the emulated machine.
    unsafe {
        core::arch::asm!("ud2", options(noreturn))
    }
}
