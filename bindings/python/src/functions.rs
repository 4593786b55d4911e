//! The puzzles, and attacks.

use crate::{
    arguments::{self, OrRaise, mask, side},
    squares::SquareSet,
};
use amazon_chess::{Bitboard, KingAndAmazon, Side, Square, attacks as lookups};
use pyo3::prelude::*;

/// How many squares of the black king are checkmate, check, stalemate and safe.
#[pyfunction]
pub fn amazon_checkmate(
    #[pyo3(from_py_with = arguments::square)] king: Square,
    #[pyo3(from_py_with = arguments::square)] amazon: Square,
) -> PyResult<[u16; 4]> {
    let counts = KingAndAmazon::new(king, amazon).or_raise()?.classify().counts();
    // An array of bytes would become `bytes`.
    Ok(<[u8; 4]>::from(counts).map(u16::from))
}

/// Whether a square is white; a1 is black.
#[pyfunction]
pub fn square_is_white(#[pyo3(from_py_with = arguments::square)] square: Square) -> bool {
    square.color().is_white()
}

/// Whether two squares have the same colour.
#[pyfunction]
pub fn same_color(
    #[pyo3(from_py_with = arguments::square)] first: Square,
    #[pyo3(from_py_with = arguments::square)] second: Square,
) -> bool {
    first.color() == second.color()
}

/// A square's number, from 0 for a1 to 63 for h8.
#[pyfunction]
pub fn parse_square(#[pyo3(from_py_with = arguments::square)] name: Square) -> usize {
    name.index()
}

/// A square's name, such as "e4".
#[pyfunction]
pub fn square_name(#[pyo3(from_py_with = arguments::square)] square: Square) -> &'static str {
    square.name()
}

/// An amazon's attacks, with the first blocker on each ray.
#[pyfunction]
#[pyo3(signature = (square, occupied = Bitboard::EMPTY))]
pub fn amazon_attacks(
    #[pyo3(from_py_with = arguments::square)] square: Square,
    #[pyo3(from_py_with = mask)] occupied: Bitboard,
) -> SquareSet {
    SquareSet(lookups::amazon_attacks(square, occupied))
}

/// The attacks of a piece, given by its name, its letter or a sum such as "rook+knight".
#[pyfunction]
#[pyo3(signature = (piece, square, occupied = Bitboard::EMPTY))]
pub fn attacks(
    piece: &str,
    #[pyo3(from_py_with = arguments::square)] square: Square,
    #[pyo3(from_py_with = mask)] occupied: Bitboard,
) -> PyResult<SquareSet> {
    Ok(SquareSet(lookups::piece_attacks(piece.parse().or_raise()?, square, occupied)))
}

/// The squares on which a pawn captures.
#[pyfunction]
pub fn pawn_attacks(
    #[pyo3(from_py_with = side)] color: Side,
    #[pyo3(from_py_with = arguments::square)] square: Square,
) -> SquareSet {
    SquareSet(lookups::pawn_attacks(color, square))
}
