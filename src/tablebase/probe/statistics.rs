//! Facts about a whole ending.

use crate::{
    board::Board,
    tablebase::{Ending, Tablebase, TablebaseError, Value},
    types::Side,
};
use alloc::vec::Vec;

impl Tablebase {
    /// The number of legal positions with each value that occurs: the draws, and then by plies.
    ///
    /// Every orientation of the board counts, and swapping identical men makes no new position.
    /// There is no castling or en passant.
    ///
    /// # Errors
    /// The ending's table has not been made, or its file is damaged. Two bare kings have none.
    pub fn histogram(
        &self,
        ending: Ending,
        turn: Side,
    ) -> Result<Vec<(Value, u64)>, TablebaseError> {
        let codes = self.table(ending.canonical())?.histogram(ending, turn)?;
        Ok(codes.into_iter().map(|(code, count)| (Value(code), count)).collect())
    }

    /// A position from which mate takes longest, whoever gives it, unless there is no mate.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn longest(&self, ending: Ending, turn: Side) -> Result<Option<Board>, TablebaseError> {
        let most = self.histogram(ending, turn)?.last().map(|&(value, _)| value);
        most.map_or(Ok(None), |value| self.example(ending, turn, value))
    }

    /// A position that has one of the [`histogram`](Self::histogram)'s distances. There is none for a draw.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn example(
        &self,
        ending: Ending,
        turn: Side,
        value: Value,
    ) -> Result<Option<Board>, TablebaseError> {
        self.table(ending.canonical())?.example(ending, turn, value.0)
    }
}
