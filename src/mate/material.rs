//! The pieces that an ending is played with.

use super::MateError;
use crate::types::{Army, Movement, Piece};
use core::fmt;

/// White's one or two pieces besides the king, in no particular order. It prints as `KBNK`.
///
/// It is the key for keeping one [`Table`](super::Table) per ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material {
    /// The stronger comes first. The second is empty in a three-man ending.
    pieces: [Movement; 2],
}

impl Material {
    /// The ending with these pieces.
    ///
    /// # Errors
    /// There are not one or two, or a movement is no piece.
    #[inline]
    pub fn new(pieces: &[Movement]) -> Result<Self, MateError> {
        let pieces = match *pieces {
            [] => return Err(MateError::NoPieces),
            [only] => [only.validated()?, Movement::empty()],
            [a, b] if a.strength() < b.strength() => [b.validated()?, a.validated()?],
            [a, b] => [a.validated()?, b.validated()?],
            _ => return Err(MateError::TooManyPieces(pieces.len())),
        };
        Ok(Self { pieces })
    }

    /// The ending that an army plays.
    ///
    /// # Errors
    /// It has a pawn, or not one or two pieces besides the king.
    #[inline]
    pub fn of(army: &Army) -> Result<Self, MateError> {
        if let Some(square) = army.pawns().first() {
            return Err(MateError::Pawn(square));
        }
        let mut officers = army.officers().into_iter().map(|square| army.movement_at(square));
        match (officers.next(), officers.next(), officers.next()) {
            (None, ..) => Err(MateError::NoPieces),
            (Some(only), None, _) => Self::new(&[only]),
            (Some(a), Some(b), None) => Self::new(&[a, b]),
            _ => Err(MateError::TooManyPieces(army.officers().count() as usize)),
        }
    }

    /// The pieces, the stronger first.
    #[inline]
    pub fn pieces(&self) -> &[Movement] {
        &self.pieces[..if self.pieces[1].is_empty() { 1 } else { 2 }]
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("K")?;
        for &movement in self.pieces() {
            write!(f, "{}", Piece::Officer(movement).letter())?;
        }
        f.write_str("K")
    }
}
