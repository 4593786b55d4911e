//! Turns tables of distance to zeroing into Syzygy files.

// Each group of modules uses only those above it.
mod estimate;
mod legend;

mod cells;

mod order;

mod parts;
