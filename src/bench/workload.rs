//! The timed loops, defined once.

use super::Inputs;
use crate::{backend::Backend, types::Bitboard};
use core::{fmt, hint::black_box};

/// A way of calling a backend. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Workload {
    /// Amazon attacks, with no call waiting for another: throughput.
    Independent,
    /// Each call's occupancy depends on the last call's answer: latency.
    Dependent,
    /// Dependent calls, with four cache lines of an 8 MiB buffer read between two.
    BusyCache,
    /// [`Backend::batch_amazon_attacks`].
    Batch,
    /// The four sets of a random king and amazon. The occupancies play no part.
    Classification,
}

impl Workload {
    /// Every workload.
    pub const ALL: &[Self] =
        &[Self::Independent, Self::Dependent, Self::BusyCache, Self::Batch, Self::Classification];

    /// `independent`, `dependent`, `busy-cache`, `batch` or `classification`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Independent => "independent",
            Self::Dependent => "dependent",
            Self::BusyCache => "busy-cache",
            Self::Batch => "batch",
            Self::Classification => "classification",
        }
    }

    /// Whether the occupancies make a difference.
    pub const fn uses_occupancy(self) -> bool {
        !matches!(self, Self::Classification)
    }

    /// Makes one pass over the inputs, in a loop that is compiled for this backend and its CPU
    /// features.
    pub fn run(self, backend: &impl Backend, inputs: &mut Inputs) {
        let inputs = black_box(inputs);
        match self {
            Self::Independent => backend.with_cpu_features(
                #[inline(always)]
                || {
                    for (&square, &occupied) in inputs.squares.iter().zip(&inputs.occupied) {
                        black_box(backend.amazon_attacks(square, occupied));
                    }
                },
            ),
            Self::Dependent => backend.with_cpu_features(
                #[inline(always)]
                || chain::<0>(backend, inputs),
            ),
            Self::BusyCache => backend.with_cpu_features(
                #[inline(always)]
                || chain::<4>(backend, inputs),
            ),
            Self::Batch => backend.with_cpu_features(
                #[inline(always)]
                || {
                    black_box(&backend.batch_amazon_attacks(
                        &inputs.squares,
                        &inputs.occupied,
                        &mut inputs.out,
                    ));
                },
            ),
            Self::Classification => backend.with_cpu_features(
                #[inline(always)]
                || {
                    for position in &inputs.positions {
                        black_box(position.classify_with(backend));
                    }
                },
            ),
        }
    }
}

/// Dependent calls, with `LINES` cache lines of ballast read between two.
#[inline(always)]
fn chain<const LINES: usize>(backend: &impl Backend, inputs: &mut Inputs) {
    let (mut last, mut cursor, ballast) = (0, inputs.cursor, &inputs.ballast[..]);
    for (&square, &Bitboard(occupied)) in inputs.squares.iter().zip(&inputs.occupied) {
        // The last answer moves some pieces by one file, which keeps the board about as full.
        last = backend
            .amazon_attacks(square, Bitboard(occupied ^ last & (occupied ^ occupied << 1)))
            .0;
        for _ in 0..LINES {
            cursor = (cursor + 8) & (ballast.len() - 1);
            black_box(ballast[cursor]);
        }
    }
    black_box(last);
    inputs.cursor = cursor;
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
