//! Turns tables of distance to zeroing into Syzygy files.
//!
//! [`earlier`] solves an ending from the results of those that it leads to. Then, for each part of its two
//! files, [`value_map`] says what may be stored for each position, [`order`] chooses the index that should
//! compress best, and [`cells`] copies the table into that index. [`crate::syzygy::write`] compresses the
//! cells.

// Each group of modules uses only those above it.
mod earlier;
mod estimate;
mod value_map;

mod cells;
mod statistics;

mod order;

mod parts;

mod store;

pub use statistics::Statistics;
pub use store::{SyzygyProvider, SyzygyStore};
