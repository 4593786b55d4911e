//! Solves one slice, outward from checkmate.
//!
//! An odd ply finds wins: some move leads to a position that was just found lost. An even ply finds
//! losses: no move leads to one that is not yet known to be won.

use super::{
    reach::Reach,
    sheet::{Entry, Sheet},
    survey::Sheets,
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::{
        TablebaseError, Value,
        census::Census,
        index::{Layout, Legality, Row},
        parallel,
        store::table::LONG,
    },
    types::{Bitboard, Movement, Side},
};
use alloc::vec::Vec;

/// The sheets that a thread takes at a time.
const SHEETS_PER_TASK: usize = 16;

/// Fills in a slice's `rows` for each side to move. `report` is told each ply before it is solved,
/// and may end the work.
pub(super) fn solve(
    layout: &Layout,
    slice: usize,
    [mut white, mut black]: Sheets,
    rows: [&mut [Row]; 2],
    mut report: impl FnMut(u16) -> Result<(), TablebaseError>,
) -> Result<[Census; 2], TablebaseError> {
    let schedules =
        white.iter().chain(&black).flat_map(|sheet| [&sheet.after_captures, &sheet.pawn_moves]);
    let scheduled = schedules.map(|schedule| schedule.0.len()).max().unwrap_or(0);
    let movers = Side::ALL.map(|side| {
        let own = layout.axes().enumerate().filter(|(_, man)| man.0 == side);
        Vec::from_iter(own.map(|(axis, (_, movement))| (axis, movement)))
    });
    let (workers, sheet_rows) = (parallel::workers(layout.slice_rows()), layout.sheet_rows());
    let share =
        if workers == 1 { white.len() } else { white.len().div_ceil(workers).min(SHEETS_PER_TASK) };

    let (mut censuses, mut has_news) = (<[Census; 2]>::default(), true);
    for plies in 0..u16::MAX {
        if !core::mem::take(&mut has_news) && usize::from(plies) >= scheduled {
            break;
        }
        report(plies)?;
        for side in Side::ALL {
            let (ours, theirs) =
                if side == Side::White { (&mut white, &black) } else { (&mut black, &white) };
            let ply = Ply { layout, slice, side, plies, movers: &movers[side as usize], theirs };
            let shares =
                ours.chunks_mut(share).zip(rows[side as usize].chunks_mut(share * sheet_rows));
            let found =
                parallel::map(workers, shares.enumerate().collect(), |(i, (sheets, rows))| {
                    dispatch!(arch::best(), cpu => cpu.run(
                        #[cfg_attr(optimized, inline(always))]
                        || ply.sheets(cpu.words(), i * share, sheets, rows)
                    ))
                });
            found.into_iter().for_each(|found| censuses[side as usize].absorb(found, 1));
            has_news |= ours.iter().any(|sheet| sheet.has_news(plies));
        }
    }
    for (census, sheets) in censuses.iter_mut().zip([white, black]) {
        let undecided = sheets.iter().map(|sheet| {
            sheet.orientations * count(sheet.undecided.iter().flat_map(|strip| strip.0))
        });
        census.add(Value::DRAW, undecided.sum::<u64>() + census.stalemates);
    }
    Ok(censuses)
}

#[inline(always)]
fn count(sets: impl Iterator<Item = Bitboard>) -> u64 {
    let mut total = 0;
    for set in sets {
        total += u64::from(set.count());
    }
    total
}

/// One side's part of one ply.
struct Ply<'a> {
    layout: &'a Layout,
    slice: usize,
    side: Side,
    plies: u16,
    movers: &'a [(usize, Movement)],
    theirs: &'a [Sheet],
}

