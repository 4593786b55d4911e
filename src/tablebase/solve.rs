//! Solves one slice, outward from checkmate.
//!
//! An odd ply finds wins: some move leads to a position that was just found lost. An even ply finds
//! losses: no move leads to one that is not yet known to be won.

use super::{Value, reach::Reach, survey::Half, table::Table};
use crate::{
    arch::{self, Cpu, dispatch},
    types::{Bitboard, Side},
};
use alloc::{vec, vec::Vec};

struct Solver<'a> {
    table: &'a mut Table,
    /// The table's row at which the slice starts.
    start: usize,
    reach: Reach<'a>,
    /// One block's positions that have no move into the set at hand.
    stuck: Vec<Bitboard>,
}

pub(super) fn solve(
    table: &mut Table,
    slice: usize,
    pawns: Bitboard,
    [mut white, mut black]: [Half; 2],
) {
    let layout = table.layout.clone();
    let mut solver = Solver {
        table,
        start: slice * layout.slice_rows(),
        reach: Reach::new(&layout, pawns),
        stuck: vec![Bitboard::EMPTY; layout.block_rows()],
    };
    let scheduled =
        [&white, &black].map(|half| half.after_captures.0.len().max(half.pawn_moves.0.len()));

    // By side to move: whether the last ply decided any position.
    let mut news = [true; 2];
    for plies in 0.. {
        if news == [false; 2] && plies >= scheduled[0].max(scheduled[1]) {
            break;
        }
        news = [
            solver.ply(Side::White, plies, &mut white, &black, news[1]),
            solver.ply(Side::Black, plies, &mut black, &white, news[0]),
        ];
    }
}

impl Solver<'_> {
    /// Decides the positions with so many plies to mate, and tells whether there were any.
    fn ply(
        &mut self,
        side: Side,
        plies: usize,
        ours: &mut Half,
        theirs: &Half,
        they_have_news: bool,
    ) -> bool {
        let (captures, pawn_moves) = (ours.after_captures.take(plies), ours.pawn_moves.take(plies));
        let value = Value(plies as u16 + 1);
        let mut any = !captures.is_empty();
        if value.is_win() {
            for (row, squares) in pawn_moves {
                any |=
                    self.decide(side, ours, row as usize, squares & ours.open[row as usize], value);
            }
            any |= they_have_news && self.search(side, ours, &theirs.lost, value);
            captures.into_iter().for_each(|(row, squares)| ours.refuges[row as usize] &= !squares);
        } else {
            pawn_moves.iter().for_each(|&(row, squares)| ours.held[row as usize] &= !squares);
            if they_have_news || !pawn_moves.is_empty() {
                any |= self.search(side, ours, &theirs.refuges, value);
            } else if any {
                ours.lost.fill(Bitboard::EMPTY);
            }
            captures.into_iter().for_each(|(row, squares)| ours.lost[row as usize] |= squares);
        }
        any
    }

    /// Gives a win to the open positions with a move into `targets`, or a loss to those with none.
    fn search(&mut self, side: Side, half: &mut Half, targets: &[Bitboard], value: Value) -> bool {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                self.reach.prepare(side, targets);
                let (rows, mut any) = (self.stuck.len(), false);
                for (block, start) in (0..half.open.len()).step_by(rows).enumerate() {
                    self.stuck.copy_from_slice(&half.open[start..][..rows]);
                    if let Some(held) = half.held.get(start..).filter(|_| value.is_loss()) {
                        self.stuck.iter_mut().zip(held).for_each(|(set, &held)| *set &= !held);
                    }
                    self.reach.remove(side, block, targets, &mut self.stuck);
                    any |= self.harvest(side, half, start, value);
                }
                any
            }
        ))
    }

    /// Records what the search of one block has shown.
    #[cfg_attr(optimized, inline(always))]
    fn harvest(&mut self, side: Side, half: &mut Half, start: usize, value: Value) -> bool {
        let rows = start..start + self.stuck.len();
        if value.is_win() {
            self.stuck.iter_mut().zip(&half.open[rows]).for_each(|(set, &open)| *set ^= open);
        } else {
            if value.plies() == Some(0) {
                // With no move and no check, it is stalemate.
                for (set, row) in self.stuck.iter_mut().zip(rows.clone()) {
                    half.open[row] &= !*set;
                    *set &= half.lost[row];
                }
            }
            half.lost[rows].copy_from_slice(&self.stuck);
        }

        let mut any = false;
        for first in (0..self.stuck.len()).step_by(64) {
            // The rows that have news are gathered with no branch, as they come at random.
            let sets = self.stuck[first..].iter().take(64).enumerate();
            let mut found = 0;
            for (i, set) in sets {
                found |= u64::from(!set.is_empty()) << i;
            }
            for i in Bitboard(found) {
                let row = first + i.index();
                any |= self.decide(side, half, start + row, self.stuck[row], value);
            }
        }
        any
    }

    #[inline(always)]
    fn decide(
        &mut self,
        side: Side,
        half: &mut Half,
        row: usize,
        squares: Bitboard,
        value: Value,
    ) -> bool {
        self.table.record(side, self.start + row, squares, value);
        half.open[row] &= !squares;
        if value.is_win() {
            half.refuges[row] &= !squares;
        }
        !squares.is_empty()
    }
}
