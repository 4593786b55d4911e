//! The table that is being made, and the tables that its moves lead to.

use crate::tablebase::{
    Ending, TablebaseError,
    lookup::{Lookup, Successors},
    results::Results,
    table::Table,
};

pub(crate) struct Solved {
    pub(crate) table: Table,
    /// Distance to zeroing needs these for its own pawns' moves. With no pawn there are none.
    pub(crate) results: Option<Results>,
}

/// A table that is being made, with the others. A pawn's step leads to another slice of the same table.
pub(super) struct Known<'a> {
    pub(super) own: &'a Solved,
    pub(super) others: &'a dyn Successors,
}

impl Successors for Known<'_> {
    fn lookup(&self, ending: Ending) -> Result<Lookup<'_>, TablebaseError> {
        match self.own {
            Solved { table, .. } if table.ending != ending => self.others.lookup(ending),
            Solved { results: Some(results), .. } => Ok(Lookup::Results(results)),
            Solved { table, .. } => Ok(Lookup::Distances(table)),
        }
    }
}
