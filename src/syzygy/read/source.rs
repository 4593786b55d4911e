//! The two ways to get at a file's bytes: a map, or a system call for each read.
#![allow(unsafe_code)]

use super::Tables;
use crate::syzygy::{SyzygyError, error::Fault, format::MOST_BLOCK_BITS};
use memmap2::Mmap;
use positioned_io::{RandomAccessFile, ReadAt};
use std::{fs::File, io::ErrorKind, path::Path};

/// The most bytes of one read: a block, and a word after it.
const LONGEST_READ: usize = (1 << MOST_BLOCK_BITS) + 8;

pub(super) trait Bytes {
    /// What `read` makes of so many bytes at an offset.
    fn with<T>(
        &self,
        offset: u64,
        length: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault>;
}

impl Bytes for [u8] {
    #[inline(always)]
    fn with<T>(
        &self,
        offset: u64,
        length: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        rest.and_then(|rest| rest.get(..length)).map(read).ok_or(Fault::CUT_SHORT)
    }
}

impl Bytes for RandomAccessFile {
    fn with<T>(
        &self,
        offset: u64,
        length: usize,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Fault> {
        let bytes = &mut [0; LONGEST_READ][..length];
        match self.read_exact_at(offset, bytes) {
            Ok(()) => Ok(read(bytes)),
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(Fault::CUT_SHORT),
            Err(error) => Err(error.into()),
        }
    }
}

/// Proves that the caller has promised not to change the files.
#[derive(Clone, Copy)]
pub(super) struct MayMap(());

impl MayMap {
    pub(super) fn map(self, file: &File) -> Result<Mmap, Fault> {
        // SAFETY: only `Tables::map` makes this value, and its caller keeps the file as it is.
        let map = unsafe { Mmap::map(file) }?;
        // Reading ahead would only waste the disk's time. If the hint is refused, nothing is lost.
        #[cfg(unix)]
        drop(map.advise(memmap2::Advice::Random));
        Ok(map)
    }
}

impl Tables {
    /// As [`open`](Self::open), but each file is mapped into memory at its first probe, as engines do.
    /// After that, a WDL probe makes no system call, allocates nothing and takes no lock.
    ///
    /// An engine cannot pause in its search, so this also [skips the checksums](Self::skip_checksums).
    ///
    /// # Errors
    /// The folder cannot be read.
    ///
    /// # Safety
    /// Nothing may change or shorten the files while the tables live. That goes for the folders that
    /// are added later too.
    pub unsafe fn map(folder: impl AsRef<Path>) -> Result<Self, SyzygyError> {
        let mut tables = Self::open(folder)?;
        tables.may_map = Some(MayMap(()));
        tables.skip_checksums();
        Ok(tables)
    }
}
