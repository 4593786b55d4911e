//! Facts about a whole ending.

use super::{Outcome, Table};
use crate::{
    board::Setup,
    tablebase::Value,
    types::{Position, Side},
};
use alloc::vec::Vec;

impl Table {
    /// The number of legal positions with each outcome that occurs, the nearest mate first.
    ///
    /// Every orientation of the board counts, and swapping two identical pieces makes no new
    /// position.
    pub fn histogram(&self, side: Side) -> Vec<(Outcome, u64)> {
        let counts = self.tables.histogram(self.ending, side).unwrap_or_default();
        let draws =
            counts.iter().find(|&&(value, _)| value == Value::DRAW).map_or(0, |&(_, count)| count);
        let stalemates = self.tables.stalemates(self.ending, side).unwrap_or_default();
        let mates = counts
            .into_iter()
            .filter_map(|(value, count)| Some((Outcome::mate(value.plies()?), count)));
        let others = [(Outcome::Draw, draws - stalemates), (Outcome::Stalemate, stalemates)];
        mates.chain(others).filter(|&(_, count)| count > 0).collect()
    }

    /// A position from which mate takes longest, or `None` if this side to move never leads to
    /// mate.
    pub fn longest(&self, side: Side) -> Option<Position> {
        Setup::from(self.tables.longest(self.ending, side).ok()??).try_into().ok()
    }
}
