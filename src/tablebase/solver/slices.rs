//! Solves an ending's slices, each after those that its pawns' moves lead to.

use super::{
    known::{Known, Solved},
    steps::run_steps,
    survey::survey,
};
use crate::{
    parallel,
    tablebase::{
        Ending, Progress, TablebaseError, error::go_on, index::Layout, lookup::Successors,
        measure::Measure, progress::Report, results::Results, table::Table,
    },
    types::{Bitboard, Rank},
};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A thread takes small slices together, until they have this many rows.
pub(crate) const ROWS_PER_TASK: usize = 1 << 16;
/// The rows that are solved between two calls of [`Successors::release`].
const ROWS_PER_RELEASE: usize = 1 << 18;

/// Makes the table of an ending in its canonical colours, given all that it leads to.
pub(crate) fn solve(
    ending: Ending,
    measure: Measure,
    successors: &mut dyn Successors,
    report: Report<'_>,
) -> Result<Solved, TablebaseError> {
    debug_assert!(!ending.is_swapped() && ending.count() > 2);
    let (table, layout) = (Table::blank(ending, measure)?, Layout::new(ending));
    let results = (measure.is_zeroing() && ending.has_pawn()).then(|| Results::new(ending));
    let (mut solved, slices) = (Solved { table, results }, slices(&layout));
    let (total, workers, rows) =
        (slices.len(), parallel::workers(layout.rows()), layout.slice_rows());
    let together = if workers == 1 { 1 } else { workers * ROWS_PER_TASK.div_ceil(rows) };
    let mut done = 0_usize;
    for batch in
        slices.chunk_by(|a, b| a.advance == b.advance).flat_map(|wave| wave.chunks(together))
    {
        if done * rows % ROWS_PER_RELEASE < batch.len() * rows {
            successors.release();
        }
        let mut report =
            |plies| go_on(report(Progress { ending, done, total, plies, is_waiting: false }));
        solved.fill(&layout, batch, successors, &mut report)?;
        done += batch.len();
    }
    Ok(solved)
}

impl Solved {
    /// Solves slices that do not lead to each other.
    fn fill(
        &mut self,
        layout: &Layout,
        slices: &[Slice],
        others: &dyn Successors,
        report: &mut dyn FnMut(u16) -> Result<(), TablebaseError>,
    ) -> Result<(), TablebaseError> {
        debug_assert!(slices.is_sorted_by_key(|slice| slice.number));
        let (measure, count) = (self.table.measure, slices.len());
        let known = Known { own: self, others };
        let surveys =
            parallel::map(count, slices.to_vec(), |slice| survey(&known, layout, slice.number));

        let (white, black) = self.table.rows_mut().split_at_mut(layout.rows());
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
                .map(|(slice, sheets, rows)| {
                    run_steps(layout, measure, slice, sheets, rows, report)
                })
                .collect()
        } else {
            report(0)?;
            parallel::map(count, jobs, |(slice, sheets, rows)| {
                run_steps(layout, measure, slice, sheets, rows, &mut |_| Ok(()))
            })
        };
        for (slice, stats) in slices.iter().zip(solved) {
            for (total, stats) in self.table.stats.iter_mut().zip(stats?) {
                total.absorb(stats, slice.copies);
            }
            self.results.iter_mut().for_each(|results| results.add(&self.table, slice.number));
        }
        Ok(())
    }
}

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
