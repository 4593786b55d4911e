//! Copies a table into the order of a Syzygy index.
//!
//! This is a transposition. In a table, neighbouring bytes differ in the square of the black king. In an
//! index, neighbouring places differ in the square of some other man, which is called the *fastest*, like the
//! last digit of a counter. To use the cache well, the copy goes by *tiles* of 64 by 64 positions, which have
//! every square of both those men. A *line* of a tile has the 64 squares of the fastest man. It is copied in
//! runs, which break only at the squares of other men.

use super::value_map::ValueMap;
use crate::{
    syzygy::{
        FileKind,
        format::{
            index::Index,
            lead::{At, Lead, height},
        },
        write::{Cells, FREE},
    },
    tablebase::{
        index::{Placement, Row, Symmetry},
        measure::Measure,
        table::Table,
    },
    types::{Bitboard, Piece, Side, Square},
};
use alloc::vec::Vec;
use std::io;

/// The squares of an index's men, in its order.
pub(super) type Squares = [At; 8];

/// A table, with its men in the order of an index and its bytes turned into cells.
pub(super) struct View<'a> {
    table: &'a Table,
    map: &'a ValueMap,
    /// The place in the index of each of the table's men, and of the kings.
    men: [usize; 3],
    kings: [usize; 2],
}

impl<'a> View<'a> {
    pub(super) fn new(table: &'a Table, map: &'a ValueMap, order: &[(Side, Piece)]) -> Self {
        let mut left = Vec::from_iter(order.iter().enumerate());
        let mut find = |man| {
            let found = left.iter().position(|(_, other)| **other == man);
            found.map_or(0, |i| left.remove(i).0)
        };
        let men = core::array::from_fn(|i| table.layout.men.get(i).map_or(0, |&man| find(man)));
        Self { table, map, men, kings: Side::ALL.map(|side| find((side, Piece::King))) }
    }

    #[inline(always)]
    fn placement(&self, squares: &Squares) -> Placement {
        let square = |man: usize| Square::wrapping(squares[man % 8]);
        Placement { king: square(self.kings[0]), squares: self.men.map(square) }
    }

    /// The cells for each square of one man, with the others fixed. It serves only for estimates, so all
    /// distances that are too long for a byte get the same cell.
    pub(super) fn line(&self, mut squares: Squares, man: usize) -> Row {
        let places: [_; 64] = core::array::from_fn(|at| {
            squares[man % 8] = at as At;
            let (row, symmetry) = self.table.layout.row(self.placement(&squares));
            64 * row + symmetry.square(Square::wrapping(squares[self.kings[1] % 8])).index()
        });
        let bytes = self.table.side_rows(self.map.side).as_flattened();
        places.map(|place| self.map.by_byte[usize::from(bytes[place])])
    }

    /// Fills a tile, with a line for each square of the `slow` man and in it a cell for each square of the
    /// `fast` one. One of the two must be the black king.
    fn tile(&self, squares: Squares, slow: usize, fast: usize, tile: &mut [Row; 64]) {
        let ValueMap { side, kind, ref by_byte, ref by_code, .. } = *self.map;
        debug_assert!(slow == self.kings[1] || fast == self.kings[1]);
        let other = if fast == self.kings[1] { slow } else { fast };
        let (first, mut places) = (self.placement(&squares), [(0, Symmetry::IDENTITY); 64]);
        let moves = (self.kings[0] == other, self.men.map(|man| man == other));
        for (place, at) in places.iter_mut().zip(Square::ALL) {
            let king = if moves.0 { at } else { first.king };
            let squares = core::array::from_fn(|i| if moves.1[i] { at } else { first.squares[i] });
            *place = self.table.layout.row(Placement { king, squares });
        }
        // The rows may be far apart, so they are all fetched before any is needed.
        let rows = self.table.side_rows(side);
        let mut fetched = [[0; 64]; 64];
        fetched.iter_mut().zip(&places).for_each(|(bytes, &(row, _))| *bytes = rows[row]);

        let long = &self.table.stats[side as usize].long;
        for (at, (&(row, symmetry), bytes)) in places.iter().zip(&fetched).enumerate() {
            let images = symmetry.images();
            let cells = images.iter().map(|image| by_byte[usize::from(bytes[image.index()])]);
            if other == slow {
                tile[at].iter_mut().zip(cells).for_each(|(cell, new)| *cell = new);
            } else {
                tile.iter_mut().zip(cells).for_each(|(line, new)| line[at] = new);
            }
            let has_long =
                || bytes.iter().fold(false, |any, &byte| any | Measure::Zeroing.is_long(byte));
            if kind == FileKind::Dtz && !long.is_empty() && has_long() {
                for (place, value) in long.range(64 * row..64 * (row + 1)) {
                    let king = symmetry.inverse().images()[place % 64].index();
                    let [line, square] = if other == slow { [at, king] } else { [king, at] };
                    tile[line][square] = by_code[usize::from(value.0)];
                }
            }
        }
    }

