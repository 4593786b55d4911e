//! Finds the positions of a sheet that have a move into a set.
//!
//! The two searches are not alike. A win needs one move to a position that was just lost, and those
//! are few, so [`Reach::wins`] starts from their list and takes moves back. A loss needs every move
//! to fail, so [`Reach::losses`] marks all that has an escape, and lists what is left.
//!
//! Neither asks whether a move is legal. The sets that they move into hold only legal positions,
//! and every move here can be reversed, so the squares that reach a set are those that it attacks.

use super::{
    sheet::{AxisMan, Crossing, Entry, Sheet},
    sweep::sweep,
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    attacks::{between, piece_attacks},
    masks::Aligned,
    tablebase::index::{EMPTY_STRIP, Strip, Symmetry},
    types::{Bitboard, Side, Square},
};
use alloc::vec::Vec;

/// With fewer entries than this to a strip, it is quicker to take back their moves than to sweep.
const WORTH_SWEEPING: usize = 3;

/// One thread's search for one side's moves, in one step. It looks for wins or for losses, not both.
pub(super) struct Reach<'a> {
    side: Side,
    axis_men: &'a [AxisMan],
    /// The sheets with the other side to move.
    theirs: &'a [Sheet],
    /// Two sheets to work in, made at the first search. A search for wins leaves them empty, which
    /// costs less than clearing them whole for the next.
    targets: Vec<Strip>,
    reached: Vec<Strip>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(side: Side, axis_men: &'a [AxisMan], theirs: &'a [Sheet]) -> Self {
        Self { side, axis_men, theirs, targets: Vec::new(), reached: Vec::new() }
    }

    /// Lists the undecided positions that have a move to one just lost, or that are `due` to win by
    /// a pawn's move.
    pub(super) fn wins(
        &mut self,
        number: usize,
        sheet: &Sheet,
        due: &[Entry],
        found: &mut Vec<Entry>,
    ) {
        self.reached.resize(sheet.undecided.len(), EMPTY_STRIP);
        let (lost, reached) = (&self.theirs[number].frontier, &mut self.reached[..]);
        due.iter().for_each(|entry| *entry.of(reached) |= entry.squares);
        if self.side == Side::Black {
            lost.iter().for_each(|entry| *entry.of(reached) |= { entry.squares }.neighbours());
        }
        if lost.len() < WORTH_SWEEPING * reached.len() {
            for &man in self.axis_men {
                lost.iter().for_each(|&entry| take_back(man, sheet.fixed, entry, reached));
            }
        } else if !self.axis_men.is_empty() {
            self.targets.resize(reached.len(), EMPTY_STRIP);
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) |= entry.squares);
            for &man in self.axis_men {
                sweep(man, sheet.fixed, &self.targets, reached);
            }
            lost.iter().for_each(|entry| *entry.of(&mut self.targets) = Bitboard::EMPTY);
        }
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                for crossing in &sheet.crossings {
                    cross_back(crossing, &self.theirs[crossing.number].frontier, reached);
                }
                take_undecided(cpu.words(), reached, &sheet.undecided, found);
            }
        ));
    }

    /// Lists the undecided positions whose every move leads to one that is won.
    pub(super) fn losses(&mut self, number: usize, sheet: &Sheet, found: &mut Vec<Entry>) {
        self.reached.resize(sheet.undecided.len(), EMPTY_STRIP);
        // These are the positions that cannot be lost at this step.
        let (safe, not_won) = (&mut self.reached[..], &self.theirs[number].not_won);
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || begin_safe(cpu.words(), self.side, sheet, not_won, safe)
        ));
        for &man in self.axis_men {
            sweep(man, sheet.fixed, not_won, safe);
        }
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                // Each crossing is done for the whole sheet before the next, since memory is read fastest in
                // order.
                let mut unsettled = Bitboard(u64::MAX >> (64 - safe.len()));
                for crossing in sheet.crossings.iter().filter(|crossing| !crossing.turns()) {
                    let not_won = &self.theirs[crossing.number].not_won;
                    cross_away(cpu.words(), crossing.between, not_won, safe, &mut unsettled);
                }
                for strip in unsettled.into_iter().map(Square::index) {
                    list(cpu.words(), strip, &Aligned(safe[strip].0.map(|set| !set)), found);
                }
            }
        ));
        // Turning a whole sheet would be slow, so these crossings come last, when little is left.
        for crossing in sheet.crossings.iter().filter(|crossing| crossing.turns()) {
            drop_escapes(crossing.symmetry, &self.theirs[crossing.number].not_won, found);
        }
    }
}

/// Unmoves a man on an axis: adds the positions from which it can move to those of an entry.
#[inline]
fn take_back(
    AxisMan { axis, movement }: AxisMan,
    fixed: Bitboard,
    entry: Entry,
    reached: &mut [Strip],
) {
    let (to, other) = (entry.axes()[axis], entry.axes()[1 - axis]);
    let occupied = if reached.len() == 1 { fixed } else { fixed | other.bitboard() };
    for from in piece_attacks(movement, to, occupied) {
        let (square, strip) = if axis == 0 { (from, other) } else { (other, from) };
        // The black king is not among the blockers, so its squares on the way are taken out.
        reached[strip.index()].0[square.index()] |= entry.squares & !between(from, to);
    }
}

