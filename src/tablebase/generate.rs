//! Makes an ending's table, after those that it leads to.

use super::{Ending, Tablebase, TablebaseError, solve::solve, survey::Survey, table::Table};
use crate::types::{Bitboard, Rank};
use alloc::vec::Vec;
use core::cmp::Reverse;

impl Tablebase {
    /// Makes the table of an ending, and of every ending that it can lead to, unless they are here.
    ///
    /// It runs on the calling thread. Up to four men take a fraction of a second and a few MiB each.
    /// Five take seconds and 320 MiB, or up to 768 MiB with pawns.
    ///
    /// # Errors
    /// The memory for a table cannot be had. Those that were finished are kept.
    pub fn generate(&mut self, ending: Ending) -> Result<(), TablebaseError> {
        let ending = ending.stored();
        if ending.men().next().is_none() || self.place(ending).is_ok() {
            return Ok(());
        }
        ending.successors().into_iter().try_for_each(|smaller| self.generate(smaller))?;

        // A pawn's step leads to another slice of the same table, so it is listed while it is made.
        let (Ok(place) | Err(place)) = self.place(ending);
        self.tables.insert(place, Table::blank(ending)?);
        self.fill(place).inspect_err(|_| drop(self.tables.remove(place)))
    }

    fn fill(&mut self, place: usize) -> Result<(), TablebaseError> {
        let (layout, promotions) =
            (self.tables[place].layout.clone(), self.tables[place].ending.promotions());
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
        for slice in slices {
            let squares: Bitboard = pawns(slice).map(|(square, _)| square).collect();
            if squares.count() as usize == layout.pawns.len() {
                let halves = Survey { tables: self, layout: &layout, promotions }.slice(slice)?;
                solve(&mut self.tables[place], slice, squares, halves);
            }
        }
        Ok(())
    }
}
