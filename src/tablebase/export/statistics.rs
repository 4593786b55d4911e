//! Facts about a whole ending under the fifty-move rule.

use crate::{
    board::Board,
    syzygy::{Dtz, Wdl},
    tablebase::{Ending, TablebaseError, table::Table},
    types::Side,
};

/// The legal positions of an ending that have one side to move, by their result under the fifty-move
/// rule. They are counted as in [`Tablebase::histogram`](crate::tablebase::Tablebase::histogram).
#[derive(Clone, Debug)]
pub struct Statistics {
    counts: [u64; Wdl::ALL.len()],
    longest: [Option<(Board, Dtz)>; Wdl::ALL.len()],
}

impl Statistics {
    pub(super) fn new(table: &Table, ending: Ending, turn: Side) -> Result<Self, TablebaseError> {
        let histogram = table.histogram(ending, turn)?;
        let mut statistics = Self { counts: Default::default(), longest: Default::default() };
        for wdl in Wdl::ALL {
            let mut rows = histogram.iter().filter(|(value, _)| value.wdl() == wdl);
            statistics.counts[wdl.index()] = rows.clone().map(|(_, count)| count).sum();
            if let Some(&(value, _)) = rows.next_back() {
                let board = table.example(ending, turn, value)?;
                statistics.longest[wdl.index()] =
                    board.map(|board| (board, Dtz::exact(value.dtz())));
            }
        }
        Ok(statistics)
    }

    /// How many positions have a result, for the side to move.
    pub fn count(&self, wdl: Wdl) -> u64 {
        self.counts[wdl.index()]
    }

    /// One of them with the greatest distance to zeroing, and that distance. There is none for a draw.
    pub fn longest(&self, wdl: Wdl) -> Option<(Board, Dtz)> {
        self.longest[wdl.index()]
    }
}
