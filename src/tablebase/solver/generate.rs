//! Makes an ending's table, after those that it leads to.

use super::{solve::solve, survey::survey};
use crate::{
    parallel,
    tablebase::{
        Ending, Tablebase, TablebaseError, error::go_on, index::Layout, store::table::Table,
    },
    types::{Bitboard, Rank},
};
use alloc::vec::Vec;
use core::{cmp::Reverse, ops::ControlFlow};

/// Between slices, the blocks that were read from files are dropped once they take this much. It
/// holds the four tables that one pawn promotes to.
const MOST_HELD: u64 = 3 << 29;

/// A thread takes small slices together, until they have this many rows.
const ROWS_PER_TASK: usize = 1 << 16;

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
            + 64 * layout.slice_rows().max(ROWS_PER_TASK) as u64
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

    /// Opens or makes one table, given all that it leads to.
    pub(crate) fn supply(
        &mut self,
        ending: Ending,
        report: Report<'_>,
    ) -> Result<(), TablebaseError> {
        #[cfg(feature = "table-files")]
        if !self.open(ending)?
            && let Some(path) = self.path(ending).filter(|_| ending.is_large())
        {
            self.make_file(ending, &path, report)?;
            self.open(ending)?;
        }
        if self.slot(ending).is_err() { self.make(ending, report) } else { Ok(()) }
    }

    #[cfg(feature = "table-files")]
    fn make_file(
        &mut self,
        ending: Ending,
        path: &std::path::Path,
        report: Report<'_>,
    ) -> Result<(), TablebaseError> {
        let waiting = Progress { ending, done: 0, total: 1, plies: 0, is_waiting: true };
        let lock =
            crate::tablebase::store::lock::Lock::take(path.with_extension("lock"), &mut || {
                go_on(report(waiting))
            })?;
        // Another process may have made it while this one waited.
        if !path.exists() {
            self.forget_blocks();
            let written = self.make(ending, report).and_then(|()| self.write(ending, path, &lock));
            self.tables.retain(|table| table.ending != ending);
            written?;
        }
        lock.remove();
        Ok(())
    }

    pub(crate) fn make(
        &mut self,
        ending: Ending,
        report: Report<'_>,
    ) -> Result<(), TablebaseError> {
        // A pawn's step leads to another slice of the same table, so it is listed while it is made.
        let (Ok(slot) | Err(slot)) = self.slot(ending);
        self.tables.insert(slot, Table::blank(ending, self.measure)?);
        self.hold_blocks(true);
        let filled = self.fill(slot, report);
        self.hold_blocks(false);
        filled.inspect_err(|_| drop(self.tables.remove(slot)))
    }

    /// Frees the blocks that the solver has read from files, and says whether it goes on reading.
    fn hold_blocks(&mut self, _holds: bool) {
        #[cfg(feature = "table-files")]
        self.files_mut().for_each(|blocks| blocks.hold(_holds));
    }

    fn fill(&mut self, slot: usize, report: Report<'_>) -> Result<(), TablebaseError> {
        let (layout, ending) = (self.tables[slot].layout.clone(), self.tables[slot].ending);
        let slices = slices(&layout);
        let (total, workers) = (slices.len(), parallel::workers(layout.rows()));
        let together =
            if workers == 1 { 1 } else { workers * ROWS_PER_TASK.div_ceil(layout.slice_rows()) };
        let mut done = 0_usize;
        for batch in
            slices.chunk_by(|a, b| a.advance == b.advance).flat_map(|wave| wave.chunks(together))
        {
            #[cfg(feature = "table-files")]
            if done * layout.slice_rows() % (1 << 18) < batch.len() * layout.slice_rows()
                && self.files_mut().map(|blocks| blocks.held_bytes() as u64).sum::<u64>()
                    > MOST_HELD
            {
                self.hold_blocks(true);
            }
            let mut report =
                |plies| go_on(report(Progress { ending, done, total, plies, is_waiting: false }));
            self.fill_slices(slot, &layout, batch, &mut report)?;
            done += batch.len();
        }
        Ok(())
    }

    /// Solves slices that do not lead to each other. They are in rising order.
    fn fill_slices(
        &mut self,
        slot: usize,
        layout: &Layout,
        slices: &[Slice],
        report: &mut dyn FnMut(u16) -> Result<(), TablebaseError>,
    ) -> Result<(), TablebaseError> {
        let (promotions, count) = (self.tables[slot].ending.promotions, slices.len());
        let measure = self.measure;
        let surveys = parallel::map(count, slices.to_vec(), |slice| {
            survey(self, layout, promotions, slice.number)
        });

        let table = &mut self.tables[slot];
        let (white, black) = table.rows_mut().split_at_mut(layout.rows());
        let mut all =
            white.chunks_mut(layout.slice_rows()).zip(black.chunks_mut(layout.slice_rows()));
        let (mut jobs, mut next) = (Vec::new(), 0);
        for (slice, sheets) in slices.iter().map(|slice| slice.number).zip(surveys) {
            let sheets = sheets?;
            jobs.extend(all.nth(slice - next).map(|rows| (slice, sheets, <[_; 2]>::from(rows))));
            next = slice + 1;
        }
        let solved = if count == 1 {
            jobs.into_iter()
                .map(|(slice, sheets, rows)| solve(layout, measure, slice, sheets, rows, report))
                .collect()
        } else {
            report(0)?;
            parallel::map(count, jobs, |(slice, sheets, rows)| {
                solve(layout, measure, slice, sheets, rows, &mut |_| Ok(()))
            })
        };
        for (slice, censuses) in slices.iter().zip(solved) {
            for (total, census) in table.censuses.iter_mut().zip(censuses?) {
                total.absorb(census, slice.copies);
            }
            #[cfg(feature = "table-files")]
            if !layout.pawns.is_empty() {
                table.publish(slice.number);
            }
        }
        Ok(())
    }
}

type Report<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

#[derive(Clone, Copy)]
struct Slice {
    number: usize,
    /// The sum of its pawns' ranks, each from its own side.
    advance: usize,
    /// How many orders of identical pawns it stands for.
    copies: u64,
}

/// The slices that a table holds, each after all that it leads to.
fn slices(layout: &Layout) -> Vec<Slice> {
    let mut slices =
        Vec::from_iter((0..layout.slices()).map(|number| Slice { number, advance: 0, copies: 0 }));
    for start in (0..layout.rows()).step_by(layout.slice_rows()) {
        let first = layout.placement(start);
        let pawns = layout.pawns.iter().map(|&(i, side)| (first.squares[i], side));
        if Bitboard::from_iter(pawns.clone().map(|(square, _)| square)).count() as usize
            == pawns.len()
        {
            let slice = &mut slices[layout.row(first).0 / layout.slice_rows()];
            slice.advance =
                pawns.map(|(square, side)| Rank::of(square).relative_to(side).index()).sum();
            slice.copies += 1;
        }
    }
    slices.retain(|slice| slice.copies > 0);
    slices.sort_unstable_by_key(|slice| (Reverse(slice.advance), slice.number));
    slices
}
