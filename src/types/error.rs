//! Why a square or a position was refused.

use super::{BoardSize, Movement, Piece, Square};
use core::fmt;

/// Why a square, a board or a position was refused. The message names the input and the cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a file followed by a rank.
    NotASquare(Excerpt),
    /// The file is past h.
    BadFile(Excerpt),
    /// The rank is not 1 to 8.
    BadRank(Excerpt),
    /// The square is off a board of this size.
    OffBoard(Excerpt, BoardSize),
    /// The text is not `FILESxRANKS`.
    BadBoardSize(Excerpt),
    /// Two pieces are on this square.
    Overlap(Square),
    /// The movement is empty or has unknown bits.
    NotAPiece(Movement),
    /// A pawn is on this square of the first or last rank.
    PawnOnEndRank(Square),
    /// White has no king.
    NoWhiteKing,
    /// White has more than one king.
    SeveralWhiteKings,
    /// Black has more than one king.
    SeveralBlackKings,
    /// Black has this piece besides its king.
    BlackPiece(Piece, Square),
    /// The white king and the black king are on these neighbouring squares.
    AdjacentKings(Square, Square),
    /// The FEN has a letter that is no piece.
    UnknownLetter(char),
    /// The FEN has this many ranks, not eight.
    RankCount(usize),
    /// This rank of the FEN, from 1 to 8, has this many squares, not eight.
    RankLength(u8, usize),
    /// The FEN's second field is neither `w` nor `b`.
    BadSide(Excerpt),
    /// The FEN has pieces in hand, as in crazyhouse.
    Pocket(Excerpt),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASquare(text) => {
                write!(f, "{text} is not a square: write a file and then a rank, as in e4")
            }
            Self::BadFile(text) => write!(f, "{text} is not a square: files run a to h"),
            Self::BadRank(text) => write!(f, "{text} is not a square: ranks run 1 to 8"),
            Self::OffBoard(text, size) => {
                write!(f, "{text} is off the {size} board: squares run a1 to ")?;
                size.write_last_square(f)
            }
            Self::BadBoardSize(text) => {
                write!(
                    f,
                    "{text} is not a board size: write FILESxRANKS, as in 10x8, each from 1 to 2^64 - 1"
                )
            }
            Self::Overlap(square) => {
                write!(f, "two pieces are on {square}: each needs a square of its own")
            }
            Self::NotAPiece(movement) => {
                write!(
                    f,
                    "movement {:#04x} is no piece: combine ROOK, BISHOP, KNIGHT and KING",
                    movement.bits()
                )
            }
            Self::PawnOnEndRank(square) => {
                write!(f, "a pawn is on {square}: pawns stand on ranks 2 to 7")
            }
            Self::NoWhiteKing => f.write_str("there is no white king: White needs exactly one"),
            Self::SeveralWhiteKings => {
                f.write_str("there are two or more white kings: White needs exactly one")
            }
            Self::SeveralBlackKings => {
                f.write_str("there are two or more black kings: Black has at most one")
            }
            Self::BlackPiece(piece, square) => {
                write!(f, "there is a black {piece} on {square}: Black has only a king")
            }
            Self::AdjacentKings(white, black) => {
                write!(
                    f,
                    "the black king on {black} is next to the white king on {white}: kings cannot touch"
                )
            }
            Self::UnknownLetter(letter) => {
                write!(
                    f,
                    "unknown letter {letter:?} in the FEN: \
                     use K, Q, R, B, N, P, A, C, E, H and the digits 1 to 8"
                )?;
                match letter {
                    'S' | 's' => {
                        f.write_str("; if S is the knight, as in problems, name that letter")
                    }
                    _ => Ok(()),
                }
            }
            Self::RankCount(count) => {
                write!(f, "a FEN needs 8 ranks with \"/\" between them, and this has {count}")
            }
            Self::RankLength(rank, length) => {
                write!(
                    f,
                    "rank {rank} of the FEN has {length} squares: it needs 8, as the board is 8x8"
                )
            }
            Self::BadSide(text) => write!(f, "{text} is not a side to move: write w or b"),
            Self::Pocket(text) => {
                write!(f, "the FEN has a pocket, {text}: pieces in hand are not played here")
            }
        }
    }
}

impl core::error::Error for Error {}

/// The start of a refused text, held without allocating. It prints quoted and escaped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Excerpt {
    bytes: [u8; Self::CAPACITY],
    length: u8,
    shortened: bool,
}

impl Excerpt {
    const CAPACITY: usize = 21;

    /// The text, or as much of it as was kept.
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..usize::from(self.length)]).unwrap_or_default()
    }
}

impl From<&str> for Excerpt {
    fn from(text: &str) -> Self {
        let length = (0..=Self::CAPACITY).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        let mut bytes = [0; Self::CAPACITY];
        bytes[..length].copy_from_slice(&text.as_bytes()[..length]);
        Self { bytes, length: length as u8, shortened: length < text.len() }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{}", self.as_str(), if self.shortened { "..." } else { "" })
    }
}

impl fmt::Debug for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
