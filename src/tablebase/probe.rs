//! Values, best moves and lines.

use super::{Ending, Tablebase, TablebaseError, Value};
use crate::{board::Board, types::Move};
use alloc::vec::Vec;

impl Tablebase {
    /// The value of a position, for the side to move. It allocates nothing.
    ///
    /// # Errors
    /// The position has more than five men or a right to castle, or its table has not been made.
    #[inline]
    pub fn probe(&self, board: &Board) -> Result<Value, TablebaseError> {
        Ending::check_size(board.occupied().count() as usize)?;
        if !board.castling_rooks().is_empty() {
            return Err(TablebaseError::Castling);
        }
        let value = self.value(&board.planes, board.promotions, board.turn())?;
        if board.en_passant().is_some() { self.with_en_passant(board, value) } else { Ok(value) }
    }

    /// A table's value is that of the other moves, if there are any.
    #[cold]
    fn with_en_passant(&self, board: &Board, others: Value) -> Result<Value, TablebaseError> {
        let mut best = None;
        for &mv in &board.legal_moves() {
            best = best.max(Some(if board.is_en_passant(mv) {
                self.probe_move(board, mv)?
            } else {
                others
            }));
        }
        Ok(best.unwrap_or(others))
    }

    fn probe_move(&self, board: &Board, mv: Move) -> Result<Value, TablebaseError> {
        self.probe(&board.after(mv)).map(Value::before)
    }

    /// Each legal move with its value for the side that makes it, the best first.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn moves(&self, board: &Board) -> Result<Vec<(Move, Value)>, TablebaseError> {
        self.probe(board)?;
        let valued = |&mv| Ok((mv, self.probe_move(board, mv)?));
        let mut moves = board.legal_moves().iter().map(valued).collect::<Result<Vec<_>, _>>()?;
        moves.sort_by_key(|&(_, value)| core::cmp::Reverse(value));
        Ok(moves)
    }

    /// The fastest way to mate, or the longest defence; in a draw, a move that holds it. It is `None`
    /// if there is no legal move.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn best_move(&self, board: &Board) -> Result<Option<Move>, TablebaseError> {
        Ok(self.moves(board)?.first().map(|&(mv, _)| mv))
    }

    /// Both sides' best moves until checkmate. It is empty for a draw.
    ///
    /// # Errors
    /// As for [`probe`](Self::probe).
    pub fn line(&self, board: &Board) -> Result<Vec<Move>, TablebaseError> {
        let (mut line, mut board) = (Vec::new(), *board);
        while self.probe(&board)? != Value::DRAW
            && let Some(mv) = self.best_move(&board)?
        {
            line.push(mv);
            board = board.after(mv);
        }
        Ok(line)
    }
}
