//! Why a FEN was refused.

use crate::{
    board::{BoardError, MoveError},
    types::{Error, Excerpt},
};
use core::fmt;

/// Why a FEN was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FenError {
    /// The placement has a character that is no piece.
    UnknownLetter(char),
    /// The placement has this many ranks, not eight.
    RankCount(usize),
    /// This rank, from 1 to 8, has this many squares, not eight.
    RankLength(u8, usize),
    /// There are pieces in hand, as in crazyhouse.
    Pocket(Excerpt),
    /// The second field is neither `w` nor `b`.
    BadSide(Excerpt),
    /// The third field is no castling rights.
    BadCastling(Excerpt),
    /// The fourth field is neither a square nor `-`.
    BadEnPassant(Excerpt),
    /// The fifth or sixth field is not a number of 32 bits.
    BadClock(Excerpt),
    /// This text follows the last field.
    Trailing(Excerpt),
    /// The text is a FEN, but its men cannot stand so.
    Impossible(BoardError),
    /// One of the moves that follow the FEN cannot be played.
    BadMove(MoveError),
    /// The words around the placement give the move to both sides.
    BothSides,
    /// The text has several positions, and words for a side that could be meant for either.
    StraySide,
    /// The text is the address of a position in this variant, which the crate does not have.
    UnknownVariant(Excerpt),
    /// A problem has this stipulation, which is no direct mate.
    NotDirectMate(Excerpt),
}

impl From<BoardError> for FenError {
    fn from(error: BoardError) -> Self {
        Self::Impossible(error)
    }
}

impl fmt::Display for FenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::UnknownLetter(letter) => Error::UnknownLetter(letter).fmt(f),
            Self::RankCount(count) => Error::RankCount(count).fmt(f),
            Self::RankLength(rank, length) => Error::RankLength(rank, length).fmt(f),
            Self::Pocket(text) => Error::Pocket(text).fmt(f),
            Self::BadSide(text) => Error::BadSide(text).fmt(f),
            Self::BadCastling(text) => {
                write!(
                    f,
                    "{text} is not castling rights: write -, some of KQkq, or the rooks' files"
                )
            }
            Self::BadEnPassant(text) => {
                write!(f, "{text} is not an en passant square: write -, or a square such as e3")
            }
            Self::BadClock(text) => {
                write!(f, "{text} is not a clock: write a whole number from 0 to {}", u32::MAX)
            }
            Self::Trailing(text) => write!(f, "{text} follows the end of the FEN: take it off"),
            Self::Impossible(error) => error.fmt(f),
            Self::BadMove(error) => error.fmt(f),
            Self::UnknownVariant(name) => {
                write!(
                    f,
                    "the variant {name} is not known: only chess, Chess960, amazon and almost are"
                )
            }
            Self::NotDirectMate(text) => {
                write!(
                    f,
                    "{text} is no direct mate, which is the only kind of problem that is solved"
                )
            }
            Self::BothSides => {
                f.write_str("this text names both sides to move: write w or b after the placement")
            }
            Self::StraySide => {
                f.write_str("this line has several positions: write w or b straight after each")
            }
        }
    }
}

impl core::error::Error for FenError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        match self {
            Self::Impossible(error) => Some(error),
            Self::BadMove(error) => Some(error),
            _ => None,
        }
    }
}
