//! How a piece moves, as data.

use super::{Bitboard, Error};
use static_assertions::const_assert;

bitflags::bitflags! {
    /// The ways a piece moves. Any union of the four basic ones is a piece.
    ///
    /// An empty value, or one with unknown bits, is no piece: armies and tables refuse it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Movement: u8 {
        /// Slides along files and ranks.
        const ROOK = 1;
        /// Slides along diagonals.
        const BISHOP = 2;
        /// Leaps two squares one way and one the other.
        const KNIGHT = 4;
        /// Steps to a neighbouring square. Such a piece is not royal, and can be captured.
        const KING = 8;
        /// Rook and bishop.
        const QUEEN = Self::ROOK.bits() | Self::BISHOP.bits();
        /// Queen and knight.
        const AMAZON = Self::QUEEN.bits() | Self::KNIGHT.bits();
        /// Rook and knight.
        const CHANCELLOR = Self::ROOK.bits() | Self::KNIGHT.bits();
        /// Bishop and knight.
        const ARCHBISHOP = Self::BISHOP.bits() | Self::KNIGHT.bits();
    }
}

// Each bit is a basic movement. Code that has room for only so many asserts their number.
const_assert!(Movement::all().bits() == (1 << Movement::BASIC.len()) - 1);

impl Movement {
    /// The four movements that all others are made of, in the order of their bits.
    pub(crate) const BASIC: [Self; 4] = [Self::ROOK, Self::BISHOP, Self::KNIGHT, Self::KING];

    /// `squares` if this movement includes `part`, and otherwise none.
    #[inline]
    pub(crate) const fn select(self, part: Self, squares: Bitboard) -> Bitboard {
        if self.contains(part) { squares } else { Bitboard::EMPTY }
    }

    /// Orders pieces as the names of endings do: amazon, queen, chancellor, rook, and so on down.
    /// It is the four bits in reverse, and table files store it.
    #[inline]
    pub(crate) const fn strength(self) -> u8 {
        const_assert!(Movement::BASIC.len() == 4);
        self.bits().reverse_bits() >> 4
    }

    /// The movement that has this [`strength`](Self::strength). Higher bits are ignored.
    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) const fn with_strength(strength: u8) -> Self {
        Self::from_bits_retain((strength << 4).reverse_bits())
    }

    /// Refuses a value that is no piece.
    #[inline]
    pub(crate) const fn validated(self) -> Result<Self, Error> {
        if self.is_empty() || !Self::all().contains(self) {
            Err(Error::NotAPiece(self))
        } else {
            Ok(self)
        }
    }
}
