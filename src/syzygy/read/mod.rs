//! Reads the files.

mod cursor;
mod symbols;
