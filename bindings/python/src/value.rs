//! A table's value, which names the winner and so needs no point of view.

use amazon_chess::{Side, tablebase};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyType};

/// What best play leads to.
#[pyclass(frozen, eq, hash, module = "amazon_chess")]
#[derive(PartialEq, Hash)]
pub struct Value {
    /// The plies until mate, or None for a draw.
    #[pyo3(get)]
    plies: Option<u16>,
    /// WHITE, BLACK, or None for a draw.
    #[pyo3(get)]
    winner: Option<bool>,
}

impl Value {
    pub fn of(value: tablebase::Value, turn: Side) -> Self {
        Self { plies: value.plies(), winner: value.winner(turn).map(|side| side == Side::White) }
    }
}

#[pymethods]
impl Value {
    #[new]
    fn new(plies: Option<u16>, winner: Option<bool>) -> PyResult<Self> {
        match plies.is_some() == winner.is_some() {
            true => Ok(Self { plies, winner }),
            false => Err(PyValueError::new_err("a value has both plies and a winner, or neither")),
        }
    }

    fn __repr__(&self) -> String {
        match self
            .winner
            .map(|is_white| if is_white { Side::White } else { Side::Black })
            .zip(self.plies)
        {
            Some((winner, plies)) => format!("<Value: {winner} wins, plies={plies}>"),
            None => "<Value: draw>".into(),
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyType>, (Option<u16>, Option<bool>)) {
        (py.get_type::<Self>(), (self.plies, self.winner))
    }
}
