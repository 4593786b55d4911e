//! Turns tables of distance to zeroing into Syzygy files.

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
