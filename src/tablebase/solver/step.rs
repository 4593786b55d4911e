//! One side's part of one step: finds the positions that have the step's value, and records them.

use super::{
    reach::Reach,
    sheet::{AxisMan, Entry, Sheet, count},
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::{
        code::Code,
        index::{Layout, Legality, Row},
        measure::{Measure, byte},
        stats::TableStats,
    },
    types::{Bitboard, Side},
};
use alloc::vec::Vec;

pub(super) struct Step<'a> {
    pub(super) layout: &'a Layout,
    pub(super) measure: Measure,
    pub(super) slice: usize,
    /// The side to move.
    pub(super) side: Side,
    /// Its number, which is one less than the code of the value that it seeks.
    pub(super) step: u16,
    /// The side's men on the axes.
    pub(super) axis_men: &'a [AxisMan],
    /// The sheets with the other side to move. This part of the step only reads them.
    pub(super) theirs: &'a [Sheet],
}

impl Step<'_> {
    /// Works through a run of sheets, of which the first has the number `first`. `rows` is their
    /// part of the table.
    pub(super) fn decide(
        &self,
        first: usize,
        sheets: &mut [Sheet],
        rows: &mut [Row],
    ) -> TableStats {
        debug_assert_eq!(rows.len(), sheets.len() * self.layout.sheet_rows());
        let (mut found, mut stats) = (Vec::new(), TableStats::default());
        let mut reach = Reach::new(self.side, self.axis_men, self.theirs);
        let rows = rows.chunks_mut(self.layout.sheet_rows());
        for (number, (sheet, rows)) in (first..).zip(sheets.iter_mut().zip(rows)) {
            found.clear();
            self.search(&mut reach, number, sheet, &mut found);
            sheet.settle(&found);
            if self.step == 0 {
                touch_pages(rows, &sheet.stored);
                sheet.stalemates = self.split_stalemates(number, &mut found);
            }
            if self.finds_resets() {
                self.record_pushes(sheet, rows, &mut stats);
            }
            self.announce(sheet, &found);
            self.record(number, sheet, &mut found, rows, &mut stats);
        }
        stats
    }

    /// After the last step, this marks the draws and counts them. Distance to mate leaves their bytes at 0.
    /// Distance to zeroing first unmoves from the draws that follow a capture, to find the draws that a
    /// capture holds.
    pub(super) fn finish(
        &self,
        first: usize,
        sheets: &mut [Sheet],
        rows: &mut [Row],
    ) -> TableStats {
        let (mut found, mut stats) = (Vec::new(), TableStats::default());
        let mut reach = Reach::new(self.side, self.axis_men, self.theirs);
        let rows = rows.chunks_mut(self.layout.sheet_rows());
        for (number, (sheet, rows)) in (first..).zip(sheets.iter_mut().zip(rows)) {
            let stalemates = count(sheet.stalemates.iter().map(|entry| entry.squares));
            let others = count(sheet.undecided.iter().flat_map(|strip| strip.0));
            stats.stalemates += sheet.orientations * stalemates;
            stats.add(Code::DRAW, sheet.orientations * (stalemates + others));
            if let Some(by_pawns) = sheet.pawn_captures.draws.take() {
                found.clear();
                reach.wins(number, sheet, &by_pawns, &mut found);
                sheet.settle(&found);
                mark(&mut found, &sheet.stored, rows, byte::DRAW_BY_CAPTURE);

                found.clone_from(&sheet.stalemates);
                let sets = sheet.undecided.iter().flat_map(|strip| strip.0).enumerate();
                found.extend(
                    sets.filter(|(_, set)| !set.is_empty()).map(|(row, set)| Entry::new(row, set)),
                );
                mark(&mut found, &sheet.stored, rows, byte::DRAW);
            }
        }
        stats
    }

    /// Whether this step finds the wins by a move that resets the clock.
    fn finds_resets(&self) -> bool {
        self.measure.is_zeroing() && self.step == 1
    }

    fn value(&self) -> Code {
        Code(self.step + 1)
    }

    /// The table's number for an entry's row.
    fn row(&self, sheet: usize, entry: Entry) -> usize {
        self.slice * self.layout.slice_rows()
            + sheet * self.layout.sheet_rows()
            + usize::from(entry.row)
    }

    /// Lists the sheet's positions that have the step's value. At step 0 those are all that have no
    /// move, stalemates too.
    fn search(
        &self,
        reach: &mut Reach<'_>,
        number: usize,
        sheet: &mut Sheet,
        found: &mut Vec<Entry>,
    ) {
        let pawn_moves = match self.finds_resets() {
            true => sheet.pawn_captures.take(0),
            false => sheet.pawn_moves.take(self.step),
        };
        if pawn_moves.is_empty() && !self.may_find(number, sheet) {
            return;
        }
        if self.value().is_win() {
            reach.wins(number, sheet, &pawn_moves, found);
        } else {
            // The best pawn move of these positions loses now, so it holds them back no longer.
            pawn_moves
                .iter()
                .for_each(|entry| *entry.of(&mut sheet.pawn_pending) &= !entry.squares);
            reach.losses(number, sheet, found);
        }
    }

    /// Whether the last step decided any position that the sheet's moves may lead to. If it did not,
    /// there is nothing new to find.
    fn may_find(&self, number: usize, sheet: &Sheet) -> bool {
        let mut targets = sheet.crossings.iter().map(|crossing| crossing.number).chain([number]);
        self.step == 0 || targets.any(|i| self.theirs[i].has_found(self.step - 1))
    }

    /// Of the positions with no move, keeps those in check, and returns the others.
    fn split_stalemates(&self, number: usize, found: &mut Vec<Entry>) -> Vec<Entry> {
        let mut stalemates = Vec::new();
        found.retain_mut(|entry| {
            let placement = self.layout.placement(self.row(number, *entry));
            let checked = Legality::of(self.layout, placement, None)
                .map_or(Bitboard::EMPTY, |legality| legality.checked(self.side));
            let mut unchecked = *entry;
            stalemates.extend(unchecked.remove(checked).then_some(unchecked));
            entry.remove(!checked)
        });
        stalemates
    }

    /// Decides the positions that no capture wins, but a pawn's push does.
    fn record_pushes(&self, sheet: &mut Sheet, rows: &mut [Row], stats: &mut TableStats) {
        debug_assert!(self.value() == Code::ZEROING_WIN);
        let mut pushes = sheet.pawn_moves.take(self.step);
        pushes.retain_mut(|entry| entry.remove(!*entry.of(&mut sheet.undecided)));
        sheet.settle(&pushes);
        sheet.pending.at(self.step + 2).extend_from_slice(&pushes);
        let positions = mark(&mut pushes, &sheet.stored, rows, byte::WIN_BY_PUSH);
        stats.add(self.value(), sheet.orientations * positions);
    }

    /// Leaves what was found where the other side's next step looks for it, together with what was pending
    /// for this step.
    fn announce(&self, sheet: &mut Sheet, mut found: &[Entry]) {
        if self.measure.holds_back(self.step) && !found.is_empty() {
            sheet.pending.at(self.step + 2).extend_from_slice(core::mem::take(&mut found));
        }
        let scheduled = sheet.pending.take(self.step);
        if self.value().is_win() {
            sheet.has_wins = !(found.is_empty() && scheduled.is_empty());
            for entries in [found, &scheduled] {
                entries.iter().for_each(|entry| *entry.of(&mut sheet.not_won) &= !entry.squares);
            }
        } else {
            sheet.frontier.clear();
            sheet.frontier.extend_from_slice(found);
            sheet.frontier.extend_from_slice(&scheduled);
        }
    }

    /// Counts what was found, and writes the step's value into the table.
    fn record(
        &self,
        number: usize,
        sheet: &Sheet,
        found: &mut Vec<Entry>,
        rows: &mut [Row],
        stats: &mut TableStats,
    ) {
        let byte = self.measure.byte(self.value());
        stats.add(self.value(), sheet.orientations * mark(found, &sheet.stored, rows, byte));
        for &entry in found.iter().filter(|_| self.measure.is_long(byte)) {
            for square in entry.squares {
                stats.long.insert(64 * self.row(number, entry) + square.index(), self.value());
            }
        }
    }
}

