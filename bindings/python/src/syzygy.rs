//! Results under the fifty-move rule.

use crate::{arguments::OrRaise, board::position, moves::Move};
use amazon_chess::{
    Board,
    syzygy::{SyzygyError, Tables},
    tablebase::TablebaseError,
};
use amazon_chess_common::State;
use pyo3::prelude::*;
use std::path::PathBuf;

/// The Syzygy files of one or more directories, with up to seven men. It only reads them.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Syzygy(pub Tables);

impl Syzygy {
    /// A probe may wait for the disk, so it runs with the GIL released.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        board: &State,
        probe: fn(&Tables, &Board) -> Result<T, SyzygyError>,
    ) -> PyResult<T> {
        let board = board.board().or_raise()?;
        py.detach(|| probe(&self.0, &board)).map_err(TablebaseError::from).or_raise()
    }
}

#[pymethods]
impl Syzygy {
    #[new]
    #[pyo3(signature = (directory, *others))]
    fn new(directory: PathBuf, others: Vec<PathBuf>) -> PyResult<Self> {
        let mut tables = Tables::new();
        for directory in [directory].into_iter().chain(others) {
            tables.add_folder(directory).map_err(TablebaseError::from).or_raise()?;
        }
        Ok(Self(tables))
    }

    /// The most men of any table, or 0 if there is none.
    #[getter]
    fn max_men(&self) -> usize {
        self.0.max_men()
    }

    /// The result with the clock at zero: 2 is a win, 0 a draw and -2 a loss. 1 is a win and -1 a loss
    /// that the fifty-move rule makes a draw.
    fn probe_wdl(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<i8> {
        Ok(self.ask(py, &board, Tables::probe_wdl)? as i8)
    }

    /// The plies until the next capture, pawn move or mate: negative for a loss, and 0 for a draw.
    fn probe_dtz(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<i32> {
        Ok(self.ask(py, &board, Tables::probe_dtz)?.plies())
    }

    /// "win", "draw" or "loss" with the position's own clock, or "uncertain" where that depends on a ply
    /// that the file has rounded away.
    fn probe_result(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<&'static str> {
        Ok(self.ask(py, &board, Tables::probe_result)?.name())
    }

    /// Each legal move with its DTZ and its result, the best first. The DTZ counts the move itself.
    fn moves(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Vec<(Move, i32, &'static str)>> {
        let moves = self.ask(py, &board, Tables::moves)?.into_iter();
        Ok(moves
            .map(|it| (Move::of(it.mv, &board.variant), it.dtz.plies(), it.result.name()))
            .collect())
    }

    /// The move that keeps a win within the rule, holds a draw, or resists longest. None if there is no move.
    fn best_move(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Option<Move>> {
        Ok(self.ask(py, &board, Tables::best_move)?.map(|mv| Move::of(mv, &board.variant)))
    }
}
