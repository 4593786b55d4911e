//! What the tables say of a position.

use crate::board::FIFTY_MOVES;
use core::{fmt, ops::Neg};

/// The result for the side to move, with the clock at zero. `as i8` gives Syzygy's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i8)]
#[non_exhaustive]
pub enum Wdl {
    /// It is mated within the rule.
    Loss = -2,
    /// It would be mated, but the rule saves it.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// It could force mate, but the rule makes that a draw.
    CursedWin = 1,
    /// It mates within the rule.
    Win = 2,
}

impl Wdl {
    /// From the worst to the best. A file holds the place in this list.
    pub const ALL: [Self; 5] =
        [Self::Loss, Self::BlessedLoss, Self::Draw, Self::CursedWin, Self::Win];

    #[inline]
    pub(crate) const fn index(self) -> usize {
        (self as i8 + 2) as usize
    }

    /// Whether the rule decides it.
    #[inline]
    pub(crate) const fn is_cursed(self) -> bool {
        matches!(self, Self::CursedWin | Self::BlessedLoss)
    }
}

/// The result for the other side.
impl Neg for Wdl {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ALL[Self::Win.index() - self.index()]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["loss", "blessed loss", "draw", "cursed win", "win"][self.index()])
    }
}

/// The distance to zeroing: the plies until the next capture, pawn move or mate, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dtz {
    pub(super) plies: i32,
    pub(super) is_exact: bool,
}

impl Dtz {
    #[inline]
    pub(crate) const fn exact(plies: i32) -> Self {
        Self { plies, is_exact: true }
    }

    /// The distance where the best move resets the clock, and leads to this result.
    #[inline]
    pub(super) const fn zeroing(wdl: Wdl) -> Self {
        let plies = if wdl.is_cursed() { FIFTY_MOVES as i32 + 1 } else { 1 };
        Self::exact(plies * (wdl as i32).signum())
    }

    /// The distance of a move that leads to this one and does not reset the clock.
    #[inline]
    pub(super) const fn before(self) -> Self {
        Self { plies: -self.plies - self.plies.signum(), ..self }
    }

    /// It is negative for a loss, 0 for a draw, and beyond 100 where the win is cursed. A mate in one
    /// reads 1, and a side that is mated reads -1.
    #[inline]
    pub const fn plies(self) -> i32 {
        self.plies
    }

    /// Whether the distance is exact. If not, the file rounds it, and it may be one ply longer.
    #[inline]
    pub const fn is_exact(self) -> bool {
        self.is_exact
    }

    /// The result with the clock at zero.
    #[inline]
    pub const fn wdl(self) -> Wdl {
        let size = if self.plies.abs() > FIFTY_MOVES as i32 { 1 } else { 2 };
        Wdl::ALL[(2 + size * self.plies.signum()) as usize]
    }

    /// The result when so many plies have passed since the last capture or pawn move.
    pub(super) fn verdict(self, clock: u32) -> Verdict {
        let (end, limit) = (clock.saturating_add(self.plies.unsigned_abs()), FIFTY_MOVES);
        match self.plies {
            0 => Verdict::Draw,
            _ if end > limit => Verdict::Draw,
            // With the clock at zero, a file's result is right however it rounds.
            _ if end == limit && clock > 0 && !self.is_exact => Verdict::Uncertain,
            1.. => Verdict::Win,
            _ => Verdict::Loss,
        }
    }
}

/// The result for the side to move, with the position's own clock. It prints as a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// It mates before the rule applies.
    Win,
    /// No side can force mate before the rule applies.
    Draw,
    /// It is mated before the rule applies.
    Loss,
    /// The file rounds the distance, and that one ply decides whether the rule applies.
    Uncertain,
}

impl Verdict {
    /// `win`, `draw`, `loss` or `uncertain`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Uncertain => "uncertain",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
