//! An officer's moves on a whole sheet, with no move generated.
//!
//! The officer's square is an axis of the sheet, so its slides are sweeps along that axis:
//! `ray = target[square] | ray & vacant[square]`. The lanes of a vector are squares of the other axis.

use crate::{
    arch::Words,
    tablebase::index::Strip,
    types::{Bitboard, Movement},
};

/// By the officer's square: a set of black-king squares in each lane.
type Tile<W> = [W; 64];

/// Adds to `reached` the positions from which the officer of an axis has a move into `targets`. The
/// men that stand still in this sheet are `fixed`.
#[cfg_attr(optimized, inline(always))]
pub(super) fn sweep<W: Words>(
    zero: W,
    (axis, movement): (usize, Movement),
    fixed: Bitboard,
    targets: &[Strip],
    reached: &mut [Strip],
) {
    const ONE_EMPTY: [Bitboard; 16] = {
        let mut sets = [Bitboard::FULL; 16];
        sets[8] = Bitboard::EMPTY;
        sets
    };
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

/// The part of a sheet that a tile holds.
#[derive(Clone, Copy)]
struct Window {
    /// The officer's. Axis 0 runs along the strips, so its tile is transposed.
    axis: usize,
    /// The first lane's square on the other axis.
    first: usize,
}

impl Window {
    /// The strip and the place in it of a tile's vector, before any transposition.
    #[cfg_attr(optimized, inline(always))]
    fn place<W: Words>(self, sheet: &[Strip], run: usize, i: usize) -> (usize, usize) {
        let (strip, start) =
            if self.axis == 0 { (self.first + i, run) } else { (run + i, self.first) };
        (strip & (sheet.len() - 1), start % 64 / W::COUNT * W::COUNT)
    }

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

struct Sweep<'a, W> {
    tile: &'a Tile<W>,
    /// The positions in which no other man is on the square.
    vacant: &'a Tile<W>,
    /// Those with a move into the tile.
    moves: &'a mut Tile<W>,
}

impl<W: Words> Sweep<'_, W> {
    #[cfg_attr(optimized, inline(always))]
    fn run(&mut self, movement: Movement) {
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

    /// Slides both ways along a line of `N` squares.
    #[cfg_attr(optimized, inline(always))]
    fn slide<const N: usize>(&mut self, first: usize, step: usize) {
        let (mut upward, mut ray) = ([self.tile[first].constant(0); N], self.tile[first]);
        for (i, seen) in upward.iter_mut().enumerate().skip(1) {
            let at = first + i * step;
            (*seen, ray) = (ray, self.tile[at] | ray & self.vacant[at]);
        }
        ray = ray.constant(0);
        for i in (0..N).rev() {
            let at = first + i * step;
            self.moves[at] = self.moves[at] | upward[i] | ray;
            ray = self.tile[at] | ray & self.vacant[at];
        }
    }

    /// Leaps so many files and ranks, each way.
    #[cfg_attr(optimized, inline(always))]
    fn leap(&mut self, files: usize, ranks: usize) {
        for (rank, targets) in self.tile.as_chunks::<8>().0.iter().enumerate() {
            let mut beside = [targets[0].constant(0); 8];
            for file in files..8 {
                beside[file] = beside[file] | targets[file - files];
                beside[file - files] = beside[file - files] | targets[file];
            }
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