/// Counts some positions, keeps those that the table stores, and gives them a byte.
fn mark(entries: &mut Vec<Entry>, stored: &[Bitboard], rows: &mut [Row], byte: u8) -> u64 {
    dispatch!(arch::best(), cpu => cpu.run(
        #[cfg_attr(optimized, inline(always))]
        || {
            let positions = count(entries.iter().map(|entry| entry.squares));
            keep_stored(entries, stored);
            for entry in &*entries {
                cpu.words().mark(&mut rows[usize::from(entry.row)], entry.squares, byte);
            }
            positions
        }
    ))
}

/// Writes to each page of memory that a sheet will use. The system maps a fresh page twice if it is
/// read before it is written, and the second time stops every thread.
fn touch_pages(rows: &mut [Row], stored: &[Bitboard]) {
    for (strip, _) in rows.chunks_mut(64).zip(stored).filter(|(_, stored)| !stored.is_empty()) {
        (strip[0][0], strip[strip.len() - 1][63]) = (0, 0);
    }
}

/// Drops the rows that the table does not store. They come at random, so a branch would often be
/// mispredicted: each entry is copied, and the next overwrites it if it is not wanted.
#[inline(always)]
fn keep_stored(entries: &mut Vec<Entry>, stored: &[Bitboard]) {
    let mut kept = 0;
    for i in 0..entries.len() {
        let [square, strip] = entries[i].axes();
        entries[kept] = entries[i];
        kept += usize::from(stored[strip.index()].contains(square));
    }
    entries.truncate(kept);
}
