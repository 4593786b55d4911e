//! The tables of distance to mate that have been made or opened.

#[cfg_attr(not(feature = "table-files"), path = "no_folder.rs")]
mod folder;
mod generate;

use super::{
    Ending, TablebaseError,
    lookup::{Lookup, Successors},
    table::Table,
};
use alloc::vec::Vec;
use core::fmt;
use folder::Folder;

/// Distance-to-mate tables, which route a probe themselves. One table serves both colours.
///
/// A probe never makes a table, and so never waits for one. Call [`generate`](Self::generate) first,
/// or let a [`Provider`](super::Provider) make them as they are needed.
#[derive(Clone, Default)]
pub struct Tablebase {
    /// Sorted, so that a probe finds its table by bisection.
    tables: Vec<Table>,
    folder: Option<Folder>,
}

impl Tablebase {
    /// A tablebase with no tables.
    pub const fn new() -> Self {
        Self { tables: Vec::new(), folder: None }
    }

    /// The memory that its tables take, with the cache of their files.
    pub fn bytes(&self) -> usize {
        self.tables
            .iter()
            .map(Table::bytes)
            .chain(self.folder.iter().map(Folder::cached_bytes))
            .sum()
    }

    /// Whether an ending's table is in memory or in the folder. This neither makes nor opens it.
    pub fn contains(&self, ending: Ending) -> bool {
        let ending = ending.canonical();
        ending.count() == 2
            || self.slot(ending).is_ok()
            || self.folder.as_ref().is_some_and(|folder| folder.has(ending))
    }

    /// Opens an ending's file, if it is in the folder, and tells whether its table is now here. This
    /// reads only the header. A probe then reads the one block that it needs, through the cache.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn open(&mut self, ending: Ending) -> Result<bool, TablebaseError> {
        let ending = ending.canonical();
        if let (Err(_), Some(folder)) = (self.slot(ending), &self.folder) {
            folder.open(ending)?.into_iter().for_each(|table| self.insert(table));
        }
        Ok(self.slot(ending).is_ok())
    }

    pub(super) fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Where the table of an ending is, or would go.
    #[inline]
    fn slot(&self, canonical: Ending) -> Result<usize, usize> {
        let order = |ending: Ending| (ending.counts, ending.promotions.0);
        self.tables.binary_search_by_key(&order(canonical), |table| order(table.ending))
    }

    fn insert(&mut self, table: Table) {
        if let Err(slot) = self.slot(table.ending) {
            self.tables.insert(slot, table);
        }
    }

    #[inline]
    pub(super) fn table(&self, canonical: Ending) -> Result<&Table, TablebaseError> {
        self.slot(canonical)
            .map(|i| &self.tables[i])
            .map_err(|_| TablebaseError::NoTable(canonical))
    }

    /// Frees the blocks that the solver has read from files, and says whether it goes on reading.
    fn hold_blocks(&mut self, holds: bool) {
        self.tables.iter_mut().filter_map(Table::blocks_mut).for_each(|blocks| blocks.hold(holds));
    }
}

/// The blocks that the solver has read from files are dropped once they take this much. It is enough for
/// the four tables that one pawn promotes to.
const MOST_HELD: u64 = 3 << 29;

impl Successors for Tablebase {
    #[inline]
    fn lookup(&self, ending: Ending) -> Result<Lookup<'_>, TablebaseError> {
        self.table(ending).map(Lookup::Distances)
    }

    fn release(&mut self) {
        let files = self.tables.iter_mut().filter_map(Table::blocks_mut);
        if files.map(|blocks| blocks.held_bytes() as u64).sum::<u64>() > MOST_HELD {
            self.hold_blocks(true);
        }
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.tables.iter().map(|table| table.ending)).finish()
    }
}
