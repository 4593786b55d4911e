//! aarch64, with NEON.
#![allow(unsafe_code)]

mod lanes;
mod vector;

pub(crate) use super::present as gate;

use super::{Cpu, Four, Scalar, Vectors};
use crate::{
    masks::WHOLE_LINES,
    types::{Bitboard, Square},
};
use core::arch::asm;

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
    const SCAN_BYTES: usize = size_of_val(&WHOLE_LINES);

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

    /// Reversing the bits turns the board round, in one instruction. So a downward ray is
    /// scanned as an upward one is.
    #[inline(always)]
    fn scan<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
        self,
        square: Square,
        Bitboard(occupied): Bitboard,
    ) -> Bitboard {
        let [file, rank, diagonal, antidiagonal, bit, reversed, leaps, _] =
            WHOLE_LINES.0[square.index()];
        let along = |line: u64| {
            // Each borrow flips the bits from the piece to its first blocker, and the two agree elsewhere.
            let blockers = occupied & line;
            let down = reverse(reverse(blockers).wrapping_sub(reversed));
            (blockers.wrapping_sub(bit) ^ down) & line
        };
        let straight = if ROOK { along(file) | along(rank) } else { 0 };
        let slanted = if BISHOP { along(diagonal) | along(antidiagonal) } else { 0 };
        Bitboard(straight | slanted | if KNIGHT { leaps } else { 0 })
    }
}

/// `bits.reverse_bits()`. Given that, the compiler moves four lines into vectors and back, and the scan
/// takes three times as long to answer.
#[inline(always)]
fn reverse(bits: u64) -> u64 {
    let reversed;
    // SAFETY: every aarch64 CPU has the instruction, which touches only these registers.
    unsafe {
        asm!("rbit {}, {}", lateout(reg) reversed, in(reg) bits, options(pure, nomem, nostack, preserves_flags));
    }
    reversed
}

impl Vectors for Neon {
    type Lanes = lanes::Lanes128;
}
