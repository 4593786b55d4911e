//! A move apart from any board, and a board's legal moves.

use crate::arguments::{OrRaise, integer, square, uci};
use amazon_chess::{Piece, Variant};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyIterator, PyList, PyType},
};

/// A move, made from UCI such as "e7e8a", or from two squares and a promotion. str() gives its UCI.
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

/// A promotion's letter, which may be given as python-chess's number for the piece.
fn letter(piece: &Bound<'_, PyAny>) -> PyResult<char> {
    let letter = match piece.extract::<char>() {
        Ok(letter) => Some(letter.to_ascii_lowercase()).filter(char::is_ascii_lowercase),
        Err(_) => {
            let number = integer(piece, "a piece's letter")?.extract::<usize>().ok();
            number.and_then(|number| "nbrq".chars().nth(number.checked_sub(2)?))
        }
    };
    letter.ok_or_else(|| {
        PyValueError::new_err(format!("{piece:?} is not a piece that a pawn becomes"))
    })
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (uci = None, to_square = None, promotion = None, *, from_square = None))]
    fn new(
        uci: Option<&Bound<'_, PyAny>>,
        to_square: Option<&Bound<'_, PyAny>>,
        promotion: Option<&Bound<'_, PyAny>>,
        from_square: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        match (uci.xor(from_square), to_square, promotion) {
            (Some(text), None, None) => Self::from_uci(text.extract()?),
            (Some(from), Some(to), _) => Ok(Self {
                squares: amazon_chess::Move::new(square(from)?, square(to)?),
                promotion: promotion.map(letter).transpose()?,
            }),
            _ => Err(PyTypeError::new_err("expected a move's UCI, or its two squares")),
        }
    }

    #[staticmethod]
    fn from_uci(uci: &str) -> PyResult<Self> {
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

    /// The move that passes the turn. It is false, as no other is.
    #[staticmethod]
    fn null() -> Self {
        Self { squares: amazon_chess::Move::NULL, promotion: None }
    }

    fn __bool__(&self) -> bool {
        self.squares != amazon_chess::Move::NULL || self.promotion.is_some()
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
        if !self.__bool__() {
            return self.squares.to_string();
        }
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

/// The legal moves that a board had when it was asked.
#[pyclass(frozen, module = "amazon_chess")]
pub struct LegalMoves(pub amazon_chess::Board, pub Variant);

#[pymethods]
impl LegalMoves {
    fn __call__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.legal_moves().iter().map(|&mv| Move::of(mv, &self.1)))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.__call__(py)?.try_iter()
    }

    pub fn __contains__(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.1.parse_uci(&self.0, &uci(r#move)?).is_ok())
    }

    fn __len__(&self) -> usize {
        self.count()
    }

    fn count(&self) -> usize {
        self.0.count_moves() as usize
    }

    fn __repr__(&self) -> String {
        let moves = Vec::from_iter(
            self.0.legal_moves().iter().map(|&mv| self.1.san(&self.0, mv).to_string()),
        );
        format!("<LegalMoves ({})>", moves.join(", "))
    }
}
