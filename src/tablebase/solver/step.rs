//! One side's part of one step: finds the positions that have the step's value, and records them.

use super::{
    reach::Reach,
    sheet::{AxisMan, Entry, Sheet, count},
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::{
        Value,
        census::Census,
        index::{Layout, Legality, Row},
        store::table::LONG,
    },
    types::{Bitboard, Side},
};
use alloc::vec::Vec;

pub(super) struct Step<'a> {
    pub(super) layout: &'a Layout,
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
    pub(super) fn decide(&self, first: usize, sheets: &mut [Sheet], rows: &mut [Row]) -> Census {
        let (mut found, mut census) = (Vec::new(), Census::default());
        let mut reach = Reach::new(self.side, self.axis_men, self.theirs);
        let rows = rows.chunks_mut(self.layout.sheet_rows());
        for (number, (sheet, rows)) in (first..).zip(sheets.iter_mut().zip(rows)) {
            found.clear();
            self.search(&mut reach, number, sheet, &mut found);
            found.iter().for_each(|entry| *entry.of(&mut sheet.undecided) &= !entry.squares);
            if self.step == 0 {
                touch_pages(rows, &sheet.stored);
                census.stalemates += sheet.orientations * self.drop_stalemates(number, &mut found);
            }
            self.announce(sheet, &found);
            self.record(number, sheet, &mut found, rows, &mut census);
        }
        census
    }

    fn value(&self) -> Value {
        Value(self.step + 1)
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
        let pawn_moves = sheet.pawn_moves.take(self.step);
        if pawn_moves.is_empty() && !self.follows_news(number, sheet) {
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
    fn follows_news(&self, number: usize, sheet: &Sheet) -> bool {
        let mut targets = sheet.crossings.iter().map(|crossing| crossing.number).chain([number]);
        self.step == 0 || targets.any(|i| self.theirs[i].has_news(self.step - 1))
    }

    /// Of the positions with no move, keeps those in check, and counts the others.
    fn drop_stalemates(&self, number: usize, found: &mut Vec<Entry>) -> u64 {
        let mut stalemates = 0;
        found.retain_mut(|entry| {
            let placement = self.layout.placement(self.row(number, *entry));
            let checked = Legality::of(self.layout, placement, None)
                .map_or(Bitboard::EMPTY, |legality| legality.checked(self.side));
            stalemates += u64::from((entry.squares & !checked).count());
            entry.remove(!checked)
        });
        stalemates
    }

    /// Leaves what was found where the other side's next step looks for it. The positions just after
    /// a capture that have this value go with it.
    fn announce(&self, sheet: &mut Sheet, found: &[Entry]) {
        let after_captures = sheet.after_captures.take(self.step);
        if self.value().is_win() {
            sheet.has_wins = !(found.is_empty() && after_captures.is_empty());
            for entries in [found, &after_captures] {
                entries.iter().for_each(|entry| *entry.of(&mut sheet.not_won) &= !entry.squares);
            }
        } else {
            sheet.lost.clear();
            sheet.lost.extend_from_slice(found);
            sheet.lost.extend_from_slice(&after_captures);
        }
    }

    /// Counts what was found, and writes the step's value into the table for those that it stores.
    fn record(
        &self,
        number: usize,
        sheet: &Sheet,
        found: &mut Vec<Entry>,
        rows: &mut [Row],
        census: &mut Census,
    ) {
        let byte = self.value().0.min(LONG.into()) as u8;
        let positions = dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                let positions = count(found.iter().map(|entry| entry.squares));
                keep_stored(found, &sheet.stored);
                for entry in &*found {
                    cpu.words().mark(&mut rows[usize::from(entry.row)], entry.squares, byte);
                }
                positions
            }
        ));
        census.add(self.value(), sheet.orientations * positions);
        for &entry in found.iter().filter(|_| byte == LONG) {
            for square in entry.squares {
                census.long.insert(64 * self.row(number, entry) + square.index(), self.value());
            }
        }
    }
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
