//! The trait that every backend implements.

use super::LengthMismatch;
use crate::{
    tables::KNIGHT,
    types::{Bitboard, Square},
};

/// A method of computing sliding attacks. `examples/custom_backend.rs` implements one.
///
/// An attack set includes the first blocker on each ray, and does not depend on whether the
/// piece's own square is in `occupied`.
pub trait Backend {
    /// A short name for reports, such as `ray-scan-avx2`.
    fn name(&self) -> &'static str;

    /// The size of the tables that the rook and bishop attacks read.
    fn table_bytes(&self) -> usize;

    /// A rook's attacks.
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;

    /// A bishop's attacks.
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;

    /// A queen's attacks.
    #[inline]
    fn queen_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.rook_attacks(square, occupied) | self.bishop_attacks(square, occupied)
    }

    /// An amazon's attacks.
    #[inline]
    fn amazon_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.queen_attacks(square, occupied) | Bitboard(KNIGHT[square.index()])
    }

    /// Every square attacked by some piece of `rooks` or of `bishops`. A queen is in both.
    #[inline]
    fn slider_attacks(&self, rooks: Bitboard, bishops: Bitboard, occupied: Bitboard) -> Bitboard {
        let mut attacked = Bitboard::EMPTY;
        for square in rooks {
            attacked |= self.rook_attacks(square, occupied);
        }
        for square in bishops {
            attacked |= self.bishop_attacks(square, occupied);
        }
        attacked
    }

    /// An amazon's attacks for each square and occupancy.
    ///
    /// # Errors
    /// The slices differ in length.
    #[inline]
    fn batch_amazon_attacks(
        &self,
        squares: &[Square],
        occupied: &[Bitboard],
        out: &mut [Bitboard],
    ) -> Result<(), LengthMismatch> {
        LengthMismatch::check(squares.len(), &[occupied.len(), out.len()])?;
        one_by_one(self, squares, occupied, out);
        Ok(())
    }

    /// Runs `work` in a function compiled with this backend's CPU features.
    ///
    /// Code that needs such features inlines only into a caller that has them. Put a hot loop in
    /// here, and mark the closure `#[inline(always)]`, to spare it a call per lookup.
    #[inline]
    fn with_cpu_features<R>(&self, work: impl FnOnce() -> R) -> R
    where
        Self: Sized,
    {
        work()
    }
}

#[inline(always)]
pub(super) fn one_by_one(
    backend: &(impl Backend + ?Sized),
    squares: &[Square],
    occupied: &[Bitboard],
    out: &mut [Bitboard],
) {
    for ((&square, &occupied), slot) in squares.iter().zip(occupied).zip(out) {
        *slot = backend.amazon_attacks(square, occupied);
    }
}

/// Implements the four single-piece methods and `with_cpu_features` of a `Backend(proof)`, from a
/// function `$kernel::<ROOK, BISHOP, KNIGHT>(square, occupied)` that needs the proof's features.
#[cfg(x86_simd)]
macro_rules! kernel_methods {
    ($kernel:ident) => {
        kernel_methods!(rook_attacks, $kernel::<true, false, false>);
        kernel_methods!(bishop_attacks, $kernel::<false, true, false>);
        kernel_methods!(queen_attacks, $kernel::<true, true, false>);
        kernel_methods!(amazon_attacks, $kernel::<true, true, true>);

        #[inline]
        fn with_cpu_features<R>(&self, work: impl FnOnce() -> R) -> R {
            self.0.run(work)
        }
    };
    ($method:ident, $kernel:expr) => {
        #[inline(always)]
        fn $method(&self, square: Square, occupied: Bitboard) -> Bitboard {
            // SAFETY: `self` holds the proof that the CPU has the kernel's features.
            Bitboard(unsafe { $kernel(square, occupied.0) })
        }
    };
}

#[cfg(x86_simd)]
pub(super) use kernel_methods;
