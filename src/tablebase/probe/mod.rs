//! Values, best moves and lines.

mod analysis;
mod castling;
mod source;
mod statistics;

pub use analysis::Analysis;
pub(super) use source::Source;

use super::{Ending, Tablebase, TablebaseError, Value, lookup::code_of};
use crate::{
    board::{Board, Setup, Variant},
    classify::Lifted,
    types::{Move, Side, Square},
};
use alloc::vec::Vec;

impl Tablebase {
    /// The value of a position, for the side to move. On a table in memory, it allocates nothing.
    ///
    /// # Errors
    /// The position has more than five men or a right to castle, or its table has not been made,
    /// or its file cannot be read.
    #[inline]
    pub fn probe(&self, board: &Board) -> Result<Value, TablebaseError> {
        Ending::check_size(board.occupied().count() as usize)?;
        if !board.castling_rooks().is_empty() {
            return Err(TablebaseError::Castling);
        }
        code_of(self, board).map(Value)
    }

    /// As [`probe`](Self::probe), but a right to castle counts in the distance. That takes a search,
    /// which allocates, and with five men may take seconds.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe), castling aside.
    pub fn evaluate(&self, board: &Board) -> Result<Value, TablebaseError> {
        match self.probe(board) {
            Err(TablebaseError::Castling) => Analysis::new(board, self)?.value(),
            value => value,
        }
    }

    /// Each legal move with its value for the side that makes it, the best first.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn moves(&self, board: &Board) -> Result<Vec<(Move, Value)>, TablebaseError> {
        Analysis::new(board, self)?.moves()
    }

    /// The fastest way to mate, or the longest defence; in a draw, a move that holds it. It is `None`
    /// if there is no legal move.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn best_move(&self, board: &Board) -> Result<Option<Move>, TablebaseError> {
        Analysis::new(board, self)?.best_move()
    }

    /// Both sides' best moves until checkmate. It is empty for a draw.
    ///
    /// # Errors
    /// As for [`evaluate`](Self::evaluate).
    pub fn line(&self, board: &Board) -> Result<Vec<Move>, TablebaseError> {
        Analysis::new(board, self)?.line()
    }

    /// The value with a side's king on each square, in the order of [`Square::ALL`]. It is `None`
    /// where the position would be illegal. The side to move stays, and castling does not count.
    ///
    /// # Errors
    /// The other side has no king, or as for [`probe`](Self::probe).
    pub fn king_squares(
        &self,
        setup: &Setup,
        side: Side,
        variant: &Variant,
    ) -> Result<[Option<Value>; 64], TablebaseError> {
        let lifted = Lifted::new(setup, side).map_err(TablebaseError::Impossible)?;
        Ending::check_size(lifted.setup.occupied().count() as usize + 1)?;
        lifted.setup.check_rules(variant).map_err(TablebaseError::Impossible)?;
        let mut values = [None; 64];
        for square in Square::ALL {
            if let Ok(board) =
                setup.with_king(side, square).and_then(|placed| Board::new(placed, variant))
            {
                values[square.index()] = Some(self.probe(&board)?);
            }
        }
        Ok(values)
    }
}
