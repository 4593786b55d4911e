//! What the solver keeps for each sheet of a slice.

use crate::{
    arch::Words,
    attacks::{between, king_attacks, piece_attacks},
    tablebase::{
        code::Code,
        index::{Layout, MOST_OTHERS, Placement, Strip, Symmetry},
    },
    types::{Bitboard, Movement, Side, Square},
};
use alloc::vec::Vec;

/// A set of positions in one row of a sheet. There are millions of entries, so it has no padding.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Entry {
    pub(super) squares: Bitboard,
    pub(super) row: u16,
}

impl Entry {
    #[inline(always)]
    pub(super) fn new(row: usize, squares: Bitboard) -> Self {
        Self { squares, row: row as u16 }
    }

    /// Its row's squares on the first axis and the second.
    #[inline(always)]
    pub(super) fn axes(self) -> [Square; 2] {
        [Square::wrapping(self.row as u8), Square::wrapping((self.row / 64) as u8)]
    }

    /// The positions of its row that have no man on some squares.
    #[inline(always)]
    pub(super) fn clear_of(self, squares: Bitboard) -> Bitboard {
        let [first, second] = self.axes();
        let is_clear = !(squares.contains(first) | squares.contains(second));
        !squares & Bitboard(u64::from(is_clear).wrapping_neg())
    }

    /// Takes out some positions, and tells whether any is left.
    #[inline(always)]
    pub(super) fn remove(&mut self, squares: Bitboard) -> bool {
        *self = Self { squares: self.squares & !squares, ..*self };
        !{ self.squares }.is_empty()
    }

    /// Its row's set in a sheet.
    #[inline(always)]
    pub(super) fn of(self, sheet: &mut [Strip]) -> &mut Bitboard {
        &mut sheet[usize::from(self.row) / 64].0[usize::from(self.row) % 64]
    }
}

/// Positions whose code is known ahead, listed under the step that finds such codes.
#[derive(Default)]
pub(super) struct Schedule {
    steps: Vec<Vec<Entry>>,
    /// The drawn ones. Only distance to zeroing keeps them, to mark the draws that a capture holds.
    pub(super) draws: Option<Vec<Entry>>,
}

impl Schedule {
    pub(super) fn new(keeps_draws: bool) -> Self {
        Self { steps: Vec::new(), draws: keeps_draws.then(Vec::new) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, entry: Entry, value: Code) {
        match (value.step(), &mut self.draws) {
            (Some(step), _) => self.at(step).push(entry),
            (None, Some(draws)) => draws.push(entry),
            (None, None) => {}
        }
    }

    #[inline(always)]
    pub(super) fn at(&mut self, step: u16) -> &mut Vec<Entry> {
        if self.steps.len() <= usize::from(step) {
            self.extend_to(step.into());
        }
        &mut self.steps[usize::from(step)]
    }

    #[cold]
    #[inline(never)]
    fn extend_to(&mut self, step: usize) {
        self.steps.resize_with(step + 1, Vec::new);
    }

    /// Adds some squares of a row, with an entry for each value among them.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn add_all(
        &mut self,
        zero: impl Words,
        row: usize,
        mut squares: Bitboard,
        values: &[Code; 64],
    ) {
        let (mut low, mut high) = ([0; 64], [0; 64]);
        for i in 0..64 {
            (low[i], high[i]) = (values[i].0 as u8, (values[i].0 >> 8) as u8);
        }
        while let Some(first) = squares.first().map(Square::index) {
            let alike = zero.find(&low, low[first]) & zero.find(&high, high[first]);
            self.add(Entry::new(row, squares & alike), values[first]);
            squares &= !alike;
        }
    }

    /// Whether every step's positions have been taken.
    pub(super) fn is_empty(&self) -> bool {
        self.steps.iter().all(Vec::is_empty)
    }

    pub(super) fn take(&mut self, step: u16) -> Vec<Entry> {
        self.steps.get_mut(usize::from(step)).map(core::mem::take).unwrap_or_default()
    }
}

