//! The two things that a batch can give for a position.

use crate::arch::{Boards, Lanes, unslice};
use crate::classify::{Classification, Counts};

pub(super) trait Answer: Sized {
    fn of(sets: Classification) -> Self;

    /// Writes the answer for the sets in each lane.
    fn store<V: Lanes>(sets: [Boards<V>; 4], out: &mut [Self]);
}

impl Answer for Counts {
    #[inline]
    fn of(sets: Classification) -> Self {
        sets.counts()
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<V: Lanes>([a, b, c, d]: [Boards<V>; 4], out: &mut [Self]) {
        unslice([a.count(), b.count(), c.count(), d.count()], out);
    }
}

impl Answer for Classification {
    #[inline]
    fn of(sets: Classification) -> Self {
        sets
    }

    #[cfg_attr(optimized, inline(always))]
    fn store<V: Lanes>(sets: [Boards<V>; 4], out: &mut [Self]) {
        unslice::<V, _, 32>(core::array::from_fn(|byte| sets[byte / 8].0[byte % 8]), out);
    }
}
