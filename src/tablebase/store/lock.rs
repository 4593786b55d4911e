//! Keeps two processes from making the same table, and one from leaving half of it.

use crate::tablebase::{TablebaseError, files::format::io_error};
use core::time::Duration;
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

/// The time between two tries.
const PAUSE: Duration = Duration::from_millis(20);

/// The system frees it when it is dropped, or when its process ends in any way.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Takes the lock whose file is at a path. While another process has it, `wait` is called again and
    /// again, and may give up.
    pub(crate) fn take(
        path: PathBuf,
        wait: &mut dyn FnMut() -> Result<(), TablebaseError>,
    ) -> Result<Self, TablebaseError> {
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder).map_err(io_error(folder))?;
        let file = File::create(&path).map_err(io_error(&path))?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(Self { path, _file: file }),
                Err(TryLockError::WouldBlock) => wait()?,
                Err(TryLockError::Error(error)) => return Err(io_error(&path)(error)),
            }
            std::thread::sleep(PAUSE);
        }
    }

    /// Writes a file under another name, flushes it, and renames it. So a file with a table's name is
    /// whole, however its writer ended.
    pub(crate) fn write(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<(), TablebaseError> {
        let part = self.path.with_extension("part");
        let write = || {
            let mut file = File::create(&part)?;
            fill(&mut file)?;
            file.sync_all()?;
            drop(file);
            fs::rename(&part, path)
        };
        // If the part cannot be removed either, the next writer overwrites it.
        write().inspect_err(|_| drop(fs::remove_file(&part))).map_err(io_error(path))
    }

    /// Removes the lock's file, which guards nothing once the table is there.
    pub(crate) fn remove(self) {
        drop(fs::remove_file(&self.path));
    }
}
