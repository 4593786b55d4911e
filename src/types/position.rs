//! An army, the black king and the side to move.

use super::{Army, Error, KingAndAmazon, Side, Square};

/// White's army, the side to move, and the lone black king if it is placed.
///
/// This is a convenience for endings against a lone king. For any other position, use
/// [`Board`](crate::Board).
///
/// It parses from a full FEN or a bare placement, which means Black to move, and prints as a FEN.
///
/// ```
/// use amazon_chess::{Position, Side, Square};
///
/// let position: Position = "7k/8/5A2/8/8/8/8/K7".parse()?;
/// assert_eq!((position.black_king(), position.side()), (Some(Square::H8), Side::Black));
/// assert_eq!(position.to_string(), "7k/8/5A2/8/8/8/8/K7 b - - 0 1");
/// # Ok::<(), amazon_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    army: Army,
    black_king: Option<Square>,
    side: Side,
}

impl Position {
    /// Places the black king against an army.
    ///
    /// # Errors
    /// The black king's square is taken, or is next to the white king.
    #[inline]
    pub fn new(army: Army, black_king: Square, side: Side) -> Result<Self, Error> {
        if army.occupied().contains(black_king) {
            Err(Error::Overlap(black_king))
        } else if army.king().bitboard().neighbours().contains(black_king) {
            Err(Error::AdjacentKings(army.king(), black_king))
        } else {
            Ok(Self { army, black_king: Some(black_king), side })
        }
    }

    /// An army with the black king not yet placed.
    #[inline]
    pub const fn without_black_king(army: Army, side: Side) -> Self {
        Self { army, black_king: None, side }
    }

    /// White's pieces.
    #[inline]
    pub const fn army(&self) -> &Army {
        &self.army
    }

    /// The black king's square, if it is placed.
    #[inline]
    pub const fn black_king(&self) -> Option<Square> {
        self.black_king
    }

    /// The side to move.
    #[inline]
    pub const fn side(&self) -> Side {
        self.side
    }
}

/// Black is to move, and its king is not yet placed.
impl From<Army> for Position {
    #[inline]
    fn from(army: Army) -> Self {
        Self::without_black_king(army, Side::Black)
    }
}

/// Black is to move, and its king is not yet placed.
impl From<KingAndAmazon> for Position {
    #[inline]
    fn from(position: KingAndAmazon) -> Self {
        Army::from(position).into()
    }
}
