//! A set of squares in a `u64`.

use super::Square;
use core::{fmt, iter::FusedIterator, ops};

/// A set of squares: bit 0 is a1, bit 7 is h1 and bit 63 is h8.
///
/// `{}` prints `0x` and 16 hex digits, and `{:#?}` draws the board.
///
/// ```
/// use amazon_chess::{Bitboard, Square};
///
/// let pieces = Bitboard::from_iter([Square::A1, Square::H1, Square::C3]);
/// let on_black: Vec<_> = (pieces & Bitboard::BLACK_SQUARES).into_iter().collect();
/// assert_eq!(on_black, [Square::A1, Square::C3]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bitboard(pub u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const FULL: Self = Self(!0);
    /// The 32 squares with the colour of a1.
    pub const BLACK_SQUARES: Self = Self(0xAA55_AA55_AA55_AA55);
    /// The 32 squares with the colour of h1.
    pub const WHITE_SQUARES: Self = Self(!Self::BLACK_SQUARES.0);

    pub(crate) const FILE_A: Self = Self(0x0101_0101_0101_0101);
    pub(crate) const FILE_H: Self = Self(Self::FILE_A.0 << 7);
    pub(crate) const END_RANKS: Self = Self(0xFF00_0000_0000_00FF);

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square as u8 & 1 != 0
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// The lowest-numbered square, if there is any.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        Square::from_index(self.0.trailing_zeros() as u8)
    }

    #[inline]
    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// The set of the lowest-numbered square alone.
    #[inline]
    pub(crate) const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The set of the highest-numbered square alone.
    #[inline]
    pub(crate) const fn highest(self) -> Self {
        Self(self.0 & 1 << (self.0 | 1).ilog2())
    }

    /// Every square that is a king's step from some square of the set.
    #[inline]
    pub const fn neighbours(self) -> Self {
        let beside = self.east().0 | self.west().0;
        let row = beside | self.0;
        Self(beside | row << 8 | row >> 8)
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $OpAssign:ident $op_assign:ident,)*) => {$(
        impl ops::$Op for Bitboard {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }

        impl ops::$OpAssign for Bitboard {
            #[inline]
            fn $op_assign(&mut self, other: Self) {
                self.0.$op_assign(other.0);
            }
        }
    )*};
}

operators! {
    BitAnd bitand BitAndAssign bitand_assign,
    BitOr bitor BitOrAssign bitor_assign,
    BitXor bitxor BitXorAssign bitxor_assign,
}

impl ops::Not for Bitboard {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Shifts toward h8. A shift of 64 or more empties the set.
impl ops::Shl<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(self.0.unbounded_shl(bits))
    }
}

/// Shifts toward a1. A shift of 64 or more empties the set.
impl ops::Shr<u32> for Bitboard {
    type Output = Self;

    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0.unbounded_shr(bits))
    }
}

impl From<u64> for Bitboard {
    #[inline]
    fn from(bits: u64) -> Self {
        Self(bits)
    }
}

impl From<Bitboard> for u64 {
    #[inline]
    fn from(set: Bitboard) -> Self {
        set.0
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        square.bitboard()
    }
}

impl FromIterator<Square> for Bitboard {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bitboard())
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a [`Bitboard`], lowest first.
#[derive(Clone, Debug)]
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let Self(rest) = self;
        if rest.is_empty() {
            return None;
        }
        let square = rest.first();
        rest.0 &= rest.0 - 1;
        square
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}
impl FusedIterator for Squares {}

impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#018x}", self.0)
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return write!(f, "Bitboard({self})");
        }
        for (rank, squares) in Square::ALL.chunks(8).enumerate().rev() {
            write!(f, "\n{}", rank + 1)?;
            for &square in squares {
                f.write_str(if self.contains(square) { " X" } else { " ." })?;
            }
        }
        f.write_str("\n  a b c d e f g h")
    }
}
