//! The attacks of many pieces at once, with a line in each of four boards.
//!
//! A subtraction cannot scan the rays of several pieces together, so these are extended in three
//! doubling steps. That costs the same for any army, and has no loop to mispredict.

use crate::{
    arch::{Cpu, Quad},
    types::Bitboard,
};

const NOT_A: u64 = !Bitboard::FILE_A.0;
const NOT_H: u64 = !Bitboard::FILE_H.0;
const NOT_AB: u64 = NOT_A & NOT_A << 1;
const NOT_GH: u64 = NOT_H & NOT_H >> 1;

/// The attacks of White's pawns, and of the pieces that have each of `Movement::BASIC`.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn army_attacks(
    cpu: impl Cpu,
    [rooks, bishops, knights, steppers]: [Bitboard; 4],
    pawns: Bitboard,
    occupied: Bitboard,
) -> Bitboard {
    let quad = cpu.quad();
    let (sliders, occupied) = (quad.pair(rooks, bishops), quad.repeat(occupied));
    let up = rays::<_, true>(sliders, quad.pair(steppers, steppers | pawns), occupied);
    let down = rays::<_, false>(sliders, quad.repeat(steppers), occupied);
    let [forward, backward] = leaps(quad.repeat(knights));
    (up | down | forward | backward).union()
}

/// The attacks north, east, north-east and north-west, or the opposite ways. `steppers` go only one
/// square.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn rays<Q: Quad, const UP: bool>(mut sliders: Q, steppers: Q, occupied: Q) -> Q {
    // A step that does not wrap round an edge lands on one of these.
    let reachable =
        occupied.constants(if UP { [!0, NOT_A, NOT_A, NOT_H] } else { [!0, NOT_H, NOT_H, NOT_A] });
    let mut open = !occupied & reachable;
    for steps in [1, 2, 4] {
        sliders = sliders | open & step::<Q, UP>(sliders, steps);
        open = open & step::<Q, UP>(open, steps);
    }
    step::<Q, UP>(sliders | steppers, 1) & reachable
}

#[cfg_attr(optimized, inline(always))]
pub(crate) fn step<Q: Quad, const UP: bool>(boards: Q, steps: u32) -> Q {
    let bits = [8 * steps, steps, 9 * steps, 7 * steps];
    if UP { boards.shift_up(bits) } else { boards.shift_down(bits) }
}

/// Where knights land: by each of the four leaps up the board, and by each of the four down it.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn leaps<Q: Quad>(knights: Q) -> [Q; 2] {
    const BITS: [u32; 4] = [6, 10, 15, 17];
    let reachable = knights.constants([NOT_GH, NOT_AB, NOT_H, NOT_A]);
    // A leap down starts from the squares on which the opposite leap can land.
    [knights.shift_up(BITS) & reachable, (knights & reachable).shift_down(BITS)]
}
