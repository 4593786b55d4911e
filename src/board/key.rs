//! A position's key, and that of its pawns.

use super::Board;
use crate::{
    random::{Random, scramble},
    types::{Piece, Side},
};

const SALTS: [u64; 10] = {
    let (mut salts, mut random, mut i) = ([0; 10], Random(0), 0);
    while i < salts.len() {
        salts[i] = random.bits();
        i += 1;
    }
    salts
};

impl Board {
    /// A key for hash tables and repetitions, the same on every CPU.
    ///
    /// It covers the men, the side to move, the castling rights, and en passant where the capture
    /// is legal. It leaves out the clocks. It is computed when asked for, so a move pays nothing to
    /// keep it. Like a Zobrist key, it does not resist someone who seeks a collision.
    #[doc(alias = "zobrist", alias = "zobrist_hash", alias = "hash")]
    #[inline]
    pub fn key(&self) -> u64 {
        let sum = self.sum();
        scramble(scramble(sum as u64) ^ (sum >> 64) as u64)
    }

    /// Two words of hash, which cover the promotions too.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn wide_key(&self) -> [u64; 2] {
        let sum = self.sum();
        let first = scramble((sum >> 64) as u64 ^ u64::from(self.promotions.0));
        [first ^ sum as u64, scramble(first.wrapping_add(sum as u64))]
    }

    #[inline(always)]
    fn sum(&self) -> u128 {
        let [a, b, c, d, e, f, g, h] = self.planes.0.map(u64::from);
        let state = self.turn as u64 | self.en_passant.map_or(0, |square| square as u64) << 1;
        // This is the NH hash of UMAC: over random salts, two inputs give one sum with a chance of
        // 2^-64.
        let words = [a, b, c, d, e, f, g, h, self.castling.0, state];
        let salted = |i: usize| u128::from(words[i].wrapping_add(SALTS[i]));
        (0..5).fold(0_u128, |sum, i| sum.wrapping_add(salted(2 * i) * salted(2 * i + 1)))
    }

    /// A key that covers only where each side's pawns stand, for a table of pawn structures.
    #[inline]
    pub fn pawn_key(&self) -> u64 {
        let [white, black] = Side::ALL.map(|side| self.pieces(side, Piece::Pawn).0);
        scramble(scramble(white ^ SALTS[0]) ^ black)
    }
}
