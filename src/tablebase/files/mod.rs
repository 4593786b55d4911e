//! Tables as files.

mod blocks;
pub(super) mod cache;
pub(super) mod format;
pub(super) mod lock;
mod packing;

pub(super) use blocks::Blocks;
