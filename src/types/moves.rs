//! A move, in sixteen bits.

use super::{Movement, Piece, Square};
use core::fmt;

/// A move, as UCI has it: two squares, and the piece that a pawn promotes to.
///
/// Castling is the king's move, `e1g1`; in Chess960 the king takes its own rook. A move prints in
/// UCI.
///
/// ```
/// use amazon_chess::{Move, Movement, Square};
///
/// let mv = Move::new(Square::E7, Square::E8).promoting(Movement::AMAZON);
/// assert_eq!(mv.to_string(), "e7e8a");
/// assert_eq!(Move::from_bits(mv.to_bits()), mv);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Move(u16);

static_assertions::const_assert!(Move::PROMOTION_SHIFT as usize + Movement::BASIC.len() <= 16);

impl Move {
    /// Where the destination starts among the bits.
    pub(crate) const TO_SHIFT: u32 = 6;
    /// Where the promotion starts among the bits.
    pub(crate) const PROMOTION_SHIFT: u32 = 12;

    /// The null move, which passes the turn. It is never legal, but a game may hold it. Its bits are
    /// 0, and it prints as `0000`.
    pub const NULL: Self = Self(0);

    /// A move that is no promotion.
    #[inline]
    pub const fn new(from: Square, to: Square) -> Self {
        Self(from as u16 | (to as u16) << Self::TO_SHIFT)
    }

    /// The same squares, with a promotion to this piece.
    #[inline]
    #[must_use]
    pub const fn promoting(self, piece: Movement) -> Self {
        Self(Self::new(self.from(), self.to()).0 | (piece.bits() as u16) << Self::PROMOTION_SHIFT)
    }

    /// The square that the man leaves.
    #[inline]
    pub const fn from(self) -> Square {
        Square::wrapping(self.0 as u8)
    }

    /// The square that it goes to.
    #[inline]
    pub const fn to(self) -> Square {
        Square::wrapping((self.0 >> Self::TO_SHIFT) as u8)
    }

    /// The piece that a pawn becomes.
    #[inline]
    pub const fn promotion(self) -> Option<Movement> {
        match (self.0 >> Self::PROMOTION_SHIFT) as u8 {
            0 => None,
            bits => Some(Movement::from_bits_retain(bits)),
        }
    }

    /// From the lowest bit: six for the origin, six for the destination, and four for the
    /// promotion's [`Movement`]. No legal move is 0.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The move with these [bits](Self::to_bits).
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Writes the move in UCI, given each piece's capital letter.
    pub(crate) fn write(
        self,
        letter: impl Fn(Piece) -> char,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        if self == Self::NULL {
            return f.pad("0000");
        }
        let ([a, b], [c, d]) = (self.from().name_bytes(), self.to().name_bytes());
        let promotion = self.promotion().map(|piece| letter(Piece::Officer(piece)));
        let text = [a, b, c, d, promotion.map_or(0, |letter| letter.to_ascii_lowercase() as u8)];
        f.pad(str::from_utf8(&text[..4 + usize::from(promotion.is_some())]).or(Err(fmt::Error))?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Piece::letter, f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
