//! The ray scan's public names for the levels of a CPU.

use crate::{
    arch::{self, Avx2, Avx512, Level, Scalar},
    backend::Unsupported,
};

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
    /// they have `detect`, and run the scalar form if not.
    #[inline]
    pub fn detect() -> Self {
        Self::at(arch::best())
    }

    /// The form that a single piece's attacks run. It differs from [`detect`](Self::detect) only
    /// where AVX-512 is found at run time: that form would need a call, and the AVX2 form inlines.
    #[inline]
    pub fn for_single_calls() -> Self {
        Self::at(arch::for_single_calls())
    }

    #[inline(always)]
    fn at(level: Level) -> Self {
        match level {
            Level::Scalar(_) => Self::Scalar(RayScanScalar),
            Level::Avx2(proof) => Self::Avx2(RayScanAvx2(proof)),
            Level::Avx512(proof) => Self::Avx512(RayScanAvx512(proof)),
        }
    }

    #[inline(always)]
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Scalar(form) => form.level(),
            Self::Avx2(form) => form.level(),
            Self::Avx512(form) => form.level(),
        }
    }
}

/// The ray scan for any CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RayScanScalar;

impl RayScanScalar {
    #[inline(always)]
    pub(super) fn level(self) -> Level {
        Level::Scalar(Scalar)
    }
}

/// The ray scan for x86-64 with AVX2. A batch runs 32 positions at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayScanAvx2(Avx2);

impl RayScanAvx2 {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks AVX2, BMI1, BMI2, LZCNT or POPCNT.
    pub fn new() -> Result<Self, Unsupported> {
        Avx2::detect().map(Self).ok_or(Unsupported::RAY_SCAN_AVX2)
    }

    #[inline(always)]
    pub(super) fn level(self) -> Level {
        Level::Avx2(self.0)
    }
}

/// The ray scan for x86-64 with AVX-512. A batch runs 64 positions at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayScanAvx512(Avx512);

impl RayScanAvx512 {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks AVX-512 F, BW, CD or VL.
    pub fn new() -> Result<Self, Unsupported> {
        Avx512::detect().map(Self).ok_or(Unsupported::RAY_SCAN_AVX512)
    }

    #[inline(always)]
    pub(super) fn level(self) -> Level {
        Level::Avx512(self.0)
    }
}
