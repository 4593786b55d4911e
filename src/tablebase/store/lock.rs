//! Keeps two processes from making the same table.

use crate::tablebase::{TablebaseError, files::format::io_error};
use core::time::Duration;
use std::{
    fs::{self, File, TryLockError},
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
    /// Takes the lock of the table at a path. While another process has it, `wait` is called again and
    /// again, and may give up.
    pub(crate) fn take(
        table: &Path,
        wait: &mut dyn FnMut() -> Result<(), TablebaseError>,
    ) -> Result<Self, TablebaseError> {
        let (folder, path) = (table.parent().unwrap_or(table), table.with_extension("lock"));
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

    /// Removes the lock's file, which guards nothing once the table is there.
    pub(crate) fn remove(self) {
        drop(fs::remove_file(&self.path));
    }
}
