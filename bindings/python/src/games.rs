//! Games, and files of them.

use crate::{arguments::OrRaise, board::Board, moves::Move};
use amazon_chess::pgn::{PgnError, Problem};
use amazon_chess_common::{self as common, MainLine, Rules, Tags};
use encoding_rs_io::DecodeReaderBytesBuilder;
use parking_lot::Mutex;
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{IntoPyDict, PyDict, PyString},
};
use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

/// The moves that were played on a board, with tags. str() gives its PGN.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Game {
    pub line: MainLine,
    /// The tags, in a dict that may be changed.
    #[pyo3(get)]
    headers: Py<PyDict>,
}

impl Game {
    fn wrap(py: Python<'_>, (line, tags): (MainLine, Tags)) -> PyResult<Self> {
        Ok(Self { line, headers: tags.into_py_dict(py)?.unbind() })
    }
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (board, headers = None))]
    fn new(py: Python<'_>, board: &Board, headers: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let game = Self::wrap(py, MainLine::of(&board.0).or_raise()?)?;
        if let Some(headers) = headers {
            game.headers.call_method1(py, "update", (headers,))?;
        }
        Ok(game)
    }

    #[staticmethod]
    fn from_board(py: Python<'_>, board: &Board) -> PyResult<Self> {
        Self::new(py, board, None)
    }

    /// A new board at the first position.
    fn board(&self) -> Board {
        Board(self.line.start.clone())
    }

    /// A new board at the last position, on which all the moves have been pushed.
    fn end_board(&self) -> PyResult<Board> {
        self.line.end().map(Board).or_raise()
    }

    fn mainline_moves(&self) -> Vec<Move> {
        self.line.moves.iter().map(|&mv| Move::of(mv, &self.line.start.variant)).collect()
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        let tag = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            Ok((name.extract()?, value.str()?.extract()?))
        };
        let tags = self.headers.bind(py).copy()?.iter().map(tag).collect::<PyResult<_>>()?;
        self.line.pgn(&tags).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<Game of {} plies>", self.line.moves.len())
    }

    /// For `pickle` and `copy`.
    fn __getnewargs__(&self, py: Python<'_>) -> PyResult<(Board, Py<PyDict>)> {
        Ok((self.end_board()?, self.headers.clone_ref(py)))
    }
}

/// An open file of Python's, in text or in binary mode.
struct Stream(Py<PyAny>);

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Python::attach(|py| {
            // A character takes four bytes at most.
            let part = self.0.bind(py).call_method1("read", (buffer.len().div_ceil(4),))?;
            let part =
                if part.is_instance_of::<PyString>() { part.call_method0("encode")? } else { part };
            let mut bytes: &[u8] = part.extract().map_err(PyErr::from)?;
            match bytes.len() <= buffer.len() {
                true => bytes.read(buffer),
                false => Err(io::Error::other("the file gave more than it was asked for")),
            }
        })
    }
}

type Source = dyn Iterator<Item = Result<(MainLine, Tags), PgnError>> + Send;

/// An iterator over the games of a file.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Games {
    source: Mutex<Box<Source>>,
    on_error: Option<Py<PyAny>>,
}

#[pymethods]
impl Games {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Game>> {
        loop {
            let source = self.source.try_lock();
            let next = source
                .ok_or_else(|| PyValueError::new_err("the games are already being read"))?
                .next();
            let error = match next.transpose() {
                Ok(game) => return game.map(|game| Game::wrap(py, game)).transpose(),
                Err(error) => error,
            };
            let message = error.to_string();
            match (error.into_problem(), &self.on_error) {
                (Problem::Io(cause), _) => return Err(cause.into()),
                (Problem::NotText, _) | (_, None) => return Err(PyValueError::new_err(message)),
                (_, Some(on_error)) => on_error.call1(py, (PyValueError::new_err(message),))?,
            };
            py.check_signals()?;
        }
    }
}

/// The games of a PGN file, which is given as its path or is open. They are read one at a time.
///
/// A bad game raises ValueError, or is passed over if `on_error` is there to be called with that. The
/// rules are for games that have no Variant tag.
#[pyfunction]
#[pyo3(signature = (path, variant = None, *, chess960 = false, promotions = None, letters = None, on_error = None))]
pub fn read_games(
    path: &Bound<'_, PyAny>,
    variant: Option<String>,
    chess960: bool,
    promotions: Option<String>,
    letters: Option<BTreeMap<String, String>>,
    on_error: Option<Py<PyAny>>,
) -> PyResult<Games> {
    let bytes: Box<dyn Read + Send> = match path.hasattr("read")? {
        true => Box::new(io::BufReader::new(Stream(path.clone().unbind()))),
        false => {
            let path: PathBuf = path.extract()?;
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("{}: {error}", path.display()))
            };
            Box::new(File::open(&path).map_err(named)?)
        }
    };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes);
    let rules = Rules {
        is_problem: false,
        variant,
        promotions,
        letters: Vec::from_iter(letters.unwrap_or_default()),
        chess960,
    };
    Ok(Games {
        source: Mutex::new(Box::new(common::read_games(text, rules).or_raise()?)),
        on_error,
    })
}
