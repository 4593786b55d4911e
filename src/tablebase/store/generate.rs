//! Makes an ending's table of distance to mate, after those that it leads to.

use super::{MOST_HELD, Tablebase};
use crate::tablebase::{
    Ending, Progress, TablebaseError, index::Layout, measure::Measure, progress::Report, solver,
    table::Table,
};
use alloc::vec::Vec;
use core::ops::ControlFlow;

impl Ending {
    /// The size of its table in memory.
    pub fn table_bytes(self) -> u64 {
        128 * Layout::new(self).rows() as u64
    }

    /// Whether its table takes seconds to make. A smaller one is made about as quickly as it is read.
    pub(crate) fn is_large(self) -> bool {
        self.count() == 5
    }

    /// About the most memory that making its table takes, if the others of five men are in files.
    pub fn memory_to_generate(self) -> u64 {
        let (layout, read) =
            (Layout::new(self), self.successors().into_iter().map(Self::table_bytes).sum::<u64>());
        // With several pawns, a slice reads only a small part of each table.
        let read = if layout.pawns.len() > 1 { read.min(MOST_HELD + MOST_HELD / 4) } else { read };
        self.table_bytes()
            + read
            + 64 * layout.slice_rows().max(solver::ROWS_PER_TASK) as u64
                * if layout.pawns.is_empty() { 1 } else { 4 }
    }
}

impl Tablebase {
    /// The tables that [`generate`](Self::generate) would have to make for these endings, in order.
    pub fn missing(&self, endings: &[Ending]) -> Vec<Ending> {
        let mut all = Ending::reachable(endings);
        all.retain(|&ending| !self.contains(ending));
        all
    }

    /// Makes the table of an ending, and of every ending that it can lead to, unless they are here or
    /// in the folder. With the `threads` feature it runs on the current rayon pool.
    ///
    /// # Errors
    /// The memory for a table cannot be had, or a file cannot be used. The tables that were finished
    /// are kept.
    pub fn generate(&mut self, ending: Ending) -> Result<(), TablebaseError> {
        self.generate_with(ending, |_| ControlFlow::Continue(()))
    }

    /// The same, with frequent calls of `report`, which may cancel it.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate), or `report` broke off.
    pub fn generate_with(
        &mut self,
        ending: Ending,
        mut report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), TablebaseError> {
        Ending::reachable(&[ending])
            .into_iter()
            .try_for_each(|ending| self.supply(ending, &mut report))
    }

    /// Opens or makes one table, given all that it leads to. A large one goes straight to the folder.
    pub(crate) fn supply(
        &mut self,
        ending: Ending,
        report: Report<'_>,
    ) -> Result<(), TablebaseError> {
        if self.open(ending)? {
            return Ok(());
        } else if let Some(folder) = self.folder.clone().filter(|_| ending.is_large()) {
            folder.write(ending, report, |report| self.solve(ending, report))?;
            if self.open(ending)? {
                return Ok(());
            }
        }
        self.solve(ending, report).map(|table| self.insert(table))
    }

    /// Writes a table that is in memory to the folder, if there is one and it lacks the table.
    pub(crate) fn keep(&self, ending: Ending, report: Report<'_>) -> Result<(), TablebaseError> {
        let ending = ending.canonical();
        self.folder
            .iter()
            .try_for_each(|folder| folder.write(ending, report, |_| self.table(ending)))
    }

    fn solve(&mut self, ending: Ending, report: Report<'_>) -> Result<Table, TablebaseError> {
        self.hold_blocks(true);
        let solved = solver::solve(ending, Measure::Mate, self, report);
        self.hold_blocks(false);
        Ok(solved?.table)
    }
}
