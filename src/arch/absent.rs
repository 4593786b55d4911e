//! Stands in for x86-64 on other targets, so that portable code can name its levels. They have no
//! values.

use super::{Level, Scalar};

macro_rules! absent {
    ($($Name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $Name {}

        impl $Name {
            pub(crate) fn detect() -> Option<Self> {
                None
            }

            pub(crate) fn enable<R>(self, _: impl FnOnce() -> R) -> R {
                match self {}
            }
        }
    )*};
}

absent!(Avx2, Avx512, Bmi2);

impl Avx2 {
    pub(crate) fn hyperbola<const FILE: bool>(self, _: &[u64; 8], _: u64) -> u64 {
        match self {}
    }
}

impl Bmi2 {
    pub(crate) fn extract(self, _: u64, _: u64) -> u64 {
        match self {}
    }
}

/// Leaves out `$body`, which needs an x86-64 `$proof`.
macro_rules! on_x86_64 {
    ($proof:expr, $body:expr) => {
        match $proof {}
    };
}

pub(crate) use on_x86_64;

#[inline]
pub(crate) fn best() -> Level {
    Level::Scalar(Scalar)
}

pub(crate) use best as for_single_calls;

#[inline]
pub(crate) fn count_ones(words: [u64; 4]) -> [u32; 4] {
    words.map(u64::count_ones)
}
