//! A table of distances, and probes of it.

use super::{MateError, Material, Outcome};
use crate::{
    board::{Promotions, Setup},
    tablebase::{Ending, Tablebase},
    types::{Army, Movement, Piece, Position, Side, Square, Status},
};
use core::fmt;

/// The distance to mate of every position of one ending, with either side to move.
#[derive(Clone)]
pub struct Table {
    pub(super) material: Material,
    pub(super) ending: Ending,
    pub(super) tables: Tablebase,
}

impl Table {
    /// Generates the table for White's king and these one or two pieces.
    ///
    /// # Errors
    /// There are not one or two pieces, or a movement is no piece.
    pub fn generate(pieces: &[Movement]) -> Result<Self, MateError> {
        let (material, mut tables) = (Material::new(pieces)?, Tablebase::new());
        let ending = Ending::with(
            pieces.iter().map(|&piece| (Side::White, Piece::Officer(piece))),
            Promotions(0),
        );
        tables.generate(ending).or(Err(MateError::NoMemory))?;
        Ok(Self { material, ending, tables })
    }

    /// The ending that this table is for.
    pub const fn material(&self) -> Material {
        self.material
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        self.tables.bytes()
    }

    /// The outcome of a position. It reads one byte of the table, and allocates nothing.
    ///
    /// # Errors
    /// The position has other material or no black king, or Black is in check with White to move.
    #[inline]
    pub fn probe(&self, position: &Position) -> Result<Outcome, MateError> {
        self.check(position.army())?;
        let black_king = position.black_king().ok_or(MateError::NoBlackKing)?;
        self.outcome(position).ok_or(MateError::BlackInCheck(black_king))
    }

    /// The outcome for each square of the black king, in the order of [`Square::ALL`].
    /// It is `None` where the position would be illegal.
    ///
    /// # Errors
    /// The army has other material.
    pub fn outcomes(&self, army: &Army, side: Side) -> Result<[Option<Outcome>; 64], MateError> {
        self.check(army)?;
        Ok(Square::ALL.map(|square| self.outcome(&Position::new(*army, square, side).ok()?)))
    }

    #[inline]
    fn check(&self, army: &Army) -> Result<(), MateError> {
        match Material::of(army)? {
            position if position == self.material => Ok(()),
            position => Err(MateError::WrongMaterial { table: self.material, position }),
        }
    }

    /// The outcome of a position of this ending or of one that it leads to, unless it is illegal.
    ///
    /// A table holds only mates. The classifier tells the other positions apart.
    #[inline]
    pub(super) fn outcome(&self, position: &Position) -> Option<Outcome> {
        let value =
            self.tables.value(&Setup::from(*position).planes, Promotions(0), position.side());
        match value.ok()?.plies() {
            Some(plies) => Some(Outcome::mate(plies)),
            None => {
                match (position.side(), position.army().classify().status(position.black_king()?)?)
                {
                    (Side::White, Status::Checkmate | Status::Check) => None,
                    (Side::Black, Status::Stalemate) => Some(Outcome::Stalemate),
                    _ => Some(Outcome::Draw),
                }
            }
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.material)
    }
}
