//! Keeps tables as files in a folder.

use super::{
    lock::Lock,
    table::{Rows, Table},
};
use crate::{
    syzygy::Material,
    tablebase::{
        Ending, Tablebase, TablebaseError,
        census::Census,
        files::{
            blocks::Blocks,
            cache::Cache,
            format::{self, TableFile, damaged, io_error},
        },
    },
};
use alloc::{string::String, vec::Vec};
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

const USUAL_CACHE_LIMIT: usize = 256 << 20;

#[derive(Clone)]
pub(super) struct Folder {
    path: PathBuf,
    pub(super) cache: Cache,
}

impl Tablebase {
    /// A tablebase that reads tables from a folder, and keeps there those of five men that it makes.
    /// The folder is created when it is first written to.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = Folder { path: folder.into(), cache: Cache::new(USUAL_CACHE_LIMIT) };
        Self { folder: Some(folder), ..Self::new() }
    }

    /// Sets the most bytes that probes keep of what they read from files. The usual limit is 256 MiB.
    /// A block of a file takes 256 KiB, and with less than that every probe reads one.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        let cache = Cache::new(bytes);
        self.files_mut().for_each(|blocks| blocks.cache = cache.clone());
        if let Some(folder) = &mut self.folder {
            folder.cache = cache;
        }
    }

    /// Empties the cache of what probes have read from files.
    pub fn forget_blocks(&self) {
        if let Some(folder) = &self.folder {
            folder.cache.clear();
        }
    }

    /// The paths of the table files in a folder, in order. A folder that does not exist has none.
    ///
    /// # Errors
    /// The folder cannot be read.
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, TablebaseError> {
        let entries = match fs::read_dir(folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(io_error(folder))?,
        };
        let mut paths = Vec::new();
        for entry in entries {
            let name = entry.map_err(io_error(folder))?.file_name();
            // On some disks, macOS keeps a file's attributes in a hidden twin whose name starts with `._`.
            if let [b'.', ..] = name.as_encoded_bytes() {
                continue;
            }
            paths.extend(name.as_encoded_bytes().ends_with(b".dtm").then(|| folder.join(name)));
        }
        paths.sort_unstable();
        Ok(paths)
    }

    /// Opens every table in the folder, and gives their endings. This reads only their headers.
    ///
    /// # Errors
    /// The folder or a file cannot be read, or a file is damaged. The other files are opened even so.
    pub fn open_all(&mut self) -> Result<Vec<Ending>, TablebaseError> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        let paths = Self::files_in(&folder.path)?;
        Vec::from_iter(paths.iter().map(|path| self.open_file(path))).into_iter().collect()
    }

    /// Opens an ending's file, if it is in the folder, and tells whether its table is now here. This
    /// reads only the header. A probe then reads the one block that it needs, through the cache.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn open(&mut self, ending: Ending) -> Result<bool, TablebaseError> {
        let ending = ending.canonical();
        if let (Err(_), Some(path)) = (self.slot(ending), self.path(ending))
            && path.exists()
        {
            self.open_file(&path)?;
        }
        Ok(self.slot(ending).is_ok())
    }

    fn open_file(&mut self, path: &Path) -> Result<Ending, TablebaseError> {
        let (file, censuses) = open_named(path)?;
        let ending = file.ending;
        if let (Err(slot), Some(folder)) = (self.slot(ending), &self.folder) {
            let rows = Rows::File(Blocks::new(file, folder.cache.clone()));
            self.tables.insert(slot, Table { censuses, ..Table::new(ending, rows) });
        }
        Ok(ending)
    }

    /// Writes a table that is in memory to the folder, whatever its size, unless it came from there.
    ///
    /// # Errors
    /// There is no such table or no folder, or the file cannot be written.
    pub fn save(&self, ending: Ending) -> Result<(), TablebaseError> {
        self.save_with(ending, &mut || Ok(()))
    }

    /// The same, where `wait` may give up on another process's lock.
    pub(crate) fn save_with(
        &self,
        ending: Ending,
        wait: &mut dyn FnMut() -> Result<(), TablebaseError>,
    ) -> Result<(), TablebaseError> {
        let ending = ending.canonical();
        let path = self
            .path(ending)
            .ok_or_else(|| TablebaseError::Io(String::new(), "there is no folder".into()))?;
        // A folder that has the table may be read-only, so it is not locked.
        if !path.exists() {
            let lock = Lock::take(path.with_extension("lock"), wait)?;
            if !path.exists() {
                self.write(ending, &path, &lock)?;
            }
            lock.remove();
        }
        Ok(())
    }

    /// The tables that are in files.
    pub(crate) fn files_mut(&mut self) -> impl Iterator<Item = &mut Blocks> {
        self.tables.iter_mut().filter_map(|table| match &mut table.rows {
            Rows::File(blocks) => Some(blocks),
            Rows::Memory(_) => None,
        })
    }

    /// The ending of a table's file, from its header. With `whole`, every block is checked too.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn inspect(path: &Path, whole: bool) -> Result<Ending, TablebaseError> {
        let (file, _) = open_named(path)?;
        if whole { file.check().map(|()| file.ending) } else { Ok(file.ending) }
    }

    pub(crate) fn path(&self, canonical: Ending) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.path.join(file_name(canonical)))
    }

    pub(crate) fn write(
        &self,
        ending: Ending,
        path: &Path,
        lock: &Lock,
    ) -> Result<(), TablebaseError> {
        let Table { rows: Rows::Memory(bytes), censuses, .. } = self.table(ending)? else {
            return Err(io_error(path)(ErrorKind::NotFound.into()));
        };
        lock.write(path, |file| format::write(file, ending, bytes, censuses))
    }
}

/// Opens a file, which must hold the ending that its name gives.
fn open_named(path: &Path) -> Result<(TableFile, [Census; 2]), TablebaseError> {
    let opened = TableFile::open(path)?;
    match path.file_name() == Some(file_name(opened.0.ending).as_ref()) {
        true => Ok(opened),
        false => Err(damaged(path, "it holds another ending than its name says")),
    }
}

fn file_name(ending: Ending) -> String {
    Material::from(ending).name_by_movements() + ".dtm"
}
