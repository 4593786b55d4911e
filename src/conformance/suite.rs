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
}

impl Suite {
    /// Every suite.
    pub const ALL: &[Self] = &[Self::Checkmate, Self::Attacks, Self::Color, Self::SameColor];

    /// `checkmate`, `attacks`, `color` or `same-color`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Attacks => "attacks",
            Self::Color => "color",
            Self::SameColor => "same-color",
        }
    }

    /// The questions. They are all different, and always the same.
    pub fn queries(self) -> Vec<Query> {
        let squares = Square::ALL.into_iter();
        match self {
            Self::Checkmate => KingAndAmazon::all().map(Query::Checkmate).collect(),
            Self::Attacks => attack_queries(),
            Self::Color => squares.map(Query::Color).collect(),
            Self::SameColor => {
                squares.flat_map(|a| Square::ALL.map(|b| Query::SameColor(a, b))).collect()
            }
        }
    }
}

fn attack_queries() -> Vec<Query> {
    let mut noise = Random(1);
    let mut queries = Vec::new();
    for square in Square::ALL {
        for movement in [Movement::ROOK, Movement::BISHOP] {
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
                Query::Attacks(square, Bitboard(subset | noise.sparse_bits() & !mask))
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
