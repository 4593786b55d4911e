//! The men that a move takes off the board and puts on it.

use super::Board;
use crate::types::{Move, Piece, Side, Square};

type Placed = (Side, Piece, Square);

/// What a move does to the men, as a network's incremental update needs it.
///
/// ```
/// use amazon_chess::{Board, Piece, Side, Square};
///
/// let board: Board = "r3k3/1P6/8/8/8/8/8/4K3 w".parse()?;
/// let changes = board.changes(board.parse_san("bxa8=Q+")?);
/// assert_eq!(changes.removed()[1], (Side::Black, Piece::ROOK, Square::A8));
/// assert_eq!(changes.added(), [(Side::White, Piece::QUEEN, Square::A8)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    removed: [Placed; 2],
    added: [Placed; 2],
    removes_two: bool,
    adds_two: bool,
}

impl Changes {
    /// The man that moves, and then the one that it captures or the rook that it castles with.
    #[inline]
    pub fn removed(&self) -> &[(Side, Piece, Square)] {
        &self.removed[..1 + usize::from(self.removes_two)]
    }

    /// The man that moved, or what it promoted to, and then the rook that castled. In Chess960 a man
    /// may be added on the square that it was removed from.
    #[inline]
    pub fn added(&self) -> &[(Side, Piece, Square)] {
        &self.added[..1 + usize::from(self.adds_two)]
    }
}

impl Board {
    /// The men that a legal move removes and adds.
    #[inline]
    pub fn changes(&self, mv: Move) -> Changes {
        let (side, from, to) = (self.turn, mv.from(), mv.to());
        let piece = self.piece_at(from).unwrap_or(Piece::Pawn);
        if piece == Piece::King
            && let Some(right) = self.castling_of(mv)
        {
            let both = |[king, rook]: [Square; 2]| [(side, piece, king), (side, Piece::ROOK, rook)];
            let (removed, added) = (both([from, right.rook]), both(right.ends()));
            return Changes { removed, added, removes_two: true, adds_two: true };
        }
        // A pawn that is taken en passant stands a rank short of its taker's destination.
        let scene = if self.is_en_passant(mv) { Square::wrapping(to as u8 ^ 8) } else { to };
        let victim = self.piece_at(scene);
        Changes {
            removed: [(side, piece, from), (!side, victim.unwrap_or(piece), scene)],
            added: [(side, mv.promotion().map_or(piece, Piece::Officer), to); 2],
            removes_two: victim.is_some(),
            adds_two: false,
        }
    }
}
