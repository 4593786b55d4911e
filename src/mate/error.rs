//! Why a table could not be generated or probed.

use super::Material;
use crate::types::{Error, Square};
use core::fmt;

/// Why a table could not be generated or probed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MateError {
    /// White has only a king.
    NoPieces,
    /// White has this many pieces besides the king, which is more than two.
    TooManyPieces(usize),
    /// White has a pawn on this square.
    Pawn(Square),
    /// The position has other pieces than the table.
    WrongMaterial {
        /// What the table is for.
        table: Material,
        /// What the position has.
        position: Material,
    },
    /// The position has no black king.
    NoBlackKing,
    /// White is to move, while the black king on this square is in check.
    BlackInCheck(Square),
    /// A piece or a position is not valid.
    Invalid(Error),
    /// The memory for the table cannot be had.
    NoMemory,
}

impl From<Error> for MateError {
    fn from(error: Error) -> Self {
        Self::Invalid(error)
    }
}

impl fmt::Display for MateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPieces => {
                f.write_str("White has only a king: a mate table needs one or two more pieces")
            }
            Self::TooManyPieces(count) => {
                write!(
                    f,
                    "White has {count} pieces besides the king: a mate table holds at most two"
                )
            }
            Self::Pawn(square) => {
                write!(f, "there is a pawn on {square}: mate tables hold no pawns")
            }
            Self::WrongMaterial { table, position } => {
                write!(
                    f,
                    "the position is {position} and the table is {table}: generate a table for {position}"
                )
            }
            Self::NoBlackKing => f.write_str("there is no black king: place one, as k in a FEN"),
            Self::BlackInCheck(square) => {
                write!(
                    f,
                    "the black king on {square} is in check with White to move: it must be Black's turn"
                )
            }
            Self::Invalid(error) => error.fmt(f),
            Self::NoMemory => f.write_str("there is not enough memory for the table"),
        }
    }
}

impl core::error::Error for MateError {}
