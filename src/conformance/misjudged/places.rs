//! Tests of where a square lies, as seen from the white king and the amazon.

use crate::{
    attacks::{
        amazon_attacks, between, bishop_attacks, king_attacks, knight_attacks, line, rook_attacks,
    },
    types::{Bitboard, File, Rank, Square},
};

/// A test's wording in a report, and its function of the white king, the amazon and a square.
pub(super) type Test = (&'static str, fn(Square, Square, Square) -> bool);

pub(super) const TESTS: &[Test] = &[
    ("behind the king", |k, a, s| between(a, s).contains(k)),
    ("attacked", |k, a, s| amazon_attacks(a, k.bitboard()).contains(s)),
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
    ("nearer the king than the amazon is", |k, a, s| distance(k, s) < distance(k, a)),
    ("nearer the king's file than the amazon's", |k, a, s| is_nearer(k, a, s, Square::file)),
    ("nearer the king's rank than the amazon's", |k, a, s| is_nearer(k, a, s, Square::rank)),
    ("fewer files and ranks from the king than from the amazon", |k, a, s| walk(k, s) < walk(a, s)),
    ("more files and ranks from the king than from the amazon", |k, a, s| walk(k, s) > walk(a, s)),
    ("two steps from the king", |k, _, s| distance(k, s) == 2),
    ("on an edge", |_, _, s| king_attacks(s).count() < 8),
    ("with the king on the amazon's file", |k, a, _| k.file() == a.file()),
    ("with the king on the amazon's rank", |k, a, _| k.rank() == a.rank()),
    ("with the king north of the amazon", |k, a, _| k.rank() > a.rank()),
    ("with the king east of the amazon", |k, a, _| k.file() > a.file()),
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

fn walk(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank())
}

fn is_nearer(king: Square, amazon: Square, square: Square, of: fn(Square) -> u8) -> bool {
    of(king).abs_diff(of(square)) < of(amazon).abs_diff(of(square))
}

fn is_beyond(king: Square, amazon: Square, square: Square, of: fn(Square) -> u8) -> bool {
    (of(amazon).min(of(square)) + 1..of(amazon).max(of(square))).contains(&of(king))
}
