//! Facts about a whole ending.

use super::{Outcome, Table, placement::Rows, symmetry::on_diagonal};
use crate::types::{Army, Position, Side, Square};
use alloc::{collections::BTreeMap, vec::Vec};

impl Table {
    /// The number of legal positions with each outcome that occurs, the nearest mate first.
    ///
    /// Every orientation of the board counts, and swapping two identical pieces makes no new
    /// position.
    pub fn histogram(&self, side: Side) -> Vec<(Outcome, u64)> {
        let mut counts = BTreeMap::new();
        for (army, outcomes) in self.rows(side) {
            let orientations = if on_diagonal(army.king()) { 4 } else { 8 };
            for outcome in outcomes.into_iter().flatten() {
                *counts.entry(outcome).or_insert(0) += orientations;
            }
        }
        let twins = matches!(self.material.pieces(), [a, b] if a == b);
        counts
            .into_iter()
            .map(|(outcome, count)| (outcome, if twins { count / 2 } else { count }))
            .collect()
    }

    /// A position from which mate takes longest, or `None` if this side to move never leads to
    /// mate.
    pub fn longest(&self, side: Side) -> Option<Position> {
        let mates = self.rows(side).flat_map(|(army, outcomes)| {
            let squares = Square::ALL.into_iter().zip(outcomes);
            squares.filter_map(move |(square, outcome)| Some((outcome?.plies()?, army, square)))
        });
        let (_, army, black_king) = mates.max_by_key(|&(plies, ..)| plies)?;
        Position::new(army, black_king, side).ok()
    }

    fn rows(&self, side: Side) -> impl Iterator<Item = (Army, [Option<Outcome>; 64])> {
        let rows = Rows::new(self.material);
        let armies =
            (0..rows.count()).filter_map(move |row| rows.placement(row).army(self.material));
        armies.filter_map(move |army| Some((army, self.outcomes(&army, side).ok()?)))
    }
}
