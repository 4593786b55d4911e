//! The sets of questions.

use super::Query;
use crate::{
    random::Random,
    reference,
    types::{Bitboard, KingAndAmazon, Movement, Square},
};
use alloc::vec::Vec;
use core::{fmt, iter};

/// A complete set of questions on one subject. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Suite {
    /// All 4,032 placements of the king and the amazon.
    Checkmate,
    /// An amazon on each square with each subset of a rook's and of a bishop's blockers, 107,648
    /// in all, under seeded noise on the other squares.
    Attacks,
    /// The 64 squares.
    Color,
    /// All 4,096 pairs of squares.
    SameColor,
    /// A rook on each square with each subset of its blockers, 102,400 in all, under noise.
    Rook,
    /// The same for a bishop, 5,248 in all.
    Bishop,
    /// A queen, on the boards of [`Attacks`](Self::Attacks).
    Queen,
    /// A knight on each square, on an empty board, a full one and two of noise.
    Knight,
    /// The same for a king, which does not castle.
    King,
}

impl Suite {
    /// Every suite.
    pub const ALL: &[Self] = &[
        Self::Checkmate,
        Self::Attacks,
        Self::Color,
        Self::SameColor,
        Self::Rook,
        Self::Bishop,
        Self::Queen,
        Self::Knight,
        Self::King,
    ];

    /// `checkmate`, `attacks`, `color`, `same-color`, or the name of a piece.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Attacks => "attacks",
            Self::Color => "color",
            Self::SameColor => "same-color",
            Self::Rook => "rook",
            Self::Bishop => "bishop",
            Self::Queen => "queen",
            Self::Knight => "knight",
            Self::King => "king",
        }
    }

    /// The piece whose attacks it asks for, if it asks for attacks.
    pub const fn piece(self) -> Option<Movement> {
        Some(match self {
            Self::Attacks => Movement::AMAZON,
            Self::Rook => Movement::ROOK,
            Self::Bishop => Movement::BISHOP,
            Self::Queen => Movement::QUEEN,
            Self::Knight => Movement::KNIGHT,
            Self::King => Movement::KING,
            Self::Checkmate | Self::Color | Self::SameColor => return None,
        })
    }

    /// What reports call that piece.
    pub(super) const fn noun(self) -> &'static str {
        match self {
            Self::Attacks | Self::Checkmate => "amazon",
            _ => self.name(),
        }
    }

    /// The questions. They are all different, and always the same.
    pub fn queries(self) -> Vec<Query> {
        let squares = Square::ALL.into_iter();
        match self {
            Self::Checkmate => KingAndAmazon::all().map(Query::Checkmate).collect(),
            Self::Color => squares.map(Query::Color).collect(),
            Self::SameColor => {
                squares.flat_map(|a| Square::ALL.map(|b| Query::SameColor(a, b))).collect()
            }
            _ => self.piece().map(attack_queries).unwrap_or_default(),
        }
    }
}

fn attack_queries(piece: Movement) -> Vec<Query> {
    let mut noise = Random(1);
    let mut queries = Vec::new();
    for square in Square::ALL {
        if !piece.intersects(Movement::QUEEN) {
            let boards = [0, !0, noise.sparse_bits(), noise.bits()];
            queries
                .extend(boards.map(|occupied| Query::of_piece(piece, square, Bitboard(occupied))));
        }
        for movement in
            [Movement::ROOK, Movement::BISHOP].into_iter().filter(|&slider| piece.contains(slider))
        {
            let attacks = |occupied| reference::attacks(movement, square, occupied);
            let open = attacks(Bitboard::EMPTY);
            let mask = open
                .into_iter()
                .filter(|blocker| attacks(blocker.bitboard()) != open)
                .collect::<Bitboard>()
                .0;
            let subsets =
                iter::successors(Some(mask), |subset| Some(subset.checked_sub(1)? & mask));
            queries.extend(subsets.map(|subset| {
                Query::of_piece(piece, square, Bitboard(subset | noise.sparse_bits() & !mask))
            }));
        }
    }
    queries.sort_unstable_by_key(|query| query.key());
    queries
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
