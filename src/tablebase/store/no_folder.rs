//! Stands for the module `folder` where its feature is off. No tablebase then has a folder.

use crate::tablebase::{Ending, TablebaseError, progress::Report, table::Table};

#[derive(Clone)]
pub(super) enum Folder {}

impl Folder {
    pub(super) fn cached_bytes(&self) -> usize {
        match *self {}
    }

    pub(super) fn has(&self, _: Ending) -> bool {
        match *self {}
    }

    pub(super) fn open(&self, _: Ending) -> Result<Option<Table>, TablebaseError> {
        match *self {}
    }

    pub(super) fn write<T>(
        &self,
        _: Ending,
        _: Report<'_>,
        _: impl FnOnce(Report<'_>) -> Result<T, TablebaseError>,
    ) -> Result<(), TablebaseError> {
        match *self {}
    }
}
