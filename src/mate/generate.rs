//! Retrograde analysis, with one bitboard of black-king squares for each white placement.
//!
//! Two steps alternate, outward from checkmate. White wins wherever a move reaches a newly lost
//! position. The black king is then barred from those squares, and has lost wherever the
//! classifier's rule finds it without a move.

use super::{
    MateError, Material, Table,
    placement::{Placement, Rows},
    symmetry::{Symmetry, on_diagonal},
};
use crate::{
    attacks::{king_attacks, piece_attacks},
    backend::{Backend, RayScan},
    classify::Terrain,
    types::{Bitboard, Movement, Side, Square},
};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::mem;

impl Table {
    /// Generates the table for White's king and these one or two pieces.
    ///
    /// # Errors
    /// There are not one or two pieces, or a movement is no piece.
    pub fn generate(pieces: &[Movement]) -> Result<Self, MateError> {
        let material = Material::new(pieces)?;
        let smaller = match *material.pieces() {
            [first, second] => vec![Self::generate(&[first])?, Self::generate(&[second])?],
            _ => Vec::new(),
        };
        let mut solver = Solver::new(Self::blank(material, smaller));
        RayScan::detect().with_cpu_features(
            #[inline(always)]
            || solver.solve(),
        );
        Ok(solver.table)
    }
}

/// A set of black-king squares in one row.
type Squares = (usize, Bitboard);

struct Solver {
    table: Table,
    rows: Rows,
    /// By row. `legal` shrinks to the squares that Black, to move, may yet be found to lose on,
    /// and `free` to those where a step is not yet known to lose.
    terrains: Vec<Terrain>,
    /// By row: the squares on which White, to move, has a move that wins at the current distance.
    reached: Vec<Bitboard>,
    /// The positions that Black, to move, loses at the current distance.
    lost: Vec<Squares>,
    /// The captures that Black can make, by the plies in which White then mates all the same.
    losing_captures: BTreeMap<u8, Vec<Squares>>,
}

impl Solver {
    fn new(table: Table) -> Self {
        let rows = Rows::new(table.material);
        let nowhere =
            Terrain { legal: Bitboard::EMPTY, attacked: Bitboard::EMPTY, free: Bitboard::EMPTY };
        Self {
            table,
            rows,
            terrains: vec![nowhere; rows.count()],
            reached: vec![Bitboard::EMPTY; rows.count()],
            lost: Vec::new(),
            losing_captures: BTreeMap::new(),
        }
    }

    #[inline(always)]
    fn solve(&mut self) {
        for row in 0..self.rows.count() {
            self.survey(row);
        }
        // No ending of four men comes near the 254 plies that a byte holds; a test tries them all.
        let mut plies = 0;
        while !(self.lost.is_empty() && self.losing_captures.is_empty()) {
            for i in 0..self.lost.len() {
                let (row, squares) = self.lost[i];
                self.record(Side::Black, (row, squares), plies);
                self.take_back_white_moves(row, squares);
            }
            self.lost.clear();

            for row in 0..self.rows.count() {
                let won = mem::take(&mut self.reached[row]) & self.terrains[row].free;
                if !won.is_empty() {
                    self.record(Side::White, (row, won), plies + 1);
                    self.bar(row, won);
                }
            }
            for (row, capture) in self.losing_captures.remove(&(plies + 1)).unwrap_or_default() {
                self.bar(row, capture);
            }
            plies += 2;
        }
    }

    /// Classifies a row, and notes its checkmates and its losing captures.
    #[inline(always)]
    fn survey(&mut self, row: usize) {
        let placement = self.rows.placement(row);
        let Some(army) = placement.army(self.table.material) else { return };
        let terrain = army.terrain(&RayScan::detect());
        let [checkmate, check, _, safe] = terrain.classify();
        self.terrains[row] = Terrain { legal: check | safe, ..terrain };
        if !checkmate.is_empty() {
            self.lost.push((row, checkmate));
        }

        for (survivor, smaller) in self.table.smaller.iter().enumerate() {
            let taken = placement.officers[1 - survivor];
            let rest = Placement { officers: [placement.officers[survivor]; 2], ..placement };
            if terrain.free.contains(taken)
                && let Some(plies) = smaller.plies(rest, taken, Side::White)
            {
                self.losing_captures.entry(plies).or_default().push((row, taken.bitboard()));
            }
        }
    }

    /// Marks `lost` in every row from which a white move leads to this one.
    ///
    /// The black king is ignored as a blocker: a piece that slid through it would have had it in
    /// check with White to move, and such squares are not `free`.
    #[inline(always)]
    fn take_back_white_moves(&mut self, row: usize, lost: Bitboard) {
        let placement = self.rows.placement(row);
        let occupied = Bitboard::from_iter(placement.officers) | placement.king.bitboard();

        let material = self.table.material;
        for (officer, (&movement, to)) in
            material.pieces().iter().zip(placement.officers).enumerate()
        {
            let stride = Rows::stride(officer);
            for from in piece_attacks(movement, to, occupied) & !occupied {
                self.reached[row - stride * to.index() + stride * from.index()] |=
                    lost & !from.bitboard();
            }
        }
        for from in king_attacks(placement.king) & !occupied {
            self.reach_from_home(Placement { king: from, ..placement }, lost);
        }
    }

    #[inline(always)]
    fn reach_from_home(&mut self, placement: Placement, squares: Bitboard) {
        let homeward = Symmetry::homeward(placement.king);
        let (placement, squares) = (placement.under(homeward), homeward.board(squares));
        self.reached[self.rows.row(placement)] |= squares;
        // A king on the diagonal is at home in two mirror images, and each has a row.
        if on_diagonal(placement.king) {
            let mirror = Symmetry::TRANSPOSITION;
            self.reached[self.rows.row(placement.under(mirror))] |= mirror.board(squares);
        }
    }

    /// Closes squares to the black king, and notes where that leaves it with no move.
    #[inline(always)]
    fn bar(&mut self, row: usize, squares: Bitboard) {
        let terrain = &mut self.terrains[row];
        terrain.free &= !squares;
        let [trapped_in_check, _, in_zugzwang, _] = terrain.classify();
        let lost = trapped_in_check | in_zugzwang;
        if !lost.is_empty() {
            terrain.legal &= !lost;
            self.lost.push((row, lost));
        }
    }

    #[inline(always)]
    fn record(&mut self, side: Side, (row, squares): Squares, plies: u8) {
        let distances = &mut self.table.distances[side as usize][row];
        for square in squares.into_iter().map(Square::index) {
            distances[square] = plies + 1;
        }
    }
}
