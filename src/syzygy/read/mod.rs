//! Reads the files.

mod blocks;
mod check;
mod cursor;
mod header;
mod source;
mod symbols;
mod table;
mod tables;

pub use tables::Tables;
