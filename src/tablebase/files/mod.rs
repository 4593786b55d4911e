//! Tables as files.

pub(super) mod format;
mod packing;
