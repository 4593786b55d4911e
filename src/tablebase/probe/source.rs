//! Where an analysis gets its values.

use crate::{
    board::Board,
    tablebase::{Tablebase, TablebaseError, Value},
};

pub(crate) trait Source {
    /// As [`Tablebase::probe`].
    fn value(&mut self, board: &Board) -> Result<Value, TablebaseError>;

    /// Is told the share of a castling search that is done, and may end it.
    fn searching(&mut self, _fraction: f64) -> Result<(), TablebaseError> {
        Ok(())
    }
}

impl Source for &Tablebase {
    fn value(&mut self, board: &Board) -> Result<Value, TablebaseError> {
        self.probe(board)
    }
}
