//! Hyperbola quintessence with the lines side by side in one vector, an idea that Stockfish uses.

use super::{
    Backend, Hyperbola, Unsupported,
    hyperbola::{LINES, rank_attacks},
};
use crate::{
    arch::Avx2,
    types::{Bitboard, Square},
};

/// [`Hyperbola`] for x86-64 with AVX2: the file and both diagonals at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HyperbolaAvx2(Avx2);

impl HyperbolaAvx2 {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks AVX2, BMI1, BMI2, LZCNT or POPCNT.
    pub fn new() -> Result<Self, Unsupported> {
        Avx2::detect().map(Self).ok_or(Unsupported::HYPERBOLA_AVX2)
    }
}

impl Backend for HyperbolaAvx2 {
    /// One line gains nothing from a vector.
    #[inline(always)]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        Hyperbola.rook_attacks(square, occupied)
    }

    #[inline(always)]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let row = &LINES.0[square.index()];
        Bitboard(self.0.hyperbola::<false>(row, occupied.0))
    }

    #[inline(always)]
    fn queen_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        let (row, rank) = (&LINES.0[square.index()], rank_attacks(square, occupied.0));
        Bitboard(self.0.hyperbola::<true>(row, occupied.0) | rank)
    }

    #[inline]
    fn with_cpu_features<R>(&self, work: impl FnOnce() -> R) -> R {
        self.0.enable(work)
    }

    fn name(&self) -> &'static str {
        Unsupported::HYPERBOLA_AVX2.backend
    }

    fn table_bytes(&self) -> usize {
        Hyperbola.table_bytes()
    }
}
