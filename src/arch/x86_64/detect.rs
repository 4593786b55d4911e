//! The one place that detects x86-64 CPU features.
//!
//! Each type here is a proof: a value exists only on a CPU that has the features. Without `std`,
//! a CPU has just what the build was compiled for.
#![allow(unsafe_code)]

use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

macro_rules! proof {
    ($(#[$doc:meta])* $Name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $Name(());

        impl $Name {
            pub(crate) const COMPILED_IN: bool = cfg!(all($(target_feature = $feature),+));

            #[inline]
            pub(crate) fn detect() -> Option<Self> {
                #[cfg(feature = "std")]
                if $(std::is_x86_feature_detected!($feature))&&+ {
                    return Some(Self(()));
                }
                Self::COMPILED_IN.then_some(Self(()))
            }

            /// Runs `work` in a function that has the features, where code that needs them can
            /// inline.
            #[inline]
            pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn with_features<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `self` exists, so the CPU has the features.
                unsafe { with_features(work) }
            }
        }
    };
}

proof! {
    /// The x86-64-v3 level: Intel since Haswell, AMD since Excavator.
    Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

proof! {
    /// The x86-64-v4 level: Intel's servers since Skylake, AMD since Zen 4.
    Avx512: "avx512f", "avx512bw", "avx512cd", "avx512vl", "avx2", "bmi1", "bmi2", "lzcnt", "popcnt"
}

impl From<Avx512> for Avx2 {
    #[inline]
    fn from(_: Avx512) -> Self {
        Self(())
    }
}

#[cfg(feature = "lookup-tables")]
proof! {
    /// The PEXT instruction.
    Bmi2: "bmi2"
}

/// `bits.count_ones()` for each, with the POPCNT instruction even in a build for any x86-64 CPU.
#[inline]
pub(crate) fn count_ones(words: [u64; 4]) -> [u32; 4] {
    if cfg!(target_feature = "popcnt") || Level::avx2().is_none() {
        return words.map(u64::count_ones);
    }
    // Unlike a `#[target_feature]` function, an instruction in `asm!` inlines into any caller.
    words.map(|mut word| {
        // SAFETY: the AVX2 level includes POPCNT.
        unsafe { core::arch::asm!("popcnt {0}, {0}", inout(reg) word, options(nomem, nostack)) };
        word as u32
    })
}

/// The widest vectors that the CPU has.
#[derive(Clone, Copy)]
pub(crate) enum Level {
    Baseline,
    Avx2(Avx2),
    Avx512(Avx512),
}

const UNKNOWN: u8 = 0;
const BASELINE: u8 = 1;
const AVX2: u8 = 2;
const AVX512: u8 = 3;

/// What was detected. Threads that race to fill it all store the same value.
static DETECTED: AtomicU8 = AtomicU8::new(UNKNOWN);

impl Level {
    #[inline]
    pub(crate) fn best() -> Self {
        match Self::code() {
            AVX512 => Self::Avx512(Avx512(())),
            AVX2 => Self::Avx2(Avx2(())),
            _ => Self::Baseline,
        }
    }

    /// The proof of AVX2, at either level that has it.
    #[inline]
    pub(crate) fn avx2() -> Option<Avx2> {
        (Self::code() >= AVX2).then_some(Avx2(()))
    }

    /// A constant in a build for a known CPU, and otherwise one load.
    #[inline]
    fn code() -> u8 {
        if Avx512::COMPILED_IN {
            AVX512
        } else if Avx2::COMPILED_IN {
            AVX2
        } else if cfg!(feature = "std") {
            // The baseline takes the cold path every time, which spares the others a comparison.
            let code = DETECTED.load(Relaxed);
            if code >= AVX2 { code } else { Self::detect() }
        } else {
            BASELINE
        }
    }

    #[cold]
    fn detect() -> u8 {
        if DETECTED.load(Relaxed) == UNKNOWN {
            let code = Avx512::detect().map(|_| AVX512).or(Avx2::detect().map(|_| AVX2));
            DETECTED.store(code.unwrap_or(BASELINE), Relaxed);
        }
        DETECTED.load(Relaxed)
    }
}
