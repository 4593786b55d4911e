//! Four boards side by side, each of which shifts by its own distance.

use super::Words;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// Four sets of squares: one for each of the file, the rank, the diagonal and the antidiagonal.
///
/// A value proves that the CPU has its instructions, so even the methods that make a new one
/// start from `self`.
pub(crate) trait Quad:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    type Set: Words;

    fn of(self, sets: [Self::Set; 4]) -> Self;
    fn constants(self, words: [u64; 4]) -> Self;
    /// Shifts toward h8.
    fn shift_up(self, bits: [u32; 4]) -> Self;
    /// Shifts toward a1.
    fn shift_down(self, bits: [u32; 4]) -> Self;
    /// Subtracts one from each, wrapping.
    fn less_one(self) -> Self;
    /// The squares that are in any of the four.
    fn union(self) -> Self::Set;
    /// The sum of the sizes of all these sets.
    fn count(quads: [Self; 4], last: Self::Set) -> Self::Set;

    /// `straight` for the file and the rank, and `diagonal` for the other two.
    #[cfg_attr(optimized, inline(always))]
    fn pair(self, straight: Self::Set, diagonal: Self::Set) -> Self {
        self.of([straight, straight, diagonal, diagonal])
    }

    /// One set, four times.
    #[cfg_attr(optimized, inline(always))]
    fn repeat(self, set: Self::Set) -> Self {
        self.pair(set, set)
    }
}
