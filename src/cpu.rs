//! The one place that detects x86-64 CPU features.
//!
//! Each type here is a proof: a value exists only on a CPU that has the features. Without `std`,
//! a CPU has just what the build was compiled for.
#![allow(unsafe_code)]

macro_rules! proof {
    ($(#[$doc:meta])* $Name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) struct $Name(());

        impl $Name {
            const COMPILED_IN: bool = cfg!(all($(target_feature = $feature),+));

            #[inline]
            pub(crate) fn detect() -> Option<Self> {
                #[cfg(feature = "std")]
                if $(std::is_x86_feature_detected!($feature))&&+ {
                    return Some(Self(()));
                }
                Self::COMPILED_IN.then_some(Self(()))
            }

            /// Runs `work` in a function that has the features, where code that needs them can inline.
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

#[cfg(feature = "lookup-tables")]
proof! {
    /// The PEXT instruction.
    Bmi2: "bmi2"
}

/// `bits.count_ones()` for each, with the POPCNT instruction even in a build for any x86-64 CPU.
#[inline]
pub(crate) fn count_ones(words: [u64; 4]) -> [u32; 4] {
    if cfg!(target_feature = "popcnt") || matches!(Level::best(), Level::Baseline) {
        return words.map(u64::count_ones);
    }
    // Unlike a `#[target_feature]` function, an instruction in `asm!` inlines into any caller.
    words.map(|mut word| {
        // SAFETY: every level above the baseline has POPCNT.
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

impl Level {
    /// A constant in a build for a known CPU, and otherwise one load.
    #[inline]
    pub(crate) fn best() -> Self {
        if Avx512::COMPILED_IN {
            Self::Avx512(Avx512(()))
        } else if Avx2::COMPILED_IN {
            Self::Avx2(Avx2(()))
        } else if cfg!(feature = "std") {
            Self::cached()
        } else {
            Self::Baseline
        }
    }

    #[inline]
    fn cached() -> Self {
        use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

        const UNKNOWN: u8 = 0;
        const BASELINE: u8 = 1;
        const AVX2: u8 = 2;
        const AVX512: u8 = 3;
        // Threads that race to fill this all store the same value.
        static LEVEL: AtomicU8 = AtomicU8::new(UNKNOWN);

        #[cold]
        fn detect() -> Level {
            if LEVEL.load(Relaxed) == BASELINE {
                return Level::Baseline;
            }
            let (code, level) = match (Avx512::detect(), Avx2::detect()) {
                (Some(proof), _) => (AVX512, Level::Avx512(proof)),
                (None, Some(proof)) => (AVX2, Level::Avx2(proof)),
                (None, None) => (BASELINE, Level::Baseline),
            };
            LEVEL.store(code, Relaxed);
            level
        }

        // The baseline takes the cold path every time, which spares the others two comparisons.
        match LEVEL.load(Relaxed) {
            AVX512 => Self::Avx512(Avx512(())),
            AVX2 => Self::Avx2(Avx2(())),
            _ => detect(),
        }
    }
}
