//! The level that every CPU has: plain integer arithmetic.

pub(crate) mod scan;

use super::Cpu;
use crate::{
    tables::{self, RAYS},
    types::{Bitboard, Square},
};

#[derive(Clone, Copy)]
pub(crate) struct Scalar;

impl Cpu for Scalar {
    const SCAN_BYTES: usize = size_of_val(&RAYS);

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
                | (if KNIGHT { tables::KNIGHT[square.index()] } else { 0 }),
        )
    }
}
