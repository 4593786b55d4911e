//! The rows of a table that is in a file.

use super::{
    cache::{Block, Cache},
    format::TableFile,
    packing::BLOCK,
};
use crate::tablebase::{TablebaseError, index::Row};
use alloc::{vec, vec::Vec};
use std::sync::OnceLock;

/// A probe takes its block from the cache. The solver reads millions of rows, from more blocks than
/// the cache has room for, so while it runs the blocks are *held* here instead.
#[derive(Clone)]
pub(crate) struct Blocks {
    file: TableFile,
    pub(crate) cache: Cache,
    /// A slot for each block, or none.
    held: Vec<OnceLock<Vec<u8>>>,
}

impl Blocks {
    pub(crate) fn new(file: TableFile, cache: Cache) -> Self {
        Self { file, cache, held: Vec::new() }
    }

    /// Frees the blocks that are held, and says whether those read from now on are.
    pub(crate) fn hold(&mut self, holds: bool) {
        self.held = vec![OnceLock::new(); if holds { self.file.blocks() } else { 0 }];
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.held.iter().filter_map(OnceLock::get).count() * BLOCK
    }

    pub(crate) fn check_sums(&self) -> Result<(), TablebaseError> {
        self.file.check_sums()
    }

    #[inline]
    pub(crate) fn with_row<T>(
        &self,
        number: usize,
        read: impl FnOnce(&Row) -> T,
    ) -> Result<T, TablebaseError> {
        let (block, row) = (number / (BLOCK / 64), number % (BLOCK / 64));
        let cached;
        let bytes = match self.held.get(block) {
            Some(slot) => slot.get().map_or_else(|| self.read_and_hold(block), Ok)?,
            None => {
                cached = self.cached(block)?;
                &cached
            }
        };
        Ok(read(&bytes.as_chunks().0[row]))
    }

    #[cold]
    fn read_and_hold(&self, block: usize) -> Result<&Vec<u8>, TablebaseError> {
        self.file.read(block).map(|bytes| self.held[block].get_or_init(|| bytes))
    }

    #[inline(never)]
    fn cached(&self, block: usize) -> Result<Block, TablebaseError> {
        self.cache.get_or_read((self.file.ending, block), || self.file.read(block))
    }
}
