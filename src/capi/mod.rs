//! The C functions. cbindgen turns this module into `include/amazon_chess.h`.
//!
//! Every argument is checked and nothing here panics, so nothing unwinds into the caller.
#![allow(unsafe_code)]

mod arguments;
mod boards;
mod search;
mod syzygy;
mod tables;
mod text;
mod types;

use crate::{Bitboard, attacks, backend::RayScan, batch};
use arguments::{
    answer, answer_batch, answer_pairs, check_order, code, to_army, to_movement, to_pair, to_slice,
    to_square,
};
use core::{
    ffi::{CStr, c_char},
    slice,
};
use types::{AmazonArmy, AmazonCounts, AmazonPair, AmazonResult, AmazonResult::*, AmazonSets};

/// The meaning of a result, as a static string.
#[unsafe(no_mangle)]
pub extern "C" fn amazon_result_message(result: i32) -> *const c_char {
    const MESSAGES: [&CStr; AmazonErrorCancelled as usize + 1] = [
        c"no error",
        c"a pointer is null",
        c"a square is not from 0 to 63",
        c"a movement is empty or has unknown bits",
        c"two pieces are on one square",
        c"a king is missing, or a side has several",
        c"a pawn is on the first or last rank",
        c"the kings touch, or the side that is not to move is in check",
        c"unknown result",
        c"unknown result",
        c"the text is not a FEN",
        c"the move cannot be read, or is illegal",
        c"the promotions are not letters of pieces, such as QRBN",
        c"the buffer is too small, or memory has run out",
        c"the depth is over 32",
        c"the output would overwrite input that is not yet read",
        c"there are more men than a table holds",
        c"the table has not been made",
        c"a table's file is damaged, or cannot be read or written",
        c"the position needs more new tables than the budget allows",
        c"the progress function stopped the work",
    ];
    usize::try_from(result)
        .ok()
        .and_then(|i| MESSAGES.get(i))
        .unwrap_or(&c"unknown result")
        .as_ptr()
}

/// The library's version, such as "0.2.0", as a static string.
#[unsafe(no_mangle)]
pub extern "C" fn amazon_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The form of the ray scan that batches run here, such as "ray-scan-avx2", as a static string.
#[unsafe(no_mangle)]
pub extern "C" fn amazon_form() -> *const c_char {
    match RayScan::detect() {
        RayScan::Scalar(_) => c"ray-scan-scalar",
        RayScan::Avx2(_) => c"ray-scan-avx2",
        RayScan::Avx512(_) => c"ray-scan-avx512",
        RayScan::Neon(_) => c"ray-scan-neon",
        RayScan::Simd128(_) => c"ray-scan-simd128",
    }
    .as_ptr()
}

/// The squares that a piece attacks, the first blocker on each ray among them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_attacks(
    movement: u32,
    square: u32,
    occupied: u64,
    out: *mut u64,
) -> AmazonResult {
    let work = || {
        Ok(attacks::piece_attacks(to_movement(movement)?, to_square(square)?, Bitboard(occupied)).0)
    };
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, work) }
}

/// The four sets for White's king and amazon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_classify(
    king: u32,
    amazon: u32,
    out: *mut AmazonSets,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_pair(king, amazon)?.classify().into())) }
}

/// The four counts for White's king and amazon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_counts(
    king: u32,
    amazon: u32,
    out: *mut AmazonCounts,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_pair(king, amazon)?.classify().counts().into())) }
}

/// The four sets for any white army.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_classify_army(
    army: *const AmazonArmy,
    out: *mut AmazonSets,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_army(army)?.classify().into())) }
}

/// An amazon's attacks for `count` squares and occupancies. `out` may be `occupied` itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_batch_attacks(
    squares: *const u8,
    occupied: *const u64,
    out: *mut u64,
    count: usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid. A byte under 64 is a `Square`,
    // and any `u64` is a `Bitboard`. Nothing overwrites them before they are read.
    code(|| unsafe {
        to_slice(occupied, count)?;
        to_square(to_slice(squares, count)?.iter().fold(0, |all, square| all | square).into())?;
        check_order(squares, out, count).and(check_order(occupied, out, count))?;
        answer_batch(out, count, |start, answers: &mut [Bitboard]| {
            let squares = slice::from_raw_parts(squares.add(start).cast(), answers.len());
            batch::amazon_attacks(
                squares,
                slice::from_raw_parts(occupied.add(start).cast(), answers.len()),
                answers,
            )
        })
    })
}

/// The four counts for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_batch_counts(
    pairs: *const AmazonPair,
    out: *mut AmazonCounts,
    count: usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer_pairs(pairs, out, count, batch::counts) }
}

/// The four sets for `count` pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_batch_classify(
    pairs: *const AmazonPair,
    out: *mut AmazonSets,
    count: usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer_pairs(pairs, out, count, batch::classify) }
}

/// Whether a square is white; a1 is black.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_square_is_white(square: u32, out: *mut bool) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_square(square)?.color().is_white())) }
}

/// Whether two squares have one colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_same_color(
    first: u32,
    second: u32,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_square(first)?.color() == to_square(second)?.color())) }
}
