//! The value of a position.

use super::code::Code;
use crate::types::Side;
use core::fmt;

/// What best play leads to, for the side to move. Values sort from its worst to its best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Value(
    /// For distance to mate, each step of the solver is one ply.
    pub(super) Code,
);

impl Value {
    /// Neither side can force mate. That includes stalemate.
    pub const DRAW: Self = Self(Code::DRAW);

    /// The plies until mate: odd if the side to move wins, even if it loses, and 0 if it is
    /// checkmated. It is `None` for a draw.
    #[inline]
    pub const fn plies(self) -> Option<u16> {
        self.0.step()
    }

    /// Whether the side to move can force mate.
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0.is_win()
    }

    /// Whether the other side can.
    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0.is_loss()
    }

    /// The side that can force mate, given the side to move.
    #[inline]
    pub fn winner(self, turn: Side) -> Option<Side> {
        self.plies().map(|_| if self.is_win() { turn } else { !turn })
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
