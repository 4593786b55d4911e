//! The C functions for Syzygy files.

use super::{
    arguments::{answer, code, to_mut, to_ref, write_all},
    boards::{AmazonBoard, AmazonMove},
    text::{Explained, to_str},
    types::AmazonResult,
};
use crate::syzygy::{RankedMove, Tables, Verdict};
use core::ffi::c_char;
use std::{boxed::Box, vec::Vec};

/// The Syzygy files of some folders. Any number of threads may share them in the functions that take
/// them as `const`.
pub struct AmazonSyzygy(Tables);

/// The result for the side to move under the fifty-move rule, with the position's own clock.
#[repr(C)]
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "C has one namespace for all enumerators")]
pub enum AmazonProspect {
    AmazonProspectLoss = -1,
    AmazonProspectDraw = 0,
    AmazonProspectWin = 1,
    /// The file rounds the distance, and that one ply decides whether the rule applies.
    AmazonProspectUncertain = 2,
}

impl From<Verdict> for AmazonProspect {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Loss => Self::AmazonProspectLoss,
            Verdict::Draw => Self::AmazonProspectDraw,
            Verdict::Win => Self::AmazonProspectWin,
            Verdict::Uncertain => Self::AmazonProspectUncertain,
        }
    }
}

/// A move, and what it leads to for the side that makes it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct AmazonRankedMove {
    pub mv: AmazonMove,
    /// It is counted from before the move, so a winning capture has 1.
    pub dtz: i32,
    pub result: AmazonProspect,
}

/// Lists the tables of a folder. Each file is opened at its first probe, and its checksum is read then. With
/// `map` it is mapped into memory and its checksum is skipped, which is faster. Nothing may then change or
/// shorten it while the tables live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_open(
    folder: *const c_char,
    map: bool,
    out: *mut *mut AmazonSyzygy,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid, and for files that stay as they are.
    unsafe {
        answer(out, || {
            let folder = to_str(folder)?;
            let tables = if map { Tables::map(&*folder) } else { Tables::open(&*folder) };
            Ok(Box::into_raw(Box::new(AmazonSyzygy(tables.explained()?))))
        })
    }
}

/// Adds the tables of another folder. Where two folders have the same table, the first serves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_add_folder(
    tables: *mut AmazonSyzygy,
    folder: *const c_char,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    code(|| unsafe { to_mut(tables)?.0.add_folder(&*to_str(folder)?).explained().map(drop) })
}

/// The most men of any table, or 0 if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_max_men(
    tables: *const AmazonSyzygy,
    out: *mut u32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe { answer(out, || Ok(to_ref(tables)?.0.max_men() as u32)) }
}

/// The result with the clock at zero: 2 is a win, 0 a draw and -2 a loss. 1 is a win and -1 a loss that
/// the fifty-move rule makes a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_probe_wdl(
    tables: *const AmazonSyzygy,
    board: *const AmazonBoard,
    out: *mut i32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || Ok(to_ref(tables)?.0.probe_wdl(&to_ref(board)?.0).explained()? as i32))
    }
}

/// The plies until the next capture, pawn move or mate: negative for a loss, and 0 for a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_probe_dtz(
    tables: *const AmazonSyzygy,
    board: *const AmazonBoard,
    out: *mut i32,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || Ok(to_ref(tables)?.0.probe_dtz(&to_ref(board)?.0).explained()?.plies()))
    }
}

/// The result with the position's own clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_probe_result(
    tables: *const AmazonSyzygy,
    board: *const AmazonBoard,
    out: *mut AmazonProspect,
) -> AmazonResult {
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(out, || Ok(to_ref(tables)?.0.probe_result(&to_ref(board)?.0).explained()?.into()))
    }
}

/// Each legal move, the best first, into room for `capacity`. To play the first again and again keeps a win
/// within the rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_moves(
    tables: *const AmazonSyzygy,
    board: *const AmazonBoard,
    moves: *mut AmazonRankedMove,
    capacity: usize,
    count: *mut usize,
) -> AmazonResult {
    let convert = |RankedMove { mv, dtz, result }| AmazonRankedMove {
        mv: mv.to_bits(),
        dtz: dtz.plies(),
        result: result.into(),
    };
    // SAFETY: the header asks for pointers that are null or valid.
    unsafe {
        answer(count, || {
            let ranked = to_ref(tables)?.0.moves(&to_ref(board)?.0).explained()?;
            write_all(&Vec::from_iter(ranked.into_iter().map(convert)), moves, capacity)
        })
    }
}

/// Frees the tables. A null pointer is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn amazon_syzygy_free(tables: *mut AmazonSyzygy) {
    if !tables.is_null() {
        // SAFETY: it came from `Box::into_raw`, and the caller frees it once.
        drop(unsafe { Box::from_raw(tables) });
    }
}
