//! Finds the positions that have a move into a set, with no move generated.
//!
//! The black king's squares are bits, so its moves are shifts. The white king's lead to other blocks.
//! An officer's are sweeps along its axis: `ray = target[square] | ray & vacant[square]`.

use super::{
    layout::Layout,
    parallel,
    symmetry::{HOMES, Symmetry, home_index},
};
use crate::{
    arch::{self, Cpu, dispatch},
    attacks::{king_attacks, knight_attacks},
    types::{Bitboard, Movement, Side, Square},
};
use alloc::{vec, vec::Vec};

/// How many squares of a second officer are swept side by side.
const LANES: usize = 16;

/// By the moving officer's square: a set of black-king squares in each lane.
type Tile<const L: usize> = [[u64; L]; 64];

pub(super) struct Reach<'a> {
    layout: &'a Layout,
    /// The slice's pawns.
    pawns: Bitboard,
    /// By square: the block of a white king that has stepped out of its home, or else nothing.
    away: [Vec<Bitboard>; 64],
    /// For each run of lanes: the positions in which neither the lane's officer nor the black king
    /// is on a square.
    vacant: Vec<Tile<LANES>>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(layout: &'a Layout, pawns: Bitboard) -> Self {
        let homes = Bitboard::from_iter(layout.kings().iter().copied());
        let rows = |square| {
            if (homes.neighbours() & !homes).contains(square) { layout.block_rows() } else { 0 }
        };
        let tile = |first: usize| {
            core::array::from_fn(|at| {
                core::array::from_fn(|lane| if first + lane == at { 0 } else { !(1 << at) })
            })
        };
        Self {
            layout,
            pawns,
            away: Square::ALL.map(|square| vec![Bitboard::EMPTY; rows(square)]),
            vacant: (0..64)
                .step_by(LANES)
                .filter(|_| layout.officers.len() > 1)
                .map(tile)
                .collect(),
        }
    }

    /// Must come before [`remove`](Self::remove), for each new `targets`.
    pub(super) fn prepare(&mut self, side: Side, targets: &[&[Bitboard]]) {
        let blocks = Square::ALL.into_iter().zip(&mut self.away);
        let blocks = blocks.filter(|(_, block)| side == Side::White && !block.is_empty()).collect();
        parallel::map(parallel::workers(self.layout.block_rows()), blocks, |(king, block)| {
            let symmetry = Symmetry::homeward(king);
            let (home, images) = (targets[home_index(symmetry.square(king))], symmetry.images());
            dispatch!(arch::best(), cpu => cpu.run(
                #[cfg_attr(optimized, inline(always))]
                || {
                    for (i, line) in block.as_chunks_mut::<64>().0.iter_mut().enumerate() {
                        // The mask drops the officers that there are not.
                        let start = (images[i % 64].index() + 64 * images[i / 64].index()) * 64;
                        let source = &home[start & (home.len() - 1)..][..64];
                        if source.iter().fold(0, |all, set| all | set.0) == 0 {
                            line.fill(Bitboard::EMPTY);
                            continue;
                        }
                        for (set, image) in line.iter_mut().zip(images) {
                            *set = source[image.index()];
                        }
                        symmetry.undo(line);
                    }
                }
            ));
        });
    }

    /// Takes out of one block's `positions` those in which `side` has a move into `targets`, which
    /// has every block.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn remove(
        &self,
        side: Side,
        block: usize,
        targets: &[&[Bitboard]],
        positions: &mut [Bitboard],
    ) {
        let (rows, king) = (positions.len(), self.layout.kings()[block]);
        let own = targets[block];
        if side == Side::Black {
            for (set, target) in positions.iter_mut().zip(own) {
                *set &= !target.neighbours();
            }
        }
        for to in king_attacks(king).into_iter().filter(|_| side == Side::White) {
            let block =
                if self.layout.kings().len() == HOMES.len() { home_index(to) } else { to.index() };
            let away = &self.away[to.index()][..];
            let there = if away.is_empty() { targets[block] } else { away };
            for (set, &target) in positions.iter_mut().zip(there) {
                *set &= !target;
            }
        }

        let fixed = self.pawns | king.bitboard();
        for (axis, &(_, owner, movement)) in self.layout.officers.iter().enumerate() {
            if owner != side {
                continue;
            } else if rows == 64 {
                let vacant = core::array::from_fn(|at| [!(1 << at)]);
                sweep::<1, 1>(movement, fixed, &vacant, 1, own, positions);
                continue;
            }
            // The lanes are the squares of the first other officer, and any third stands still.
            let third = if axis == 2 { 64 } else { 4096 };
            for (i, square) in Square::ALL.into_iter().enumerate().take(rows / 4096) {
                let fixed = if rows == 4096 { fixed } else { fixed | square.bitboard() };
                for (run, vacant) in self.vacant.iter().enumerate() {
                    let start = i * third + run * LANES * if axis == 0 { 64 } else { 1 };
                    let (own, positions) = (&own[start..], &mut positions[start..]);
                    match axis {
                        0 => sweep::<LANES, 64>(movement, fixed, vacant, 1, own, positions),
                        _ => sweep::<LANES, 1>(
                            movement,
                            fixed,
                            vacant,
                            1 << (6 * axis),
                            own,
                            positions,
                        ),
                    }
                }
            }
        }
    }
}

