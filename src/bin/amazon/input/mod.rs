//! Reads files of positions as people really save them, in bounded memory.

mod cells;
mod header;
mod lines;
mod row;
mod table;

pub use lines::{Line, Lines, open};
pub use row::{BadRow, Row, Wanted};
pub use table::{Sink, read};
