//! Keeps tables as files in a folder.
//!
//! A table is written under another name, flushed, and renamed. So a file with a table's name is
//! whole, however its writer ended. A lock keeps a second process from making the same one.

use super::table::{Rows, Table};
use crate::{
    tablebase::{
        Ending, Tablebase, TablebaseError,
        census::Census,
        files::format::{self, Blocks, damaged, io_error},
    },
    types::{Movement, Piece, Side},
};
use alloc::{string::String, vec::Vec};
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

/// A smaller table is made about as quickly as it would be read.
const FEWEST_MEN_IN_FILES: usize = 5;

impl Tablebase {
    /// A tablebase that reads tables from a folder, and keeps there those of five men that it makes.
    /// The folder is created when it is first written to.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::new() }
    }

    /// Opens an ending's file, if it is in the folder, and tells whether its table is now here. This
    /// reads only the header. A probe then reads the one block that it needs, and keeps it.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn open(&mut self, ending: Ending) -> Result<bool, TablebaseError> {
        let ending = ending.canonical();
        if let (Err(slot), Some(path)) = (self.slot(ending), self.path(ending))
            && path.exists()
        {
            let (ending, blocks, censuses) = open_named(&path)?;
            self.tables.insert(slot, Table { censuses, ..Table::new(ending, Rows::File(blocks)) });
        }
        Ok(self.slot(ending).is_ok())
    }

    /// Writes a table that is in memory to the folder, whatever its size, unless it came from there.
    ///
    /// # Errors
    /// There is no such table or no folder, or the file cannot be written.
    pub fn save(&self, ending: Ending) -> Result<(), TablebaseError> {
        let ending = ending.canonical();
        let path = self
            .path(ending)
            .ok_or_else(|| TablebaseError::Io(String::new(), "there is no folder".into()))?;
        locking(&path, || if path.exists() { Ok(()) } else { self.write(ending, &path) })
    }

    pub(crate) fn block_bytes(&self) -> u64 {
        let files = self.tables.iter().filter(|table| matches!(table.rows, Rows::File(_)));
        files.map(|table| table.bytes() as u64).sum()
    }

    /// Frees the blocks that were read from files.
    pub fn forget_blocks(&mut self) {
        for table in &mut self.tables {
            if let Rows::File(blocks) = &mut table.rows {
                blocks.forget();
            }
        }
    }

    /// The ending of a table's file, from its header. With `whole`, every block is checked too.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn inspect(path: &Path, whole: bool) -> Result<Ending, TablebaseError> {
        let (ending, blocks, _) = open_named(path)?;
        if whole { blocks.check().map(|()| ending) } else { Ok(ending) }
    }

    pub(crate) fn path(&self, canonical: Ending) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(file_name(canonical)))
    }

    /// If a table belongs in the folder: has `make` make it, and moves it there.
    pub(crate) fn keep(
        &mut self,
        ending: Ending,
        make: impl FnOnce(&mut Self) -> Result<(), TablebaseError>,
    ) -> Result<bool, TablebaseError> {
        let Some(path) = self.path(ending).filter(|_| ending.count() >= FEWEST_MEN_IN_FILES) else {
            return Ok(false);
        };
        locking(&path, || {
            // Another process may have made it while this one waited.
            if !path.exists() {
                let made = make(self);
                self.forget_blocks();
                let written = made.and_then(|()| self.write(ending, &path));
                self.tables.retain(|table| table.ending != ending);
                written?;
            }
            self.open(ending)
        })
    }

    fn write(&self, ending: Ending, path: &Path) -> Result<(), TablebaseError> {
        let Table { rows: Rows::Memory(bytes), censuses, .. } = self.table(ending)? else {
            return Err(io_error(path)(std::io::ErrorKind::NotFound.into()));
        };
        let part = path.with_extension("part");
        let write = || {
            let mut file = File::create(&part)?;
            format::write(&mut file, ending, bytes, censuses)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&part, path)
        };
        // If the part cannot be removed either, the next writer overwrites it.
        write().inspect_err(|_| drop(fs::remove_file(&part))).map_err(io_error(path))
    }
}

/// Opens a file, which must hold the ending that its name gives.
fn open_named(path: &Path) -> Result<(Ending, Blocks, [Census; 2]), TablebaseError> {
    let opened = Blocks::open(path)?;
    match path.file_name() == Some(file_name(opened.0).as_ref()) {
        true => Ok(opened),
        false => Err(damaged(path, "it holds another ending than its name says")),
    }
}

/// Does `work` while no other process works on the table at `path`.
fn locking<T>(
    path: &Path,
    work: impl FnOnce() -> Result<T, TablebaseError>,
) -> Result<T, TablebaseError> {
    let (folder, name) = (path.parent().unwrap_or(path), path.with_extension("lock"));
    fs::create_dir_all(folder).map_err(io_error(folder))?;
    let lock = File::create(&name).map_err(io_error(&name))?;
    lock.lock().map_err(io_error(&name))?;
    // Once the table is there, the lock guards nothing.
    work().inspect(|_| drop(fs::remove_file(&name)))
}

/// A name by movements, such as `k_rbn_p-k_r=rbn_r_b_n.dtm`.
fn file_name(ending: Ending) -> String {
    const LETTERS: [char; Movement::BASIC.len()] = ['r', 'b', 'n', 'k'];
    let moves = |piece: Piece| match piece {
        Piece::Officer(movement) => {
            let parts = Movement::BASIC.into_iter().zip(LETTERS);
            parts.filter(|&(basic, _)| movement.contains(basic)).map(|(_, letter)| letter).collect()
        }
        _ => String::from("p"),
    };
    let army = |side| {
        let men = ending.men().filter(move |man| man.0 == side).map(|man| moves(man.1));
        Vec::from_iter(["k".into()].into_iter().chain(men)).join("_")
    };
    let mut name = Side::ALL.map(army).join("-");
    if ending.promotions.0 != 0 {
        name += "=";
        name += &Vec::from_iter(ending.promotions.iter().map(Piece::Officer).map(moves)).join("_");
    }
    name + ".dtm"
}