    /// All the cells of a part, in the order of its index.
    ///
    /// The index must be one of [`candidates`](super::order::candidates). Those never have a pawn as the
    /// fastest man, nor a king where the two kings alone lead, because the squares of such a man do not have
    /// consecutive places. Nor do they start with the black king, whose square would then decide how the
    /// board is turned.
    pub(super) fn all(&self, index: &Index) -> io::Result<Cells> {
        let mut outer = index.men_by_speed();
        let fast = outer.remove(0);
        debug_assert!(index.men[fast].1 != Piece::Pawn && self.kings[1] != 0);
        let is_slow = |&man: &usize| match fast == self.kings[1] {
            true => man != 0,
            false => man == self.kings[1],
        };
        let slow = outer.remove(outer.iter().position(is_slow).unwrap_or(0));
        let mut cells = Cells::new(self.map.kinds.clone(), index.size as usize)?;
        let (places, mut tile) = (cells.places_mut(), [[0; 64]; 64]);
        let unplaced = [Square::B1 as At; 8];
        each_placement(index, &outer, unplaced, Bitboard::EMPTY, &mut |mut squares, taken| {
            self.tile(squares, slow, fast, &mut tile);
            for square in index.squares(slow, &squares) & !taken {
                let line = &tile[square.index()];
                if line.iter().fold(FREE, |any, cell| any | cell) != FREE {
                    squares[slow] = square as At;
                    let open = index.squares(fast, &squares) & !(taken | square.bitboard());
                    put(line, open, index, fast, squares, places);
                }
            }
        });
        Ok(cells)
    }
}

/// Visits each way to place some men, of which the first changes fastest.
fn each_placement(
    index: &Index,
    men: &[usize],
    mut squares: Squares,
    taken: Bitboard,
    visit: &mut impl FnMut(Squares, Bitboard),
) {
    let Some((&man, faster)) = men.split_last() else { return visit(squares, taken) };
    for square in index.squares(man, &squares) & !taken {
        squares[man] = square as At;
        each_placement(index, faster, squares, taken | square.bitboard(), visit);
    }
}

/// Copies one line of a tile into the part. `open` has the squares that the fastest man may stand on.
#[inline(always)]
fn put(
    line: &Row,
    Bitboard(mut open): Bitboard,
    index: &Index,
    fast: usize,
    squares: Squares,
    places: &mut [u8],
) {
    // If the first two of three leading men are on a1-h8, the third has its squares on that diagonal numbered
    // after the others. So the line has no runs, and each cell is copied alone.
    let is_broken =
        index.lead == Lead::Three && fast == 2 && height(squares[0]) | height(squares[1]) == 0;
    // A man that comes later in the index is numbered among the squares that are still vacant. Its number
    // changes when the fastest man passes its square, so the place must be worked out afresh there.
    let later = squares[fast + 1..index.men.len()].iter().fold(0_u64, |set, at| set | 1 << at);
    let others = u64::from_le_bytes(squares) & !(0xFF << (8 * fast));
    let (mut place, mut passed) = (0, None);
    while open != 0 {
        let start = open.trailing_zeros() as usize;
        let length = if is_broken { 1 } else { (open >> start).trailing_ones() as usize };
        let before = Some(later & !(u64::MAX << start));
        if is_broken || before != passed {
            place =
                index.turned_place((others | (start as u64) << (8 * fast)).to_le_bytes()) as usize;
        }
        places[place..place + length].copy_from_slice(&line[start..start + length]);
        (open, place, passed) = (open & !1 << (start + length - 1), place + length, before);
    }
}
