//! The format of a table's file, which `docs/formats.md` sets out.

use super::packing::{self, BLOCK};
use crate::tablebase::{
    Ending, TablebaseError, Value,
    census::Census,
    index::{Layout, Row},
    parallel,
};
use alloc::{boxed::Box, string::ToString, sync::Arc, vec, vec::Vec};
use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Mutex, OnceLock, PoisonError},
};

const MAGIC: [u8; 8] = *b"AMAZDTM\n";
const VERSION: u64 = 1;
/// The magic, the version, the ending and the length of the censuses.
const FIXED: usize = 4 * 8;

pub(crate) fn io_error(path: &Path) -> impl Fn(io::Error) -> TablebaseError {
    move |error| TablebaseError::Io(path.display().to_string(), error.to_string())
}

pub(crate) fn damaged(path: &Path, reason: &'static str) -> TablebaseError {
    TablebaseError::Damaged(path.display().to_string(), reason)
}

pub(crate) fn write(
    file: &mut File,
    ending: Ending,
    bytes: &[u8],
    censuses: &[Census; 2],
) -> io::Result<()> {
    let blocks = packing::pack(&Layout::new(ending), bytes)?;
    let facts = Vec::from_iter(censuses.iter().flat_map(census_words));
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

fn census_words(Census { counts, stalemates, long }: &Census) -> impl Iterator<Item = u64> {
    let sizes = [*stalemates, counts.len() as u64, long.len() as u64];
    let long = long.iter().map(|(&place, value)| (place as u64) << 16 | u64::from(value.0));
    sizes.into_iter().chain(counts.iter().copied()).chain(long)
}

/// Takes a census from the start of some words.
fn read_census(words: &mut &[u64]) -> Option<Census> {
    let &[stalemates, counts, long] = words.split_off(..3)?.first_chunk()?;
    let counts = words.split_off(..counts.try_into().ok()?)?.to_vec();
    let long = words.split_off(..long.try_into().ok()?)?.iter();
    Some(Census {
        counts,
        stalemates,
        long: long.map(|&word| ((word >> 16) as usize, Value(word as u16))).collect(),
    })
}

/// An open file, and those of its blocks that have been read.
#[derive(Clone)]
pub(crate) struct Blocks {
    path: PathBuf,
    file: Arc<Mutex<File>>,
    layout: Layout,
    /// Each block's offset, length and checksum.
    index: Vec<(u64, usize, u32)>,
    read: Vec<OnceLock<Box<[u8]>>>,
}

impl Blocks {
    /// Reads and checks a file's header, which has its ending and its censuses.
    pub(crate) fn open(path: &Path) -> Result<(Ending, Self, [Census; 2]), TablebaseError> {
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
        if fixed[..2] != [u64::from_le_bytes(MAGIC), VERSION] {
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
        let (file, read) = (Arc::new(Mutex::new(file)), vec![OnceLock::new(); count]);
        let censuses = read_census(&mut facts).zip(read_census(&mut facts));
        let censuses = censuses.ok_or_else(|| damaged(path, "its header lacks the counts"))?;
        Ok((ending, Self { path: path.into(), file, layout, index, read }, censuses.into()))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.read.iter().filter_map(OnceLock::get).map(|block| block.len()).sum()
    }

    pub(crate) fn forget(&mut self) {
        self.read.fill(OnceLock::new());
    }

    #[inline]
    pub(crate) fn row(&self, number: usize) -> Result<&Row, TablebaseError> {
        let slot = &self.read[number / (BLOCK / 64)];
        let block = match slot.get() {
            Some(block) => block,
            None => self.read(number / (BLOCK / 64)).map(|block| slot.get_or_init(|| block))?,
        };
        Ok(&block.as_chunks().0[number % (BLOCK / 64)])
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

    #[cold]
    fn read(&self, block: usize) -> Result<Box<[u8]>, TablebaseError> {
        let bytes = packing::unpack(&self.layout, block, &self.packed(block)?);
        bytes.ok_or_else(|| damaged(&self.path, "a block does not hold its positions"))
    }

    fn packed(&self, block: usize) -> Result<Vec<u8>, TablebaseError> {
        let (offset, length, checksum) = self.index[block];
        let mut packed = vec![0; length];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(offset))
            .and_then(|_| file.read_exact(&mut packed))
            .map_err(io_error(&self.path))?;
        drop(file);

        let is_sound = crc32fast::hash(&packed) == checksum;
        is_sound.then_some(packed).ok_or_else(|| damaged(&self.path, "a block fails its checksum"))
    }
}
