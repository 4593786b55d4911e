//! A table's file, which threads and forked processes read by position.

use core::sync::atomic::{AtomicUsize, Ordering};
use positioned_io::RandomAccessFile;
use std::{
    fs::File,
    io,
    path::{self, Path, PathBuf},
};

/// So many files stay open at most.
const MOST_OPEN: usize = 128;
/// A file stays open only if the process could open so many more.
const SPARE: usize = 12;

static OPEN: AtomicUsize = AtomicUsize::new(0);

pub(crate) enum SharedFile {
    Open(RandomAccessFile),
    /// It is opened for each read.
    Closed(PathBuf),
}

impl SharedFile {
    /// Keeps the file open if the process can spare a descriptor.
    pub(crate) fn new(file: File, path: &Path) -> io::Result<Self> {
        let has_spare = || [(); SPARE].map(|()| file.try_clone()).iter().all(Result::is_ok);
        if OPEN.load(Ordering::Relaxed) >= MOST_OPEN || !has_spare() {
            return path::absolute(path).map(Self::Closed);
        }
        let file = RandomAccessFile::try_new(file)?;
        OPEN.fetch_add(1, Ordering::Relaxed);
        Ok(Self::Open(file))
    }

    /// What `read` takes from the open file.
    #[inline]
    pub(crate) fn with<T>(&self, read: impl FnOnce(&RandomAccessFile) -> T) -> io::Result<T> {
        match self {
            Self::Open(file) => Ok(read(file)),
            Self::Closed(path) => RandomAccessFile::open(path).map(|file| read(&file)),
        }
    }
}

impl Drop for SharedFile {
    fn drop(&mut self) {
        if let Self::Open(_) = self {
            OPEN.fetch_sub(1, Ordering::Relaxed);
        }
    }
}
