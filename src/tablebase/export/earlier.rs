//! Keeps the results of the endings that later ones will need, while a list of them is solved in turn.
//!
//! Those of five men are kept compressed between uses, or the endings of chess would take 4 GiB.

use crate::tablebase::{
    Ending, TablebaseError,
    lookup::{Lookup, Successors},
    measure::Measure,
    progress::Report,
    results::Results,
    solver::{self, Solved},
    table::Table,
};
use alloc::vec::Vec;

#[derive(Default)]
pub(super) struct Earlier {
    ready: Vec<(Ending, Results)>,
    /// Each plane of the results, compressed. Any error in that is for want of memory.
    packed: Vec<(Ending, Vec<Vec<u8>>)>,
}

impl Successors for Earlier {
    fn lookup(&self, ending: Ending) -> Result<Lookup<'_>, TablebaseError> {
        let found = self.ready.iter().find(|(other, _)| *other == ending);
        found.map(|(_, results)| Lookup::Results(results)).ok_or(TablebaseError::NoTable(ending))
    }
}

impl Earlier {
    /// Makes a table of distance to zeroing, after all that it leads to have been kept.
    pub(super) fn solve(
        &mut self,
        ending: Ending,
        report: Report<'_>,
    ) -> Result<Solved, TablebaseError> {
        for &(other, ref planes) in self.packed.iter().filter(|(other, _)| leads_to(ending, *other))
        {
            if self.ready.iter().all(|ready| ready.0 != other) {
                let mut results = Results::new(other);
                for (plane, packed) in results.planes.iter_mut().zip(planes) {
                    zstd::bulk::decompress_to_buffer(packed, &mut plane[..])
                        .or(Err(TablebaseError::NoMemory(other)))?;
                }
                self.ready.push((other, results));
            }
        }
        solver::solve(ending, Measure::Zeroing, self, report)
    }

    /// Keeps the results of the table that was just made, and drops all that the `later` endings do not need.
    pub(super) fn keep(
        &mut self,
        Solved { table, results }: Solved,
        later: &[Ending],
    ) -> Result<(), TablebaseError> {
        let (ending, is_needed) = (table.ending, |old| later.iter().any(|&new| leads_to(new, old)));
        if is_needed(ending) {
            let results = results.unwrap_or_else(|| pawnless_results(&table));
            drop(table);
            if ending.is_large() {
                // The plane of cursed results is left out if it is empty, so that it never takes memory.
                let count =
                    2 + usize::from(results.planes[2].iter().fold(0, |any, byte| any | byte) != 0);
                let planes =
                    results.planes[..count].iter().map(|plane| zstd::bulk::compress(plane, 1));
                let planes =
                    planes.collect::<Result<_, _>>().or(Err(TablebaseError::NoMemory(ending)))?;
                self.packed.push((ending, planes));
            }
            self.ready.push((ending, results));
        }
        self.packed.retain(|&(old, _)| is_needed(old));
        self.ready.retain(|&(old, _)| later.first().is_some_and(|&next| leads_to(next, old)));
        Ok(())
    }
}

/// A table with no pawn has just one slice.
fn pawnless_results(table: &Table) -> Results {
    let mut results = Results::new(table.ending);
    results.add(table, 0);
    results
}

/// Whether one move may lead from an ending into another's table. Every small table counts, since a
/// capture may promote too.
fn leads_to(from: Ending, to: Ending) -> bool {
    !to.is_large() || from.successors().into_iter().any(|next| next.canonical() == to)
}
