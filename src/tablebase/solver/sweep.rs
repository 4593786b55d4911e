//! The moves of a man on an axis, for a whole sheet at once.
//!
//! Take a rook that slides west along a rank. From one square it reaches a target if the next square
//! is one, or if the next square is vacant and a target is reached from there. So one pass along the
//! rank settles all its squares:
//!
//! ```text
//! ray[square] = target[next] | vacant[next] & ray[next]
//! ```
//!
//! Each term is a bitboard of black-king squares, and a vector holds several of those, for as many
//! squares of the other axis. That makes both kinds of blocker a mask. Where the black king is on a
//! square, `vacant` lacks one bit. Where the other axis's man is, it lacks one lane.

use super::sheet::AxisMan;
use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::index::Strip,
    types::{Bitboard, Movement},
};

/// A vector for each square of the man that moves.
type Tile<W> = [W; 64];

/// Adds to `reached` the positions from which a man has a move into `targets`. The men that stand
/// still in this sheet are `fixed`.
#[inline(never)]
pub(super) fn sweep(man: AxisMan, fixed: Bitboard, targets: &[Strip], reached: &mut [Strip]) {
    dispatch!(arch::best(), cpu => cpu.run(
        #[cfg_attr(optimized, inline(always))]
        || sweep_windows(cpu.words(), man, fixed, targets, reached)
    ));
}

#[cfg_attr(optimized, inline(always))]
fn sweep_windows<W: Words>(
    zero: W,
    AxisMan { axis, movement }: AxisMan,
    fixed: Bitboard,
    targets: &[Strip],
    reached: &mut [Strip],
) {
    /// A vector that is read `lane` places before the middle has just that lane empty.
    const ONE_EMPTY: [Bitboard; 16] = {
        let mut sets = [Bitboard::FULL; 16];
        sets[8] = Bitboard::EMPTY;
        sets
    };
    const { assert!(W::COUNT <= 8) };
    let (mut tile, mut moves, mut vacant) = ([zero; 64], [zero; 64], [zero; 64]);
    let vacancy = |at: usize| if fixed.0 >> at & 1 == 0 { !(1 << at) } else { 0 };
    for (at, lanes) in vacant.iter_mut().enumerate() {
        *lanes = zero.constant(vacancy(at));
    }
    // A sheet of one strip has no other axis, and each lane repeats that strip.
    let others = if targets.len() == 1 { 0 } else { W::COUNT };
    for first in (0..targets.len()).step_by(W::COUNT) {
        let window = Window { axis, first };
        if window.is_full(zero, reached) || !window.read(targets, &mut tile) {
            continue;
        }
        // In each lane, the other axis's man blocks its own square, until the window moves on.
        for lane in 0..others {
            vacant[(first + lane) % 64] =
                vacant[(first + lane) % 64] & zero.read(&ONE_EMPTY[8 - lane..]);
        }
        Sweep { tile: &tile, vacant: &vacant, moves: &mut moves }.run(movement);
        window.add(&mut moves, reached);
        for at in first..first + others {
            vacant[at % 64] = zero.constant(vacancy(at % 64));
        }
    }
}

/// The part of a sheet that a tile holds: every square of the man that moves, and as many squares of
/// the other axis as a vector has lanes.
#[derive(Clone, Copy)]
struct Window {
    /// The axis of the man that moves. Neighbours in memory differ on axis 0, so for axis 1 a vector
    /// is read as it lies. For axis 0, each square block of vectors is transposed.
    axis: usize,
    /// The first lane's square on the other axis.
    first: usize,
}

impl Window {
    /// The strip, and the row in it, at which the tile's vector `run + i` starts before any
    /// transposition. The remainders keep a sheet of one strip in range, and spare the bounds checks.
    #[cfg_attr(optimized, inline(always))]
    fn place<W: Words>(self, sheet: &[Strip], run: usize, i: usize) -> (usize, usize) {
        let (strip, start) =
            if self.axis == 0 { (self.first + i, run) } else { (run + i, self.first) };
        (strip & (sheet.len() - 1), start % 64 / W::COUNT * W::COUNT)
    }

    /// Whether the sheet already has every position of the window, so that no move could add one.
    #[cfg_attr(optimized, inline(always))]
    fn is_full<W: Words>(self, zero: W, sheet: &[Strip]) -> bool {
        for run in (0..64).step_by(W::COUNT) {
            let mut all = !zero;
            for i in 0..W::COUNT {
                let (strip, start) = self.place::<W>(sheet, run, i);
                all = all & zero.read(&sheet[strip].0[start..]);
            }
            if (!all).any() {
                return false;
            }
        }
        true
    }

