//! Compresses values into a file. It knows nothing of where they come from.
//!
//! A part starts as [`Cells`], of which many allow more than one value. A dictionary of symbols is chosen
//! on samples, one pass spells the cells with it, and the symbols' Huffman codes are packed into blocks.

// Each group of modules uses only those above it.
mod blocks;
mod cells;
mod huffman;
mod walk;

mod matcher;

mod dictionary;

mod part;

mod file;

pub(crate) use cells::{Cells, FREE};
pub(crate) use file::{Part, file};
pub(crate) use part::Compressed;
