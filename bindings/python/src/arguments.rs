//! Python's values as the crate's, and the crate's errors as Python's.

use amazon_chess::{Bitboard, Side, Square, tablebase::TablebaseError};
use amazon_chess_common as common;
use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyBool, PyString},
};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<common::Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(Into::into).map_err(|error| match (error.cause::<PyErr>(), error.cause()) {
            (Some(raised), _) => Python::attach(|py| raised.clone_ref(py)),
            (_, Some(TablebaseError::Io(..))) => PyOSError::new_err(error.message()),
            (_, Some(TablebaseError::NoMemory(_))) => PyMemoryError::new_err(error.message()),
            _ => PyValueError::new_err(error.message()),
        })
    }
}

pub fn wrong_type<T>(value: &Bound<'_, PyAny>, wanted: &str) -> PyResult<T> {
    Err(PyTypeError::new_err(format!("expected {wanted}, not {}", value.get_type().name()?)))
}

/// An integer of any size, from anything that can be an index, such as one of NumPy's.
pub fn integer<'py>(value: &Bound<'py, PyAny>, wanted: &str) -> PyResult<Bound<'py, PyAny>> {
    match value.getattr_opt(intern!(value.py(), "__index__"))? {
        Some(index) if !value.is_instance_of::<PyBool>() => index.call0(),
        _ => wrong_type(value, wanted),
    }
}

pub fn square(value: &Bound<'_, PyAny>) -> PyResult<Square> {
    if let Ok(name) = value.cast::<PyString>() {
        return name.to_str()?.parse().or_raise();
    }
    let number = integer(value, "a square's name or number")?;
    common::square(number.extract().ok(), &number).or_raise()
}

pub fn mask(value: &Bound<'_, PyAny>) -> PyResult<Bitboard> {
    let number = integer(value, "a mask of squares")?;
    number.extract().map(Bitboard).map_err(|_| PyValueError::new_err(common::not_a_mask(&number)))
}

/// `True` is White, as in python-chess.
pub fn side(value: &Bound<'_, PyAny>) -> PyResult<Side> {
    match (value.cast::<PyString>(), value.extract()) {
        (Ok(name), _) => common::side(name.to_str()?).or_raise(),
        (_, Ok(true)) => Ok(Side::White),
        (_, Ok(false)) => Ok(Side::Black),
        _ => wrong_type(value, "WHITE, BLACK or a colour's name"),
    }
}

/// The text of a move, which may be one of ours or of python-chess.
pub fn uci(value: &Bound<'_, PyAny>) -> PyResult<String> {
    match value.getattr_opt(intern!(value.py(), "uci"))? {
        Some(uci) => uci.call0()?.extract(),
        None if value.is_instance_of::<PyString>() => value.extract(),
        None => wrong_type(value, "a move, or its UCI"),
    }
}

/// A FEN, or that of a python-chess board, and whether the board is of Chess960.
pub fn fen(value: &Bound<'_, PyAny>) -> PyResult<(String, bool)> {
    if value.is_instance_of::<PyString>() {
        return Ok((value.extract()?, false));
    }
    match value.getattr_opt("uci_variant")?.map(|name| name.to_string()).as_deref() {
        Some("chess") => {
            Ok((value.call_method0("fen")?.extract()?, value.getattr("chess960")?.is_truthy()?))
        }
        Some(name) => Err(PyValueError::new_err(format!("the variant {name} is not played here"))),
        None => wrong_type(value, "a FEN or a board"),
    }
}
