//! The rules written the slow, obvious way, one square at a time.
//!
//! This module shares no table and no logic with the engine, which is tested against it.
//!
//! ```
//! use amazon_chess::{KingAndAmazon, Square, Status, reference};
//!
//! let army = KingAndAmazon::new(Square::D3, Square::E4)?.into();
//! assert_eq!(reference::status(&army, Square::E5), Some(Status::Checkmate));
//! # Ok::<(), amazon_chess::Error>(())
//! ```

use crate::types::{Army, Bitboard, Movement, Piece, Square, SquareColor, Status};

/// The square so many files east and ranks north, unless that is off the board.
fn step(from: Square, east: i8, north: i8) -> Option<Square> {
    Square::from_coords(
        from.file().checked_add_signed(east)?,
        from.rank().checked_add_signed(north)?,
    )
}

/// How many files east and ranks north `to` lies from `from`.
fn offset(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

fn adjacent(a: Square, b: Square) -> bool {
    let (east, north) = offset(a, b);
    a != b && east.abs() <= 1 && north.abs() <= 1
}

/// Whether a piece on `from` attacks `to`, when the `occupied` squares block its way.
fn reaches(piece: Piece, from: Square, to: Square, occupied: Bitboard) -> bool {
    let (east, north) = offset(from, to);
    let way_is_clear = || {
        (1..east.abs().max(north.abs()))
            .filter_map(|n| step(from, n * east.signum(), n * north.signum()))
            .all(|square| !occupied.contains(square))
    };
    match piece {
        _ if from == to => false,
        Piece::King => adjacent(from, to),
        Piece::Pawn => north == 1 && east.abs() == 1,
        Piece::Officer(moves) => {
            (moves.contains(Movement::ROOK) && (east == 0 || north == 0) && way_is_clear())
                || (moves.contains(Movement::BISHOP) && east.abs() == north.abs() && way_is_clear())
                || (moves.contains(Movement::KNIGHT)
                    && matches!((east.abs(), north.abs()), (1, 2) | (2, 1)))
                || (moves.contains(Movement::KING) && adjacent(from, to))
        }
    }
}

/// Whether a black king on `square` would be attacked. A piece that stood there has been captured.
fn attacked(army: &Army, square: Square) -> bool {
    let occupied = army.occupied();
    occupied
        .into_iter()
        .any(|from| army.piece_at(from).is_some_and(|piece| reaches(piece, from, square, occupied)))
}

/// The squares that a piece attacks, the first blocker on each ray among them.
pub fn attacks(movement: Movement, from: Square, occupied: Bitboard) -> Bitboard {
    Square::ALL
        .into_iter()
        .filter(|&to| reaches(Piece::Officer(movement), from, to, occupied))
        .collect()
}

/// The status of a black king on `square`, or `None` where it cannot stand.
pub fn status(army: &Army, square: Square) -> Option<Status> {
    if army.piece_at(square).is_some() || adjacent(square, army.king()) {
        return None;
    }
    let can_move = Square::ALL.into_iter().any(|to| adjacent(square, to) && !attacked(army, to));
    Some(match (attacked(army, square), can_move) {
        (true, false) => Status::Checkmate,
        (true, true) => Status::Check,
        (false, false) => Status::Stalemate,
        (false, true) => Status::Safe,
    })
}

/// The squares of each status, in the order of [`Status::ALL`].
pub fn classify(army: &Army) -> [Bitboard; 4] {
    Status::ALL.map(|wanted| {
        Square::ALL.into_iter().filter(|&square| status(army, square) == Some(wanted)).collect()
    })
}

/// A square's colour, found by walking from a1, which is black, and changing colour at each step.
pub fn color(square: Square) -> SquareColor {
    let mut black = true;
    for _ in 0..square.file() + square.rank() {
        black = !black;
    }
    if black { SquareColor::Black } else { SquareColor::White }
}
