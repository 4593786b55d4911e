//! The vocabulary: squares, sets of squares, pieces and positions. Nothing here reads a table.

mod army;
mod bitboard;
mod color;
mod coordinates;
mod error;
mod king_and_amazon;
mod movement;
mod movement_names;
mod moves;
mod piece;
mod size;
mod square;
mod status;
mod transforms;

pub use army::Army;
pub use bitboard::{Bitboard, Squares};
pub use color::SquareColor;
pub use coordinates::{File, Rank};
pub use error::{Error, Excerpt};
pub use king_and_amazon::KingAndAmazon;
pub use movement::Movement;
pub use movement_names::MovementError;
pub use moves::Move;
pub(crate) use piece::LETTERS;
pub use piece::{Piece, Side};
pub use size::BoardSize;
pub use square::Square;
pub use status::Status;

use static_assertions::{assert_eq_align, assert_eq_size, assert_impl_all};

assert_eq_size!(Square, Option<Square>, Movement, u8);
assert_eq_size!(KingAndAmazon, [u8; 2]);
assert_eq_size!(Bitboard, u64);
assert_eq_align!(Bitboard, u64);
assert_impl_all!(Army: Copy, Send, Sync);
assert_impl_all!(KingAndAmazon: Copy, Send, Sync);
assert_impl_all!(Error: Copy, Send, Sync, core::error::Error);
