//! The family of mistakes about what the white king shields.
//!
//! A member picks some of the squares that the amazon would attack on an empty board, by a few tests
//! of where they lie, and treats those in one wrong way. One search tries every short list of tests.

use super::{Answer, Query, differences::Case};
use crate::{
    attacks::{
        amazon_attacks, between, bishop_attacks, king_attacks, knight_attacks, line, rook_attacks,
    },
    classify::Terrain,
    types::{Bitboard, File, KingAndAmazon, Rank, Square},
};
use alloc::{format, string::String, vec::Vec};

const MOST_TESTS: usize = 4;
/// So many wrong answers guide the search. A member that gives them is then tried on all.
const GUIDES: usize = 24;

/// What is said of the squares that pass, and the test of a king, an amazon and a square.
type Test = (&'static str, fn(Square, Square, Square) -> bool);

const TESTS: &[Test] = &[
    ("behind the king", |k, a, s| between(a, s).contains(k)),
    ("on the line through the king and the amazon", |k, a, s| line(k, a).contains(s)),
    ("between the king and the amazon", |k, a, s| between(k, a).contains(s)),
    ("on the far side of the amazon", |k, a, s| between(k, s).contains(a)),
    ("on a rook's line from the amazon", |_, a, s| rook_attacks(a, Bitboard::EMPTY).contains(s)),
    ("on a diagonal of the amazon", |_, a, s| bishop_attacks(a, Bitboard::EMPTY).contains(s)),
    ("a leap from the amazon", |_, a, s| knight_attacks(a).contains(s)),
    ("on the amazon's file", |_, a, s| File::of(a) == File::of(s)),
    ("on the amazon's rank", |_, a, s| Rank::of(a) == Rank::of(s)),
    ("on the amazon's rising diagonal", |_, a, s| a.file() + s.rank() == a.rank() + s.file()),
    ("on the amazon's falling diagonal", |_, a, s| a.file() + a.rank() == s.rank() + s.file()),
    ("north of the amazon", |_, a, s| s.rank() > a.rank()),
    ("south of the amazon", |_, a, s| s.rank() < a.rank()),
    ("east of the amazon", |_, a, s| s.file() > a.file()),
    ("west of the amazon", |_, a, s| s.file() < a.file()),
    ("on a rook's line from the king", |k, _, s| rook_attacks(k, Bitboard::EMPTY).contains(s)),
    ("on a diagonal of the king", |k, _, s| bishop_attacks(k, Bitboard::EMPTY).contains(s)),
    ("on the king's file", |k, _, s| File::of(k) == File::of(s)),
    ("on the king's rank", |k, _, s| Rank::of(k) == Rank::of(s)),
    ("beyond the king's file", |k, a, s| is_beyond(k, a, s, Square::file)),
    ("beyond the king's rank", |k, a, s| is_beyond(k, a, s, Square::rank)),
    ("beyond the king's file or rank", |k, a, s| {
        is_beyond(k, a, s, Square::file) || is_beyond(k, a, s, Square::rank)
    }),
    ("on the king's side of the amazon", |k, a, s| {
        [Square::file, Square::rank].iter().all(|of| of(k).cmp(&of(a)) == of(s).cmp(&of(a)))
    }),
    ("nearer the king than the amazon", |k, a, s| distance(k, s) < distance(a, s)),
    ("nearer the amazon than the king", |k, a, s| distance(a, s) < distance(k, s)),
    ("farther from the amazon than the king is", |k, a, s| distance(a, s) > distance(a, k)),
    ("nearer the amazon than the king is", |k, a, s| distance(a, s) < distance(a, k)),
    ("two steps from the king", |k, _, s| distance(k, s) == 2),
    ("on an edge", |_, _, s| king_attacks(s).count() < 8),
    ("with the king next to the amazon", |k, a, _| distance(k, a) == 1),
    ("with the king on a rook's line from the amazon", |k, a, _| {
        rook_attacks(a, Bitboard::EMPTY).contains(k)
    }),
    ("with the king on a diagonal of the amazon", |k, a, _| {
        bishop_attacks(a, Bitboard::EMPTY).contains(k)
    }),
];

fn distance(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()))
}

fn is_beyond(king: Square, amazon: Square, square: Square, of: fn(Square) -> u8) -> bool {
    (of(amazon).min(of(square)) + 1..of(amazon).max(of(square))).contains(&of(king))
}

