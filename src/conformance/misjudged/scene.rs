//! One position of the puzzle, with some squares judged otherwise than they are.

use super::places::TESTS;
use crate::{
    attacks::{amazon_attacks, king_attacks},
    classify::Terrain,
    conformance::Answer,
    types::{Bitboard, KingAndAmazon},
};
use alloc::vec::Vec;

/// The most squares that are tried together.
const MOST_SQUARES: u32 = 3;

/// A program judges a square twice: when the black king stands on it, and when it might step there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Both,
    Standing,
    Stepping,
}

impl Role {
    pub(super) const ALL: [Self; 3] = [Self::Both, Self::Standing, Self::Stepping];

    /// What is said after "some squares are misjudged".
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Both => "",
            Self::Standing => " when the black king stands on them",
            Self::Stepping => " when the black king might step onto them",
        }
    }
}

/// The squares that are misjudged for standing, and for stepping.
#[derive(Clone, Copy, Default)]
pub(super) struct Errors(pub(super) [Bitboard; 2]);

impl Errors {
    pub(super) fn with(self, role: Role, squares: Bitboard) -> Self {
        let [standing, stepping] = self.0;
        let unless = |other| if role == other { Bitboard::EMPTY } else { squares };
        Self([standing | unless(Role::Stepping), stepping | unless(Role::Standing)])
    }
}

pub(super) struct Scene {
    pub(super) terrain: Terrain,
    /// The squares that the amazon would attack if the white king were not there.
    pub(super) exposed: Bitboard,
    /// The squares that pass each test, followed by those that fail each.
    pub(super) passing: Vec<Bitboard>,
}

impl Scene {
    pub(super) fn new(position: KingAndAmazon) -> Self {
        let (king, amazon) = (position.king(), position.amazon());
        let (zone, attacked) =
            (king_attacks(king) | king.bitboard(), amazon_attacks(amazon, king.bitboard()));
        let terrain = Terrain::new(zone, amazon.bitboard(), attacked);
        let squares = terrain.legal.into_iter();
        let passing = TESTS
            .iter()
            .map(|test| squares.clone().filter(|&at| test.1(king, amazon, at)).collect());
        let mut passing: Vec<Bitboard> = passing.collect();
        passing.extend(passing.clone().into_iter().map(|set| terrain.legal & !set));
        Self { terrain, exposed: amazon_attacks(amazon, Bitboard::EMPTY), passing }
    }

    pub(super) fn picked(&self, tests: &[usize]) -> Bitboard {
        tests.iter().fold(self.terrain.legal, |set, &test| set & self.passing[test])
    }

    pub(super) fn classify(&self, Errors([standing, stepping]): Errors) -> [Bitboard; 4] {
        let Terrain { legal, attacked, free } = self.terrain;
        Terrain { legal, attacked: attacked ^ standing, free: free ^ stepping }.classify()
    }

    pub(super) fn gives(&self, errors: Errors, got: &Answer) -> bool {
        Answer::of_sets(self.classify(errors)).agrees_with(got)
    }

    /// The least number of further squares that, if misjudged too, would give this answer. It comes with the
    /// union of all such sets of squares.
    pub(super) fn suspects(
        &self,
        errors: Errors,
        role: Role,
        got: &Answer,
    ) -> Option<(u32, Bitboard)> {
        let gives = |squares| self.gives(errors.with(role, squares), got);
        let suspects = |count| (count, union(Bitboard::EMPTY, self.terrain.legal, count, &gives));
        (1..=MOST_SQUARES).map(suspects).find(|(_, squares)| !squares.is_empty())
    }
}

/// The union of the accepted sets, among all that are made of `chosen` and so many squares of `rest`.
fn union(
    chosen: Bitboard,
    mut rest: Bitboard,
    count: u32,
    accepts: &impl Fn(Bitboard) -> bool,
) -> Bitboard {
    if count == 0 {
        return if accepts(chosen) { chosen } else { Bitboard::EMPTY };
    }
    rest.into_iter().fold(Bitboard::EMPTY, |found, square| {
        rest ^= square.bitboard();
        found | union(chosen | square.bitboard(), rest, count - 1, accepts)
    })
}