/// Unmoves a fixed man: adds the positions from which a crossing leads to some entries of its other sheet.
#[cfg_attr(optimized, inline(always))]
fn cross_back(crossing: &Crossing, entries: &[Entry], reached: &mut [Strip]) {
    if crossing.turns() {
        // A sheet has 1 strip or 64, so this mask sends every square to the only strip, if need be.
        let (inverse, last) = (crossing.symmetry.inverse(), reached.len() - 1);
        let images = inverse.images();
        // The bitboards are gathered side by side, so that they are turned in vectors.
        for entries in entries.chunks(64) {
            let mut sets = [Bitboard::EMPTY; 64];
            sets.iter_mut().zip(entries).for_each(|(set, entry)| *set = entry.squares);
            inverse.sets(&mut sets[..entries.len().next_multiple_of(8)]);
            for (entry, set) in entries.iter().zip(sets) {
                let [square, strip] = entry.axes().map(|at| images[at.index()].index());
                reached[strip & last].0[square] |= set;
            }
        }
    } else if crossing.between.is_empty() {
        entries.iter().for_each(|entry| *entry.of(reached) |= entry.squares);
    } else {
        for entry in entries {
            *entry.of(reached) |= entry.squares & entry.clear_of(crossing.between);
        }
    }
}

/// Lists the reached positions that are undecided, and leaves `reached` empty.
#[cfg_attr(optimized, inline(always))]
fn take_undecided<W: Words>(
    zero: W,
    reached: &mut [Strip],
    undecided: &[Strip],
    found: &mut Vec<Entry>,
) {
    for (strip, (reached, undecided)) in reached.iter_mut().zip(undecided).enumerate() {
        let mut all = zero;
        for i in (0..64).step_by(W::COUNT) {
            all = all | zero.read(&reached.0[i..]);
        }
        if all.any() {
            let mut sets = EMPTY_STRIP;
            for i in (0..64).step_by(W::COUNT) {
                (zero.read(&reached.0[i..]) & zero.read(&undecided.0[i..])).write(&mut sets.0[i..]);
                zero.write(&mut reached.0[i..]);
            }
            list(zero, strip, &sets, found);
        }
    }
}

/// Starts `safe` with the positions that cannot be lost yet because a pawn's move is still open, or because
/// the black king can escape. Decided and illegal positions count as safe too, so that a full strip needs no
/// more work.
#[cfg_attr(optimized, inline(always))]
fn begin_safe<W: Words>(zero: W, side: Side, sheet: &Sheet, not_won: &[Strip], safe: &mut [Strip]) {
    for (strip, (safe, undecided)) in safe.iter_mut().zip(&sheet.undecided).enumerate() {
        let pending = sheet.pawn_pending.get(strip).unwrap_or(&EMPTY_STRIP);
        let not_won = &not_won[strip];
        for i in (0..64).step_by(W::COUNT) {
            let mut sets = !zero.read(&undecided.0[i..]) | zero.read(&pending.0[i..]);
            if side == Side::Black {
                sets = sets | zero.read(&not_won.0[i..]).neighbours();
            }
            sets.write(&mut safe.0[i..]);
        }
    }
}

/// Adds to `safe` the positions from which a crossing over `between` leads to one that is not won.
/// `unsettled` has the strips that are not yet wholly safe, and loses those that become so.
#[cfg_attr(optimized, inline(always))]
fn cross_away<W: Words>(
    zero: W,
    between: Bitboard,
    not_won: &[Strip],
    safe: &mut [Strip],
    unsettled: &mut Bitboard,
) {
    // Three men may be in the way. The black king's squares are bits, the first axis picks the row,
    // and the second picks the strip.
    let mut clear = Aligned([!between; 64]);
    between.into_iter().for_each(|blocker| clear.0[blocker.index()] = Bitboard::EMPTY);
    for strip in (*unsettled & !between).into_iter().map(Square::index) {
        let (not_won, safe, mut all) = (&not_won[strip].0, &mut safe[strip].0, !zero);
        for i in (0..64).step_by(W::COUNT) {
            let sets = zero.read(&safe[i..]) | zero.read(&not_won[i..]) & zero.read(&clear.0[i..]);
            sets.write(&mut safe[i..]);
            all = all & sets;
        }
        let is_full = !(!all).any();
        unsettled.0 &= !(u64::from(is_full) << strip);
    }
}

/// Takes out of `found` the positions whose image under a symmetry is not won.
fn drop_escapes(symmetry: Symmetry, not_won: &[Strip], found: &mut Vec<Entry>) {
    let inverse = symmetry.inverse();
    found.retain_mut(|entry| {
        let [square, strip] = entry.axes().map(|at| symmetry.square(at).index());
        let mut escapes = [not_won[strip & (not_won.len() - 1)].0[square]];
        inverse.sets(&mut escapes);
        entry.remove(escapes[0])
    });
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
