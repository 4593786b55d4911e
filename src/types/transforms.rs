//! Shifts and flips of a whole bitboard.

use super::{Bitboard, Side};

/// A step moves each square by one, and loses those that leave the board.
///
/// ```
/// use amazon_chess::{Bitboard, Square};
///
/// let corners = Bitboard::from_iter([Square::A1, Square::H8]);
/// assert_eq!(corners.north().east(), Square::B2.bitboard());
/// assert_eq!(corners.flip_vertical(), Bitboard::from_iter([Square::A8, Square::H1]));
/// ```
impl Bitboard {
    /// A step toward the eighth rank.
    #[inline]
    #[must_use]
    pub const fn north(self) -> Self {
        Self(self.0 << 8)
    }

    /// A step toward the first rank.
    #[inline]
    #[must_use]
    pub const fn south(self) -> Self {
        Self(self.0 >> 8)
    }

    /// A step toward file h.
    #[inline]
    #[must_use]
    pub const fn east(self) -> Self {
        Self(self.0 << 1 & !Self::FILE_A.0)
    }

    /// A step toward file a.
    #[inline]
    #[must_use]
    pub const fn west(self) -> Self {
        Self((self.0 & !Self::FILE_A.0) >> 1)
    }

    /// A step the way that a side's pawns go.
    #[inline]
    #[must_use]
    pub const fn forward(self, side: Side) -> Self {
        match side {
            Side::White => self.north(),
            Side::Black => self.south(),
        }
    }

    /// Swaps the first rank with the eighth, and so on.
    #[inline]
    #[must_use]
    pub const fn flip_vertical(self) -> Self {
        Self(self.0.swap_bytes())
    }

    /// Swaps file a with file h, and so on.
    #[inline]
    #[must_use]
    pub const fn flip_horizontal(self) -> Self {
        Self(self.0.reverse_bits().swap_bytes())
    }

    /// Swaps files with ranks, which leaves the diagonal a1-h8 in place.
    #[inline]
    #[must_use]
    pub const fn flip_diagonal(self) -> Self {
        const fn swap(bits: u64, distance: u32, lower: u64) -> u64 {
            let differing = (bits ^ bits >> distance) & lower;
            bits ^ (differing | differing << distance)
        }
        // Swap the off-diagonal quarters of the board, then of each quarter, then of each 2x2 block.
        let bits = swap(self.0, 28, 0x0000_0000_F0F0_F0F0);
        Self(swap(swap(bits, 14, 0x0000_CCCC_0000_CCCC), 7, 0x00AA_00AA_00AA_00AA))
    }
}
