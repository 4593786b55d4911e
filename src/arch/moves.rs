//! The memory of a move list, which is written without first being cleared.
#![allow(unsafe_code)]

use crate::types::{Bitboard, Move};
use core::{mem::MaybeUninit, slice};

/// No board has more moves. Two men never reach a square from the same direction, so a line of `n`
/// squares gives at most `2n - 4` moves (one if `n` is 2), and all lines 340. The knight's graph has
/// 168 edges. At most 22 of those moves promote, each in 14 further ways, and two moves castle.
pub(crate) const MOST_MOVES: usize = 340 + 168 + 22 * 14 + 2;

/// Perft pads a list with up to seven more.
const MOST: usize = MOST_MOVES + 7;

/// What one write may touch beyond the length.
const SLACK: usize = 64;

/// By byte: the places of its bits, lowest first.
static PLACES: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut i = 0_usize;
    while i < 8 * 256 {
        let (byte, place) = (i / 8, i % 8);
        if byte >> place & 1 != 0 {
            table[byte][(byte % (1 << place)).count_ones() as usize] = place as u16;
        }
        i += 1;
    }
    table
};

/// Some of eight evenly spaced moves: `base + step * i`, wrapping, for each bit `i` that is chosen.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) chosen: u8,
    pub(crate) base: u16,
    pub(crate) step: u16,
}

pub(crate) struct MoveBuffer {
    /// At most [`MOST`]. That many moves are initialised.
    length: usize,
    moves: [MaybeUninit<Move>; MOST + SLACK],
}

impl MoveBuffer {
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { length: 0, moves: [const { MaybeUninit::uninit() }; MOST + SLACK] }
    }

    /// The moves that `fill` adds. With the length set behind a call, the optimiser builds the list
    /// where it is returned to, and does not copy it.
    #[inline(always)]
    pub(crate) fn collect(fill: impl FnOnce(&mut Self)) -> Self {
        #[inline(never)]
        fn build(slot: &mut MaybeUninit<MoveBuffer>, fill: impl FnOnce(&mut MoveBuffer)) {
            fill(slot.write(MoveBuffer::new()));
        }
        let mut slot = MaybeUninit::uninit();
        build(&mut slot, fill);
        // SAFETY: `build` wrote it.
        unsafe { slot.assume_init() }
    }

    /// Adds up to eight runs of moves, with no branch: each writes eight moves, and keeps those that
    /// it has.
    #[inline(always)]
    pub(crate) fn extend_runs<const N: usize>(&mut self, runs: [Run; N]) {
        const { assert!(8 * N <= SLACK) };
        let mut length = self.length;
        for Run { chosen, base, step } in runs {
            // SAFETY: the length started at `MOST` or less, and grows by at most eight a run.
            let slots = unsafe { self.moves.get_unchecked_mut(length..length + 8) };
            for (slot, place) in slots.iter_mut().zip(PLACES[usize::from(chosen)]) {
                slot.write(Move::from_bits(base.wrapping_add(step.wrapping_mul(place))));
            }
            length += chosen.count_ones() as usize;
        }
        self.length = length.min(MOST);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, mv: Move) {
        self.moves[self.length.min(MOST)].write(mv);
        self.length = (self.length + 1).min(MOST);
    }

    /// Adds a move to each target, lowest first. Its bits are `base + step * square`, wrapping.
    #[inline(always)]
    pub(crate) fn extend(&mut self, Bitboard(mut targets): Bitboard, base: u16, step: u16) {
        let mut length = self.length;
        while targets != 0 {
            let mv = Move::from_bits(base.wrapping_add(step * targets.trailing_zeros() as u16));
            // SAFETY: the length started at `MOST` or less, and there are at most 64 targets.
            unsafe { self.moves.get_unchecked_mut(length) }.write(mv);
            length += 1;
            targets &= targets - 1;
        }
        self.length = length.min(MOST);
    }

    /// Adds a move from each origin, lowest first. Its bits are `base + square`. There are seldom more
    /// than three, and that many take no branch.
    #[inline(always)]
    pub(crate) fn extend_few(&mut self, Bitboard(mut origins): Bitboard, base: u16) {
        const FEW: usize = 3;
        let (length, count) = (self.length, origins.count_ones() as usize);
        // SAFETY: the length is `MOST` or less.
        for slot in unsafe { self.moves.get_unchecked_mut(length..length + FEW) } {
            slot.write(Move::from_bits(base + origins.trailing_zeros() as u16));
            origins &= origins.wrapping_sub(1);
        }
        self.length = (length + count.min(FEW)).min(MOST);
        self.extend(Bitboard(origins), base, 1);
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Move] {
        // SAFETY: the first `length` moves are initialised.
        unsafe { slice::from_raw_parts(self.moves.as_ptr().cast(), self.length) }
    }

    #[inline(always)]
    pub(crate) fn as_mut_slice(&mut self) -> &mut [Move] {
        // SAFETY: the first `length` moves are initialised.
        unsafe { slice::from_raw_parts_mut(self.moves.as_mut_ptr().cast(), self.length) }
    }
}

impl Clone for MoveBuffer {
    fn clone(&self) -> Self {
        Self { length: self.length, moves: self.moves }
    }
}
