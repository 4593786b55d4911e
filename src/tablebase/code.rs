//! A position's value as the solver sees it, whichever distance it counts.

use core::cmp::Ordering;

/// One more than the number of the solver's step that decides a position, or 0 for a draw. Even steps find
/// losses and odd steps find wins. Only a [`Measure`](super::measure::Measure) says what distance that is.
///
/// Codes sort from the worst for the side to move to the best.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Code(pub(crate) u16);

impl Code {
    pub(crate) const DRAW: Self = Self(0);
    pub(crate) const CHECKMATED: Self = Self(1);

    /// The step that decides it, unless it is a draw.
    #[inline]
    pub(crate) const fn step(self) -> Option<u16> {
        self.0.checked_sub(1)
    }

    #[inline]
    pub(crate) const fn is_win(self) -> bool {
        self.0 != 0 && self.0.is_multiple_of(2)
    }

    #[inline]
    pub(crate) const fn is_loss(self) -> bool {
        !self.0.is_multiple_of(2)
    }

    /// The code of a move, for the side that makes it, if it leads to this.
    #[inline]
    pub(crate) const fn before(self) -> Self {
        Self(self.0.saturating_add((self.0 != 0) as u16))
    }

    /// A key to sort by. It has 16 bits, as a code does, so that many compare in one vector.
    #[inline]
    fn merit(self) -> i16 {
        let nearness = ((self.0 / 2).wrapping_neg() & 0x7FFF) as i16;
        if self.is_loss() { (self.0 / 2) as i16 | i16::MIN } else { nearness }
    }
}

impl Ord for Code {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Code {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
