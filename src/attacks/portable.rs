//! The sliders as `const fn`, for building your own tables. They always run the scalar ray scan.
//!
//! ```
//! use amazon_chess::{Bitboard, Square, attacks::portable};
//!
//! const FROM_THE_CORNER: Bitboard = portable::amazon_attacks(Square::A1, Bitboard::EMPTY);
//! assert_eq!(FROM_THE_CORNER.count(), 23);
//! ```

pub use crate::arch::scalar_scan::{bishop_attacks, rook_attacks};

use super::knight_attacks;
use crate::types::{Bitboard, Square};

/// A queen's attacks.
#[inline]
pub const fn queen_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(rook_attacks(square, occupied).0 | bishop_attacks(square, occupied).0)
}

/// An amazon's attacks.
#[inline]
pub const fn amazon_attacks(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(queen_attacks(square, occupied).0 | knight_attacks(square).0)
}
