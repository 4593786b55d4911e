//! Reads the files.
//!
//! [`tables`] finds the file for a board's men, [`table`] finds the board's place in it, and [`blocks`]
//! decodes the value there. A file may hold anything where a capture is best, so [`probe`] tries the
//! captures too. [`ranking`] then judges each move.

mod blocks;
mod check;
mod checked;
mod cursor;
mod folders;
mod header;
mod probe;
mod ranking;
mod source;
mod symbols;
mod table;
mod tables;

pub use ranking::RankedMove;
pub use tables::Tables;