/// What is said of a treatment. Given the true shadow and the picked squares, it gives those that
/// count as out of check, and those that the black king may step to.
type Treatment = (&'static str, fn(Bitboard, Bitboard) -> [Bitboard; 2]);

const TREATMENTS: &[Treatment] = &[
    ("the white king is taken to shield just the squares", |_, picked| [picked; 2]),
    ("the white king is taken to shield also the squares", |shadow, picked| [shadow | picked; 2]),
    ("the white king is taken not to shield the squares", |shadow, picked| [shadow & !picked; 2]),
    ("the black king may not step onto the shielded squares", |shadow, picked| {
        [shadow, shadow & !picked]
    }),
    ("the black king counts as in check on the shielded squares", |shadow, picked| {
        [shadow & !picked, shadow]
    }),
    ("the black king may step onto the attacked squares", |shadow, picked| {
        [shadow, shadow | picked]
    }),
    ("the black king counts as out of check on the attacked squares", |shadow, picked| {
        [shadow | picked, shadow]
    }),
];

/// One position, as the family sees it.
struct Scene {
    terrain: Terrain,
    /// The squares that the king might shield, and those that it does.
    exposed: Bitboard,
    shadow: Bitboard,
    /// By test, and then by its opposite: the exposed squares that pass.
    passing: Vec<Bitboard>,
}

impl Scene {
    fn new(position: KingAndAmazon) -> Self {
        let (king, amazon) = (position.king(), position.amazon());
        let zone = king_attacks(king) | king.bitboard();
        let exposed = amazon_attacks(amazon, Bitboard::EMPTY) & !zone;
        let passing = TESTS
            .iter()
            .map(|test| exposed.into_iter().filter(|&at| test.1(king, amazon, at)).collect());
        let mut passing: Vec<Bitboard> = passing.collect();
        passing.extend(passing.clone().into_iter().map(|set| exposed & !set));
        Self {
            terrain: Terrain::new(zone, amazon.bitboard(), exposed),
            exposed,
            shadow: exposed & !amazon_attacks(amazon, king.bitboard()),
            passing,
        }
    }

    fn picked(&self, tests: &[usize]) -> Bitboard {
        tests.iter().fold(self.exposed, |set, &test| set & self.passing[test])
    }

    fn classify(&self, treatment: usize, tests: &[usize]) -> [Bitboard; 4] {
        let [unchecked, refuges] = TREATMENTS[treatment].1(self.shadow, self.picked(tests));
        let Terrain { legal, attacked, free } = self.terrain;
        Terrain { legal, attacked: attacked & !unchecked, free: free | refuges }.classify()
    }
}

/// A member of the family.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shielding {
    treatment: usize,
    tests: [usize; MOST_TESTS],
    length: usize,
}

impl Shielding {
    /// The member with the fewest tests that gives every answer. The wrong ones come first.
    pub(super) fn search(cases: &[&Case], wrong: usize) -> Option<Self> {
        let guides = cases[..wrong].iter().step_by(wrong.div_ceil(GUIDES));
        let scenes = guides.clone().chain(cases).map(|case| match case.query {
            Query::Checkmate(position) => Some((Scene::new(position), &case.got)),
            _ => None,
        });
        let search = Search { scenes: scenes.collect::<Option<_>>()?, guides: guides.count() };
        (0..=MOST_TESTS).find_map(|length| search.extend(&mut Vec::new(), length))
    }

    fn tests(&self) -> &[usize] {
        &self.tests[..self.length]
    }

    pub(super) fn classify(self, position: KingAndAmazon) -> [Bitboard; 4] {
        Scene::new(position).classify(self.treatment, self.tests())
    }

    /// A sentence that names the squares of a position which it gets wrong.
    pub(super) fn misjudged(self, position: KingAndAmazon) -> String {
        let scene = Scene::new(position);
        let [unchecked, refuges] =
            TREATMENTS[self.treatment].1(scene.shadow, scene.picked(self.tests()));
        let wrong = (unchecked ^ scene.shadow) | (refuges ^ scene.shadow);
        let kinds = [(wrong & scene.shadow, "shielded"), (wrong & !scene.shadow, "attacked")];
        let lists = kinds.into_iter().filter(|kind| !kind.0.is_empty()).map(|(squares, truth)| {
            format!(
                "{} (really {truth})",
                Vec::from_iter(squares.into_iter().map(Square::name)).join(", ")
            )
        });
        let (king, amazon) = (position.king(), position.amazon());
        format!(
            "with king {king} and amazon {amazon}, the squares misjudged are {}",
            Vec::from_iter(lists).join(" and ")
        )
    }

    pub(super) fn description(self) -> String {
        let words = |&test: &usize| {
            format!("{}{}", ["", "not "][test / TESTS.len()], TESTS[test % TESTS.len()].0)
        };
        let tests = Vec::from_iter(self.tests().iter().map(words)).join(", and ");
        let lead = if tests.is_empty() { "" } else { " that are " };
        format!(
            "{}{lead}{tests};\nin truth just the squares behind the white king are shielded, and those are safe to stand on",
            TREATMENTS[self.treatment].0
        )
    }
}

struct Search<'a> {
    /// The guides, and then every case.
    scenes: Vec<(Scene, &'a Answer)>,
    guides: usize,
}

impl Search<'_> {
    /// Tries each way to make up `length` tests, with later ones than those that there are.
    fn extend(&self, tests: &mut Vec<usize>, length: usize) -> Option<Shielding> {
        if tests.len() == length {
            let gives_all = |&treatment: &usize| {
                self.scenes.iter().all(|(scene, got)| {
                    Answer::of_sets(scene.classify(treatment, tests)).agrees_with(got)
                })
            };
            let treatment = (0..TREATMENTS.len()).find(gives_all)?;
            return Some(Shielding {
                treatment,
                tests: core::array::from_fn(|i| tests.get(i).copied().unwrap_or(0)),
                length,
            });
        }
        (tests.last().map_or(0, |last| last + 1)..2 * TESTS.len()).find_map(|test| {
            tests.push(test);
            // With no square picked and no shadow, an answer would be right.
            let may_err =
                |(scene, _): &(Scene, _)| !(scene.picked(tests) | scene.shadow).is_empty();
            let found =
                self.scenes[..self.guides].iter().all(may_err).then(|| self.extend(tests, length));
            tests.pop();
            found?
        })
    }
}
