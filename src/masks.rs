//! The tables that `build.rs` writes, and compile-time checks on them.

use crate::types::{Bitboard, Square};
use static_assertions::{const_assert, const_assert_eq};

macro_rules! generated {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"))
    };
}

#[cfg(feature = "lookup-tables")]
pub(crate) use generated;

/// Starts a table on a cache line, so that a row of eight masks fills exactly one.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Aligned<T>(pub(crate) T);

pub(crate) static KNIGHT: [u64; 64] = generated!("knight");
pub(crate) static KING: [u64; 64] = generated!("king");

/// By side and square: where a pawn captures.
pub(crate) static PAWN: [[u64; 64]; 2] = generated!("pawn");

/// A king's square and its neighbours.
pub(crate) static KING_ZONE: [u64; 64] = generated!("king_zone");

/// An amazon's attacks on an empty board.
pub(crate) static AMAZON: [u64; 64] = generated!("amazon");

/// Each square's rays: north, east, north-east, north-west, then their opposites.
pub(crate) static RAYS: Aligned<[[u64; 8]; 64]> = Aligned(generated!("rays"));

/// All that the AVX2 ray scan reads for a square: the folded file, the east ray, the two folded
/// diagonals, the byte order that folds, the bits that start the borrows (negated, since an
/// addition needs no copy), the west ray, the leaps.
#[cfg(x86_simd)]
pub(crate) static FOLDED_RAYS: Aligned<[[u64; 8]; 64]> = Aligned(generated!("folded_rays"));

/// All that the aarch64 ray scan reads for a square: its four lines, its bit, that bit reversed, and
/// the leaps.
#[cfg(neon)]
pub(crate) static WHOLE_LINES: Aligned<[[u64; 8]; 64]> = Aligned(generated!("whole_lines"));

/// The same rays, laid out so that two squares' rays in one direction share a base address.
static RAYS_BY_DIRECTION: [[u64; 64]; 8] = generated!("rays_by_direction");

/// By `63 + to - from`: the direction from one square to another one to six steps along a ray.
static DIRECTION: [u8; 127] = generated!("direction");

/// The four lines through a square, each as its ray toward higher bits and its ray toward lower.
#[inline]
pub(crate) const fn lines(square: Square) -> [(u64, u64); 4] {
    let rays = &RAYS.0[square.index()];
    [(rays[0], rays[4]), (rays[1], rays[5]), (rays[2], rays[6]), (rays[3], rays[7])]
}

/// The squares that `blocker` hides from a queen on `from`.
#[inline]
pub(crate) const fn shadow(from: Square, blocker: Square) -> Bitboard {
    // Off the queen's lines the direction is arbitrary, but then the two rays never meet.
    let rays = &RAYS_BY_DIRECTION[DIRECTION[63 + blocker.index() - from.index()] as usize % 8];
    Bitboard(rays[from.index()] & rays[blocker.index()])
}

/// The size of every table above.
const BYTES: usize = {
    let everywhere = 6 * size_of_val(&KNIGHT) + 2 * size_of_val(&RAYS) + size_of_val(&DIRECTION);
    #[cfg(x86_simd)]
    let everywhere = everywhere + size_of_val(&FOLDED_RAYS);
    #[cfg(neon)]
    let everywhere = everywhere + size_of_val(&WHOLE_LINES);
    everywhere
};

const fn moves(mut masks: &[u64]) -> u32 {
    let mut total = 0;
    while let [mask, rest @ ..] = masks {
        total += mask.count_ones();
        masks = rest;
    }
    total
}

const_assert!(BYTES <= 16 * 1024);
const_assert_eq!(moves(&KNIGHT), 336);
const_assert_eq!(moves(&KING), 420);
const_assert_eq!(moves(PAWN.as_flattened()), 2 * 7 * 14);
const_assert_eq!(moves(RAYS.0.as_flattened()), 1456);
const_assert_eq!(moves(&AMAZON), 1456 + 336);
const_assert_eq!(KNIGHT[0], Square::B3.bitboard().0 | Square::C2.bitboard().0);
const_assert_eq!(shadow(Square::A1, Square::G7).0, Square::H8.bitboard().0);
