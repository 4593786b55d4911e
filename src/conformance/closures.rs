//! Checks implementations that are written in Rust. A panic in one is not caught.

use super::{Answer, Checker, Query, Report, Suite};
use crate::{
    attacks::knight_attacks,
    backend::Backend,
    reference,
    types::{Bitboard, Movement, Square, SquareColor},
};
use alloc::vec::Vec;

/// Puts a suite to `answer`, which gives `None` only for other suites' queries.
fn check(suite: Suite, mut answer: impl FnMut(Query) -> Option<Answer>) -> Report {
    let mut checker = Checker::new(suite);
    for index in 0..checker.queries.len() {
        if let Some(answer) = answer(checker.queries[index]) {
            checker.record(index, answer);
        }
    }
    let mut ask = |queries: &[Query]| {
        queries.iter().filter_map(|&query| Some((query, answer(query)?))).collect::<Vec<_>>()
    };
    checker.diagnose(Some(&mut ask), false)
}

/// Checks the four counts for every `(king, amazon)`.
pub fn checkmate(mut counts: impl FnMut(Square, Square) -> [u8; 4]) -> Report {
    check(Suite::Checkmate, |query| match query {
        Query::Checkmate(position) => {
            Some(Answer::Counts(counts(position.king(), position.amazon()).map(i64::from)))
        }
        _ => None,
    })
}

/// Checks the four sets for every `(king, amazon)`, square by square.
pub fn classification(mut sets: impl FnMut(Square, Square) -> [Bitboard; 4]) -> Report {
    check(Suite::Checkmate, |query| match query {
        Query::Checkmate(position) => {
            Some(Answer::of_sets(sets(position.king(), position.amazon())))
        }
        _ => None,
    })
}

/// Checks an amazon's attacks for every `(square, occupied)` of [`Suite::Attacks`].
pub fn attacks(attacks: impl FnMut(Square, Bitboard) -> Bitboard) -> Report {
    piece_attacks(Suite::Attacks, attacks)
}

/// The same for the suite of any piece, such as [`Suite::Rook`]. With another suite, every answer is
/// missing.
pub fn piece_attacks(
    suite: Suite,
    mut attacks: impl FnMut(Square, Bitboard) -> Bitboard,
) -> Report {
    check(suite, |query| {
        query.attacker().map(|(_, square, occupied)| Answer::Attacks(attacks(square, occupied)))
    })
}

/// Checks whether each square is white.
pub fn color(mut is_white: impl FnMut(Square) -> bool) -> Report {
    check(Suite::Color, |query| match query {
        Query::Color(square) => Some(Answer::Color(SquareColor::from_is_white(is_white(square)))),
        _ => None,
    })
}

/// Checks whether each pair of squares has one colour.
pub fn same_color(mut same: impl FnMut(Square, Square) -> bool) -> Report {
    check(Suite::SameColor, |query| match query {
        Query::SameColor(a, b) => Some(Answer::SameColor(same(a, b))),
        _ => None,
    })
}

/// Checks a backend's rook, bishop, queen and amazon on [`Suite::Attacks`].
///
/// The report shows an amazon, whose attacks are wrong on each square that any of the four has
/// wrong.
pub fn backend(backend: &(impl Backend + ?Sized)) -> Report {
    attacks(|square, occupied| {
        let [rook, bishop] = [Movement::ROOK, Movement::BISHOP]
            .map(|piece| reference::attacks(piece, square, occupied));
        let amazon = rook | bishop | knight_attacks(square);
        let errors = backend.rook_attacks(square, occupied) ^ rook
            | backend.bishop_attacks(square, occupied) ^ bishop
            | backend.queen_attacks(square, occupied) ^ (rook | bishop)
            | backend.amazon_attacks(square, occupied) ^ amazon;
        amazon ^ errors
    })
}
