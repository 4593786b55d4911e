//! Magic bitboards: a multiplication hashes the blockers into a table of attacks.
//!
//! `build.rs` fills the table from the multipliers in `numbers.rs`.

use super::Backend;
use crate::{
    board::{Bitboard, Square},
    tables::{Aligned, generated},
};

/// Magic bitboards, with an index of its own width for each square. It runs on any CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Magic;

/// A square's rook key and bishop key, which share a cache line.
static KEYS: Aligned<[[[u64; 4]; 2]; 64]> = Aligned(generated!("magic_keys"));
static ATTACKS: [u64; 107_648] = generated!("magic_attacks");

#[inline(always)]
fn look_up([mask, magic, shift, offset]: [u64; 4], occupied: Bitboard) -> Bitboard {
    Bitboard(ATTACKS[(offset + ((occupied.0 & mask).wrapping_mul(magic) >> shift)) as usize])
}

impl Backend for Magic {
    fn name(&self) -> &'static str {
        "magic"
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&KEYS) + size_of_val(&ATTACKS)
    }

    #[inline]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        look_up(KEYS.0[square.index()][0], occupied)
    }

    #[inline]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        look_up(KEYS.0[square.index()][1], occupied)
    }
}
