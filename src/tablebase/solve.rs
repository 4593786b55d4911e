//! Solves one slice, outward from checkmate.
//!
//! An odd ply finds wins: some move leads to a position that was just found lost. An even ply finds
//! losses: no move leads to one that is not yet known to be won.

use super::{
    TablebaseError, Value, parallel,
    reach::Reach,
    survey::Half,
    table::{LONG, Row, Table, record},
};
use crate::{
    arch::{self, Cpu, dispatch},
    types::{Bitboard, Side},
};
use alloc::{vec, vec::Vec};

/// `report` is told each ply before it is solved, and may end the work.
pub(super) fn solve(
    table: &mut Table,
    slice: usize,
    pawns: Bitboard,
    [mut white, mut black]: [Vec<Half>; 2],
    mut report: impl FnMut(u16) -> Result<(), TablebaseError>,
) -> Result<(), TablebaseError> {
    let layout = table.layout.clone();
    let (rows, mut reach) = (layout.block_rows(), Reach::new(&layout, pawns));
    let mut scratch = vec![vec![Bitboard::EMPTY; rows]; parallel::workers(rows).min(white.len())];
    let schedules =
        white.iter().chain(&black).flat_map(|half| [&half.after_captures, &half.pawn_moves]);
    let scheduled = schedules.map(|schedule| schedule.0.len()).max().unwrap_or(0);

    // By side to move: whether the last ply decided any position.
    let mut news = [true; 2];
    for plies in 0_u16.. {
        if news == [false; 2] && usize::from(plies) >= scheduled {
            break;
        }
        report(plies)?;
        let (value, old_news) = (Value(plies + 1), news);
        for side in Side::ALL {
            let (ours, theirs) =
                if side == Side::White { (&mut white, &black) } else { (&mut black, &white) };
            let releases = |half: &Half| {
                half.pawn_moves.0.get(usize::from(plies)).is_some_and(|due| !due.is_empty())
            };
            let searches = old_news[!side as usize] || value.is_loss() && ours.iter().any(releases);
            let targets = theirs
                .iter()
                .map(|half| if value.is_win() { &half.lost[..] } else { &half.refuges });
            let targets = searches.then(|| Vec::from_iter(targets));
            targets.iter().for_each(|targets| reach.prepare(side, targets));

            let first = table.number(side, slice * layout.slice_rows());
            let blocks =
                ours.iter_mut().zip(table.rows_mut()[first..].chunks_mut(rows)).enumerate();
            let (count, mut shares) = (
                scratch.len(),
                Vec::from_iter(scratch.iter_mut().map(|stuck| (stuck, Vec::new()))),
            );
            blocks.for_each(|block| shares[block.0 % count].1.push(block));
            let results = parallel::map(count, shares, |(stuck, blocks)| {
                let mut step = Step { side, value, stuck, any: false, long: Vec::new(), first: 0 };
                for (block, (half, bytes)) in blocks {
                    step.first = first + block * rows;
                    step.block(
                        half,
                        bytes,
                        targets.as_deref().map(|targets| (&reach, block, targets)),
                    );
                }
                (step.any, step.long)
            });
            news[side as usize] = results.iter().any(|result| result.0);
            table.long.extend(
                results.into_iter().flat_map(|result| result.1).map(|place| (place, value)),
            );
        }
    }
    Ok(())
}

/// One worker's part of one ply.
struct Step<'a> {
    side: Side,
    value: Value,
    /// The block's positions that have no move into the set at hand.
    stuck: &'a mut [Bitboard],
    /// The table's row at which the block starts.
    first: usize,
    /// Whether any position was decided.
    any: bool,
    /// The places of those whose value is too long for its byte.
    long: Vec<usize>,
}

type Search<'a> = (&'a Reach<'a>, usize, &'a [&'a [Bitboard]]);

impl Step<'_> {
    /// Decides a block's positions that have the step's value. It searches only if that may find any.
    fn block(&mut self, half: &mut Half, bytes: &mut [Row], search: Option<Search<'_>>) {
        let plies = usize::from(self.value.0 - 1);
        let (captures, pawn_moves) = (half.after_captures.take(plies), half.pawn_moves.take(plies));
        self.any |= !captures.is_empty();
        for (row, squares) in pawn_moves.into_iter().map(|(row, squares)| (row as usize, squares)) {
            match self.value.is_win() {
                true => self.decide(half, bytes, row, squares & half.open[row]),
                false => half.held[row] &= !squares,
            }
        }
        match search {
            Some(search) => self.search(half, bytes, search),
            None if self.value.is_loss() => self.forget_losses(half),
            None => {}
        }
        half.has_losses |= self.value.is_loss() && !captures.is_empty();
        for (row, squares) in captures {
            match self.value.is_win() {
                true => half.refuges[row as usize] &= !squares,
                false => half.lost[row as usize] |= squares,
            }
        }
    }

    fn forget_losses(&self, half: &mut Half) {
        if core::mem::take(&mut half.has_losses) {
            half.lost.fill(Bitboard::EMPTY);
        }
    }

    /// Gives a win to the open positions with a move into the targets, or a loss to those with none.
    fn search(&mut self, half: &mut Half, bytes: &mut [Row], (reach, block, targets): Search<'_>) {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                self.stuck.copy_from_slice(&half.open);
                if self.value.is_loss() {
                    self.stuck.iter_mut().zip(&half.held).for_each(|(set, &held)| *set &= !held);
                }
                reach.remove(self.side, block, targets, self.stuck);
                self.harvest(half, bytes);
            }
        ));
    }

    /// Records what the search has shown.
    #[cfg_attr(optimized, inline(always))]
    fn harvest(&mut self, half: &mut Half, bytes: &mut [Row]) {
        if self.value.is_win() {
            self.stuck.iter_mut().zip(&half.open).for_each(|(set, &open)| *set ^= open);
        } else {
            if self.value.plies() == Some(0) {
                // With no move and no check, it is stalemate.
                for ((set, open), &checked) in
                    self.stuck.iter_mut().zip(&mut half.open).zip(&half.lost)
                {
                    *open &= !*set;
                    *set &= checked;
                }
            }
            half.lost.copy_from_slice(self.stuck);
            half.has_losses = true;
        }

        for first in (0..self.stuck.len()).step_by(64) {
            // The rows that have news are gathered with no branch, as they come at random.
            let sets = &self.stuck[first..self.stuck.len().min(first + 64)];
            let mut found = 0;
            for (i, set) in sets.iter().enumerate() {
                found |= u64::from(!set.is_empty()) << i;
            }
            for row in Bitboard(found).into_iter().map(|i| first + i.index()) {
                self.decide(half, bytes, row, self.stuck[row]);
            }
        }
    }

    #[inline(always)]
    fn decide(&mut self, half: &mut Half, bytes: &mut [Row], row: usize, squares: Bitboard) {
        let byte = self.value.0.min(LONG.into()) as u8;
        if byte == LONG {
            self.long
                .extend(squares.into_iter().map(|square| 64 * (self.first + row) + square.index()));
        }
        record(&mut bytes[row], squares, byte);
        half.open[row] &= !squares;
        if self.value.is_win() {
            half.refuges[row] &= !squares;
        }
        self.any |= !squares.is_empty();
    }
}
