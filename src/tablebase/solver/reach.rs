//! Finds the positions of a sheet that have a move into a set.
//!
//! The black king's moves are shifts, and those of the sheet's two men are [sweeps](sweep). The other
//! men crossing to other sheets.

use super::{
    sheet::{Crossing, Entry, Sheet},
    sweep::sweep,
};
use crate::{
    arch::Words,
    attacks::{between, piece_attacks},
    masks::Aligned,
    tablebase::index::{EMPTY_STRIP, Strip, Symmetry},
    types::{Bitboard, Movement, Side, Square},
};
use alloc::{vec, vec::Vec};

/// With fewer entries than this to a strip, it is quicker to take back their moves than to sweep.
const WORTH_SWEEPING: usize = 3;

/// One worker's search for one side's moves, in one ply.
pub(super) struct Reach<'a, W> {
    zero: W,
    side: Side,
    /// The side's men on the sheets' axes.
    movers: &'a [(usize, Movement)],
    /// The sheets with the other side to move.
    theirs: &'a [Sheet],
    /// Between searches for wins, these two are empty.
    targets: Vec<Strip>,
    reached: Vec<Strip>,
}

impl<'a, W: Words> Reach<'a, W> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(
        zero: W,
        side: Side,
        movers: &'a [(usize, Movement)],
        theirs: &'a [Sheet],
    ) -> Self {
        let sheet = || vec![EMPTY_STRIP; theirs[0].undecided.len()];
        Self { zero, side, movers, theirs, targets: sheet(), reached: sheet() }
    }

    /// Lists the undecided positions that have a move to one just lost, or that are `due` to win.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn wins(
        &mut self,
        number: usize,
        sheet: &Sheet,
        due: &[Entry],
        found: &mut Vec<Entry>,
    ) {
        let (zero, lost, reached) = (self.zero, &self.theirs[number].lost, &mut self.reached[..]);
        due.iter().for_each(|entry| *entry.of(reached) |= entry.squares);
        if self.side == Side::Black {
            lost.iter().for_each(|entry| *entry.of(reached) |= { entry.squares }.neighbours());
        }
        if lost.len() < WORTH_SWEEPING * reached.len() {
            for &mover in self.movers {
                for &entry in lost {
                    take_back(mover, sheet.fixed, entry, reached);
                }
            }
        } else if !self.movers.is_empty() {
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) |= entry.squares);
            for &mover in self.movers {
                sweep(zero, mover, sheet.fixed, &self.targets, reached);
            }
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) = Bitboard::EMPTY);
        }
        for crossing in &sheet.crossings {
            cross_back(crossing, &self.theirs[crossing.number].lost, reached);
        }

        for (strip, (reached, undecided)) in reached.iter_mut().zip(&sheet.undecided).enumerate() {
            if has_any(zero, reached) {
                let mut sets = EMPTY_STRIP;
                for i in (0..64).step_by(W::COUNT) {
                    (zero.read(&reached.0[i..]) & zero.read(&undecided.0[i..]))
                        .write(&mut sets.0[i..]);
                    zero.write(&mut reached.0[i..]);
                }
                list(zero, strip, &sets, found);
            }
        }
    }

    /// Lists the undecided positions that have no move to a refuge, and do not wait for a pawn's.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn losses(&mut self, number: usize, sheet: &Sheet, found: &mut Vec<Entry>) {
        let (zero, not_won, safe) =
            (self.zero, &self.theirs[number].not_won, &mut self.reached[..]);
        for (strip, (safe, undecided)) in safe.iter_mut().zip(&sheet.undecided).enumerate() {
            let pawn_pending = sheet.pawn_pending.get(strip).unwrap_or(&EMPTY_STRIP);
            let not_won = &not_won[strip];
            for i in (0..64).step_by(W::COUNT) {
                let mut sets = !zero.read(&undecided.0[i..]) | zero.read(&pawn_pending.0[i..]);
                if self.side == Side::Black {
                    sets = sets | zero.read(&not_won.0[i..]).neighbours();
                }
                sets.write(&mut safe.0[i..]);
            }
        }
        for &mover in self.movers {
            sweep(zero, mover, sheet.fixed, not_won, safe);
        }

        // Sheet by sheet, since memory is read fastest in order.
        let mut live = Bitboard(u64::MAX >> (64 - safe.len()));
        for crossing in
            sheet.crossings.iter().filter(|crossing| crossing.symmetry == Symmetry::IDENTITY)
        {
            cross_away(
                zero,
                crossing.between,
                &self.theirs[crossing.number].not_won,
                safe,
                &mut live,
            );
        }
        for strip in live.into_iter().map(Square::index) {
            let mut stuck = EMPTY_STRIP;
            for i in (0..64).step_by(W::COUNT) {
                (!zero.read(&safe[strip].0[i..])).write(&mut stuck.0[i..]);
            }
            list(zero, strip, &stuck, found);
        }
        for crossing in
            sheet.crossings.iter().filter(|crossing| crossing.symmetry != Symmetry::IDENTITY)
        {
            let (not_won, inverse) =
                (&self.theirs[crossing.number].not_won, crossing.symmetry.inverse());
            found.retain_mut(|entry| {
                let [square, strip] = entry.axes().map(|at| crossing.symmetry.square(at).index());
                let mut there = [not_won[strip & (not_won.len() - 1)].0[square]];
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
    reached: &mut [Strip],
) {
    let (to, other) = (entry.axes()[axis], entry.axes()[1 - axis]);
    let occupied = if reached.len() == 1 { fixed } else { fixed | other.bitboard() };
    for from in piece_attacks(movement, to, occupied) {
        let (square, strip) = if axis == 0 { (from, other) } else { (other, from) };
        reached[strip.index()].0[square.index()] |= entry.squares & !between(from, to);
    }
}

/// Adds the positions from which a crossing leads to some entries of its sheet.
#[cfg_attr(optimized, inline(always))]
fn cross_back(
    &Crossing { symmetry, between, .. }: &Crossing,
    entries: &[Entry],
    reached: &mut [Strip],
) {
    if symmetry != Symmetry::IDENTITY {
        let (inverse, last) = (symmetry.inverse(), reached.len() - 1);
        let images = inverse.images();
        for entries in entries.chunks(64) {
            let mut sets = [Bitboard::EMPTY; 64];
            sets.iter_mut().zip(entries).for_each(|(set, entry)| *set = entry.squares);
            inverse.sets(&mut sets[..entries.len().next_multiple_of(8)]);
            for (entry, set) in entries.iter().zip(sets) {
                let [square, strip] = entry.axes().map(|at| images[at.index()].index());
                reached[strip & last].0[square] |= set;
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

/// Adds the positions from which a crossing over `between` leads to a refuge. Only the `live` strips may
/// have any that is not yet safe.
#[cfg_attr(optimized, inline(always))]
fn cross_away<W: Words>(
    zero: W,
    between: Bitboard,
    not_won: &[Strip],
    safe: &mut [Strip],
    live: &mut Bitboard,
) {
    let mut clear = Aligned([!between; 64]);
    between.into_iter().for_each(|blocker| clear.0[blocker.index()] = Bitboard::EMPTY);
    for strip in *live & !between {
        let (not_won, safe, mut all) =
            (&not_won[strip.index()].0, &mut safe[strip.index()].0, !zero);
        for i in (0..64).step_by(W::COUNT) {
            let sets = zero.read(&safe[i..]) | zero.read(&not_won[i..]) & zero.read(&clear.0[i..]);
            sets.write(&mut safe[i..]);
            all = all & sets;
        }
        live.0 &= !(u64::from(!(!all).any()) << strip.index());
    }
}

#[cfg_attr(optimized, inline(always))]
fn has_any<W: Words>(zero: W, strip: &Strip) -> bool {
    let mut all = zero;
    for i in (0..64).step_by(W::COUNT) {
        all = all | zero.read(&strip.0[i..]);
    }
    all.any()
}

/// Adds an entry for each row of a strip that has positions.
#[cfg_attr(optimized, inline(always))]
fn list<W: Words>(zero: W, strip: usize, sets: &Strip, found: &mut Vec<Entry>) {
    let mut rows = Bitboard::EMPTY;
    for i in (0..64).step_by(W::COUNT) {
        rows.0 |= zero.read(&sets.0[i..]).filled() << i;
    }
    found.reserve(64);
    for row in rows {
        found.push(Entry::new(64 * strip + row.index(), sets.0[row.index()]));
    }
}
