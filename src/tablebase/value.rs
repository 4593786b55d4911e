//! The value of a position.

use crate::types::Side;
use core::{cmp::Ordering, fmt};

/// What best play leads to, for the side to move. Values sort from its worst to its best.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(
    /// One more than the plies to mate, or 0 if there is none.
    pub(super) u16,
);

impl Value {
    /// Neither side can force mate. That includes stalemate.
    pub const DRAW: Self = Self(0);

    /// The worst of all.
    pub(super) const CHECKMATED: Self = Self(1);

    /// The plies until mate: odd if the side to move wins, even if it loses, and 0 if it is
    /// checkmated. It is `None` for a draw.
    #[inline]
    pub const fn plies(self) -> Option<u16> {
        self.0.checked_sub(1)
    }

    /// Whether the side to move can force mate.
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 != 0 && self.0.is_multiple_of(2)
    }

    /// Whether the other side can.
    #[inline]
    pub const fn is_loss(self) -> bool {
        !self.0.is_multiple_of(2)
    }

    /// The side that can force mate, given the side to move.
    #[inline]
    pub fn winner(self, turn: Side) -> Option<Side> {
        self.plies().map(|_| if self.is_win() { turn } else { !turn })
    }

    /// The value of a move, to the side that makes it, if it leads to this.
    #[inline]
    pub(super) const fn before(self) -> Self {
        Self(self.0.saturating_add((self.0 != 0) as u16))
    }

    /// It has 16 bits, as a value does, so that many compare in one vector.
    #[inline]
    fn merit(self) -> i16 {
        let nearness = ((self.0 / 2).wrapping_neg() & 0x7FFF) as i16;
        if self.is_loss() { (self.0 / 2) as i16 | i16::MIN } else { nearness }
    }
}

impl Ord for Value {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit().cmp(&other.merit())
    }
}

impl PartialOrd for Value {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => write!(f, "{}({plies})", if self.is_win() { "Win" } else { "Loss" }),
            None => f.write_str("Draw"),
        }
    }
}
