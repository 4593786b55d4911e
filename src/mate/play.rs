//! Best moves, and the line to mate.

use super::{MateError, Table};
use crate::{
    attacks::{king_attacks, piece_attacks},
    types::{Movement, Position, Side, Square},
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

    fn choose(&self, position: &Position) -> Option<Move> {
        let moves = legal_moves(*position, position.black_king()?);
        match position.side() {
            Side::White => moves.min_by_key(|played| self.outcome(&played.after)),
            Side::Black => moves.max_by_key(|played| self.outcome(&played.after)),
        }
    }
}

fn legal_moves(position: Position, black_king: Square) -> impl Iterator<Item = Move> {
    let (army, side) = (*position.army(), position.side());
    let movers = if side == Side::White { army.occupied() } else { black_king.bitboard() };
    let targets = move |from: Square| match army.movement_at(from) {
        _ if side == Side::Black => army.explain(from).moves(),
        movement if movement == Movement::empty() => king_attacks(from) & !army.occupied(),
        movement => piece_attacks(movement, from, army.occupied()) & !army.occupied(),
    };
    // `Position::new` refuses the white king's steps up to the black one.
    let play = move |from: Square, to: Square| match side {
        Side::White => Position::new(army.moving(from, to), black_king, Side::Black),
        Side::Black => Position::new(army.without(to), to, Side::White),
    };
    movers.into_iter().flat_map(move |from| {
        targets(from)
            .into_iter()
            .filter_map(move |to| Some(Move { from, to, after: play(from, to).ok()? }))
    })
}
