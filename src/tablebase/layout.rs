//! Where each position of an ending is in its table.
//!
//! A table is cut into *slices*, one for each placement of the pawns. A slice has a *block* for each
//! square of the white king, and a block has a *row* for each placement of the officers, six bits
//! each. A row has the 64 squares of the black king.

use super::{
    Ending,
    ending::MOST,
    symmetry::{HOMES, Symmetry, home_index},
};
use crate::{
    board::{Man, Planes},
    types::{Movement, Piece, Side, Square},
};
use alloc::vec::Vec;

/// Where all men but the black king stand. Two may share a square.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) king: Square,
    /// In the order of the ending's men.
    pub(super) squares: [Square; MOST],
}

/// How an ending's placements are numbered.
#[derive(Clone)]
pub(super) struct Layout {
    pub(super) men: Vec<Man>,
    /// Each officer's place among the men, its side and its moves. The first has the lowest bits.
    pub(super) officers: Vec<(usize, Side, Movement)>,
    /// Each pawn's place among the men, and its side. The first is on files a to d.
    pub(super) pawns: Vec<(usize, Side)>,
}

impl Layout {
    pub(super) fn new(ending: Ending) -> Self {
        let mut layout =
            Self { men: ending.codes().collect(), officers: Vec::new(), pawns: Vec::new() };
        for (i, (side, piece)) in ending.men().enumerate() {
            match piece {
                Piece::Officer(movement) => layout.officers.push((i, side, movement)),
                _ => layout.pawns.push((i, side)),
            }
        }
        layout
    }

    /// The white king's square in each block.
    #[inline]
    pub(super) fn kings(&self) -> &'static [Square] {
        if self.pawns.is_empty() { &HOMES } else { &Square::ALL }
    }

    #[inline]
    pub(super) fn block_rows(&self) -> usize {
        1 << (6 * self.officers.len())
    }

    #[inline]
    pub(super) fn slice_rows(&self) -> usize {
        self.kings().len() * self.block_rows()
    }

    /// The rows for one side to move.
    pub(super) fn rows(&self) -> usize {
        self.slices() * self.slice_rows()
    }

    pub(super) fn slices(&self) -> usize {
        48_usize.pow(self.pawns.len() as u32).div_ceil(2)
    }

    /// The row of a placement, and the symmetry that takes it there.
    #[inline]
    pub(super) fn row(&self, Placement { king, squares }: Placement) -> (usize, Symmetry) {
        let (symmetry, block) = match self.pawns.split_first() {
            None => {
                let symmetry = Symmetry::homeward(king);
                (symmetry, home_index(symmetry.square(king)))
            }
            Some((&(first, _), others)) => {
                let symmetry = Symmetry::westward(squares[first]);
                let place = |i: usize| symmetry.square(squares[i]).index().wrapping_sub(8) % 48;
                let lead = place(first) / 8 * 4 + place(first) % 8;
                let slice = others.iter().fold(lead, |slice, &(i, _)| 48 * slice + place(i));
                (symmetry, 64 * slice + symmetry.square(king).index())
            }
        };
        (
            self.officers
                .iter()
                .rfold(block, |row, &(i, ..)| 64 * row + symmetry.square(squares[i]).index()),
            symmetry,
        )
    }

    #[inline]
    pub(super) fn placement(&self, mut row: usize) -> Placement {
        let mut squares = [Square::A1; MOST];
        for &(i, ..) in &self.officers {
            (squares[i], row) = (Square::wrapping(row as u8), row / 64);
        }
        let Some((&(first, _), others)) = self.pawns.split_first() else {
            return Placement { king: HOMES[row], squares };
        };
        let (king, mut slice) = (Square::wrapping(row as u8), row / 64);
        for &(i, _) in others.iter().rev() {
            (squares[i], slice) = (Square::ALL[8 + slice % 48], slice / 48);
        }
        squares[first] = Square::ALL[8 + slice / 4 * 8 + slice % 4];
        Placement { king, squares }
    }

    /// The men of a placement but for the one at `absent`, unless two share a square.
    #[inline]
    pub(super) fn planes(&self, placement: Placement, absent: Option<usize>) -> Option<Planes> {
        let mut planes = Planes::default();
        planes.place(Man::new(Side::White, Piece::King), placement.king.bitboard());
        for (i, (&man, square)) in self.men.iter().zip(placement.squares).enumerate() {
            if absent != Some(i) {
                if planes.occupied().contains(square) {
                    return None;
                }
                planes.place(man, square.bitboard());
            }
        }
        Some(planes)
    }
}
