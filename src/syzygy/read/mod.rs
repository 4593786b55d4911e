//! Reads the files.

mod blocks;
mod cursor;
mod header;
mod source;
mod symbols;
