//! Judges each move of a position.

use super::{Tables, probe::check};
use crate::{
    board::Board,
    syzygy::{Dtz, SyzygyError, Verdict, Wdl},
    types::Move,
};
use alloc::vec::Vec;
use core::cmp::Reverse;

/// A move, and what it leads to for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// The distance from the position before the move, so a winning capture has 1.
    pub dtz: Dtz,
    /// The result, with the clock of that position.
    pub result: Verdict,
}

impl Tables {
    /// Each legal move, the best first: the wins from the shortest distance up, the draws, and then the
    /// losses from the longest down.
    ///
    /// The first move always brings the next capture, pawn move or mate nearer. So a side that keeps
    /// playing it wins within the rule where that can be done, and repeats no position.
    ///
    /// # Errors
    /// As for [`probe_wdl`](Self::probe_wdl).
    pub fn moves(&self, board: &Board) -> Result<Vec<RankedMove>, SyzygyError> {
        check(board)?;
        let mut ranked = Vec::new();
        for &mv in &board.legal_moves() {
            let after = board.after(mv);
            let (dtz, clock) = match (after.is_checkmate(), after.halfmove_clock()) {
                (true, _) => (Dtz::zeroing(Wdl::Win), 0),
                (_, 0) => {
                    (Dtz::zeroing(-self.wdl(&after, Wdl::Loss, Wdl::Win)?), board.halfmove_clock())
                }
                _ => (self.dtz(&after)?.before(), board.halfmove_clock()),
            };
            // Among equals a winner mates, or else takes a man or makes a strong piece.
            let gain = (
                after.is_checkmate(),
                board.captured(mv).is_some(),
                mv.promotion().map(|piece| piece.strength()),
            );
            ranked.push((RankedMove { mv, dtz, result: dtz.verdict(clock) }, gain));
        }
        ranked.sort_by_key(|&(RankedMove { dtz, .. }, gain)| {
            (Reverse(dtz.plies.signum()), dtz.plies, dtz.is_exact == (dtz.plies < 0), Reverse(gain))
        });
        Ok(ranked.into_iter().map(|(mv, _)| mv).collect())
    }

    /// The first of the [`moves`](Self::moves), unless there is no legal move.
    ///
    /// # Errors
    /// As for [`probe_wdl`](Self::probe_wdl).
    pub fn best_move(&self, board: &Board) -> Result<Option<Move>, SyzygyError> {
        Ok(self.moves(board)?.first().map(|ranked| ranked.mv))
    }
}
