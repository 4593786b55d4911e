//! What the rules for armies and for whole boards share.

use crate::types::{Movement, Piece, Square, Status};

/// The square so many files east and ranks north, unless that is off the board.
pub(super) fn step(from: Square, east: i8, north: i8) -> Option<Square> {
    Square::from_coords(
        from.file().checked_add_signed(east)?,
        from.rank().checked_add_signed(north)?,
    )
}

/// How many files east and ranks north `to` lies from `from`.
pub(super) fn offset(from: Square, to: Square) -> (i8, i8) {
    (to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8)
}

pub(super) fn adjacent(a: Square, b: Square) -> bool {
    let (east, north) = offset(a, b);
    a != b && east.abs() <= 1 && north.abs() <= 1
}

/// Whether a piece on `from` attacks `to`, when the `occupied` squares block its way.
pub(super) fn reaches(
    piece: Piece,
    from: Square,
    to: Square,
    occupied: impl Fn(Square) -> bool,
) -> bool {
    let (east, north) = offset(from, to);
    let way_is_clear = || {
        (1..east.abs().max(north.abs()))
            .filter_map(|n| step(from, n * east.signum(), n * north.signum()))
            .all(|square| !occupied(square))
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

pub(super) fn status_of(attacked: bool, can_move: bool) -> Status {
    match (attacked, can_move) {
        (true, false) => Status::Checkmate,
        (true, true) => Status::Check,
        (false, false) => Status::Stalemate,
        (false, true) => Status::Safe,
    }
}
