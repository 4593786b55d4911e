//! Magic bitboards: a multiplication hashes the blockers into a table of attacks.
//!
//! `build.rs` fills the table from the multipliers in `numbers.rs`. Two rooks that stand diagonally
//! side by side share their entries, which saves a third of the table: their lines cross only on
//! squares that both always attack, so masking with one's lines gives its attacks back.
//! A bishop's entries hold the knight's leaps as well, for the amazon.

use super::Backend;
use crate::{
    masks::{Aligned, generated},
    types::{Bitboard, Square},
};

/// Magic bitboards, with an index of its own width for each square. It runs on any CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Magic;

/// By square, in one cache line, for the rook and for the bishop: the blocker mask, the multiplier,
/// the offset in the table, and the piece's lines.
static KEYS: Aligned<[[[u64; 4]; 2]; 64]> = Aligned(generated!("magic_keys"));
static ATTACKS: [u64; 72_698] = generated!("magic_attacks");

#[inline(always)]
fn look_up([mask, magic, offset, _]: [u64; 4], occupied: Bitboard) -> u64 {
    // Each offset is chosen so that its low six bits are the shift, which saves a load.
    ATTACKS[(offset + ((occupied.0 & mask).wrapping_mul(magic) >> (offset % 64))) as usize]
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
        let [key @ [.., lines], _] = KEYS.0[square.index()];
        Bitboard(look_up(key, occupied) & lines)
    }

    #[inline]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let [_, key @ [.., lines]] = KEYS.0[square.index()];
        Bitboard(look_up(key, occupied) & lines)
    }

    #[inline]
    fn amazon_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.rook_attacks(square, occupied) | Bitboard(look_up(KEYS.0[square.index()][1], occupied))
    }
}
