//! Solves a list of endings in turn, and keeps of each only what the later ones need.
//!
//! That is its results. Those of five men are kept compressed between uses, or the endings of chess would
//! take 4 GiB.

use crate::tablebase::{
    Ending, Progress, Tablebase, TablebaseError,
    measure::Measure,
    store::{
        results::Results,
        table::{Rows, Table},
    },
};
use alloc::vec::Vec;
use core::ops::ControlFlow;

pub(super) struct Solved {
    pub(super) tables: Tablebase,
    packed: Vec<(Ending, Vec<Vec<u8>>)>,
}

impl Solved {
    pub(super) fn new() -> Self {
        let mut tables = Tablebase::new();
        tables.measure = Measure::Zeroing;
        Self { tables, packed: Vec::new() }
    }

    /// Makes a table, after all that it leads to.
    pub(super) fn solve(
        &mut self,
        ending: Ending,
        report: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<&Table, TablebaseError> {
        for (other, planes) in self.packed.iter().filter(|(other, _)| leads_to(ending, *other)) {
            if let Err(slot) = self.tables.slot(*other) {
                let mut table = Table::new(*other, Rows::Memory(Vec::new()));
                let mut results = Results::new(2 * table.side_rows);
                for (plane, packed) in results.planes.iter_mut().zip(planes) {
                    // It can fail only for want of memory.
                    zstd::bulk::decompress_to_buffer(packed, &mut plane[..])
                        .or(Err(TablebaseError::NoMemory(*other)))?;
                }
                table.results = Some(results);
                self.tables.tables.insert(slot, table);
            }
        }
        self.tables.make(ending, report)?;
        self.tables.table(ending)
    }

    /// Drops the distances of the table that was just made, and all that the `later` endings do not need.
    pub(super) fn retire(
        &mut self,
        ending: Ending,
        later: &[Ending],
    ) -> Result<(), TablebaseError> {
        let is_needed = |old: Ending| later.iter().any(|&new| leads_to(new, old));
        self.packed.retain(|&(old, _)| is_needed(old));
        let stays =
            |old: Ending| !old.is_large() || later.first().is_some_and(|&next| leads_to(next, old));
        if let (Ok(slot), true) = (self.tables.slot(ending), is_needed(ending)) {
            let table = &mut self.tables.tables[slot];
            if table.layout.pawns.is_empty() {
                table.publish(0);
            }
            (table.rows, table.censuses) = (Rows::Memory(Vec::new()), Default::default());
            if let Some(results) = table.results.as_ref().filter(|_| ending.is_large()) {
                // A plane that is empty is left out, so that it never takes memory.
                let count =
                    2 + usize::from(results.planes[2].iter().fold(0, |any, byte| any | byte) != 0);
                let planes =
                    results.planes[..count].iter().map(|plane| zstd::bulk::compress(plane, 1));
                let planes =
                    planes.collect::<Result<_, _>>().or(Err(TablebaseError::NoMemory(ending)))?;
                self.packed.push((ending, planes));
            }
        }
        self.tables
            .tables
            .retain(|table| stays(table.ending) && (table.ending != ending || is_needed(ending)));
        Ok(())
    }
}

/// Whether one move leads from an ending into another's table. A capture may promote too.
fn leads_to(from: Ending, to: Ending) -> bool {
    !to.is_large() || from.successors().into_iter().any(|next| next.canonical() == to)
}
