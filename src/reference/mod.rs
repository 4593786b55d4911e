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

mod boards;
mod geometry;

pub use boards::{classify_king, king_status, legal_moves, men_after, perft};

use crate::types::{Army, Bitboard, Movement, Piece, Square, SquareColor, Status};
use geometry::{adjacent, reaches, status_of};

/// Whether a black king on `square` would be attacked. A piece that stood there has been captured.
fn attacked(army: &Army, square: Square) -> bool {
    let occupied = army.occupied();
    occupied.into_iter().any(|from| {
        army.piece_at(from)
            .is_some_and(|piece| reaches(piece, from, square, |at| occupied.contains(at)))
    })
}

/// The squares that a piece attacks, the first blocker on each ray among them.
pub fn attacks(movement: Movement, from: Square, occupied: Bitboard) -> Bitboard {
    Square::ALL
        .into_iter()
        .filter(|&to| reaches(Piece::Officer(movement), from, to, |at| occupied.contains(at)))
        .collect()
}

/// The status of a black king on `square`, or `None` where it cannot stand.
pub fn status(army: &Army, square: Square) -> Option<Status> {
    if army.piece_at(square).is_some() || adjacent(square, army.king()) {
        return None;
    }
    let can_move = Square::ALL.into_iter().any(|to| adjacent(square, to) && !attacked(army, to));
    Some(status_of(attacked(army, square), can_move))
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
