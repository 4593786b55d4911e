//! Stands for the module `files` where its feature is off. No table is then in a file.

use super::{TablebaseError, index::Row};

#[derive(Clone)]
pub(crate) enum Blocks {}

impl Blocks {
    pub(crate) fn hold(&mut self, _: bool) {}

    pub(crate) fn held_bytes(&self) -> usize {
        match *self {}
    }

    pub(crate) fn check_sums(&self) -> Result<(), TablebaseError> {
        match *self {}
    }

    pub(crate) fn with_row<T>(
        &self,
        _: usize,
        _: impl FnOnce(&Row) -> T,
    ) -> Result<T, TablebaseError> {
        match *self {}
    }
}
