//! Keeps two processes from making the same table, and one from leaving half of it.

use crate::tablebase::{
    Ending, Progress, TablebaseError, error::go_on, files::format::io_error, progress::Report,
};
use core::time::Duration;
use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

/// The time between two tries.
const PAUSE: Duration = Duration::from_millis(20);

/// Has `write` write an ending's files under the lock at a path, unless they are there. While another
/// process has that lock, `report` is called again and again, and may give up.
pub(crate) fn write_once(
    ending: Ending,
    path: PathBuf,
    is_written: impl Fn() -> bool,
    report: Report<'_>,
    write: impl FnOnce(&Lock, Report<'_>) -> Result<(), TablebaseError>,
) -> Result<(), TablebaseError> {
    // A folder that has the table may be read-only, so it is not locked.
    if is_written() {
        return Ok(());
    }
    let waiting = Progress { ending, done: 0, total: 1, plies: 0, is_waiting: true };
    let lock = Lock::take(path, &mut || go_on(report(waiting)))?;
    // Another process may have written them while this one waited.
    if !is_written() {
        write(&lock, report)?;
    }
    // The lock's file guards nothing once the table is there.
    drop(fs::remove_file(&lock.path));
    Ok(())
}

/// A lock on a file. The system frees it when it is dropped, or when its process ends in any way.
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    fn take(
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
}
