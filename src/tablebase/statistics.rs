//! Facts about a whole ending.

use super::{Ending, Tablebase, TablebaseError, Value, legality::Legality, symmetry::on_diagonal};
use crate::{
    board::{Board, Planes, Setup, Variant},
    types::{Side, Square},
};
use alloc::{vec, vec::Vec};

impl Tablebase {
    /// The number of legal positions with each value that occurs: the draws, and then by plies.
    ///
    /// Every orientation of the board counts, and swapping identical men makes no new position.
    /// There is no castling or en passant.
    ///
    /// # Errors
    /// The ending's table has not been made. Two bare kings have none.
    pub fn histogram(
        &self,
        ending: Ending,
        turn: Side,
    ) -> Result<Vec<(Value, u64)>, TablebaseError> {
        let mut counts = vec![0; 256];
        self.each_position(ending, turn, |_, _, value, orientations| {
            if counts.len() <= value.0.into() {
                counts.resize(usize::from(value.0) + 1, 0);
            }
            counts[usize::from(value.0)] += orientations;
        })?;
        let orders = ending.orders();
        let counted = (0..).zip(counts).filter(|&(_, count)| count > 0);
        Ok(counted.map(|(code, count)| (Value(code), count / orders)).collect())
    }

    /// How many of the [`histogram`](Self::histogram)'s draws are stalemates of a lone black king.
    pub(crate) fn stalemates(&self, ending: Ending, turn: Side) -> Result<u64, TablebaseError> {
        let mut count = 0;
        self.each_position(ending, turn, |planes, king, value, orientations| {
            let board = || {
                Board::trusting(
                    Setup::trusting(planes.with_king(Side::Black, king), turn),
                    Variant::CHESS.promotions,
                )
            };
            count += orientations
                * u64::from(
                    turn == Side::Black && value == Value::DRAW && board().count_moves() == 0,
                );
        })?;
        Ok(count / ending.orders())
    }

    /// A position in which `winner` takes longest to mate, unless it never does.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn longest(
        &self,
        ending: Ending,
        turn: Side,
        winner: Side,
    ) -> Result<Option<Board>, TablebaseError> {
        let (mut most, mut found) = (1, None);
        self.each_position(ending, turn, |planes, king, value, _| {
            if value.0 >= most && value.is_win() == (turn == winner) {
                (most, found) = (value.0, Some(planes.with_king(Side::Black, king)));
            }
        })?;
        // With no pawn the promotions do not matter, but a board has some.
        let promotions =
            Some(ending.promotions()).filter(|set| set.0 != 0).unwrap_or(Variant::CHESS.promotions);
        let planes =
            found.map(|planes| if ending.is_swapped() { planes.swapped() } else { planes });
        Ok(planes.map(|planes| Board::trusting(Setup::trusting(planes, turn), promotions)))
    }

    /// Visits each legal position of an ending's table, in the table's colours: its men but for the
    /// black king, that king's square, its value, and the orientations that it stands for.
    fn each_position(
        &self,
        ending: Ending,
        turn: Side,
        mut visit: impl FnMut(&Planes, Square, Value, u64),
    ) -> Result<(), TablebaseError> {
        let (table, side) =
            (self.table(ending.stored())?, if ending.is_swapped() { !turn } else { turn });
        let layout = &table.layout;
        for row in 0..layout.slices() * layout.slice_rows() {
            let placement = layout.placement(row);
            let Some(planes) = layout.planes(placement, None) else { continue };
            let orientations = match (layout.pawns.is_empty(), on_diagonal(placement.king)) {
                (false, _) => 2,
                (true, true) => 4,
                (true, false) => 8,
            };
            for square in Legality::of(&planes).legal[side as usize] {
                visit(&planes, square, table.at(side, row, square), orientations);
            }
        }
        Ok(())
    }
}
