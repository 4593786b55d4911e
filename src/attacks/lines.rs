//! The geometry of two squares, for pins and for blocking checks.

use crate::{
    masks::lines,
    types::{Bitboard, Square},
};

/// The whole file, rank or diagonal through two squares. It is empty if they share none, or are
/// the same square.
///
/// ```
/// use amazon_chess::{Square, attacks::line};
///
/// assert_eq!(line(Square::C1, Square::E1).0, 0xFF);
/// ```
#[inline]
pub const fn line(a: Square, b: Square) -> Bitboard {
    const fn if_through(square: Square, (up, down): (u64, u64), origin: Square) -> u64 {
        if Bitboard(up | down).contains(square) { up | down | origin.bitboard().0 } else { 0 }
    }
    let [file, rank, diagonal, antidiagonal] = lines(a);
    Bitboard(
        if_through(b, file, a)
            | if_through(b, rank, a)
            | if_through(b, diagonal, a)
            | if_through(b, antidiagonal, a),
    )
}

/// The squares strictly between two on one file, rank or diagonal. It is empty for any others.
///
/// ```
/// use amazon_chess::{Square, attacks::between};
///
/// assert_eq!(between(Square::A1, Square::C3), Square::B2.bitboard());
/// ```
#[inline]
pub const fn between(a: Square, b: Square) -> Bitboard {
    let (low, high) =
        if a.index() < b.index() { (lines(a), lines(b)) } else { (lines(b), lines(a)) };
    // A ray up from one square meets the opposite ray from the other only if they share that line.
    Bitboard(
        low[0].0 & high[0].1 | low[1].0 & high[1].1 | low[2].0 & high[2].1 | low[3].0 & high[3].1,
    )
}
