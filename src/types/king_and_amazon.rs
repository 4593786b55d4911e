//! The position of the amazon puzzle.

use super::{Error, Square};

/// White's king and amazon, on different squares.
///
/// ```
/// use amazon_chess::{KingAndAmazon, Square, Status};
///
/// let sets = KingAndAmazon::new(Square::D3, Square::E4)?.classify();
/// assert_eq!(<[u8; 4]>::from(sets.counts()), [5, 21, 0, 29]);
/// assert_eq!(sets.status(Square::E5), Some(Status::Checkmate));
/// # Ok::<(), amazon_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct KingAndAmazon {
    king: Square,
    amazon: Square,
}

impl KingAndAmazon {
    /// Places the two pieces.
    ///
    /// # Errors
    /// [`Error::Overlap`] if both are on one square.
    #[inline]
    pub const fn new(king: Square, amazon: Square) -> Result<Self, Error> {
        if king.index() == amazon.index() {
            Err(Error::Overlap(king))
        } else {
            Ok(Self { king, amazon })
        }
    }

    /// All 4,032 positions, by king and then by amazon, each in the order of [`Square::ALL`].
    pub fn all() -> impl Iterator<Item = Self> {
        Square::ALL.into_iter().flat_map(|king| {
            Square::ALL.into_iter().flat_map(move |amazon| Self::new(king, amazon))
        })
    }

    /// The white king's square.
    #[inline]
    pub const fn king(self) -> Square {
        self.king
    }

    /// The amazon's square.
    #[inline]
    pub const fn amazon(self) -> Square {
        self.amazon
    }
}
