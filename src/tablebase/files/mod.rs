//! Tables as files.

pub(super) mod blocks;
pub(super) mod cache;
pub(super) mod format;
mod packing;
