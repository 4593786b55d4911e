//! The sizes of the four sets.

use core::fmt;

/// How many squares have each status. It prints as `[5, 21, 0, 29]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counts {
    /// Attacked, with no legal move.
    pub checkmate: u8,
    /// Attacked, with a legal move.
    pub check: u8,
    /// Not attacked, with no legal move.
    pub stalemate: u8,
    /// Not attacked, with a legal move.
    pub safe: u8,
}

static_assertions::assert_eq_size!(Counts, [u8; 4]);

impl From<Counts> for [u8; 4] {
    #[inline]
    fn from(counts: Counts) -> Self {
        [counts.checkmate, counts.check, counts.stalemate, counts.safe]
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}, {}, {}]", self.checkmate, self.check, self.stalemate, self.safe)
    }
}
