//! Checks a file against its name and its checksum.

use super::{
    table::Table,
    tables::{Tables, named},
};
use crate::syzygy::{
    FileKind, Material, SyzygyError,
    error::Fault,
    format::checksum::{Checksum, LENGTH, PIECE},
};
use alloc::vec;
use std::{
    fs::File,
    io::{Read, Seek, SeekFrom, Write},
    path::Path,
};

impl Tables {
    /// What a file holds, once its header is checked against its name and its size. With `whole`, its
    /// checksum is checked too, which covers every byte.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn inspect(path: &Path, whole: bool) -> Result<(Material, FileKind), SyzygyError> {
        let check = || {
            let (material, kind) =
                named(path).ok_or(Fault::Damaged("its name is not that of an ending"))?;
            Table::open(path, material, kind, None)?;
            if whole {
                check_checksum(path)?;
            }
            Ok((material, kind))
        };
        check().map_err(|fault: Fault| fault.at(path))
    }

    /// Corrects the checksum that version 0.1 of this crate gave to a file of 16 to 64 MiB, and tells
    /// whether the file had it. This crate reads such a file as it is, but `tbcheck` refuses it.
    ///
    /// # Errors
    /// The file is damaged, or it cannot be read or written.
    pub fn mend_checksum(path: &Path) -> Result<bool, SyzygyError> {
        let unreadable = |error| Fault::Io(error).at(path);
        let size = path.metadata().map_err(unreadable)?.len().saturating_sub(LENGTH as u64);
        if !(2..=4).contains(&size.div_ceil(PIECE as u64)) {
            return Ok(false);
        }
        let Some(right) = check_checksum(path).map_err(|fault| fault.at(path))? else {
            return Ok(false);
        };
        let write = || {
            let mut file = File::options().write(true).open(path)?;
            file.seek(SeekFrom::Start(size))?;
            file.write_all(&right)
        };
        write().map(|()| true).map_err(|error| Fault::Unmended(error).at(path))
    }
}

/// Reads the whole of a file. If it has the checksum of version 0.1, this gives the right one.
pub(super) fn check_checksum(path: &Path) -> Result<Option<[u8; LENGTH]>, Fault> {
    let mut file = File::open(path)?;
    let size = file.metadata()?.len().saturating_sub(LENGTH as u64);
    let (mut checksum, mut stored) = (Checksum::default(), [0; LENGTH]);
    let mut buffer = vec![0; size.min(PIECE as u64) as usize];
    for start in (0..size).step_by(PIECE) {
        let piece = &mut buffer[..(size - start).min(PIECE as u64) as usize];
        file.read_exact(piece)?;
        checksum.add(piece);
    }
    file.read_exact(&mut stored)?;
    match checksum.finish() {
        right if right == stored => Ok(None),
        right if checksum.finish_as_version_0_1() == stored => Ok(Some(right)),
        _ => Err(Fault::BAD_CHECKSUM),
    }
}
