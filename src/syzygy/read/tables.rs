//! The files of some folders, and the way from a board to its file.

use super::{checked::Checksums, source::MayMap, table::Table};
use crate::{
    board::Board,
    syzygy::{FileKind, Material, SyzygyError, error::Fault},
};
use alloc::{vec, vec::Vec};
use core::fmt;
use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

/// A file that is opened at its first probe.
struct LazyTable {
    path: PathBuf,
    /// It holds `None` if the file failed its checksum, which would take long to learn again.
    table: OnceLock<Option<Table>>,
}

struct Entry {
    material: Material,
    /// By kind.
    files: [Option<LazyTable>; 2],
}

/// The Syzygy files of some folders. One table serves both colours, and any number of threads may probe
/// at once.
///
/// A probe also needs the tables that the position's captures lead to, and a DTZ probe those of its
/// promotions.
///
/// Before its first answer, a file is checked against its name and its checksum. That reads all of it, so
/// the checksum of a file of over 4 GiB is left to [`inspect`](Self::inspect).
#[derive(Default)]
pub struct Tables {
    entries: Vec<Entry>,
    /// An open hash table of each entry in both colours: its material, its number, and whether the
    /// colours are swapped. It is at most a quarter full.
    slots: Vec<Option<(Material, usize, bool)>>,
    max_men: usize,
    pub(super) may_map: Option<MayMap>,
    checksums: Checksums,
}

impl Tables {
    /// Tables with no folder yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lists the tables of a folder, as [`add_folder`](Self::add_folder) does. Each file is opened and
    /// checked at its first probe, and read with system calls.
    ///
    /// # Errors
    /// The folder cannot be read.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, SyzygyError> {
        let mut tables = Self::new();
        tables.add_folder(folder).map(|_| tables)
    }

    /// Trusts the files that are opened from now on, so that no probe pauses to read a whole file. A
    /// damaged file may then give a wrong value, but never a panic.
    pub fn skip_checksums(&mut self) {
        self.checksums = Checksums::Skipped;
    }

    /// Keeps a list, in the file at this path, of the large files that have passed their checksum. Other
    /// runs with the same list then check them again only if they change. The list stays under 1 MiB.
    pub fn remember_checksums(&mut self, list: impl Into<PathBuf>) {
        self.checksums = Checksums::Remembered(list.into());
    }

    /// Forgets every folder and file.
    pub fn clear(&mut self) {
        (self.entries, self.slots, self.max_men) = Default::default();
    }

    /// Adds the tables that [`files_in`](Self::files_in) finds, and tells how many files there are. Where
    /// two folders have the same table, the first serves.
    ///
    /// # Errors
    /// The folder cannot be read.
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<usize, SyzygyError> {
        let mut count = 0;
        for path in Self::files_in(folder.as_ref())? {
            let Some((material, kind)) = named(&path) else { continue };
            let number = self.entries.iter().position(|entry| entry.material == material);
            let number = number.unwrap_or_else(|| {
                self.entries.push(Entry { material, files: [None, None] });
                self.entries.len() - 1
            });
            self.entries[number].files[kind as usize]
                .get_or_insert(LazyTable { path, table: OnceLock::new() });
            (self.max_men, count) = (self.max_men.max(material.count()), count + 1);
        }

        self.slots = vec![None; (8 * self.entries.len()).next_power_of_two()];
        for number in 0..self.entries.len() {
            let material = self.entries[number].material;
            for (material, swaps) in [(material, false), (material.swapped(), true)] {
                let slot = self.slot(material);
                self.slots[slot].get_or_insert((material, number, swaps));
            }
        }
        Ok(count)
    }

    /// The most men of any table, or 0 if there is none. An engine need not probe a position with more.
    #[inline]
    pub fn max_men(&self) -> usize {
        self.max_men
    }

    /// Where a material is among the slots, or would go.
    #[inline(always)]
    fn slot(&self, material: Material) -> usize {
        let last = self.slots.len().saturating_sub(1);
        let mut slot = material.digest() as usize & last;
        while self.slots.get(slot).is_some_and(|held| held.is_some_and(|held| held.0 != material)) {
            slot = (slot + 1) & last;
        }
        slot
    }

    /// What `read` takes from a board's file. It is told whether the file has the colours swapped.
    #[inline(always)]
    pub(super) fn read<T>(
        &self,
        board: &Board,
        kind: FileKind,
        read: impl FnOnce(&Table, bool) -> Result<T, Fault>,
    ) -> Result<T, SyzygyError> {
        let material = Material::of_few(board);
        let missing = || SyzygyError::Missing(material.canonical(), kind);
        let (_, number, swaps) =
            self.slots.get(self.slot(material)).copied().flatten().ok_or_else(missing)?;
        let entry = &self.entries[number];
        let file = entry.files[kind as usize].as_ref().ok_or_else(missing)?;
        let table = match file.table.get() {
            Some(Some(table)) => Ok(table),
            _ => self.load(file, entry.material, kind),
        };
        table.and_then(|table| read(table, swaps)).map_err(|fault| fault.at(&file.path))
    }

    /// A failure to open is not kept, as its cause may pass. If two threads get here at once, one's work
    /// is dropped.
    #[cold]
    fn load<'a>(
        &self,
        file: &'a LazyTable,
        material: Material,
        kind: FileKind,
    ) -> Result<&'a Table, Fault> {
        if file.table.get().is_none() {
            let table = Table::open(&file.path, material, kind, self.may_map)?;
            let table = match self.checksums.check(&file.path) {
                Err(Fault::Damaged(_)) => None,
                checked => checked.map(|()| Some(table))?,
            };
            file.table.get_or_init(|| table);
        }
        file.table.get().and_then(Option::as_ref).ok_or(Fault::BAD_CHECKSUM)
    }
}

/// What a file holds, by its name.
pub(super) fn named(path: &Path) -> Option<(Material, FileKind)> {
    Material::of_file(path.file_name()?.to_str()?)
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.entries.iter().map(|entry| entry.material)).finish()
    }
}
