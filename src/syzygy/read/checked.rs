//! Decides whether a file's checksum is read before its first probe.

use super::check::check_checksum;
use crate::syzygy::error::Fault;
use alloc::{format, string::String};
use core::time::Duration;
use std::{
    fs::{self, File, Metadata},
    io::{self, Write},
    path::{Path, PathBuf},
};

/// A larger file would take over five seconds. Only endings of seven men have them.
const LARGEST_CHECKED: u64 = 4 << 30;
/// A smaller file is checked in about the time that the list takes to read, so it is not remembered.
const SMALLEST_REMEMBERED: u64 = 1 << 17;
/// The list starts afresh when it has so many bytes, which is about 5,000 files.
const LONGEST_LIST: usize = 1 << 19;
/// Some disks keep times to two seconds, so a younger file could change and keep its time.
const SETTLED: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default)]
pub(super) enum Checksums {
    #[default]
    Checked,
    /// The file at this path lists the large files that have passed, one on each line.
    Remembered(PathBuf),
    Skipped,
}

impl Checksums {
    pub(super) fn check(&self, path: &Path) -> Result<(), Fault> {
        let facts = path.metadata()?;
        match self {
            Self::Skipped => Ok(()),
            _ if facts.len() > LARGEST_CHECKED => Ok(()),
            Self::Remembered(list) if facts.len() >= SMALLEST_REMEMBERED => {
                let (line, known) = (line(path, &facts)?, fs::read_to_string(list));
                if known.as_ref().is_ok_and(|known| known.lines().any(|other| other == line)) {
                    return Ok(());
                }
                let is_settled = facts.modified()?.elapsed().is_ok_and(|age| age >= SETTLED);
                check_checksum(path)?;
                if is_settled {
                    let keeps = known.is_ok_and(|known| known.len() < LONGEST_LIST);
                    // If this fails, the file is only checked again next time.
                    drop(remember(list, &line, keeps));
                }
                Ok(())
            }
            _ => check_checksum(path).map(drop),
        }
    }
}

/// Describes a file, so that any write to it gives another line.
fn line(path: &Path, facts: &Metadata) -> io::Result<String> {
    let line = format!("{:?} {} {:?}", path.canonicalize()?, facts.len(), facts.modified()?);
    // A program can set the time of the last write, but not that of the last change.
    #[cfg(unix)]
    let line = {
        use std::os::unix::fs::MetadataExt;
        format!("{line} {} {} {}", facts.ino(), facts.ctime(), facts.ctime_nsec())
    };
    Ok(line)
}

fn remember(list: &Path, line: &str, keeps_others: bool) -> io::Result<()> {
    fs::create_dir_all(list.parent().unwrap_or(list))?;
    let mut file =
        if keeps_others { File::options().append(true).open(list)? } else { File::create(list)? };
    file.write_all(format!("{line}\n").as_bytes())
}
