//! Changes a position by hand, as a board editor does.

use super::{BoardError, Setup, planes::Man};
use crate::types::{Piece, Side, Square};

impl Setup {
    /// The same position with this man on a square, or with none. A right to castle, and en passant,
    /// are kept if the men still allow them.
    ///
    /// # Errors
    /// A movement is no piece, a pawn would be on the first or last rank, or a side would have two kings.
    pub fn with_man(
        mut self,
        square: Square,
        man: Option<(Side, Piece)>,
    ) -> Result<Self, BoardError> {
        self.planes.clear(square.bitboard());
        if let Some((side, piece)) = man {
            if let Piece::Officer(movement) = piece {
                movement.validated().or(Err(BoardError::NotAPiece(movement)))?;
            }
            self.planes.place(Man::new(side, piece), square.bitboard());
        }
        self.check_men()?;
        Ok(self.with_rights(self.castling, self.chess960).with_en_passant(self.en_passant))
    }

    /// The same position with this side to move. If that is a change, en passant is dropped.
    pub fn with_turn(self, turn: Side) -> Self {
        Self { turn, en_passant: self.en_passant.filter(|_| turn == self.turn), ..self }
    }
}
