//! Why a probe or a file was refused.

use super::{FileKind, Material};
use crate::IoError;
use alloc::string::{String, ToString};
use core::fmt;
use std::{io, path::Path};

/// Why a probe or a file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SyzygyError {
    /// No folder has this file.
    Missing(Material, FileKind),
    /// There are this many men, which is more than seven.
    TooManyMen(usize),
    /// The position has a right to castle, which no table holds.
    Castling,
    /// The file at this path is no sound table, for this reason.
    Damaged(String, &'static str),
    /// The file or folder at this path cannot be read, for this reason.
    Io(String, IoError),
    /// The file at this path is in a later version of this crate's format for fairy endings.
    LaterVersion(String),
    /// The file at this path has the checksum of version 0.1, and cannot be written, for this reason.
    Unmended(String, IoError),
}

impl fmt::Display for SyzygyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Missing(material, kind) => {
                write!(f, "the Syzygy table {} is missing", material.file_name(*kind))
            }
            Self::TooManyMen(count) => {
                write!(
                    f,
                    "there are {count} men: a Syzygy table holds at most seven, with the kings"
                )
            }
            Self::Castling => {
                f.write_str("the position has a right to castle, which no table holds")
            }
            Self::Damaged(path, reason) => write!(
                f,
                "{path:?} is damaged, as {reason}: delete it, and download or generate it again"
            ),
            Self::Io(path, reason) => write!(f, "cannot read {path:?}: {reason}"),
            Self::Unmended(path, reason) => write!(
                f,
                "{path:?} is sound, but has the wrong checksum that version 0.1 wrote. It cannot be \
                 mended ({reason}): check it again when it can be written to"
            ),
            Self::LaterVersion(path) => {
                write!(
                    f,
                    "{path:?} was made by a later version of amazon-chess: upgrade to read it"
                )
            }
        }
    }
}

impl core::error::Error for SyzygyError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Io(_, error) | Self::Unmended(_, error) => Some(&**error),
            _ => None,
        }
    }
}

/// What is wrong with a file, before its path is added.
pub(crate) enum Fault {
    Damaged(&'static str),
    Io(io::Error),
    LaterVersion,
    Unmended(io::Error),
}

impl Fault {
    pub(super) const CUT_SHORT: Self = Self::Damaged("it is cut short");
    pub(super) const BAD_CHECKSUM: Self = Self::Damaged("it fails its checksum");

    #[cold]
    pub(super) fn at(self, path: &Path) -> SyzygyError {
        let path = path.display().to_string();
        match self {
            Self::Damaged(reason) => SyzygyError::Damaged(path, reason),
            Self::Io(error) => SyzygyError::Io(path, error.into()),
            Self::LaterVersion => SyzygyError::LaterVersion(path),
            Self::Unmended(error) => SyzygyError::Unmended(path, error.into()),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
