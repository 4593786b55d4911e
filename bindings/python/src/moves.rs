//! A move, apart from any board.

use crate::arguments::{OrRaise, uci};
use amazon_chess::{Piece, Variant};
use pyo3::{prelude::*, types::PyType};

/// A move, made from UCI such as "e7e8a". str() gives that back.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Move {
    squares: amazon_chess::Move,
    /// The small letter of the piece that a pawn becomes, or None.
    #[pyo3(get)]
    promotion: Option<char>,
}

impl Move {
    pub fn of(mv: amazon_chess::Move, variant: &Variant) -> Self {
        let letter =
            |piece| variant.letter(Piece::Officer(piece)).unwrap_or('X').to_ascii_lowercase();
        Self {
            squares: amazon_chess::Move::new(mv.from(), mv.to()),
            promotion: mv.promotion().map(letter),
        }
    }
}

#[pymethods]
impl Move {
    #[new]
    fn new(uci: &str) -> PyResult<Self> {
        // What a promotion's letter stands for is up to the board.
        let (squares, promotion) = match uci.as_bytes() {
            [_, _, _, _, letter] if letter.is_ascii_alphabetic() => {
                (&uci[..4], Some(char::from(letter.to_ascii_lowercase())))
            }
            _ => (uci, None),
        };
        let mv = Self::of(squares.parse().or_raise()?, &Variant::CHESS);
        Ok(Self { promotion: promotion.or(mv.promotion), ..mv })
    }

    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
        Self::new(uci)
    }

    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.squares.from().index()
    }

    #[getter]
    fn to_square(&self) -> usize {
        self.squares.to().index()
    }

    fn uci(&self) -> String {
        let mut text = String::with_capacity(5);
        text.extend([self.squares.from().name(), self.squares.to().name()]);
        text.extend(self.promotion);
        text
    }

    fn __str__(&self) -> String {
        self.uci()
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.uci())
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> bool {
        uci(other).is_ok_and(|text| text == self.uci())
    }

    /// It equals its UCI, so it has the same hash.
    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        self.uci().into_pyobject(py)?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.uci(),))
    }
}
