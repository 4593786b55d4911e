//! A table of distances, and probes of it.

use super::{
    MateError, Material, Outcome,
    placement::{Placement, Rows},
    symmetry::Symmetry,
};
use crate::types::{Army, Position, Side, Square, Status};
use alloc::{vec, vec::Vec};
use core::fmt;

/// The distance to mate of every position of one ending, with either side to move.
#[derive(Clone)]
pub struct Table {
    pub(super) material: Material,
    /// By side to move, row and black king: one more than the plies to mate, or 0 if there is none.
    pub(super) distances: [Vec<[u8; 64]>; 2],
    /// In a four-man ending, the table of each officer alone.
    pub(super) smaller: Vec<Table>,
}

impl Table {
    pub(super) fn blank(material: Material, smaller: Vec<Self>) -> Self {
        let side = || vec![[0; 64]; Rows::new(material).count()];
        Self { material, distances: [side(), side()], smaller }
    }

    /// The ending that this table is for.
    pub const fn material(&self) -> Material {
        self.material
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        2 * size_of_val(&*self.distances[0]) + self.smaller.iter().map(Self::bytes).sum::<usize>()
    }

    /// The outcome of a position. It reads one byte of the table, and allocates nothing.
    ///
    /// # Errors
    /// The position has other material or no black king, or Black is in check with White to move.
    #[inline]
    pub fn probe(&self, position: &Position) -> Result<Outcome, MateError> {
        let placement = self.placement(position.army())?;
        let black_king = position.black_king().ok_or(MateError::NoBlackKing)?;
        let status = || position.army().classify().status(black_king);
        outcome(self.plies(placement, black_king, position.side()), position.side(), status)
            .ok_or(MateError::BlackInCheck(black_king))
    }

    /// The outcome for each square of the black king, in the order of [`Square::ALL`].
    /// It is `None` where the position would be illegal.
    ///
    /// # Errors
    /// The army has other material.
    pub fn outcomes(&self, army: &Army, side: Side) -> Result<[Option<Outcome>; 64], MateError> {
        let (placement, sets) = (self.placement(army)?, army.classify());
        Ok(Square::ALL.map(|square| {
            outcome(self.plies(placement, square, side), side, || sets.status(square))
        }))
    }

    #[inline]
    fn placement(&self, army: &Army) -> Result<Placement, MateError> {
        Placement::of(army, self.material).ok_or_else(|| match Material::of(army) {
            Ok(position) => MateError::WrongMaterial { table: self.material, position },
            Err(error) => error,
        })
    }

    #[inline]
    pub(super) fn plies(&self, placement: Placement, black_king: Square, side: Side) -> Option<u8> {
        let symmetry = Symmetry::homeward(placement.king);
        let row = Rows::new(self.material).row(placement.under(symmetry));
        self.distances[side as usize][row][symmetry.square(black_king).index()].checked_sub(1)
    }
}

/// A table holds only mates. The classifier tells the other positions apart, and finds the illegal.
#[inline]
fn outcome(
    plies: Option<u8>,
    side: Side,
    status: impl FnOnce() -> Option<Status>,
) -> Option<Outcome> {
    match plies {
        Some(0) => Some(Outcome::Checkmated),
        Some(plies) => Some(Outcome::MateIn(plies)),
        None => match (side, status()?) {
            (Side::White, Status::Checkmate | Status::Check) => None,
            (Side::Black, Status::Stalemate) => Some(Outcome::Stalemate),
            _ => Some(Outcome::Draw),
        },
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.material)
    }
}
