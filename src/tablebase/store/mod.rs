//! The tables that have been made, and the way from any men to their values.

#[cfg(feature = "table-files")]
mod folder;
#[cfg(feature = "table-files")]
pub(super) mod lock;
#[cfg(feature = "table-files")]
pub(super) mod results;
pub(super) mod table;

use super::{Ending, TablebaseError, Value, index::Placement, measure::Measure};
use crate::{
    board::{Planes, Promotions},
    types::Side,
};
use alloc::vec::Vec;
use core::fmt;
use table::Table;

/// Distance-to-mate tables, which route a probe themselves. One table serves both colours.
///
/// A probe never makes a table, and so never waits for one. Call [`generate`](Self::generate) first,
/// or let a [`Provider`](super::Provider) make them as they are needed.
#[derive(Clone, Default)]
pub struct Tablebase {
    /// Sorted, so that a probe finds its table by bisection.
    pub(crate) tables: Vec<Table>,
    /// It is distance to mate in any tablebase that leaves the crate.
    pub(crate) measure: Measure,
    #[cfg(feature = "table-files")]
    folder: Option<folder::Folder>,
}

impl Tablebase {
    /// A tablebase with no tables.
    pub const fn new() -> Self {
        Self {
            tables: Vec::new(),
            measure: Measure::Mate,
            #[cfg(feature = "table-files")]
            folder: None,
        }
    }

    /// The memory that its tables take, with the cache of their files.
    pub fn bytes(&self) -> usize {
        let bytes = self.tables.iter().map(Table::bytes).sum();
        #[cfg(feature = "table-files")]
        if let Some(folder) = &self.folder {
            return bytes + folder.cache.bytes();
        }
        bytes
    }

    /// Whether an ending's table is in memory or in the folder. This neither makes nor opens it.
    pub fn contains(&self, ending: Ending) -> bool {
        let ending = ending.canonical();
        #[cfg(feature = "table-files")]
        if self.slot(ending).is_err() && self.path(ending).is_some_and(|path| path.exists()) {
            return true;
        }
        ending.count() == 2 || self.slot(ending).is_ok()
    }

    pub(crate) fn has_folder(&self) -> bool {
        #[cfg(feature = "table-files")]
        if self.folder.is_some() {
            return true;
        }
        false
    }

    /// Where the table of an ending is, or would go.
    #[inline]
    pub(crate) fn slot(&self, canonical: Ending) -> Result<usize, usize> {
        let order = |ending: Ending| (ending.counts, ending.promotions.0);
        self.tables.binary_search_by_key(&order(canonical), |table| order(table.ending))
    }

    #[inline]
    pub(crate) fn table(&self, canonical: Ending) -> Result<&Table, TablebaseError> {
        self.slot(canonical).map(|i| &self.tables[i]).or(Err(TablebaseError::NoTable(canonical)))
    }

    /// The value of up to five men, with no castling or en passant. It is a draw if they are illegal.
    #[inline]
    pub(crate) fn value(
        &self,
        planes: &Planes,
        promotions: Promotions,
        side: Side,
    ) -> Result<Value, TablebaseError> {
        let (ending, squares) = Ending::locate(planes, promotions);
        if ending.is_swapped() {
            return self.value(&planes.swapped(), promotions, !side);
        } else if planes.occupied() == planes.kings() {
            return Ok(Value::DRAW);
        }
        let [king, black_king] = Side::ALL.map(|side| planes.king(side));
        self.table(ending)?.value(Placement { king, squares }, black_king, side)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.tables.iter().map(|table| table.ending)).finish()
    }
}
