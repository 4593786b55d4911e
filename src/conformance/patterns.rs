//! Finds what the failing queries have in common, by trying each trait that a query can have.

use super::{Query, differences::bearing};
use crate::{
    attacks::{bishop_attacks, king_attacks, piece_attacks},
    types::{Bitboard, KingAndAmazon, Movement, Square},
};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// A way to sort queries into named kinds, such as by the king's file, with the words that a report puts
/// around a kind's name.
struct Trait {
    before: &'static str,
    after: &'static str,
    kind: fn(Query) -> Option<&'static str>,
}

const fn sorting(
    before: &'static str,
    after: &'static str,
    kind: fn(Query) -> Option<&'static str>,
) -> Trait {
    Trait { before, after, kind }
}

/// Of two traits that fit equally well, the earlier is told. "Amazon" stands for the suite's piece.
const TRAITS: &[Trait] = &[
    sorting("the amazon on ", "", |query| Some(query.attacker()?.1.name())),
    sorting("the white king ", " of the amazon", |query| {
        Some(bearing(amazon(query)?, king(query)?))
    }),
    sorting("the white king and the amazon ", "", |query| {
        Some(alignment(king(query)?, amazon(query)?))
    }),
    sorting("the amazon ", " the white king", |query| {
        Some(if king_attacks(king(query)?).contains(amazon(query)?) {
            "defended by"
        } else {
            "not defended by"
        })
    }),
    sorting("the amazon ", "", |query| amazon(query).map(region)),
    sorting("the white king ", "", |query| king(query).map(region)),
    sorting("the amazon on file ", "", |query| amazon(query).map(file)),
    sorting("the amazon on rank ", "", |query| amazon(query).map(rank)),
    sorting("the white king on file ", "", |query| king(query).map(file)),
    sorting("the white king on rank ", "", |query| king(query).map(rank)),
    sorting("the white king and the amazon on squares of ", "", |query| {
        Some(colors(king(query)?, amazon(query)?))
    }),
    sorting("the white king and the amazon ", " files apart", |query| {
        Some(gap(king(query)?.file(), amazon(query)?.file()))
    }),
    sorting("the white king and the amazon ", " ranks apart", |query| {
        Some(gap(king(query)?.rank(), amazon(query)?.rank()))
    }),
    sorting(CROSSING, " between that square's and the amazon's", |query| {
        crossing(query, Square::file).then_some("file")
    }),
    sorting(CROSSING, " between that square's and the amazon's", |query| {
        crossing(query, Square::rank).then_some("rank")
    }),
    sorting("the amazon's own square ", "", |query| {
        let (_, square, occupied) = query.attacker()?;
        Some(if occupied.contains(square) { "occupied" } else { "empty" })
    }),
    sorting("a blocker ", "", |query| {
        let (piece, square, occupied) = query.attacker()?;
        (!(piece_attacks(piece & Movement::QUEEN, square, occupied) & occupied).is_empty())
            .then_some("on a ray")
    }),
    sorting("the first square on file ", "", |query| first(query).map(file)),
    sorting("the first square on rank ", "", |query| first(query).map(rank)),
    sorting("a ", " first square", |query| first(query).map(|square| square.color().name())),
    sorting("the second square on file ", "", |query| second(query).map(file)),
    sorting("the second square on rank ", "", |query| second(query).map(rank)),
    sorting("squares of ", "", |query| Some(colors(first(query)?, second(query)?))),
    sorting("the two squares ", "", |query| Some(alignment(first(query)?, second(query)?))),
];

const CROSSING: &str = "the white king on the other diagonal through a square that the amazon \
    attacks diagonally, and on a ";

fn pair(query: Query) -> Option<KingAndAmazon> {
    if let Query::Checkmate(position) = query { Some(position) } else { None }
}

fn king(query: Query) -> Option<Square> {
    pair(query).map(KingAndAmazon::king)
}

fn amazon(query: Query) -> Option<Square> {
    query.attacker().map(|(_, square, _)| square).or(pair(query).map(KingAndAmazon::amazon))
}

