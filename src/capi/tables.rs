//! The C functions for distances to mate, with any men.

use super::{
    arguments::{answer, code, to_ref},
    boards::{AmazonBoard, AmazonMove},
    text::{Explained, to_str},
    types::{AmazonResult, AmazonResult::*},
};
use crate::{
    Move,
    tablebase::{Ending, Tablebase},
};
use core::ffi::c_char;
use std::boxed::Box;

/// Distance-to-mate tables. Any number of threads may probe one at once, while none generates.
pub struct AmazonTablebase(Tablebase);

/// Makes a tablebase that keeps five-man tables in `folder`, or with "" keeps all in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_new(
    folder: *const c_char,
    out: *mut *mut AmazonTablebase,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            let folder = to_str(folder)?;
            let tables =
                if folder.is_empty() { Tablebase::new() } else { Tablebase::in_folder(&*folder) };
            Ok(Box::into_raw(Box::new(AmazonTablebase(tables))))
        })
    }
}

/// Opens or makes the tables of a board's ending, and of all that it can lead to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_generate(
    tables: *mut AmazonTablebase,
    board: *const AmazonBoard,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    code(|| unsafe {
        let AmazonTablebase(tables) = tables.as_mut().ok_or(AmazonErrorNullPointer)?;
        Ending::of(&to_ref(board)?.0).and_then(|ending| tables.generate(ending)).explained()
    })
}

/// The plies until mate: odd if the side to move wins, even if it loses, and -1 for a draw. It never
/// makes a table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_probe(
    tables: *const AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut i32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            Ok(to_ref(tables)?
                .0
                .evaluate(&to_ref(board)?.0)
                .explained()?
                .plies()
                .map_or(-1, i32::from))
        })
    }
}

/// The best move, or 0 if there is no legal move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_best_move(
    tables: *const AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut AmazonMove,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            Ok(to_ref(tables)?.0.best_move(&to_ref(board)?.0).explained()?.map_or(0, Move::to_bits))
        })
    }
}

/// Frees a tablebase. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_free(tables: *mut AmazonTablebase) {
    if !tables.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller frees it once.
        drop(unsafe { Box::from_raw(tables) });
    }
}
