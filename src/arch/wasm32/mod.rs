//! WebAssembly, with its 128-bit vectors.
#![allow(unsafe_code, unused_unsafe, reason = "most of its intrinsics are safe, but not its loads")]

mod lanes;
mod vector;

pub(crate) use super::present as gate;

use super::{
    Cpu, Four, Scalar, Vectors,
    generic::scan::{downward, upward},
};
use crate::{
    masks::{self, lines},
    types::{Bitboard, Square},
};

/// A build has it or does not, so there is nothing to detect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Simd128(());

impl Simd128 {
    #[inline]
    pub(crate) fn detect() -> Option<Self> {
        Some(Self(()))
    }
}

impl Cpu for Simd128 {
    const SCAN_BYTES: usize = Scalar::SCAN_BYTES;

    type Words = vector::Words128;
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

    /// WebAssembly has no byte swap, so each downward ray counts leading zeros.
    #[inline(always)]
    fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
        self,
        square: Square,
        Bitboard(occupied): Bitboard,
    ) -> Bitboard {
        let [file, rank, diagonal, antidiagonal] =
            lines(square).map(|(up, down)| upward(up, occupied) | downward(down, occupied));
        let slides =
            (if ROOK { file | rank } else { 0 }) | if BISHOP { diagonal | antidiagonal } else { 0 };
        Bitboard(slides | if KNIGHT { masks::KNIGHT[square.index()] } else { 0 })
    }
}

impl Vectors for Simd128 {
    type Lanes = lanes::Lanes128;
}
