//! The format of a table's file, which `docs/formats.md` sets out.

use super::packing::{self, BLOCK};
use crate::{
    parallel,
    syzygy::shared_file::SharedFile,
    tablebase::{Ending, TablebaseError, code::Code, index::Layout, stats::TableStats},
};
use alloc::{string::ToString, sync::Arc, vec, vec::Vec};
use positioned_io::ReadAt;
use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

const MAGIC: [u8; 8] = *b"AMAZDTM\n";
const VERSION: u64 = 1;
/// The magic, the version, the ending and the length of the stats.
const FIXED: usize = 4 * 8;

pub(crate) fn io_error(path: &Path) -> impl Fn(io::Error) -> TablebaseError {
    move |error| TablebaseError::Io(path.display().to_string(), error.into())
}

pub(crate) fn damaged(path: &Path, reason: &'static str) -> TablebaseError {
    TablebaseError::Damaged(path.display().to_string(), reason)
}

pub(crate) fn write(
    file: &mut File,
    ending: Ending,
    bytes: &[u8],
    stats: &[TableStats; 2],
) -> io::Result<()> {
    let blocks = packing::pack(&Layout::new(ending), bytes)?;
    let facts = Vec::from_iter(stats.iter().flat_map(stats_words));
    let mut words = vec![u64::from_le_bytes(MAGIC), VERSION, ending.key(), facts.len() as u64];
    words.extend(
        blocks.iter().map(|block| u64::from(crc32fast::hash(block)) << 32 | block.len() as u64),
    );
    words.extend(facts);
    let header = Vec::from_iter(words.into_iter().flat_map(u64::to_le_bytes));
    file.write_all(&header)?;
    file.write_all(&u64::from(crc32fast::hash(&header)).to_le_bytes())?;
    blocks.iter().try_for_each(|block| file.write_all(block))
}

fn stats_words(TableStats { counts, stalemates, long }: &TableStats) -> impl Iterator<Item = u64> {
    let sizes = [*stalemates, counts.len() as u64, long.len() as u64];
    let long = long.iter().map(|(&place, value)| (place as u64) << 16 | u64::from(value.0));
    sizes.into_iter().chain(counts.iter().copied()).chain(long)
}

/// Takes one side's statistics from the start of some words.
fn read_stats(words: &mut &[u64]) -> Option<TableStats> {
    let &[stalemates, counts, long] = words.split_off(..3)?.first_chunk()?;
    let counts = words.split_off(..counts.try_into().ok()?)?.to_vec();
    let long = words.split_off(..long.try_into().ok()?)?.iter();
    Some(TableStats {
        counts,
        stalemates,
        long: long.map(|&word| ((word >> 16) as usize, Code(word as u16))).collect(),
    })
}

/// A file whose header has been read.
#[derive(Clone)]
pub(crate) struct TableFile {
    pub(crate) ending: Ending,
    path: PathBuf,
    file: Arc<SharedFile>,
    layout: Layout,
    /// Each block's offset, length and checksum.
    index: Vec<(u64, usize, u32)>,
}

impl TableFile {
    /// Reads and checks a file's header, which has its ending and its stats.
    pub(crate) fn open(path: &Path) -> Result<(Self, [TableStats; 2]), TablebaseError> {
        let mut file = File::open(path).map_err(io_error(path))?;
        let size = file.metadata().map_err(io_error(path))?.len();
        let mut header = Vec::new();
        let mut read_to = |length: u64| {
            if length > size {
                return Err(damaged(path, "it is cut short"));
            }
            let start = header.len();
            header.resize(length as usize, 0);
            file.read_exact(&mut header[start..]).map_err(io_error(path))?;
            let words =
                Vec::from_iter(header.as_chunks().0.iter().copied().map(u64::from_le_bytes));
            Ok((words, crc32fast::hash(&header[..header.len() - 8])))
        };

        let (fixed, _) = read_to(FIXED as u64)?;
        if fixed[0] == u64::from_le_bytes(MAGIC) && fixed[1] > VERSION {
            return Err(TablebaseError::LaterVersion(path.display().to_string()));
        } else if fixed[..2] != [u64::from_le_bytes(MAGIC), VERSION] {
            return Err(damaged(path, "it does not start as a table of version 1 does"));
        }
        let ending =
            Ending::from_key(fixed[2]).ok_or_else(|| damaged(path, "it names no ending"))?;
        let layout = Layout::new(ending);
        let count = (128 * layout.rows()).div_ceil(BLOCK);
        let mut offset = fixed[3]
            .saturating_add(count as u64 + 1)
            .saturating_mul(8)
            .saturating_add(FIXED as u64);
        let (words, checksum) = read_to(offset)?;
        if words.last() != Some(&checksum.into()) {
            return Err(damaged(path, "its header fails its checksum"));
        }

        let (entries, mut facts) = words[FIXED / 8..words.len() - 1].split_at(count);
        let mut index = Vec::new();
        for entry in entries {
            index.push((offset, *entry as u32 as usize, (entry >> 32) as u32));
            offset += entry & 0xFFFF_FFFF;
        }
        if offset != size {
            return Err(damaged(path, "it is cut short, or goes on past its end"));
        }
        let stats = read_stats(&mut facts).zip(read_stats(&mut facts));
        let stats = stats.ok_or_else(|| damaged(path, "its header lacks the counts"))?;
        let file = SharedFile::new(file, path).map_err(io_error(path))?.into();
        Ok((Self { ending, path: path.into(), file, layout, index }, stats.into()))
    }

    pub(super) fn blocks(&self) -> usize {
        self.index.len()
    }

    /// Reads every block, and keeps none.
    pub(crate) fn check(&self) -> Result<(), TablebaseError> {
        let blocks = Vec::from_iter(0..self.index.len());
        parallel::map(parallel::workers(self.layout.rows()), blocks, |block| {
            self.read(block).map(drop)
        })
        .into_iter()
        .collect()
    }

    /// Checks every block's checksum, which is much quicker.
    pub(crate) fn check_sums(&self) -> Result<(), TablebaseError> {
        (0..self.index.len()).try_for_each(|block| self.packed(block).map(drop))
    }

    pub(super) fn read(&self, block: usize) -> Result<Vec<u8>, TablebaseError> {
        let bytes = packing::unpack(&self.layout, block, &self.packed(block)?);
        bytes.ok_or_else(|| damaged(&self.path, "a block does not hold its positions"))
    }

    fn packed(&self, block: usize) -> Result<Vec<u8>, TablebaseError> {
        let (offset, length, checksum) = self.index[block];
        let mut packed = vec![0; length];
        let read = self.file.with(|file| file.read_exact_at(offset, &mut packed));
        read.flatten().map_err(io_error(&self.path))?;
        let is_sound = crc32fast::hash(&packed) == checksum;
        is_sound.then_some(packed).ok_or_else(|| damaged(&self.path, "a block fails its checksum"))
    }
}