    /// Fills a tile, and tells whether it has any position.
    #[cfg_attr(optimized, inline(always))]
    fn read<W: Words>(self, sheet: &[Strip], tile: &mut Tile<W>) -> bool {
        let mut any = tile[0].constant(0);
        for run in (0..64).step_by(W::COUNT) {
            let mut vectors = [any; 8];
            for (i, vector) in vectors.iter_mut().enumerate().take(W::COUNT) {
                let (strip, start) = self.place::<W>(sheet, run, i);
                *vector = any.read(&sheet[strip].0[start..]);
                any = any | *vector;
            }
            if self.axis == 0 {
                W::transpose(&mut vectors);
            }
            tile[run..run + W::COUNT].copy_from_slice(&vectors[..W::COUNT]);
        }
        any.any()
    }

    /// Moves a tile's positions into the sheet, and leaves it empty.
    #[cfg_attr(optimized, inline(always))]
    fn add<W: Words>(self, tile: &mut Tile<W>, sheet: &mut [Strip]) {
        let zero = tile[0].constant(0);
        for run in (0..64).step_by(W::COUNT) {
            let mut vectors = [zero; 8];
            vectors[..W::COUNT].swap_with_slice(&mut tile[run..run + W::COUNT]);
            if self.axis == 0 {
                W::transpose(&mut vectors);
            }
            for (i, &vector) in vectors.iter().enumerate().take(W::COUNT) {
                let (strip, start) = self.place::<W>(sheet, run, i);
                let sets = &mut sheet[strip].0[start..];
                (zero.read(sets) | vector).write(sets);
            }
        }
    }
}

/// One window's moves.
struct Sweep<'a, W> {
    /// The targets.
    tile: &'a Tile<W>,
    /// The positions in which no other man is on the square.
    vacant: &'a Tile<W>,
    /// The positions with a move to a target.
    moves: &'a mut Tile<W>,
}

impl<W: Words> Sweep<'_, W> {
    #[cfg_attr(optimized, inline(always))]
    fn run(&mut self, movement: Movement) {
        const { assert!(Movement::BASIC.len() == 4) };
        if movement.contains(Movement::ROOK) {
            for i in 0..8 {
                self.slide::<8>(i, 8);
                self.slide::<8>(8 * i, 1);
            }
        }
        if movement.contains(Movement::BISHOP) {
            self.diagonals::<2>();
            self.diagonals::<3>();
            self.diagonals::<4>();
            self.diagonals::<5>();
            self.diagonals::<6>();
            self.diagonals::<7>();
            self.diagonals::<8>();
        }
        if movement.contains(Movement::KNIGHT) {
            self.leap(1, 2);
            self.leap(2, 1);
        }
        if movement.contains(Movement::KING) {
            self.leap(1, 0);
            self.leap(1, 1);
            self.leap(0, 1);
        }
    }

    /// Slides along each diagonal of `N` squares.
    #[cfg_attr(optimized, inline(always))]
    fn diagonals<const N: usize>(&mut self) {
        self.slide::<N>(8 - N, 9);
        self.slide::<N>(N - 1, 7);
        if N < 8 {
            self.slide::<N>(8 * (8 - N), 9);
            self.slide::<N>(8 * (8 - N) + 7, 7);
        }
    }

    /// Slides both ways along a line of `N` squares. The first pass keeps its results in registers,
    /// so that `moves` is written once.
    #[cfg_attr(optimized, inline(always))]
    fn slide<const N: usize>(&mut self, first: usize, step: usize) {
        let (mut from_below, mut ray) = ([self.tile[first].constant(0); N], self.tile[first]);
        for (i, seen) in from_below.iter_mut().enumerate().skip(1) {
            let at = first + i * step;
            (*seen, ray) = (ray, self.tile[at] | ray & self.vacant[at]);
        }
        ray = ray.constant(0);
        for i in (0..N).rev() {
            let at = first + i * step;
            self.moves[at] = self.moves[at] | from_below[i] | ray;
            ray = self.tile[at] | ray & self.vacant[at];
        }
    }

    /// Leaps so many files and ranks, each way. A rank's targets are first moved sideways, and that
    /// serves both the rank above and the rank below.
    #[cfg_attr(optimized, inline(always))]
    fn leap(&mut self, files: usize, ranks: usize) {
        for (rank, targets) in self.tile.as_chunks::<8>().0.iter().enumerate() {
            let mut beside = [targets[0].constant(0); 8];
            for file in files..8 {
                beside[file] = beside[file] | targets[file - files];
                beside[file - files] = beside[file - files] | targets[file];
            }
            // A rank off the board is passed over, and so is the second of two that are the same.
            for from in [rank.wrapping_sub(ranks), if ranks == 0 { 8 } else { rank + ranks }] {
                if let Some(moves) = self.moves.as_chunks_mut::<8>().0.get_mut(from) {
                    for file in 0..8 {
                        moves[file] = moves[file] | beside[file];
                    }
                }
            }
        }
    }
}
