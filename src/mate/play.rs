//! Best moves, and the line to mate.

use super::{MateError, Table};
use crate::{
    board::{Board, Variant},
    types::{Position, Side, Square},
};
use alloc::vec::Vec;

/// A legal move, and the position that it leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The square that the piece leaves.
    pub from: Square,
    /// The square that it goes to.
    pub to: Square,
    /// The position after the move. It has less material if the black king has captured.
    pub after: Position,
}

impl Table {
    /// White's fastest way to mate, or Black's longest defence; in a draw, a move that holds it.
    /// It is `None` if there is no legal move.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn best_move(&self, position: &Position) -> Result<Option<Move>, MateError> {
        self.probe(position)?;
        Ok(self.choose(position))
    }

    /// Both sides' best moves until checkmate, through any capture. It is empty for a draw.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn line(&self, position: &Position) -> Result<Vec<Move>, MateError> {
        let plies = self.probe(position)?.plies().unwrap_or(0);
        Ok(core::iter::successors(self.choose(position), |last| self.choose(&last.after))
            .take(plies.into())
            .collect())
    }

    /// Unlike a [`Tablebase`](crate::tablebase::Tablebase), it tells a stalemate from other draws.
    fn choose(&self, position: &Position) -> Option<Move> {
        let board = Board::new((*position).into(), &Variant::CHESS).ok()?;
        let moves = board.legal_moves();
        let moves = moves.iter().filter_map(|&mv| {
            Some(Move { from: mv.from(), to: mv.to(), after: (*board.after(mv)).try_into().ok()? })
        });
        let rank = |played: &Move| (self.outcome(&played.after), played.from, played.to);
        match position.side() {
            Side::White => moves.min_by_key(rank),
            Side::Black => moves.max_by_key(rank),
        }
    }
}
