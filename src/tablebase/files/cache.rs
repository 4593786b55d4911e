//! The blocks that probes have read from files, within a limit.

use super::packing::BLOCK;
use crate::tablebase::{Ending, TablebaseError};
use alloc::{sync::Arc, vec::Vec};
use core::panic::AssertUnwindSafe;

/// It is shared, so that a thread can go on reading a block that another has just pushed out.
pub(super) type Block = Arc<Vec<u8>>;

/// A key is an ending and the number of its block.
type Blocks = quick_cache::sync::Cache<(Ending, usize), Block>;

/// Clones share their blocks. No code of the caller's runs inside it, so no panic leaves it broken.
#[derive(Clone)]
pub(crate) struct Cache(Arc<AssertUnwindSafe<Blocks>>);

impl Cache {
    pub(crate) fn new(most_bytes: usize) -> Self {
        let count = most_bytes / BLOCK;
        let blocks = Blocks::new(count);
        // Each shard rounds its share up, which would pass the limit.
        blocks.set_capacity((count - count % blocks.num_shards()) as u64);
        Self(Arc::new(AssertUnwindSafe(blocks)))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.0.len() * BLOCK
    }

    pub(crate) fn clear(&self) {
        self.0.clear();
    }

    /// No thread waits for another's read. Two that miss the same block both read it.
    pub(super) fn get_or_read(
        &self,
        key: (Ending, usize),
        read: impl FnOnce() -> Result<Vec<u8>, TablebaseError>,
    ) -> Result<Block, TablebaseError> {
        if let Some(block) = self.0.get(&key) {
            return Ok(block);
        }
        let block = Arc::new(read()?);
        self.0.insert(key, block.clone());
        Ok(block)
    }
}
