//! Seeded random numbers that are the same on every platform and in every release.

/// Steele, Lea and Flood's SplitMix64 generator.
pub(crate) struct Random(pub(crate) u64);

impl Random {
    pub(crate) const fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        scramble(self.0)
    }

    /// A word with a quarter of its bits set, on average.
    #[cfg(feature = "alloc")]
    pub(crate) fn sparse_bits(&mut self) -> u64 {
        self.bits() & self.bits()
    }

    /// One of the items, unless there are none.
    #[cfg(feature = "alloc")]
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        Some(items[self.bits().checked_rem(items.len() as u64)? as usize])
    }
}

/// A permutation of words, in which each bit of the result depends on every bit given.
#[inline]
pub(crate) const fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
