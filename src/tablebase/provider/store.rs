//! What a provider needs of the tables that it supplies.

use super::{Plan, Watcher};
use crate::tablebase::{Ending, TablebaseError};
use alloc::vec::Vec;

/// A kind of table that a [`Provider`](super::Provider) supplies: a [`Tablebase`](crate::tablebase::Tablebase),
/// or Syzygy files. Only this crate implements it.
pub trait Store {
    /// What a question is put to.
    type Tables;
    /// Why a question fails.
    type Error: Into<TablebaseError>;

    /// The tables so far.
    fn as_tables(&self) -> &Self::Tables;

    /// The ending whose table a question failed for want of, if that can be made.
    #[doc(hidden)]
    fn wanted(&mut self, error: &TablebaseError) -> Result<Option<Ending>, TablebaseError>;

    /// Lets questions use an ending's table if it exists, and tells whether it does.
    #[doc(hidden)]
    fn load(&mut self, ending: Ending) -> Result<bool, TablebaseError>;

    /// Reads every byte of the files that an ending has.
    #[doc(hidden)]
    fn check(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError>;

    /// What it takes to have some endings, and all that they lead to.
    #[doc(hidden)]
    fn job(&self, endings: &[Ending]) -> Job;

    /// Makes one table of a job, before the `later` ones. Its events have the share of this table that is done.
    #[doc(hidden)]
    fn make(
        &mut self,
        ending: Ending,
        later: &[Ending],
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError>;

    /// Writes a table that is only in memory to the folder, if there is one.
    #[doc(hidden)]
    fn persist(&mut self, _: Ending, _: Watcher<'_>) -> Result<(), TablebaseError> {
        Ok(())
    }
}

/// What a [`Provider`](super::Provider) is made from: a `Tablebase`, or for Syzygy files a folder or `Tables`.
pub trait IntoStore {
    /// The kind of table that it then supplies.
    type Store: Store;

    /// The store, with the tables that there are already.
    fn into_store(self) -> Self::Store;
}

#[derive(Debug)]
pub struct Job {
    /// The endings to solve, each after those that it needs.
    pub(crate) solved: Vec<Ending>,
    pub(crate) plan: Plan,
    /// The bytes that will then stay in memory for want of a folder.
    pub(crate) resident: u64,
}
