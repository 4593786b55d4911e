//! The rule of the game, written once for one amazon, an army, a batch and a whole board.

use crate::types::Bitboard;
use core::ops::{BitAnd, BitOr, Not};

/// A set of squares: one bitboard, or one in each lane of a vector.
pub(crate) trait SquareSet:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn neighbours(self) -> Self;
}

impl SquareSet for Bitboard {
    #[inline(always)]
    fn neighbours(self) -> Self {
        Bitboard::neighbours(self)
    }
}

/// The board as the classified king sees it.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<S = Bitboard> {
    /// Where it may stand.
    pub(crate) legal: S,
    /// Where it is in check.
    pub(crate) attacked: S,
    /// Where it may step. That includes the square of a piece that nothing defends.
    pub(crate) free: S,
}

impl<S: SquareSet> Terrain<S> {
    /// `king_zone` is the enemy king's square and its neighbours. `pieces` are the enemy's others,
    /// and `attacked` their attacks with this king off the board, since it cannot hide behind
    /// itself.
    #[inline(always)]
    pub(crate) fn new(king_zone: S, pieces: S, attacked: S) -> Self {
        Self { legal: !(king_zone | pieces), attacked, free: !(king_zone | attacked) }
    }

    /// Where it may stand, and has no step.
    #[inline(always)]
    pub(crate) fn stuck(self) -> S {
        self.legal & !self.free.neighbours()
    }

    /// The squares of checkmate, check, stalemate and safety, for a king with no men.
    #[inline(always)]
    pub(crate) fn classify(self) -> [S; 4] {
        self.statuses(self.free.neighbours())
    }

    /// The same, where one of its men has a legal move while the king is on a `helped` square.
    #[inline(always)]
    pub(crate) fn classify_helped(self, helped: S) -> [S; 4] {
        self.statuses(self.free.neighbours() | helped)
    }

    #[inline(always)]
    fn statuses(self, can_move: S) -> [S; 4] {
        let Self { legal, attacked, .. } = self;
        [
            legal & attacked & !can_move,
            legal & attacked & can_move,
            legal & !attacked & !can_move,
            legal & !attacked & can_move,
        ]
    }
}
