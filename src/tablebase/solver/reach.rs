//! Finds the positions of a sheet that have a move into a set.
//!
//! The black king's moves are shifts, and those of the sheet's two men are [sweeps](sweep). The other
//! men step to other sheets.

use super::{
    sheet::{Entry, Half, Step},
    sweep::sweep,
};
use crate::{
    arch::Words,
    attacks::{between, piece_attacks},
    masks::Aligned,
    tablebase::index::{EMPTY_LINE, Line, Symmetry},
    types::{Bitboard, Movement, Side, Square},
};
use alloc::{vec, vec::Vec};

/// With fewer entries than this to a line, it is quicker to take back their moves than to sweep.
const WORTH_SWEEPING: usize = 3;

/// One worker's search for one side's moves, in one ply.
pub(super) struct Reach<'a, W> {
    zero: W,
    side: Side,
    /// The side's men on the sheets' axes.
    movers: &'a [(usize, Movement)],
    /// The sheets with the other side to move.
    theirs: &'a [Half],
    /// Between searches for wins, these two are empty.
    targets: Vec<Line>,
    reached: Vec<Line>,
}

impl<'a, W: Words> Reach<'a, W> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(
        zero: W,
        side: Side,
        movers: &'a [(usize, Movement)],
        theirs: &'a [Half],
    ) -> Self {
        let sheet = || vec![EMPTY_LINE; theirs[0].open.len()];
        Self { zero, side, movers, theirs, targets: sheet(), reached: sheet() }
    }

    /// Lists the open positions that have a move to one just lost, or that are `due` to win.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn wins(
        &mut self,
        sheet: usize,
        half: &Half,
        due: &[Entry],
        found: &mut Vec<Entry>,
    ) {
        let (zero, lost, reached) = (self.zero, &self.theirs[sheet].lost, &mut self.reached[..]);
        due.iter().for_each(|entry| *entry.of(reached) |= entry.squares);
        if self.side == Side::Black {
            lost.iter().for_each(|entry| *entry.of(reached) |= { entry.squares }.neighbours());
        }
        if lost.len() < WORTH_SWEEPING * reached.len() {
            for &mover in self.movers {
                for &entry in lost {
                    take_back(mover, half.fixed, entry, reached);
                }
            }
        } else if !self.movers.is_empty() {
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) |= entry.squares);
            for &mover in self.movers {
                sweep(zero, mover, half.fixed, &self.targets, reached);
            }
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) = Bitboard::EMPTY);
        }
        for step in &half.steps {
            step_back(step, &self.theirs[step.sheet].lost, reached);
        }

        for (line, (reached, open)) in reached.iter_mut().zip(&half.open).enumerate() {
            if has_any(zero, reached) {
                let mut sets = EMPTY_LINE;
                for i in (0..64).step_by(W::COUNT) {
                    (zero.read(&reached.0[i..]) & zero.read(&open.0[i..])).write(&mut sets.0[i..]);
                    zero.write(&mut reached.0[i..]);
                }
                list(zero, line, &sets, found);
            }
        }
    }

    /// Lists the open positions that have no move to a refuge, and do not wait for a pawn's.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn losses(&mut self, sheet: usize, half: &Half, found: &mut Vec<Entry>) {
        let (zero, refuges, safe) = (self.zero, &self.theirs[sheet].refuges, &mut self.reached[..]);
        for (line, (safe, open)) in safe.iter_mut().zip(&half.open).enumerate() {
            let waiting = half.waiting.get(line).unwrap_or(&EMPTY_LINE);
            let refuges = &refuges[line];
            for i in (0..64).step_by(W::COUNT) {
                let mut sets = !zero.read(&open.0[i..]) | zero.read(&waiting.0[i..]);
                if self.side == Side::Black {
                    sets = sets | zero.read(&refuges.0[i..]).neighbours();
                }
                sets.write(&mut safe.0[i..]);
            }
        }
        for &mover in self.movers {
            sweep(zero, mover, half.fixed, refuges, safe);
        }

        // Sheet by sheet, since memory is read fastest in order.
        let mut live = Bitboard(u64::MAX >> (64 - safe.len()));
        for step in half.steps.iter().filter(|step| step.symmetry == Symmetry::IDENTITY) {
            step_away(zero, step.between, &self.theirs[step.sheet].refuges, safe, &mut live);
        }
        for line in live.into_iter().map(Square::index) {
            let mut stuck = EMPTY_LINE;
            for i in (0..64).step_by(W::COUNT) {
                (!zero.read(&safe[line].0[i..])).write(&mut stuck.0[i..]);
            }
            list(zero, line, &stuck, found);
        }
        for step in half.steps.iter().filter(|step| step.symmetry != Symmetry::IDENTITY) {
            let (refuges, inverse) = (&self.theirs[step.sheet].refuges, step.symmetry.inverse());
            found.retain_mut(|entry| {
                let [square, line] = entry.axes().map(|at| step.symmetry.square(at).index());
                let mut there = [refuges[line & (refuges.len() - 1)].0[square]];
                inverse.sets(&mut there);
                entry.remove(there[0])
            });
        }
    }
}

