//! Distance to mate.

use crate::{
    arguments::{OrRaise, side, warn, wrong_type},
    board::position,
    moves::Move,
    value::Value,
    work::{PATIENCE, watched},
};
use amazon_chess::{
    Board, Side, Square,
    tablebase::{self, Analysis, Ending, Event, Provider, TablebaseError, Watcher},
};
use amazon_chess_common::{self as common, State};
use parking_lot::ReentrantMutex;
use pyo3::{exceptions::PyRuntimeError, prelude::*, types::PyString};
use std::{cell::RefCell, collections::BTreeMap, ops::ControlFlow, path::PathBuf};

/// Distance to mate, for up to five men. It makes the tables that a question needs.
///
/// With a directory, it reads tables from there, through a cache of cache_limit bytes, and keeps there
/// those of five men. One question makes at most budget tables of five men. During long work it calls
/// progress(ending, fraction), and stops if that raises.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Tablebase {
    /// The cell notices a call from `progress` or a signal handler, which would otherwise wait forever.
    provider: ReentrantMutex<RefCell<Provider>>,
    progress: Option<Py<PyAny>>,
}

impl Tablebase {
    /// Waits for the provider and uses it, with the GIL released.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Provider) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| {
            loop {
                if let Some(cell) = self.provider.try_lock_for(PATIENCE) {
                    let busy = |_| PyRuntimeError::new_err("the tablebase is busy making tables");
                    return work(&mut *cell.try_borrow_mut().map_err(busy)?);
                }
                Python::attach(|py| py.check_signals())?;
            }
        })
    }

    /// Does some work on other threads, and tells `progress` of it.
    fn watch<T: Send>(
        &self,
        provider: &mut Provider,
        work: impl FnOnce(&mut Provider, Watcher<'_>) -> Result<T, TablebaseError> + Send,
    ) -> PyResult<T> {
        let tell = |py: Python<'_>, (ending, fraction): (Ending, f64)| {
            self.progress
                .iter()
                .try_for_each(|tell| tell.call1(py, (ending.to_string(), fraction)).map(drop))
        };
        watched(|report| work(provider, &mut |event| report(event.progress())), tell)?.or_raise()
    }

    /// Most questions are answered at once, on this thread. One that has anything to report is put
    /// again, where it can be watched.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        question: impl Fn(&mut Provider, Watcher<'_>) -> Result<T, TablebaseError> + Send,
    ) -> PyResult<T> {
        self.with(py, move |provider| match question(provider, &mut |_| ControlFlow::Break(())) {
            Err(TablebaseError::Cancelled) => self.watch(provider, question),
            answer => answer.or_raise(),
        })
    }

    /// Takes one thing from a position's analysis, and warns if the fifty-move rule bears on it.
    fn analyse<T: Send>(
        &self,
        py: Python<'_>,
        board: &Board,
        take: impl Fn(&mut Analysis<'_>) -> Result<T, TablebaseError> + Send + Sync,
    ) -> PyResult<T> {
        let (answer, is_slow) = self.ask(py, |provider, watcher| {
            let mut analysis = provider.analyse(board, watcher)?;
            Ok((take(&mut analysis)?, analysis.may_meet_fifty_move_rule()?))
        })?;
        if is_slow {
            warn(py, common::FIFTY_MOVE_WARNING)?;
        }
        Ok(answer)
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
    #[pyo3(signature = (directory = None, *, progress = None, cache_limit = None, budget = None))]
    fn new(
        directory: Option<PathBuf>,
        progress: Option<Bound<'_, PyAny>>,
        cache_limit: Option<usize>,
        budget: Option<usize>,
    ) -> PyResult<Self> {
        if let Some(other) = progress.as_ref().filter(|progress| !progress.is_callable()) {
            return wrong_type(other, "a function for progress");
        }
        let mut provider =
            Provider::new(directory.map_or_else(Default::default, tablebase::Tablebase::in_folder));
        provider.memory_limit = common::MEMORY_LIMIT;
        provider.budget = budget.unwrap_or(provider.budget);
        if let Some(bytes) = cache_limit {
            provider.tables.set_cache_limit(bytes);
        }
        Ok(Self {
            provider: ReentrantMutex::new(provider.into()),
            progress: progress.map(Bound::unbind),
        })
    }

    /// The memory that its tables and its cache take.
    #[getter]
    fn bytes(&self, py: Python<'_>) -> PyResult<usize> {
        self.with(py, |provider| Ok(provider.tables.bytes()))
    }

    /// Whether an ending's table is in memory or in the directory. This does not make it.
    fn __contains__(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = ending)] ending: Ending,
    ) -> PyResult<bool> {
        self.with(py, |provider| Ok(provider.tables.contains(ending)))
    }

    /// Opens every table in the directory, and gives their endings.
    fn open_all(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let endings = self.with(py, |provider| provider.tables.open_all().or_raise())?;
        Ok(endings.iter().map(Ending::to_string).collect())
    }

    /// The value of a position.
    fn probe(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Value> {
        let board = board.board().or_raise()?;
        Ok(Value::of(self.analyse(py, &board, |analysis| analysis.value())?, board.turn()))
    }

    /// Each legal move with its value, the best first. The plies count the move itself.
    fn moves(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Vec<(Move, Value)>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        let wrap = |(mv, value)| (Move::of(mv, &variant), Value::of(value, board.turn()));
        Ok(self.analyse(py, &board, |analysis| analysis.moves())?.into_iter().map(wrap).collect())
    }

    /// The fastest mate, the longest defence, or a move that holds a draw. None if there is no move.
    fn best_move(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Option<Move>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        Ok(self
            .analyse(py, &board, |analysis| analysis.best_move())?
            .map(|mv| Move::of(mv, &variant)))
    }

    /// Both sides' best moves until checkmate. It is empty for a draw.
    fn line(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
    ) -> PyResult<Vec<Move>> {
        let (variant, board) = (board.variant, board.board().or_raise()?);
        let line = self.analyse(py, &board, |analysis| analysis.line())?;
        Ok(line.into_iter().map(|mv| Move::of(mv, &variant)).collect())
    }

    /// The value with a king on each square where the position is legal. The side to move stays.
    #[pyo3(signature = (board, color = Side::Black))]
    fn king_squares(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = position)] board: State,
        #[pyo3(from_py_with = side)] color: Side,
    ) -> PyResult<BTreeMap<usize, Value>> {
        let values = self.ask(py, |provider, watcher| {
            provider.ask(|tables| tables.king_squares(&board.setup, color, &board.variant), watcher)
        })?;
        let entry =
            |at: Square| Some((at.index(), Value::of(values[at.index()]?, board.setup.turn())));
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
        let board = self.ask(py, |provider, watcher| {
            provider.ask(|tables| tables.longest(ending, turn), watcher)
        })?;
        Ok(board.map(|board| board.to_string()))
    }

    /// Makes the tables of an ending such as "KAKQ" and of all that it can lead to, whatever the budget.
    /// A directory is left with a file for each.
    fn generate(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = ending)] ending: Ending,
    ) -> PyResult<()> {
        let mut unsaved = None;
        let generate = |provider: &mut Provider, watcher: Watcher<'_>| {
            provider.generate(&[ending], &mut |event| {
                if let Event::Unsaved(error) = event {
                    unsaved = Some(format!("the smaller tables are only in memory: {error}"));
                }
                watcher(event)
            })
        };
        self.with(py, |provider| self.watch(provider, generate))?;
        unsaved.map_or(Ok(()), |warning| warn(py, warning))
    }

    /// Writes one ending's table to the directory.
    fn save(&self, py: Python<'_>, #[pyo3(from_py_with = ending)] ending: Ending) -> PyResult<()> {
        self.with(py, |provider| {
            self.watch(provider, |provider, watcher| provider.save(ending, watcher))
        })
    }
}
