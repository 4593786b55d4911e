//! Distance to mate.

use crate::{
    arguments::{OrRaise, side, wrong_type},
    board::{PATIENCE, position},
    moves::Move,
};
use amazon_chess::{
    Side, Square,
    tablebase::{self, Ending, TablebaseError},
};
use amazon_chess_common::{self as common, Game, Report, Tables, Verdict};
use parking_lot::ReentrantMutex;
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyString};
use std::{
    cell::RefCell,
    collections::BTreeMap,
    ops::ControlFlow,
    path::PathBuf,
    sync::mpsc::{self, RecvTimeoutError},
};

/// What best play leads to.
#[pyclass(frozen, eq, hash, module = "amazon_chess")]
#[derive(PartialEq, Hash)]
pub struct Value(Verdict);

#[pymethods]
impl Value {
    /// The plies until mate, or None for a draw.
    #[getter]
    fn plies(&self) -> Option<u16> {
        self.0.plies
    }

    /// WHITE, BLACK, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<bool> {
        self.0.winner.map(|side| side == Side::White)
    }

    fn __repr__(&self) -> String {
        match self.0.winner.zip(self.0.plies) {
            Some((winner, plies)) => format!("<Value: {winner} wins, plies={plies}>"),
            None => "<Value: draw>".into(),
        }
    }
}

/// Distance to mate, for up to five men. It makes the tables that a question needs.
///
/// With a directory, it reads tables from there, and keeps there those of five men. While it makes
/// tables it calls progress(ending, fraction), and stops if that raises.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Tablebase {
    /// The cell notices a call from `progress` or a signal handler, which would otherwise wait forever.
    tables: ReentrantMutex<RefCell<Tables>>,
    progress: Option<Py<PyAny>>,
}

impl Tablebase {
    /// Waits for the tables and works on them, with the GIL released.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Tables) -> common::Result<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            loop {
                if let Some(cell) = self.tables.try_lock_for(PATIENCE) {
                    let busy = |_| PyRuntimeError::new_err("the tablebase is busy making tables");
                    return work(&mut *cell.try_borrow_mut().map_err(busy)?).or_raise();
                }
                Python::attach(|py| py.check_signals())?;
            }
        })
    }

    /// Runs a job on other threads, while this one tells of its progress and looks for Ctrl-C. The
    /// threads are new each time, as a forked process would wait forever for its parent's.
    fn watch(
        &self,
        job: impl FnOnce(Report<'_>) -> common::Result<()> + Send,
    ) -> common::Result<()> {
        let mut result = Ok(());
        rayon::ThreadPoolBuilder::new().build()?.in_place_scope(|scope| {
            // When this closure ends, the job finds that nobody listens, and stops.
            let (sender, steps) = mpsc::channel();
            let result = &mut result;
            scope.spawn(move |_| {
                *result = job(&mut |ending, fraction| match sender.send((ending, fraction)) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                });
            });
            loop {
                let step = match steps.recv_timeout(PATIENCE) {
                    Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                    first => steps.try_iter().last().or(first.ok()),
                };
                Python::attach(|py| match self.progress.as_ref().zip(step) {
                    Some((tell, (ending, done))) => {
                        tell.call1(py, (ending.to_string(), done)).and_then(|_| py.check_signals())
                    }
                    None => py.check_signals(),
                })?;
            }
        })?;
        result
    }

    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl Fn(&tablebase::Tablebase) -> Result<T, TablebaseError> + Send,
    ) -> PyResult<T> {
        self.with(py, |tables| {
            tables
                .ask(question, |tables, ending| self.watch(|report| tables.provide(ending, report)))
        })
    }
}

/// An ending's name, or any position in it.
fn ending(value: &Bound<'_, PyAny>) -> PyResult<Ending> {
    match value.cast::<PyString>().ok().map(|text| text.to_str()).transpose()? {
        Some(name) if !name.contains('/') => name.parse().or_raise(),
        _ => Ending::of(&position(value)?.board().or_raise()?).or_raise(),
    }
}

#[pymethods]
impl Tablebase {
    #[new]
    #[pyo3(signature = (directory = None, *, progress = None))]
    fn new(directory: Option<PathBuf>, progress: Option<Bound<'_, PyAny>>) -> PyResult<Self> {
        if let Some(other) = progress.as_ref().filter(|progress| !progress.is_callable()) {
            return wrong_type(other, "a function for progress");
        }
        let tables = directory.map_or_else(Tables::default, Tables::in_folder);
        Ok(Self {
            tables: ReentrantMutex::new(tables.into()),
            progress: progress.map(Bound::unbind),
        })
    }

    /// The value of a position.
    fn probe(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: Game,
    ) -> PyResult<Value> {
        let board = board.board().or_raise()?;
        Ok(Value(Verdict::new(self.ask(py, |tables| tables.evaluate(&board))?, board.turn())))
    }

    /// Each legal move with its value, the best first. The plies count the move itself.
    fn moves(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: Game,
    ) -> PyResult<Vec<(Move, Value)>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        let wrap = |(mv, value)| (Move::of(mv, &variant), Value(Verdict::new(value, board.turn())));
        Ok(self.ask(py, |tables| tables.moves(&board))?.into_iter().map(wrap).collect())
    }

    /// The fastest mate, the longest defence, or a move that holds a draw. None if there is no move.
    fn best_move(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: Game,
    ) -> PyResult<Option<Move>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        Ok(self.ask(py, |tables| tables.best_move(&board))?.map(|mv| Move::of(mv, &variant)))
    }

    /// Both sides' best moves until checkmate. It is empty for a draw.
    fn line(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: Game,
    ) -> PyResult<Vec<Move>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        Ok(self
            .ask(py, |tables| tables.line(&board))?
            .into_iter()
            .map(|mv| Move::of(mv, &variant))
            .collect())
    }

    /// The value with a king on each square where the position is legal. The side to move stays.
    #[pyo3(signature = (board, color = Side::Black))]
    fn king_squares(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: Game,
        #[pyo3(from_py_with = side)] color: Side,
    ) -> PyResult<BTreeMap<usize, Value>> {
        let values =
            self.ask(py, |tables| tables.king_squares(&board.setup, color, &board.variant))?;
        let entry = |at: Square| {
            Some((at.index(), Value(Verdict::new(values[at.index()]?, board.setup.turn()))))
        };
        Ok(Square::ALL.into_iter().filter_map(entry).collect())
    }

    /// The FEN of a position from which mate takes longest, or None if the ending has no mate.
    #[pyo3(signature = (ending, turn = Side::White))]
    fn longest(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = ending)] ending: Ending,
        #[pyo3(from_py_with = side)] turn: Side,
    ) -> PyResult<Option<String>> {
        Ok(self.ask(py, |tables| tables.longest(ending, turn))?.map(|board| board.to_string()))
    }

    /// Makes the tables of an ending such as "KAKQ", and of all that it can lead to.
    fn generate(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = ending)] ending: Ending,
    ) -> PyResult<()> {
        self.with(py, |tables| self.watch(|report| tables.generate(ending, report)))
    }

    /// Writes an ending's table to the directory, whatever its size.
    fn save(&self, py: Python<'_>, #[pyo3(from_py_with = ending)] ending: Ending) -> PyResult<()> {
        self.with(py, |tables| {
            self.watch(|report| {
                tables.provide(ending, report)?;
                Ok(tables.base.save(ending)?)
            })
        })
    }
}