/// A sheet's positions with one side to move.
#[derive(Default)]
pub(super) struct Sheet {
    /// The men that stand still in the sheet.
    pub(super) fixed: Bitboard,
    /// The moves of the side's fixed men, other than pawns.
    pub(super) crossings: Vec<Crossing>,
    /// How many orientations of the board it stands for.
    pub(super) orientations: u64,
    /// For each strip, the rows that the table stores. The others are solved too, since moves lead
    /// to them.
    pub(super) stored: Vec<Bitboard>,
    /// The legal positions that have no value yet.
    pub(super) undecided: Vec<Strip>,
    /// The positions that are not yet known to be won, those just after a capture among them. The
    /// other side is not lost while it can move to one.
    pub(super) not_won: Vec<Strip>,
    /// Whether the last odd step found a win here.
    pub(super) has_wins: bool,
    /// The positions that the next search of the other side unmoves from. They are those that the last even
    /// step found lost, and after the last step the draws that follow a capture.
    pub(super) frontier: Vec<Entry>,
    /// The positions with a pawn's move that is not yet known to lose. It is empty if the side has
    /// no pawn.
    pub(super) pawn_pending: Vec<Strip>,
    /// The positions that the other side's search is still to hear of. They are those just after a capture,
    /// whose codes come from the smaller ending, and those that a step has [held
    /// back](crate::tablebase::measure).
    pub(super) pending: Schedule,
    /// The positions in which a pawn can move, by the value of its best move.
    pub(super) pawn_moves: Schedule,
    /// For distance to zeroing: the positions in which a pawn can take, by the value that follows.
    pub(super) pawn_captures: Schedule,
    pub(super) stalemates: Vec<Entry>,
}

impl Sheet {
    /// Notes that some positions have their value.
    #[inline]
    pub(super) fn settle(&mut self, entries: &[Entry]) {
        entries.iter().for_each(|entry| *entry.of(&mut self.undecided) &= !entry.squares);
    }

    /// Whether the last step that had this parity decided any of its positions.
    pub(super) fn has_found(&self, step: u16) -> bool {
        if step.is_multiple_of(2) { !self.frontier.is_empty() } else { self.has_wins }
    }

    /// Whether anything may be left to find after a step.
    pub(super) fn goes_on(&self, step: u16) -> bool {
        let scheduled = self.pending.steps.len().max(self.pawn_moves.steps.len());
        self.has_found(step) || scheduled > usize::from(step) + 1
    }
}

/// A man whose square is an axis of the sheets.
#[derive(Clone, Copy)]
pub(super) struct AxisMan {
    /// 0 if its square picks the row in a strip, and 1 if it picks the strip.
    pub(super) axis: usize,
    pub(super) movement: Movement,
}

/// A move of a fixed man, which leads to another sheet of the slice.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    /// That sheet's number.
    pub(super) number: usize,
    /// What takes the white king home after the move.
    pub(super) symmetry: Symmetry,
    /// The squares that must be vacant.
    pub(super) between: Bitboard,
}

impl Crossing {
    /// Whether the other sheet shows the board turned or mirrored.
    #[inline(always)]
    pub(super) fn turns(&self) -> bool {
        self.symmetry != Symmetry::IDENTITY
    }
}

/// The number of positions in some rows.
#[inline(always)]
pub(super) fn count(sets: impl Iterator<Item = Bitboard>) -> u64 {
    let mut total = 0;
    for set in sets {
        total += u64::from(set.count());
    }
    total
}

impl Layout {
    /// The men that stand still in the sheet that starts at a row, and a side's moves of them.
    pub(super) fn crossings(&self, start: usize, side: Side) -> (Bitboard, Vec<Crossing>) {
        let (placement, mut crossings) = (self.placement(start), Vec::new());
        let mut fixed = Bitboard::from_iter(self.pawns.iter().map(|&(i, _)| placement.squares[i]));
        let sheet = |after| self.number(after) % self.slice_rows() / self.sheet_rows();
        if self.axes().count() <= self.officers.len() {
            fixed |= placement.king.bitboard();
            for to in king_attacks(placement.king).into_iter().filter(|_| side == Side::White) {
                let symmetry = if self.pawns.is_empty() {
                    Symmetry::homeward(to, to)
                } else {
                    Symmetry::IDENTITY
                };
                let after = Placement {
                    king: symmetry.square(to),
                    squares: placement.squares.map(|at| symmetry.square(at)),
                };
                crossings.push(Crossing {
                    number: sheet(after),
                    symmetry,
                    between: Bitboard::EMPTY,
                });
            }
        }
        // Two officers are on the axes, so there is at most one more.
        const { assert!(MOST_OTHERS == 3) };
        if let Some(&(i, owner, movement)) = self.officers.get(2) {
            let (from, mut after) = (placement.squares[i], placement);
            for to in piece_attacks(movement, from, fixed).into_iter().filter(|_| side == owner) {
                after.squares[i] = to;
                crossings.push(Crossing {
                    number: sheet(after),
                    symmetry: Symmetry::IDENTITY,
                    between: between(from, to),
                });
            }
            fixed |= from.bitboard();
        }
        (fixed, crossings)
    }
}
