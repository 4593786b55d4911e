//! Where White's men stand, and the row of a table that this is.

use super::{
    Material,
    symmetry::{HOMES, Symmetry, home_index},
};
use crate::types::{Army, Square};

/// The squares of White's king and officers, in the order of the material's pieces.
/// A lone officer's square is given twice.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) king: Square,
    pub(super) officers: [Square; 2],
}

impl Placement {
    /// The placement of an army, if it has this material.
    #[inline]
    pub(super) fn of(army: &Army, material: Material) -> Option<Self> {
        let mut squares = army.officers().into_iter();
        let (first, second) = (squares.next()?, squares.next());
        if squares.next().is_some() || !army.pawns().is_empty() {
            return None;
        }
        let officers = match (material.pieces(), second) {
            (&[only], None) if army.movement_at(first) == only => [first, first],
            (&[a, b], Some(second)) => {
                let officers =
                    if army.movement_at(first) == a { [first, second] } else { [second, first] };
                (officers.map(|square| army.movement_at(square)) == [a, b]).then_some(officers)?
            }
            _ => return None,
        };
        Some(Self { king: army.king(), officers })
    }

    /// The army, unless two men share a square.
    #[inline]
    pub(super) fn army(self, material: Material) -> Option<Army> {
        let mut officers = material.pieces().iter().zip(self.officers);
        officers.try_fold(Army::new(self.king), |army, (&movement, square)| {
            army.with_piece(movement, square).ok()
        })
    }

    #[inline]
    pub(super) fn under(self, symmetry: Symmetry) -> Self {
        Self {
            king: symmetry.square(self.king),
            officers: self.officers.map(|square| symmetry.square(square)),
        }
    }
}

/// Numbers the placements whose king is at home: six bits for each officer, and the king above
/// them.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    officers: usize,
}

impl Rows {
    #[inline]
    pub(super) fn new(material: Material) -> Self {
        Self { officers: material.pieces().len() }
    }

    pub(super) fn count(self) -> usize {
        HOMES.len() << (6 * self.officers)
    }

    /// How much the row's number grows as one officer's square does.
    #[inline]
    pub(super) fn stride(officer: usize) -> usize {
        1 << (6 * officer)
    }

    #[inline]
    pub(super) fn row(self, placement: Placement) -> usize {
        let [first, second] = placement.officers.map(Square::index);
        let home = home_index(placement.king);
        first + 64 * if self.officers == 2 { second + 64 * home } else { home }
    }

    #[inline]
    pub(super) fn placement(self, row: usize) -> Placement {
        let officer = |i: usize| Square::ALL[row / Self::stride(i) % 64];
        Placement {
            king: HOMES[row >> (6 * self.officers)],
            officers: [officer(0), officer(self.officers - 1)],
        }
    }
}
