//! Questions and answers.

use super::Suite;
use crate::{
    reference,
    types::{Bitboard, KingAndAmazon, Movement, Square, SquareColor},
};
use alloc::string::String;
use core::fmt;

/// One question of a suite. It prints as the line that a checked program receives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Query {
    /// `d3 e4`: the four counts for this king and amazon.
    Checkmate(KingAndAmazon),
    /// `e4 0x…`: an amazon's attacks from this square, under this occupancy.
    Attacks(Square, Bitboard),
    /// `a1`: the square's colour.
    Color(Square),
    /// `a1 c3`: whether the two squares have one colour.
    SameColor(Square, Square),
    /// `e4 0x…`: the attacks of a piece other than the amazon.
    Piece(Movement, Square, Bitboard),
}

/// An answer to a [`Query`]. It prints as a reply line has it, with brackets around counts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The four counts, which a faulty program may give as any integers.
    Counts([i64; 4]),
    /// The four counts and the four sets.
    Sets([i64; 4], [Bitboard; 4]),
    /// The attacked squares.
    Attacks(Bitboard),
    /// A square's colour.
    Color(SquareColor),
    /// Whether two squares have one colour.
    SameColor(bool),
    /// The implementation failed with this message.
    Error(String),
}

impl Query {
    pub(super) fn of_piece(piece: Movement, square: Square, occupied: Bitboard) -> Self {
        if piece == Movement::AMAZON {
            Self::Attacks(square, occupied)
        } else {
            Self::Piece(piece, square, occupied)
        }
    }

    /// The piece, its square and the occupancy, if it asks for attacks.
    pub const fn attacker(self) -> Option<(Movement, Square, Bitboard)> {
        match self {
            Self::Attacks(square, occupied) => Some((Movement::AMAZON, square, occupied)),
            Self::Piece(piece, square, occupied) => Some((piece, square, occupied)),
            _ => None,
        }
    }

    /// What reports call the piece that it is about.
    pub(super) fn noun(self) -> &'static str {
        let piece = self.attacker().map(|(piece, ..)| piece);
        Suite::ALL.iter().find(|suite| suite.piece() == piece).map_or("piece", |suite| suite.noun())
    }

    /// The right answer.
    pub fn expected(self) -> Answer {
        match self {
            Self::Checkmate(position) => Answer::of_sets(position.classify().into()),
            Self::Attacks(square, occupied) => {
                Answer::Attacks(reference::attacks(Movement::AMAZON, square, occupied))
            }
            Self::Piece(piece, square, occupied) => {
                Answer::Attacks(reference::attacks(piece, square, occupied))
            }
            Self::Color(square) => Answer::Color(square.color()),
            Self::SameColor(a, b) => Answer::SameColor(a.color() == b.color()),
        }
    }

    /// Whether an answer is right, as far as it goes.
    pub fn accepts(self, answer: &Answer) -> bool {
        answer.agrees_with(&self.expected())
    }

    /// What a suite's queries are sorted by.
    pub(super) fn key(self) -> (Square, u64) {
        match self {
            Self::Checkmate(position) => (position.king(), position.amazon() as u64),
            Self::Attacks(square, occupied) | Self::Piece(_, square, occupied) => {
                (square, occupied.0)
            }
            Self::Color(square) => (square, 0),
            Self::SameColor(a, b) => (a, b as u64),
        }
    }
}

impl Answer {
    pub(super) fn of_sets(sets: [Bitboard; 4]) -> Self {
        Self::Sets(sets.map(|set| set.count().into()), sets)
    }

    pub(super) fn counts(&self) -> Option<[i64; 4]> {
        match *self {
            Self::Counts(counts) | Self::Sets(counts, _) => Some(counts),
            _ => None,
        }
    }

    /// Whether the two say the same, as far as both go.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Counts(_), _) | (_, Self::Counts(_)) => self.counts() == other.counts(),
            _ => self == other,
        }
    }

    /// This answer with no more detail than `other` has.
    pub(super) fn shaped_like(self, other: &Self) -> Self {
        match (self, other) {
            (whole @ Self::Sets(..), Self::Sets(..)) => whole,
            (Self::Sets(counts, _), _) => Self::Counts(counts),
            (answer, _) => answer,
        }
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate(position) => write!(f, "{} {}", position.king(), position.amazon()),
            Self::Attacks(square, occupied) | Self::Piece(_, square, occupied) => {
                write!(f, "{square} {occupied}")
            }
            Self::Color(square) => write!(f, "{square}"),
            Self::SameColor(a, b) => write!(f, "{a} {b}"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counts(counts) => write!(f, "{counts:?}"),
            Self::Sets(counts, [a, b, c, d]) => write!(f, "{counts:?} {a} {b} {c} {d}"),
            Self::Attacks(squares) => write!(f, "{squares}"),
            Self::Color(color) => write!(f, "{color}"),
            Self::SameColor(same) => write!(f, "{same}"),
            Self::Error(message) => write!(f, "error: {message}"),
        }
    }
}
