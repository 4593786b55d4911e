//! The default backend: follow each ray to its first blocker, with no branch.

#[cfg(x86_simd)]
mod avx2;
#[cfg(x86_simd)]
mod avx512;
pub(crate) mod scalar;
#[cfg(x86_simd)]
pub(crate) mod sets;
#[cfg(x86_simd)]
pub(crate) mod sliced;

#[cfg(not(x86_simd))]
pub use super::absent::{RayScanAvx2, RayScanAvx512};
pub use scalar::RayScanScalar;
#[cfg(x86_simd)]
pub use {avx2::RayScanAvx2, avx512::RayScanAvx512};

use super::{Backend, LengthMismatch};
#[cfg(x86_simd)]
use crate::arch::{Avx512, Level};
use crate::types::{Bitboard, Square};

/// The ray scan in one of its forms. [`detect`](Self::detect) picks one; a variant forces one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RayScan {
    /// For any CPU.
    Scalar(RayScanScalar),
    /// For x86-64 with AVX2.
    Avx2(RayScanAvx2),
    /// For x86-64 with AVX-512.
    Avx512(RayScanAvx512),
}

impl RayScan {
    /// The widest form, which batches run.
    ///
    /// A build for a CPU with AVX2 or AVX-512 fixes it, at no cost. Other builds ask the CPU if
    /// they have `std`, and run the scalar form if not.
    #[inline]
    pub fn detect() -> Self {
        #[cfg(x86_simd)]
        match Level::best() {
            Level::Avx512(proof) => return Self::Avx512(RayScanAvx512(proof)),
            Level::Avx2(proof) => return Self::Avx2(RayScanAvx2(proof)),
            Level::Baseline => {}
        }
        Self::Scalar(RayScanScalar)
    }

    /// The form that a single piece's attacks run. It differs from [`detect`](Self::detect) only
    /// where AVX-512 is found at run time: that form would need a call, and the AVX2 form inlines.
    #[inline]
    pub fn for_single_calls() -> Self {
        #[cfg(x86_simd)]
        if !Avx512::COMPILED_IN {
            return Level::avx2()
                .map_or(Self::Scalar(RayScanScalar), |proof| Self::Avx2(RayScanAvx2(proof)));
        }
        Self::detect()
    }
}

/// Evaluates `$body` with `$form` bound to the backend inside a [`RayScan`], compiled once for
/// each.
macro_rules! each_form {
    ($scan:expr, $form:ident => $body:expr) => {
        match $scan {
            RayScan::Scalar($form) => $body,
            RayScan::Avx2($form) => $body,
            RayScan::Avx512($form) => $body,
        }
    };
}

/// Implements the methods for sets and batches, which the vector forms share.
#[cfg(x86_simd)]
macro_rules! vector_methods {
    ($Lanes:ty) => {
        #[inline(always)]
        fn slider_attacks(
            &self,
            rooks: Bitboard,
            bishops: Bitboard,
            occupied: Bitboard,
        ) -> Bitboard {
            let none = Bitboard::EMPTY;
            super::sets::army_attacks(self.0.into(), [rooks, bishops, none, none], none, occupied)
        }

        fn batch_amazon_attacks(
            &self,
            squares: &[Square],
            occupied: &[Bitboard],
            out: &mut [Bitboard],
        ) -> Result<(), crate::backend::LengthMismatch> {
            super::sliced::batch::<$Lanes>(self, self.0, squares, occupied, out)
        }
    };
}

#[cfg(x86_simd)]
use vector_methods;

macro_rules! forward {
    ($(fn $method:ident(&self $(, $argument:ident: $Type:ty)*) -> $Result:ty;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $argument: $Type)*) -> $Result {
            each_form!(self, form => form.$method($($argument),*))
        }
    )*};
}

impl Backend for RayScan {
    forward! {
        fn name(&self) -> &'static str;
        fn table_bytes(&self) -> usize;
        fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;
        fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;
        fn queen_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;
        fn amazon_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard;
        fn slider_attacks(&self, rooks: Bitboard, bishops: Bitboard, occupied: Bitboard) -> Bitboard;
        fn batch_amazon_attacks(
            &self, squares: &[Square], occupied: &[Bitboard], out: &mut [Bitboard]
        ) -> Result<(), LengthMismatch>;
    }

    #[inline]
    fn with_cpu_features<R>(&self, work: impl FnOnce() -> R) -> R {
        each_form!(self, form => form.with_cpu_features(work))
    }
}