fn first(query: Query) -> Option<Square> {
    if let Query::Color(square) | Query::SameColor(square, _) = query { Some(square) } else { None }
}

fn second(query: Query) -> Option<Square> {
    if let Query::SameColor(_, square) = query { Some(square) } else { None }
}

fn file(square: Square) -> &'static str {
    &square.name()[..1]
}

fn rank(square: Square) -> &'static str {
    &square.name()[1..]
}

fn gap(a: u8, b: u8) -> &'static str {
    &"01234567"[usize::from(a.abs_diff(b))..][..1]
}

fn colors(a: Square, b: Square) -> &'static str {
    if a.color() == b.color() { "one colour" } else { "different colours" }
}

fn region(square: Square) -> &'static str {
    match king_attacks(square).count() {
        3 => "in a corner",
        5 => "on an edge",
        _ => "away from the edges",
    }
}

fn alignment(a: Square, b: Square) -> &'static str {
    match (a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank())) {
        (0, 0) => "the same",
        (0, _) => "on one file",
        (_, 0) => "on one rank",
        (files, ranks) if files == ranks => "on one diagonal",
        _ => "on no common line",
    }
}

/// Whether a test for "the king is in between" that looks at one coordinate would be fooled.
fn crossing(query: Query, coordinate: fn(Square) -> u8) -> bool {
    pair(query).is_some_and(|position| {
        let (king, amazon) = (position.king(), position.amazon());
        let diagonals = |square| bishop_attacks(square, Bitboard::EMPTY);
        let is_between = |square| {
            let (a, b) = (coordinate(amazon), coordinate(square));
            (a.min(b) + 1..a.max(b)).contains(&coordinate(king))
        };
        !diagonals(amazon).contains(king)
            && (diagonals(amazon) & diagonals(king) & !king_attacks(king))
                .into_iter()
                .any(is_between)
    })
}

/// A trait, with the few kinds that all the failing queries are of.
pub(super) struct Pattern {
    sorting: &'static Trait,
    kinds: Vec<&'static str>,
    noun: &'static str,
}

impl Pattern {
    const MOST_KINDS: usize = 4;

    fn of(sorting: &'static Trait, queries: &[Query]) -> Option<Self> {
        let mut kinds = Vec::new();
        for &query in queries {
            let kind = (sorting.kind)(query)?;
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            if kinds.len() > Self::MOST_KINDS {
                return None;
            }
        }
        kinds.sort_unstable();
        Some(Self { sorting, kinds, noun: queries.first()?.noun() })
    }

    fn fits(&self, query: Query) -> bool {
        (self.sorting.kind)(query).is_some_and(|kind| self.kinds.contains(&kind))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}{}",
            self.sorting.before.replace("amazon", self.noun),
            self.kinds.join(" or "),
            self.sorting.after
        )
    }
}

/// The pattern that fits all of `these` and the fewest `others`, if it rules out a third of those.
pub(super) fn best(these: &[Query], others: &[Query]) -> Option<Pattern> {
    let patterns = TRAITS.iter().filter_map(|sorting| Pattern::of(sorting, these));
    let counted = patterns
        .map(|pattern| (others.iter().filter(|&&query| pattern.fits(query)).count(), pattern));
    let (fitting, pattern) = counted.min_by_key(|&(fitting, _)| fitting)?;
    (3 * fitting < 2 * others.len()).then_some(pattern)
}

/// Up to three sentences, each of which narrows the last.
pub(super) fn shared_by(failing: &[Query], mut passing: Vec<Query>) -> Vec<String> {
    let mut sentences = Vec::new();
    while let Some(pattern) = best(failing, &passing).filter(|_| sentences.len() < 3) {
        passing.retain(|&query| pattern.fits(query));
        sentences.push(if sentences.is_empty() {
            format!("all {} have {pattern}; {} such positions passed", failing.len(), passing.len())
        } else {
            format!("all also have {pattern}; {} of those passed", passing.len())
        });
    }
    sentences
}
