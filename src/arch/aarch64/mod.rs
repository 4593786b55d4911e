//! aarch64, with NEON.
#![allow(unsafe_code)]

mod lanes;
mod words;

pub(crate) use super::present as gate;

use super::{Cpu, Four, Scalar, Vectors, generic::scan::upward};
use crate::{
    tables::{self, lines},
    types::{Bitboard, Square},
};

/// A build has it or does not, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neon(());

impl Neon {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

impl Cpu for Neon {
    const SCAN_BYTES: usize = Scalar::SCAN_BYTES;

    type Words = words::Words128;
    type Quad = Four<Bitboard>;

    #[inline(always)]
    fn words(self) -> Self::Words {
        Self::Words::empty(self)
    }

    #[inline(always)]
    fn quad(self) -> Self::Quad {
        Scalar.quad()
    }

    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    /// Reversing the bits turns the board round, in one instruction. So all eight rays run upward.
    #[inline(always)]
    fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
        self,
        square: Square,
        Bitboard(occupied): Bitboard,
    ) -> Bitboard {
        let rising = |square: Square, occupied: u64| {
            let [north, east, diagonal, antidiagonal] =
                lines(square).map(|(ray, _)| upward(ray, occupied));
            (if ROOK { north | east } else { 0 }) | if BISHOP { diagonal | antidiagonal } else { 0 }
        };
        let falling =
            rising(Square::wrapping(square as u8 ^ 63), occupied.reverse_bits()).reverse_bits();
        Bitboard(
            rising(square, occupied)
                | falling
                | if KNIGHT { tables::KNIGHT[square.index()] } else { 0 },
        )
    }
}

impl Vectors for Neon {
    type Lanes = lanes::Lanes128;
}
