//! Turns tables of distance to zeroing into Syzygy files.

// Each group of modules uses only those above it.
mod estimate;
mod legend;
mod solved;

mod cells;
mod statistics;

mod order;

mod parts;

mod provider;

pub use provider::SyzygyProvider;
pub use statistics::Statistics;
