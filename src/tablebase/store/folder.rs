//! Keeps tables as files in a folder.

use crate::tablebase::{
    Ending, Tablebase, TablebaseError,
    files::{
        Blocks,
        cache::Cache,
        format::{self, TableFile, damaged, io_error},
        lock::write_once,
    },
    measure::Measure,
    progress::Report,
    stats::TableStats,
    table::{Rows, Table},
};
use alloc::{string::String, vec::Vec};
use core::{borrow::Borrow, ops::ControlFlow};
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

const USUAL_CACHE_LIMIT: usize = 256 << 20;

#[derive(Clone)]
pub(super) struct Folder {
    path: PathBuf,
    cache: Cache,
}

/// Each ending is in its canonical colours.
impl Folder {
    pub(super) fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    fn path_of(&self, ending: Ending) -> PathBuf {
        self.path.join(file_name(ending))
    }

    pub(super) fn has(&self, ending: Ending) -> bool {
        self.path_of(ending).exists()
    }

    pub(super) fn open(&self, ending: Ending) -> Result<Option<Table>, TablebaseError> {
        self.has(ending).then(|| self.open_file(&self.path_of(ending))).transpose()
    }

    fn open_file(&self, path: &Path) -> Result<Table, TablebaseError> {
        let (file, stats) = open_named(path)?;
        let (ending, rows) = (file.ending, Rows::File(Blocks::new(file, self.cache.clone())));
        Ok(Table { stats, ..Table::new(ending, Measure::Mate, rows) })
    }

    /// Writes the table that `make` gives, unless the folder has it or another process writes it first.
    pub(super) fn write<T: Borrow<Table>>(
        &self,
        ending: Ending,
        report: Report<'_>,
        make: impl FnOnce(Report<'_>) -> Result<T, TablebaseError>,
    ) -> Result<(), TablebaseError> {
        let path = self.path_of(ending);
        write_once(
            ending,
            path.with_extension("lock"),
            || path.exists(),
            report,
            |lock, report| {
                if ending.is_large() {
                    // The solver will need the memory.
                    self.cache.clear();
                }
                let table = make(report)?;
                let Table { rows: Rows::Memory(bytes), stats, .. } = table.borrow() else {
                    return Err(io_error(&path)(ErrorKind::NotFound.into()));
                };
                lock.write(&path, |file| format::write(file, ending, bytes, stats))
            },
        )
    }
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
        self.tables
            .iter_mut()
            .filter_map(Table::blocks_mut)
            .for_each(|blocks| blocks.cache = cache.clone());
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
        let Some(folder) = self.folder.clone() else { return Ok(Vec::new()) };
        let open = |path: PathBuf| {
            let table = folder.open_file(&path)?;
            let ending = table.ending;
            self.insert(table);
            Ok(ending)
        };
        Vec::from_iter(Self::files_in(&folder.path)?.into_iter().map(open)).into_iter().collect()
    }

    /// Writes a table that is in memory to the folder, whatever its size, unless it came from there.
    ///
    /// # Errors
    /// There is no such table or no folder, or the file cannot be written.
    pub fn save(&self, ending: Ending) -> Result<(), TablebaseError> {
        self.require_folder()?;
        self.keep(ending, &mut |_| ControlFlow::Continue(()))
    }

    pub(crate) fn require_folder(&self) -> Result<(), TablebaseError> {
        let missing = || io_error(Path::new(""))(std::io::Error::other("there is no folder"));
        self.folder.as_ref().map(drop).ok_or_else(missing)
    }

    /// The ending of a table's file, from its header. With `whole`, every block is checked too.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn inspect(path: &Path, whole: bool) -> Result<Ending, TablebaseError> {
        let (file, _) = open_named(path)?;
        if whole { file.check().map(|()| file.ending) } else { Ok(file.ending) }
    }
}

/// Opens a file, which must hold the ending that its name gives.
fn open_named(path: &Path) -> Result<(TableFile, [TableStats; 2]), TablebaseError> {
    let opened = TableFile::open(path)?;
    match path.file_name() == Some(file_name(opened.0.ending).as_ref()) {
        true => Ok(opened),
        false => Err(damaged(path, "it holds another ending than its name says")),
    }
}

fn file_name(ending: Ending) -> String {
    ending.name_by_movements() + ".dtm"
}