/// Does the work of `remove` for one officer on one tile, whose squares are `stride` rows apart and
/// whose lanes are `APART`.
#[cfg_attr(optimized, inline(always))]
fn sweep<const L: usize, const APART: usize>(
    movement: Movement,
    fixed: Bitboard,
    vacant: &Tile<L>,
    stride: usize,
    targets: &[Bitboard],
    positions: &mut [Bitboard],
) {
    if is_empty::<L, APART>(targets, stride) || is_empty::<L, APART>(positions, stride) {
        return;
    }
    let mut tile = [[0; L]; 64];
    for (at, lanes) in tile.iter_mut().enumerate() {
        let source = &targets[at * stride..][..(L - 1) * APART + 1];
        for (lane, set) in lanes.iter_mut().enumerate() {
            *set = source[lane * APART].0;
        }
    }

    let mut reached = [[0; L]; 64];
    for (slider, lines) in [(Movement::ROOK, &LINES[..32]), (Movement::BISHOP, &LINES[32..])] {
        for &(first, step, length) in lines.iter().filter(|_| movement.contains(slider)) {
            let (mut at, mut ray) = (usize::from(first) % 64, tile[usize::from(first) % 64]);
            for _ in 1..length {
                at = at.wrapping_add_signed(step.into()) % 64;
                let passable = u64::from(fixed.0 >> at & 1 == 0).wrapping_neg();
                for lane in 0..L {
                    reached[at][lane] |= ray[lane];
                    ray[lane] = tile[at][lane] | ray[lane] & vacant[at][lane] & passable;
                }
            }
        }
    }
    for (from, mut reached) in Square::ALL.into_iter().zip(reached) {
        for to in movement.select(Movement::KNIGHT, knight_attacks(from))
            | movement.select(Movement::KING, king_attacks(from))
        {
            for (set, target) in reached.iter_mut().zip(tile[to.index()]) {
                *set |= target;
            }
        }
        let sets = &mut positions[from.index() * stride..][..(L - 1) * APART + 1];
        for (lane, reached) in reached.into_iter().enumerate() {
            sets[lane * APART].0 &= !reached;
        }
    }
}

#[cfg_attr(optimized, inline(always))]
fn is_empty<const L: usize, const APART: usize>(sets: &[Bitboard], stride: usize) -> bool {
    // Where the lanes are apart the squares are not, so a tile is always runs of neighbours.
    let (runs, length, apart) = if APART == 1 { (64, L, stride) } else { (L, 64, APART) };
    for run in 0..runs {
        if sets[run * apart..][..length].iter().fold(0, |all, set| all | set.0) != 0 {
            return false;
        }
    }
    true
}

/// Each line of two squares or more, once each way, as its first square, its step and its length.
/// The 32 files and ranks come first.
static LINES: [(u8, i8, u8); 84] = {
    let steps: [(i8, i8); 8] =
        [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1)];
    const fn is_on_board(file: i8, rank: i8) -> bool {
        0 <= file && file < 8 && 0 <= rank && rank < 8
    }
    let (mut lines, mut count, mut i) = ([(0, 0, 0); 84], 0, 0);
    while i < 8 * 64 {
        let ((east, north), file, rank) = (steps[i / 64], (i % 8) as i8, (i / 8 % 8) as i8);
        let mut length = 0;
        while is_on_board(file + length * east, rank + length * north) {
            length += 1;
        }
        if length > 1 && !is_on_board(file - east, rank - north) {
            lines[count] = ((i % 64) as u8, 8 * north + east, length as u8);
            count += 1;
        }
        i += 1;
    }
    lines
};
