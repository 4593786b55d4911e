//! How the making of one table is reported.

use super::Ending;
use core::ops::ControlFlow;

/// How far the making of one table has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The table's ending.
    pub ending: Ending,
    /// The placements of its pawns that are solved. With no pawn there is one placement.
    pub done: usize,
    /// All of those placements.
    pub total: usize,
    /// The distance that the present placement has reached, or 0 while threads share several.
    pub plies: u16,
    /// Whether another process is making the table, and this one waits for it.
    pub is_waiting: bool,
}

/// Is called often, and may cancel the work.
pub(super) type Report<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;