impl Ply<'_> {
    fn value(&self) -> Value {
        Value(self.plies + 1)
    }

    /// Whether the last ply decided any position that a sheet's moves may lead to.
    fn follows_news(&self, number: usize, sheet: &Sheet) -> bool {
        let mut sheets = sheet.crossings.iter().map(|crossing| crossing.number).chain([number]);
        self.plies == 0 || sheets.any(|i| self.theirs[i].has_news(self.plies - 1))
    }

    /// Decides the positions that have the ply's value, in the sheets from `first` on.
    #[cfg_attr(optimized, inline(always))]
    fn sheets<W: Words>(
        &self,
        zero: W,
        first: usize,
        sheets: &mut [Sheet],
        rows: &mut [Row],
    ) -> Census {
        let (mut reach, mut found, mut census) = (None, Vec::new(), Census::default());
        let sheet_rows = self.layout.sheet_rows();
        for (number, (sheet, rows)) in
            (first..).zip(sheets.iter_mut().zip(rows.chunks_mut(sheet_rows)))
        {
            let start = self.slice * self.layout.slice_rows() + number * sheet_rows;
            let (captures, pawn_moves) =
                (sheet.after_captures.take(self.plies), sheet.pawn_moves.take(self.plies));
            found.clear();
            if !pawn_moves.is_empty() || self.follows_news(number, sheet) {
                let reach = reach
                    .get_or_insert_with(|| Reach::new(zero, self.side, self.movers, self.theirs));
                if self.value().is_win() {
                    reach.wins(number, sheet, &pawn_moves, &mut found);
                } else {
                    pawn_moves
                        .iter()
                        .for_each(|entry| *entry.of(&mut sheet.pawn_pending) &= !entry.squares);
                    reach.losses(number, sheet, &mut found);
                }
            }
            found.iter().for_each(|entry| *entry.of(&mut sheet.undecided) &= !entry.squares);
            let mut decided = count(found.iter().map(|entry| entry.squares));
            if self.plies == 0 {
                claim(rows, &sheet.stored);
                self.drop_stalemates(start, &mut found);
                let mates = count(found.iter().map(|entry| entry.squares));
                census.stalemates += sheet.orientations * (decided - mates);
                decided = mates;
            }
            census.add(self.value(), sheet.orientations * decided);

            if self.value().is_win() {
                sheet.has_wins = !(found.is_empty() && captures.is_empty());
                for entries in [&found, &captures] {
                    entries
                        .iter()
                        .for_each(|entry| *entry.of(&mut sheet.not_won) &= !entry.squares);
                }
            } else {
                sheet.lost.clear();
                sheet.lost.extend_from_slice(&found);
                sheet.lost.extend_from_slice(&captures);
            }
            keep_stored(&mut found, &sheet.stored);
            self.record(zero, &found, rows, start, &mut census);
        }
        census
    }

    /// Of the positions with no move, keeps those in check.
    fn drop_stalemates(&self, start: usize, found: &mut Vec<Entry>) {
        found.retain_mut(|entry| {
            let placement = self.layout.placement(start + usize::from(entry.row));
            let checked = Legality::of(self.layout, placement, None)
                .map_or(Bitboard::EMPTY, |legality| legality.checked(self.side));
            entry.remove(!checked)
        });
    }

    /// Writes the ply's value into the rows of a sheet.
    #[cfg_attr(optimized, inline(always))]
    fn record<W: Words>(
        &self,
        zero: W,
        found: &[Entry],
        rows: &mut [Row],
        start: usize,
        census: &mut Census,
    ) {
        let byte = self.value().0.min(LONG.into()) as u8;
        for entry in found {
            zero.mark(&mut rows[usize::from(entry.row)], entry.squares, byte);
        }
        for entry in found.iter().filter(|_| byte == LONG) {
            let first = 64 * (start + usize::from(entry.row));
            census
                .long
                .extend({ entry.squares }.into_iter().map(|at| (first + at.index(), self.value())));
        }
    }
}

/// Writes to each page that a sheet will use. One that is read first is mapped twice, and the second
/// time stops every thread.
fn claim(rows: &mut [Row], stored: &[Bitboard]) {
    for (strip, _) in rows.chunks_mut(64).zip(stored).filter(|(_, stored)| !stored.is_empty()) {
        (strip[0][0], strip[strip.len() - 1][63]) = (0, 0);
    }
}

/// Drops the rows that the table does not hold. They come at random, so there is no branch.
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
