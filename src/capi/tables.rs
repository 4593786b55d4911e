//! The C functions for distances to mate, with any men.

use super::{
    arguments::{Checked, answer, code, to_mut, to_ref},
    boards::{AmazonBoard, AmazonMove},
    text::{Explained, to_str},
    types::AmazonResult,
};
use crate::{
    Move,
    tablebase::{Ending, Event, Provider, Tablebase, TablebaseError, Value, Watcher},
};
use core::{
    ffi::{c_char, c_void},
    ops::ControlFlow,
};
use std::{boxed::Box, format, string::String};

/// Distance-to-mate tables. Any number of threads may share one in the functions that take it as
/// `const`. The other functions need it to themselves.
pub struct AmazonTablebase {
    provider: Provider,
    progress: AmazonProgress,
    context: *mut c_void,
}

/// Is called often during long work, on the caller's thread, with the ending at hand and the share of
/// the work that is done. It returns false to stop the work, and must not use the tablebase.
pub type AmazonProgress = Option<
    unsafe extern "C" fn(context: *mut c_void, ending: *const c_char, fraction: f64) -> bool,
>;

/// What the tables say of a position.
#[repr(C)]
pub struct AmazonAnalysis {
    /// As `amazon_tablebase_probe` gives them.
    pub plies: i32,
    /// It is 0 if there is no legal move.
    pub best_move: AmazonMove,
    /// Whether the clock reaches 100 along the best line. The tables leave out the fifty-move rule.
    pub meets_fifty_move_rule: bool,
}

impl AmazonTablebase {
    /// Does some work with the provider, and reports it to the progress function.
    fn work<T>(
        &mut self,
        work: impl FnOnce(&mut Provider, Watcher<'_>) -> Result<T, TablebaseError>,
    ) -> Checked<T> {
        let (mut name, mut fraction) = (String::from("\0"), 0.0);
        let mut watcher = |event: Event<'_>| {
            if let Some((ending, done)) = event.progress() {
                (name, fraction) = (format!("{ending}\0"), done);
            } else if let Event::Waiting(ending) | Event::Checking(ending) = event {
                name = format!("{ending}\0");
            } else {
                return ControlFlow::Continue(());
            }
            // SAFETY: the caller gave the function with this context, and the name ends in a zero.
            let tell = |tell: unsafe extern "C" fn(_, _, _) -> bool| unsafe {
                tell(self.context, name.as_ptr().cast(), fraction)
            };
            if self.progress.is_none_or(tell) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        work(&mut self.provider, &mut watcher).explained()
    }
}

fn plies(value: Value) -> i32 {
    value.plies().map_or(-1, i32::from)
}

/// Makes a tablebase that keeps its tables in `folder`, or with "" keeps all in memory.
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
            let (provider, context) = (Provider::new(tables), core::ptr::null_mut());
            Ok(Box::into_raw(Box::new(AmazonTablebase { provider, progress: None, context })))
        })
    }
}

/// Sets the most bytes that probes keep of what they read from files. The usual limit is 256 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_set_cache_limit(
    tables: *mut AmazonTablebase,
    bytes: usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    code(|| unsafe { to_mut(tables) }.map(|tables| tables.provider.tables.set_cache_limit(bytes)))
}

/// Sets the most five-man tables that `amazon_tablebase_analyse` makes for one ending. It starts at 6.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_set_budget(
    tables: *mut AmazonTablebase,
    count: usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    code(|| unsafe { to_mut(tables) }.map(|tables| tables.provider.budget = count))
}

/// Sets the progress function, or with null removes it. `context` is only passed on to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_set_progress(
    tables: *mut AmazonTablebase,
    progress: AmazonProgress,
    context: *mut c_void,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    let tables = unsafe { to_mut(tables) };
    code(|| tables.map(|tables| (tables.progress, tables.context) = (progress, context)))
}

/// Opens every table in the folder, and gives their number. It makes none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_open_all(
    tables: *mut AmazonTablebase,
    out: *mut usize,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_mut(tables)?.provider.tables.open_all().explained()?.len())) }
}

/// Whether the table of a board's ending is in memory or in the folder. It neither makes nor opens it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_contains(
    tables: *const AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut bool,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            let tables = &to_ref(tables)?.provider.tables;
            Ok(Ending::of(&to_ref(board)?.0).is_ok_and(|ending| tables.contains(ending)))
        })
    }
}

/// Opens or makes the tables of a board's ending and of all that it can lead to, whatever the budget.
/// A table of up to four men that cannot be written to the folder stays in memory, which is no error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_generate(
    tables: *mut AmazonTablebase,
    board: *const AmazonBoard,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    code(|| unsafe {
        let (tables, AmazonBoard(board)) = (to_mut(tables)?, to_ref(board)?);
        tables.work(|provider, watcher| provider.generate(&[Ending::of(board)?], watcher))
    })
}

/// Analyses a position. It opens or makes the tables that this needs, within the budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_analyse(
    tables: *mut AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut AmazonAnalysis,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            let (tables, AmazonBoard(board)) = (to_mut(tables)?, to_ref(board)?);
            tables.work(|provider, watcher| {
                let mut analysis = provider.analyse(board, watcher)?;
                Ok(AmazonAnalysis {
                    plies: plies(analysis.value()?),
                    best_move: analysis.best_move()?.map_or(0, Move::to_bits),
                    meets_fifty_move_rule: analysis.meets_fifty_move_rule()?,
                })
            })
        })
    }
}

/// The plies until mate: odd if the side to move wins, even if it loses, and -1 for a draw. It never
/// opens or makes a table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_probe(
    tables: *const AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut i32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            to_ref(tables)?.provider.tables.evaluate(&to_ref(board)?.0).explained().map(plies)
        })
    }
}

/// The best move, or 0 if there is no legal move. It never opens or makes a table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_tablebase_best_move(
    tables: *const AmazonTablebase,
    board: *const AmazonBoard,
    out: *mut AmazonMove,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || {
            let best = to_ref(tables)?.provider.tables.best_move(&to_ref(board)?.0);
            Ok(best.explained()?.map_or(0, Move::to_bits))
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
