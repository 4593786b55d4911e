//! Checks a move from outside, and says what is wrong with it.

use crate::{
    board::Board,
    types::{Excerpt, Move, Piece, Rank, Side, Square},
};
use core::fmt;

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a move in UCI.
    NotUci(Excerpt),
    /// The text is not a move in SAN.
    NotSan(Excerpt),
    /// No man of the side to move fits this SAN.
    NoSuchMove(Excerpt),
    /// Several men fit this SAN.
    Ambiguous(Excerpt),
    /// The side to move has no man on the move's origin.
    NoMan(Move, Side),
    /// This piece cannot make the move, or is blocked.
    Unreachable(Move, Piece),
    /// The mover's king would be in check from this square.
    KingInCheck(Move, Square),
    /// A pawn reaches the last rank, and no piece is named.
    NoPromotion(Move),
    /// The move cannot promote, or not to that piece.
    BadPromotion(Move),
    /// The right to castle that way is gone.
    NoCastlingRight(Move),
    /// The man on this square is in the way of castling.
    CastlingBlocked(Move, Square),
    /// The king would castle out of, through or into check.
    CastlingInCheck(Move),
    /// The null move is no legal move. A game takes it, except from a side that is in check.
    Null,
}

impl Board {
    /// The board after a move, if it is legal.
    ///
    /// # Errors
    /// The move is illegal. The error says why.
    pub fn play(&self, mv: Move) -> Result<Self, MoveError> {
        self.check(mv).map(|mv| self.after(mv))
    }

    #[inline]
    pub(crate) fn check(&self, mv: Move) -> Result<Move, MoveError> {
        if self.is_legal(mv) { Ok(mv) } else { Err(self.fault(mv)) }
    }

    #[cold]
    fn fault(&self, mv: Move) -> MoveError {
        if mv == Move::NULL {
            return MoveError::Null;
        }
        let (from, to, side) = (mv.from(), mv.to(), self.turn);
        let Some((_, piece)) = self.man_at(from).filter(|&(owner, _)| owner == side) else {
            return MoveError::NoMan(mv, side);
        };
        if let Some(right) = self.castling_of(mv) {
            let blocker = (right.paths()[0] & self.occupied()).first();
            return blocker
                .map_or(MoveError::CastlingInCheck(mv), |at| MoveError::CastlingBlocked(mv, at));
        }
        if !self.arrivals(to).contains(from) {
            let at_home =
                Rank::of(from) == Rank::First.relative_to(side) && from.rank() == to.rank();
            return match (piece, from.file(), to.file()) {
                (Piece::King, 4, 2 | 6) if at_home && !self.chess960 => {
                    MoveError::NoCastlingRight(mv)
                }
                _ => MoveError::Unreachable(mv, piece),
            };
        }
        match (self.exposing(mv).first(), mv.promotion()) {
            (Some(checker), _) => MoveError::KingInCheck(mv, checker),
            (None, Some(_)) => MoveError::BadPromotion(mv),
            (None, None) => MoveError::NoPromotion(mv),
        }
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotUci(text) => {
                write!(f, "{text} is not a move in UCI: write it as e2e4 or e7e8q")
            }
            Self::NotSan(text) => {
                write!(f, "{text} is not a move in SAN: write it as e4, Nxf3, e8=Q or O-O")
            }
            Self::NoSuchMove(text) => write!(f, "{text} is illegal: no such man can go there"),
            Self::Ambiguous(text) => {
                write!(f, "{text} fits several men: add the file or the rank that it leaves")
            }
            Self::NoMan(mv, side) => {
                write!(
                    f,
                    "{mv} is illegal: {} is to move, and has no man on {}",
                    side.title(),
                    mv.from()
                )
            }
            Self::Unreachable(mv, piece) => {
                write!(f, "{mv} is illegal: the {piece} on {} cannot go to {}", mv.from(), mv.to())
            }
            Self::KingInCheck(mv, checker) => {
                write!(f, "{mv} is illegal: the king would be in check from {checker}")
            }
            Self::NoPromotion(mv) => write!(f, "{mv} promotes: name the new piece"),
            Self::BadPromotion(mv) => {
                write!(
                    f,
                    "{mv} is illegal: only a pawn on the last rank promotes, to one of the variant's pieces"
                )
            }
            Self::NoCastlingRight(mv) => {
                write!(f, "{mv} is illegal: there is no right to castle that way")
            }
            Self::CastlingBlocked(mv, square) => {
                write!(f, "{mv} is illegal: the man on {square} is in the way of castling")
            }
            Self::CastlingInCheck(mv) => {
                write!(f, "{mv} is illegal: a king cannot castle out of, through or into check")
            }
            Self::Null => {
                f.write_str("the null move is illegal: only a game takes it, and not in check")
            }
        }
    }
}

impl core::error::Error for MoveError {}
