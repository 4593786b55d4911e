//! The ray scan's public names for the levels of a CPU.

use crate::{
    arch::{self, Avx2, Avx512, Level, Neon, Scalar, Simd128},
    backend::{Backend, Job, Unsupported},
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
    /// For aarch64.
    Neon(RayScanNeon),
    /// For WebAssembly with `simd128`.
    Simd128(RayScanSimd128),
}

impl RayScan {
    /// The widest form, which batches run.
    ///
    /// A build for any x86-64 CPU asks the CPU if it has `detect`, and runs the scalar form if not.
    /// Every other build fixes the form, at no cost.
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

    /// Runs a job that is compiled for this form alone, so that none of its lookups checks the CPU.
    ///
    /// ```
    /// use amazon_chess::backend::{Backend, Job, RayScan};
    /// use amazon_chess::{Bitboard, Square};
    ///
    /// struct Mobility(Bitboard);
    ///
    /// impl Job for Mobility {
    ///     type Output = u32;
    ///
    ///     fn run(self, scan: impl Backend + Copy) -> u32 {
    ///         self.0.into_iter().map(|square| scan.rook_attacks(square, self.0).count()).sum()
    ///     }
    /// }
    ///
    /// assert_eq!(RayScan::for_single_calls().run(Mobility(Square::A1.bitboard())), 14);
    /// ```
    #[inline]
    pub fn run<J: Job>(self, job: J) -> J::Output {
        #[inline(always)]
        fn on<J: Job>(form: impl Backend + Copy, job: J) -> J::Output {
            form.with_cpu_features(
                #[inline(always)]
                || job.run(form),
            )
        }
        match self {
            Self::Scalar(form) => on(form, job),
            Self::Avx2(form) => on(form, job),
            Self::Avx512(form) => on(form, job),
            Self::Neon(form) => on(form, job),
            Self::Simd128(form) => on(form, job),
        }
    }

    #[inline(always)]
    pub(super) fn at(level: Level) -> Self {
        match level {
            Level::Scalar(_) => Self::Scalar(RayScanScalar),
            Level::Avx2(proof) => Self::Avx2(RayScanAvx2(proof)),
            Level::Avx512(proof) => Self::Avx512(RayScanAvx512(proof)),
            Level::Neon(proof) => Self::Neon(RayScanNeon(proof)),
            Level::Simd128(proof) => Self::Simd128(RayScanSimd128(proof)),
        }
    }

    #[inline(always)]
    pub(crate) fn level(self) -> Level {
        match self {
            Self::Scalar(form) => form.level(),
            Self::Avx2(form) => form.level(),
            Self::Avx512(form) => form.level(),
            Self::Neon(form) => form.level(),
            Self::Simd128(form) => form.level(),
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

macro_rules! vector_form {
    ($(#[$doc:meta])* $Form:ident($Level:ident), $UNSUPPORTED:ident, $lack:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $Form($Level);

        impl $Form {
            /// Checks the CPU.
            ///
            /// # Errors
            #[doc = $lack]
            pub fn new() -> Result<Self, Unsupported> {
                $Level::detect().map(Self).ok_or(Unsupported::$UNSUPPORTED)
            }

            #[inline(always)]
            pub(super) fn level(self) -> Level {
                Level::$Level(self.0)
            }
        }
    };
}

vector_form! {
    /// The ray scan for x86-64 with AVX2. A batch runs 32 positions at a time.
    RayScanAvx2(Avx2), RAY_SCAN_AVX2, "It lacks AVX2, BMI1, BMI2, LZCNT or POPCNT."
}

vector_form! {
    /// The ray scan for x86-64 with AVX-512. A batch runs 64 positions at a time.
    RayScanAvx512(Avx512), RAY_SCAN_AVX512, "It lacks AVX-512 F, BW, CD or VL."
}

vector_form! {
    /// The ray scan for aarch64. A batch runs 16 positions at a time.
    RayScanNeon(Neon), RAY_SCAN_NEON, "It is not aarch64 with NEON."
}

vector_form! {
    /// The ray scan for WebAssembly. A batch runs 16 positions at a time.
    RayScanSimd128(Simd128), RAY_SCAN_SIMD128, "The build is not for wasm32 with `simd128`."
}
