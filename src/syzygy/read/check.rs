//! Checks a file.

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
use std::{fs::File, io::Read, path::Path};

impl Tables {
    /// What a file holds, once its header and its size are checked. With `whole`, so is its checksum,
    /// which covers every byte. Probes never read that.
    ///
    /// # Errors
    /// The file cannot be read, or is damaged.
    pub fn inspect(path: &Path, whole: bool) -> Result<(Material, FileKind), SyzygyError> {
        let check = || {
            let (material, kind) =
                named(path).ok_or(Fault::Damaged("its name is not that of an ending"))?;
            Table::open(path, material, kind, None)?;
            if whole && !passes_checksum(File::open(path)?)? {
                return Err(Fault::Damaged("it fails its checksum"));
            }
            Ok((material, kind))
        };
        check().map_err(|fault| fault.at(path))
    }
}

fn passes_checksum(mut file: File) -> Result<bool, Fault> {
    let size = file.metadata()?.len().saturating_sub(LENGTH as u64);
    let (mut checksum, mut stored) = (Checksum::default(), [0; LENGTH]);
    for start in (0..size).step_by(PIECE) {
        let mut piece = vec![0; (size - start).min(PIECE as u64) as usize];
        file.read_exact(&mut piece)?;
        checksum.add(&piece);
    }
    file.read_exact(&mut stored)?;
    Ok(checksum.finish() == stored)
}
