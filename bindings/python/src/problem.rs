//! Chess problems.

use crate::{
    arguments::{OrRaise, integer},
    board::problem,
    moves::Move,
    work::{Report, watched},
};
use amazon_chess::problem::{Play, Solver};
use amazon_chess_common::{Limits, State};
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

/// Runs a search within the limits that the arguments give, so that Ctrl-C ends it.
fn search<T: Send>(
    py: Python<'_>,
    moves: Option<Bound<'_, PyAny>>,
    seconds: Option<f64>,
    work: impl FnOnce(&Limits, &mut dyn FnMut() -> ControlFlow<()>) -> T + Send,
) -> PyResult<T> {
    let moves = moves.map(|moves| integer(&moves, "a number of moves")).transpose()?;
    let limits = Limits::new(moves.map(|moves| moves.extract().ok()), seconds).or_raise()?;
    let start = Instant::now();
    let job = |report: Report<'_, ()>| {
        work(&limits, &mut || {
            if start.elapsed() < limits.time { report(None) } else { ControlFlow::Break(()) }
        })
    };
    py.detach(|| watched(job, |_, ()| Ok(())))
}

/// The fields of a Play, with those of each Variation.
type PlayFields = (String, Option<Vec<String>>, Vec<(Vec<String>, Vec<String>, Vec<String>)>);

#[pyfunction]
pub fn variations(
    py: Python<'_>,
    #[pyo3(from_py_with = problem)] board: State,
    moves: Option<Bound<'_, PyAny>>,
    seconds: Option<f64>,
) -> PyResult<Vec<PlayFields>> {
    let (variant, board) = (board.variant, board.board().or_raise()?);
    let plays = search(py, moves, seconds, |limits, go_on| {
        limits.plays(&mut Solver::new(), &board, go_on)
    })?;
    let fields = |Play { key, threats, variations, .. }: Play<String>| {
        (
            key,
            threats,
            variations.into_iter().map(|line| (line.defences, line.replies, line.rest)).collect(),
        )
    };
    Ok(plays.iter().map(|play| fields(play.in_san(&board, &variant))).collect())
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
    let (variant, board) = (board.variant, board.board().or_raise()?);
    let found = search(py, moves, seconds, |limits, go_on| {
        Solver::new().solve_with(&board, limits.moves, |_| go_on())
    })?;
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
