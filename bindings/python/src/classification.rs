//! Every square of a king, and the reason for one.

use crate::{
    arguments::{self, OrRaise},
    moves::Move,
    squares::SquareSet,
};
use amazon_chess::{Side, Square, Status, Variant};
use amazon_chess_common::Map;
use pyo3::prelude::*;

/// The squares on which a king, with its side to move, has each status.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Classification(pub Map);

#[pymethods]
impl Classification {
    /// Attacked, with no legal move.
    #[getter]
    fn checkmate(&self) -> SquareSet {
        SquareSet(self.0.sets.checkmate())
    }

    /// Attacked, with a legal move.
    #[getter]
    fn check(&self) -> SquareSet {
        SquareSet(self.0.sets.check())
    }

    /// Not attacked, with no legal move.
    #[getter]
    fn stalemate(&self) -> SquareSet {
        SquareSet(self.0.sets.stalemate())
    }

    /// Not attacked, with a legal move.
    #[getter]
    fn safe(&self) -> SquareSet {
        SquareSet(self.0.sets.safe())
    }

    /// The king's colour.
    #[getter]
    fn color(&self) -> bool {
        self.0.side == Side::White
    }

    /// How many squares are checkmate, check, stalemate and safe.
    fn counts(&self) -> [u16; 4] {
        <[u8; 4]>::from(self.0.sets.counts()).map(u16::from)
    }

    /// A square's status, or None where the king cannot stand.
    fn status(
        &self,
        #[pyo3(from_py_with = arguments::square)] square: Square,
    ) -> Option<&'static str> {
        self.0.sets.status(square).map(Status::name)
    }

    /// Why a square has its status.
    fn explain(
        &self,
        #[pyo3(from_py_with = arguments::square)] square: Square,
    ) -> PyResult<Explanation> {
        self.0.explain(square).map(Explanation).or_raise()
    }

    fn svg(&self) -> PyResult<String> {
        Ok(self.0.diagram().or_raise()?.svg())
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg()
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.0.diagram().or_raise()?.to_string())
    }

    fn __repr__(&self) -> String {
        format!("<Classification of the {} king: {}>", self.0.side, self.0.sets.counts())
    }
}

/// The reason for one square's status. It prints as a few lines of English.
#[pyclass(frozen, module = "amazon_chess")]
pub struct Explanation(amazon_chess::Explanation);

#[pymethods]
impl Explanation {
    /// None where the king cannot stand.
    #[getter]
    fn status(&self) -> Option<&'static str> {
        self.0.status().map(Status::name)
    }

    /// The enemy's men that attack the square.
    #[getter]
    fn attackers(&self) -> SquareSet {
        SquareSet(self.0.attackers())
    }

    /// The squares to which the king can go.
    #[getter]
    fn moves(&self) -> SquareSet {
        SquareSet(self.0.moves())
    }

    /// The moves of the king's men, where they bear on the status. They name no promotion.
    #[getter]
    fn defences(&self) -> Vec<Move> {
        self.0.defences().map(|mv| Move::of(mv, &Variant::CHESS)).collect()
    }

    /// Each man that a pin keeps from defending, with its pinner.
    #[getter]
    fn pins(&self) -> Vec<(usize, usize)> {
        self.0.pins().map(|(man, pinner)| (man.index(), pinner.index())).collect()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}
