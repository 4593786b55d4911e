//! Legal moves: listed, counted, and checked one at a time.
//!
//! [`limits`] finds what the enemy forbids. [`list`] and [`count`] then apply those limits to each
//! man's moves, and [`perft`] counts on several boards at once.

mod castling;
mod count;
mod en_passant;
mod illegal;
mod limits;
mod list;
mod perft;
mod runs;

pub use illegal::MoveError;
pub use list::MoveList;
