//! The level that every CPU has: plain integer arithmetic.

#[cfg(not(x86_simd))]
pub(super) mod fixed;
pub(crate) mod scan;

use super::{Cpu, Four, Words};
use crate::{
    masks::{self, RAYS},
    types::{Bitboard, Move, Square},
};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Cpu for Scalar {
    const SCAN_BYTES: usize = size_of_val(&RAYS);

    type Words = Bitboard;
    type Quad = Four<Bitboard>;

    #[inline(always)]
    fn words(self) -> Bitboard {
        Bitboard::EMPTY
    }

    #[inline(always)]
    fn quad(self) -> Self::Quad {
        Four([Bitboard::EMPTY; 4])
    }

    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline]
    fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
        self,
        square: Square,
        occupied: Bitboard,
    ) -> Bitboard {
        Bitboard(
            (if ROOK { scan::rook_attacks(square, occupied).0 } else { 0 })
                | (if BISHOP { scan::bishop_attacks(square, occupied).0 } else { 0 })
                | (if KNIGHT { masks::KNIGHT[square.index()] } else { 0 }),
        )
    }
}

impl Words for Bitboard {
    const COUNT: usize = 1;

    #[inline(always)]
    fn constant(self, word: u64) -> Self {
        Self(word)
    }

    #[inline(always)]
    fn load(self, moves: &[Move]) -> Self {
        Self(moves[0].to_bits().into())
    }

    #[inline(always)]
    fn read(self, sets: &[Bitboard]) -> Self {
        sets[0]
    }

    #[inline(always)]
    fn write(self, sets: &mut [Bitboard]) {
        sets[0] = self;
    }

    #[inline(always)]
    fn exchange(self, other: Self, _: usize) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn filled(self) -> u64 {
        self.any().into()
    }

    #[inline(always)]
    fn bit(self) -> Self {
        Self(1 << (self.0 % 64))
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn where_empty(self) -> Self {
        Self(u64::from(self.is_empty()).wrapping_neg())
    }

    #[inline(always)]
    fn any(self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    fn ones(self) -> Self {
        Self(self.count().into())
    }

    #[inline(always)]
    fn total(self) -> u64 {
        self.0
    }
}