/// Adds the positions from which the man on an axis moves to an entry's.
#[cfg_attr(optimized, inline(always))]
fn take_back(
    (axis, movement): (usize, Movement),
    fixed: Bitboard,
    entry: Entry,
    reached: &mut [Line],
) {
    let (to, other) = (entry.axes()[axis], entry.axes()[1 - axis]);
    let occupied = if reached.len() == 1 { fixed } else { fixed | other.bitboard() };
    for from in piece_attacks(movement, to, occupied) {
        let (square, line) = if axis == 0 { (from, other) } else { (other, from) };
        reached[line.index()].0[square.index()] |= entry.squares & !between(from, to);
    }
}

/// Adds the positions from which a step leads to some entries of its sheet.
#[cfg_attr(optimized, inline(always))]
fn step_back(&Step { symmetry, between, .. }: &Step, entries: &[Entry], reached: &mut [Line]) {
    if symmetry != Symmetry::IDENTITY {
        let (inverse, last) = (symmetry.inverse(), reached.len() - 1);
        let images = inverse.images();
        for entries in entries.chunks(64) {
            let mut sets = [Bitboard::EMPTY; 64];
            sets.iter_mut().zip(entries).for_each(|(set, entry)| *set = entry.squares);
            inverse.sets(&mut sets[..entries.len().next_multiple_of(8)]);
            for (entry, set) in entries.iter().zip(sets) {
                let [square, line] = entry.axes().map(|at| images[at.index()].index());
                reached[line & last].0[square] |= set;
            }
        }
    } else if between.is_empty() {
        entries.iter().for_each(|entry| *entry.of(reached) |= entry.squares);
    } else {
        entries
            .iter()
            .for_each(|entry| *entry.of(reached) |= entry.squares & entry.clear_of(between));
    }
}

/// Adds the positions from which a step over `between` leads to a refuge. Only the `live` lines may
/// have any that is not yet safe.
#[cfg_attr(optimized, inline(always))]
fn step_away<W: Words>(
    zero: W,
    between: Bitboard,
    refuges: &[Line],
    safe: &mut [Line],
    live: &mut Bitboard,
) {
    let mut clear = Aligned([!between; 64]);
    between.into_iter().for_each(|blocker| clear.0[blocker.index()] = Bitboard::EMPTY);
    for line in *live & !between {
        let (refuges, safe, mut all) = (&refuges[line.index()].0, &mut safe[line.index()].0, !zero);
        for i in (0..64).step_by(W::COUNT) {
            let sets = zero.read(&safe[i..]) | zero.read(&refuges[i..]) & zero.read(&clear.0[i..]);
            sets.write(&mut safe[i..]);
            all = all & sets;
        }
        live.0 &= !(u64::from(!(!all).any()) << line.index());
    }
}

#[cfg_attr(optimized, inline(always))]
fn has_any<W: Words>(zero: W, line: &Line) -> bool {
    let mut all = zero;
    for i in (0..64).step_by(W::COUNT) {
        all = all | zero.read(&line.0[i..]);
    }
    all.any()
}

/// Adds an entry for each row of a line that has positions.
#[cfg_attr(optimized, inline(always))]
fn list<W: Words>(zero: W, line: usize, sets: &Line, found: &mut Vec<Entry>) {
    let mut rows = Bitboard::EMPTY;
    for i in (0..64).step_by(W::COUNT) {
        rows.0 |= zero.read(&sets.0[i..]).filled() << i;
    }
    found.reserve(64);
    for row in rows {
        found.push(Entry::new(64 * line + row.index(), sets.0[row.index()]));
    }
}
