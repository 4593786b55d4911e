//! Makes an ending's table, after those that it leads to.

use super::{
    Ending, Tablebase, TablebaseError, layout::Layout, solve::solve, survey::Survey, table::Table,
};
use crate::types::{Bitboard, Rank};
use alloc::vec::Vec;
use core::{cmp::Reverse, ops::ControlFlow};

/// Between slices, the blocks that were read from files are dropped once they take this much. It
/// holds the four tables that one pawn promotes to.
const MOST_KEPT: u64 = 3 << 29;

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
    /// The distance that the present placement has reached.
    pub plies: u16,
}

impl Ending {
    /// The size of its table in memory.
    pub fn table_bytes(self) -> u64 {
        128 * Layout::new(self).rows() as u64
    }

    /// About the most memory that making its table takes, if the others of five men are in files.
    pub fn memory_to_generate(self) -> u64 {
        let (layout, read) =
            (Layout::new(self), self.successors().into_iter().map(Self::table_bytes).sum::<u64>());
        // With several pawns, a slice reads only a small part of each table.
        let read = if layout.pawns.len() > 1 { read.min(MOST_KEPT + MOST_KEPT / 4) } else { read };
        self.table_bytes() + read + 96 * layout.slice_rows() as u64
    }
}

impl Tablebase {
    /// The tables that [`generate`](Self::generate) would have to make for these endings, in order.
    pub fn missing(&self, endings: &[Ending]) -> Vec<Ending> {
        let mut all = Vec::new();
        endings.iter().for_each(|&ending| gather(ending, &mut all));
        all.retain(|&ending| self.place(ending).is_err());
        #[cfg(feature = "table-files")]
        all.retain(|&ending| self.path(ending).is_none_or(|path| !path.exists()));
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

    /// The same, with a call of `report` for each ply, which may cancel it.
    ///
    /// # Errors
    /// As for [`generate`](Self::generate), or `report` broke off.
    pub fn generate_with(
        &mut self,
        ending: Ending,
        mut report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<(), TablebaseError> {
        let mut all = Vec::new();
        gather(ending, &mut all);
        for ending in all {
            #[cfg(feature = "table-files")]
            if self.open(ending)? || self.keep(ending, |tables| tables.make(ending, &mut report))? {
                continue;
            }
            if self.place(ending).is_err() {
                self.make(ending, &mut report)?;
            }
        }
        Ok(())
    }

    fn make(&mut self, ending: Ending, report: Report<'_>) -> Result<(), TablebaseError> {
        // A pawn's step leads to another slice of the same table, so it is listed while it is made.
        let (Ok(place) | Err(place)) = self.place(ending);
        self.tables.insert(place, Table::blank(ending)?);
        self.fill(place, report).inspect_err(|_| drop(self.tables.remove(place)))
    }

    fn fill(&mut self, place: usize, report: Report<'_>) -> Result<(), TablebaseError> {
        let (layout, promotions) =
            (self.tables[place].layout.clone(), self.tables[place].ending.promotions);
        let pawns = |slice: usize| {
            let squares = layout.placement(slice * layout.slice_rows()).squares;
            layout.pawns.iter().map(move |&(i, side)| (squares[i], side))
        };
        let mut slices = Vec::from_iter(0..layout.slices());
        slices.sort_by_key(|&slice| {
            Reverse(
                pawns(slice)
                    .map(|(square, side)| Rank::of(square).relative_to(side).index())
                    .sum::<usize>(),
            )
        });
        let (ending, total) = (self.tables[place].ending, slices.len());
        for (done, slice) in slices.into_iter().enumerate() {
            #[cfg(feature = "table-files")]
            if (done * layout.slice_rows()).is_multiple_of(1 << 18)
                && self.block_bytes() > MOST_KEPT
            {
                self.forget_blocks();
            }
            let squares: Bitboard = pawns(slice).map(|(square, _)| square).collect();
            if squares.count() as usize == layout.pawns.len() {
                let halves = Survey { tables: self, layout: &layout, promotions }.slice(slice)?;
                solve(&mut self.tables[place], slice, squares, halves, |plies| {
                    report(Progress { ending, done, total, plies })
                        .continue_value()
                        .ok_or(TablebaseError::Cancelled)
                })?;
            }
        }
        Ok(())
    }
}

type Report<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Adds the ending of a table to a list, after all that it leads to.
fn gather(ending: Ending, list: &mut Vec<Ending>) {
    let ending = ending.stored();
    if ending.count() > 2 && !list.contains(&ending) {
        ending.successors().into_iter().for_each(|smaller| gather(smaller, list));
        list.push(ending);
    }
}
