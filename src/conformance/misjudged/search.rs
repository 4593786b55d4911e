//! Finds the tests that the suspect squares of the simplest failures share.

use super::{
    places::TESTS,
    scene::{Errors, Role, Scene},
};
use crate::{conformance::Answer, types::Bitboard};
use alloc::vec::Vec;
use core::cmp::Reverse;

const MOST_TESTS: usize = 4;
/// The search is guided by so many of the simplest failures.
const GUIDES: usize = 48;
/// A clause that explains fewer failures may fit by chance.
const FEWEST_EXPLAINED: usize = 8;

/// A rule of the form: a square is misjudged if it passes all of these tests.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Clause {
    pub(super) role: Role,
    tests: [usize; MOST_TESTS],
    length: usize,
}

impl Clause {
    pub(super) fn tests(&self) -> &[usize] {
        &self.tests[..self.length]
    }

    fn and(mut self, test: usize) -> Self {
        self.tests[self.length] = test;
        Self { length: self.length + 1, ..self }
    }

    pub(super) fn apply(&self, scene: &Scene, errors: Errors) -> Errors {
        errors.with(self.role, scene.picked(self.tests()))
    }
}

/// A program's answer, with the squares that the clauses so far say it misjudged in that position.
pub(super) struct Evidence<'a> {
    pub(super) scene: Scene,
    pub(super) errors: Errors,
    pub(super) got: &'a Answer,
}

impl Evidence<'_> {
    pub(super) fn is_explained(&self) -> bool {
        self.scene.gives(self.errors, self.got)
    }

    fn fits(&self, clause: &Clause) -> bool {
        self.scene.gives(clause.apply(&self.scene, self.errors), self.got)
    }
}

/// How good a clause is: by the guides that it explains, then by all the failures that it explains, and then
/// by having few tests.
type Merit = (usize, usize, Reverse<usize>);

struct Search<'a> {
    explained: Vec<&'a Evidence<'a>>,
    open: Vec<&'a Evidence<'a>>,
    best: Option<(Merit, Clause)>,
}

/// A failure, and those of its suspect squares that pass the tests so far.
type Guide<'a> = (&'a Evidence<'a>, Bitboard);

/// The clause that explains the most answers that are still unexplained, without changing any that is
/// explained.
pub(super) fn next_clause(evidence: &[Evidence<'_>]) -> Option<Clause> {
    let (explained, open) = evidence.iter().partition(|case| case.is_explained());
    let mut search = Search { explained, open, best: None };
    let sample = search.open.iter().copied().step_by(search.open.len().div_ceil(GUIDES).max(1));
    let sample = Vec::from_iter(sample);
    for role in Role::ALL {
        let guide = |&case: &&'_ Evidence<'_>| case.scene.suspects(case.errors, role, case.got);
        let guides = sample.iter().filter_map(|case| Some((*case, guide(case)?.1)));
        let guides = Vec::from_iter(guides);
        // The short clauses come first, since a good one cuts off most of the long.
        for length in 1..=MOST_TESTS {
            search.extend(Clause { role, tests: [0; MOST_TESTS], length: 0 }, length, &guides);
        }
    }
    search.best.filter(|(merit, _)| merit.1 >= FEWEST_EXPLAINED).map(|(_, clause)| clause)
}

impl Search<'_> {
    /// Tries each way to extend a clause to `length` tests. Tests are added in rising order, so no set is
    /// tried twice.
    fn extend(&mut self, clause: Clause, length: usize, guides: &[Guide<'_>]) {
        let (needed, explained) = self.best.map_or((1, 0), |(merit, _)| (merit.0, merit.1));
        if guides.len() < needed || explained == self.open.len() {
            return;
        }
        if clause.length == length {
            return self.weigh(clause, guides, needed);
        }
        let mut kept = Vec::new();
        for test in clause.tests().last().map_or(0, |last| last + 1)..2 * TESTS.len() {
            let narrowed =
                guides.iter().map(|&(case, squares)| (case, squares & case.scene.passing[test]));
            kept.clear();
            kept.extend(narrowed.filter(|(_, squares)| !squares.is_empty()));
            self.extend(clause.and(test), length, &kept);
        }
    }

    fn weigh(&mut self, clause: Clause, guides: &[Guide<'_>], needed: usize) {
        if let Some(spoiled) = self.explained.iter().position(|case| !case.fits(&clause)) {
            // What refutes one clause often refutes the next.
            return self.explained[..=spoiled].rotate_right(1);
        }
        let guided = guides.iter().filter(|(case, _)| case.fits(&clause)).count();
        if guided >= needed {
            let explained = self.open.iter().filter(|case| case.fits(&clause)).count();
            let merit = (guided, explained, Reverse(clause.length));
            if self.best.is_none_or(|(best, _)| merit > best) {
                self.best = Some((merit, clause));
            }
        }
    }
}
