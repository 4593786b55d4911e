//! Finds the files of tables in the folders that people keep them in.

use super::Tables;
use crate::syzygy::{Material, SyzygyError, error::Fault};
use alloc::{vec, vec::Vec};
use std::{
    env, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

/// Downloads come in folders such as `standard/3-4-5-wdl`.
const LEVELS: usize = 2;

impl Tables {
    /// The paths that have the suffix of a table, in a folder and in two levels of folders below it.
    /// The path may also be a list of folders, as engines take it: `a:b`, or `a;b` on Windows.
    ///
    /// # Errors
    /// A folder that is named cannot be read.
    pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>, SyzygyError> {
        let mut folders = Vec::from_iter(env::split_paths(folder));
        folders.retain(|folder| !folder.as_os_str().is_empty());
        if folders.is_empty() || folder.exists() {
            folders = vec![folder.into()];
        }
        let mut paths = Vec::new();
        for folder in folders {
            list(&folder, LEVELS, &mut paths).map_err(|error| Fault::Io(error).at(&folder))?;
        }
        Ok(paths)
    }
}

/// Adds a folder's own files in order, and then those of its folders.
fn list(folder: &Path, levels: usize, paths: &mut Vec<PathBuf>) -> io::Result<()> {
    let names = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    // On some disks, macOS keeps a file's attributes in a hidden twin whose name starts with `._`.
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_unstable();
    let (tables, others): (Vec<_>, Vec<_>) =
        names.into_iter().partition(|name| name.to_str().is_some_and(Material::has_suffix));
    paths.extend(tables.into_iter().map(|name| folder.join(name)));
    let inner = others.into_iter().map(|name| folder.join(name));
    for folder in inner.filter(|path| levels > 0 && path.is_dir()) {
        match list(&folder, levels - 1, paths) {
            // The top of a disk has folders that belong to the system, such as `lost+found`.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => {}
            listed => listed?,
        }
    }
    Ok(())
}
