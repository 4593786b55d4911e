//! Chess problems.

use crate::{
    arguments::{OrRaise, integer},
    board::problem,
    moves::Move,
    work::{Report, watched},
};
use amazon_chess::problem::Solver;
use amazon_chess_common::Limits;
use pyo3::{prelude::*, types::PyTuple};
use std::{ops::ControlFlow, time::Instant};

/// What solve has proved.
#[pyclass(frozen, get_all, module = "amazon_chess")]
pub struct Solution {
    /// The fewest moves in which the side to move forces mate, or None if it found no mate.
    moves: Option<u32>,
    /// The first moves that do so, in the order of their UCI.
    keys: Vec<Py<Move>>,
    /// Every first move that mates within this many moves has been found.
    searched: u32,
    /// Whether the time ran out. There may then be a longer mate, or more keys.
    is_stopped: bool,
}

#[pymethods]
impl Solution {
    #[new]
    fn new(moves: Option<u32>, keys: Vec<Py<Move>>, searched: u32, is_stopped: bool) -> Self {
        Self { moves, keys, searched, is_stopped }
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (self.moves, &self.keys, self.searched, self.is_stopped).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        match self.moves {
            Some(moves) => format!("<Solution: mate in {moves}>"),
            None => format!("<Solution: no mate in {} or fewer>", self.searched),
        }
    }
}

/// Finds the shortest mate and all its keys, within so many moves or seconds. With neither it searches for
/// ten seconds. In a FEN with no castling field, a king and a rook at home may castle.
#[pyfunction]
#[pyo3(signature = (board, moves = None, *, seconds = None))]
pub fn solve(
    py: Python<'_>,
    board: &Bound<'_, PyAny>,
    moves: Option<Bound<'_, PyAny>>,
    seconds: Option<f64>,
) -> PyResult<Solution> {
    let board = problem(board)?;
    let moves = moves.map(|moves| integer(&moves, "a number of moves")).transpose()?;
    let limits = Limits::new(moves.map(|moves| moves.extract().ok()), seconds).or_raise()?;
    let (variant, board, start) = (board.variant, board.board().or_raise()?, Instant::now());
    let search = |report: Report<'_, ()>| {
        Solver::new().solve_with(&board, limits.moves, |_| match start.elapsed() < limits.time {
            true => report(None),
            false => ControlFlow::Break(()),
        })
    };
    let found = py.detach(|| watched(search, |_, ()| Ok(())))?;
    let keys = found
        .keys
        .iter()
        .map(|&key| Py::new(py, Move::of(key, &variant)))
        .collect::<PyResult<_>>()?;
    Ok(Solution {
        moves: found.moves,
        keys,
        searched: found.searched,
        is_stopped: found.is_stopped,
    })
}
