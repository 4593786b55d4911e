//! Any set of white pieces.

use super::{Bitboard, Error, KingAndAmazon, Movement, Piece, Square};

/// White's king, pawns, and any number of pieces of any [`Movement`].
///
/// This is a convenience for classifying a lone black king. For both sides' men, use
/// [`Board`](crate::Board).
///
/// Build it from raw bitboards, piece by piece, or from FEN:
///
/// ```
/// use amazon_chess::{Army, Bitboard, Movement, Square};
///
/// let raw = Army::from_bitboards(Bitboard(0x10), Bitboard(0x100), &[(Movement::ROOK, Bitboard(0x80))])?;
/// let built = Army::new(Square::E1).with_pawn(Square::A2)?.with_piece(Movement::ROOK, Square::H1)?;
/// let parsed: Army = "8/8/8/8/8/8/P7/4K2R".parse()?;
/// assert!(raw == built && built == parsed);
/// # Ok::<(), amazon_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Army {
    king: Square,
    pawns: Bitboard,
    occupied: Bitboard,
    /// Who has each of [`Movement::BASIC`]. A compound piece is in several sets.
    movers: [Bitboard; 4],
}

impl Army {
    /// A king alone.
    #[inline]
    pub const fn new(king: Square) -> Self {
        Self {
            king,
            pawns: Bitboard::EMPTY,
            occupied: king.bitboard(),
            movers: [Bitboard::EMPTY; 4],
        }
    }

    /// An army as engines hold it. A movement may be listed twice, and a set may be empty.
    ///
    /// # Errors
    /// There is not exactly one king, two sets overlap, a pawn is on the first or last rank, or a
    /// movement is no piece.
    #[inline]
    pub fn from_bitboards(
        king: Bitboard,
        pawns: Bitboard,
        pieces: &[(Movement, Bitboard)],
    ) -> Result<Self, Error> {
        let square = king.first().ok_or(Error::NoWhiteKing)?;
        if king != square.bitboard() {
            return Err(Error::SeveralWhiteKings);
        }
        let mut army = Self::new(square).with_pawns(pawns)?;
        for &(movement, squares) in pieces {
            army = army.with_pieces(movement, squares)?;
        }
        Ok(army)
    }

    /// This army and one more piece.
    ///
    /// # Errors
    /// The square is taken, or the movement is no piece.
    #[inline]
    pub fn with_piece(self, movement: Movement, square: Square) -> Result<Self, Error> {
        self.with_pieces(movement, square.bitboard())
    }

    /// This army and one more pawn.
    ///
    /// # Errors
    /// The square is taken, or is on the first or last rank.
    #[inline]
    pub fn with_pawn(self, square: Square) -> Result<Self, Error> {
        self.with_pawns(square.bitboard())
    }

    /// The king's square.
    #[inline]
    pub const fn king(&self) -> Square {
        self.king
    }

    /// The pawns.
    #[inline]
    pub const fn pawns(&self) -> Bitboard {
        self.pawns
    }

    /// Every piece but the king and the pawns.
    #[inline]
    pub fn officers(&self) -> Bitboard {
        self.occupied ^ self.pawns ^ self.king.bitboard()
    }

    /// Every square that holds a white piece.
    #[inline]
    pub const fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// What stands on a square.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let movement = self.movement_at(square);
        if square == self.king {
            Some(Piece::King)
        } else if self.pawns.contains(square) {
            Some(Piece::Pawn)
        } else {
            (!movement.is_empty()).then_some(Piece::Officer(movement))
        }
    }

    /// How the officer on a square moves; empty where there is none.
    #[inline]
    pub(crate) fn movement_at(&self, square: Square) -> Movement {
        let mut movement = Movement::empty();
        for (basic, movers) in Movement::BASIC.into_iter().zip(self.movers) {
            movement.set(basic, movers.contains(square));
        }
        movement
    }

    /// The officers that move as a rook, as a bishop, as a knight and as a king.
    #[inline]
    pub(crate) const fn movers(&self) -> [Bitboard; 4] {
        self.movers
    }

    /// Adds officers to squares that the caller knows to be vacant.
    #[inline]
    pub(crate) fn placing(mut self, movement: Movement, squares: Bitboard) -> Self {
        for (basic, movers) in Movement::BASIC.into_iter().zip(&mut self.movers) {
            *movers |= movement.select(basic, squares);
        }
        self.occupied |= squares;
        self
    }

    #[inline]
    pub(crate) fn with_pieces(self, movement: Movement, squares: Bitboard) -> Result<Self, Error> {
        Ok(self.placing(movement.validated()?, self.vacant(squares)?))
    }

    #[inline]
    fn with_pawns(mut self, squares: Bitboard) -> Result<Self, Error> {
        if let Some(square) = (squares & Bitboard::END_RANKS).first() {
            return Err(Error::PawnOnEndRank(square));
        }
        self.pawns |= self.vacant(squares)?;
        self.occupied |= squares;
        Ok(self)
    }

    #[inline]
    fn vacant(&self, squares: Bitboard) -> Result<Bitboard, Error> {
        match (squares & self.occupied()).first() {
            Some(taken) => Err(Error::Overlap(taken)),
            None => Ok(squares),
        }
    }
}

impl From<KingAndAmazon> for Army {
    #[inline]
    fn from(position: KingAndAmazon) -> Self {
        Self::new(position.king()).placing(Movement::AMAZON, position.amazon().bitboard())
    }
}
