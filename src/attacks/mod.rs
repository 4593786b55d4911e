//! The squares that pieces attack.
//!
//! An attack set includes the first blocker on each ray, whoever owns it. Whether the piece's own
//! square is in `occupied` makes no difference.
//!
//! ```
//! use amazon_chess::{Bitboard, Square, attacks};
//!
//! let occupied = Bitboard::from_iter([Square::D3, Square::F5]);
//! assert_eq!(
//!     format!("{:#?}", attacks::amazon_attacks(Square::E4, occupied)), "
//! 8 X . . . X . . .
//! 7 . X . . X . . .
//! 6 . . X X X X . .
//! 5 . . X X X X X .
//! 4 X X X X . X X X
//! 3 . . X X X X X .
//! 2 . . . X X X X .
//! 1 . . . . X . . X
//!   a b c d e f g h");
//! ```

mod leapers;
mod lines;
pub mod portable;
mod sliders;

pub use leapers::{king_attacks, knight_attacks, pawn_attacks, pawn_set_attacks};
pub use lines::{between, line};
pub use sliders::{
    amazon_attacks, bishop_attacks, piece_attacks, queen_attacks, rook_attacks, set_attacks,
};

pub(crate) use sliders::mover_attacks;
