//! Estimates how well a part would compress, from a few lines of its cells.
//!
//! It uses a move-to-front model. Each cell has a *rank*: 0 if it can repeat the last value, 1 if it can
//! repeat the last different value, and 2 if it needs a new one. The estimate is the entropy of the ranks,
//! given the rank of the same cell in the previous line, plus the entropy of the new values.

use crate::syzygy::write::FREE;
use core::ops::RangeInclusive;

/// The number of ranks.
const RANKS: usize = 3;

pub(super) struct Estimate<'a> {
    kinds: &'a [RangeInclusive<u8>],
    /// How often each rank came after each rank in the previous line. The last row is for a don't-care there.
    ranks: [[u32; RANKS]; RANKS + 1],
    /// How often each value was a new one.
    new_values: [u32; 256],
}

impl<'a> Estimate<'a> {
    pub(super) fn new(kinds: &'a [RangeInclusive<u8>]) -> Self {
        Self { kinds, ranks: Default::default(), new_values: [0; 256] }
    }

    /// Counts a line. `before` is the line that comes before it in the index.
    pub(super) fn add(&mut self, before: &[u8], line: &[u8]) {
        let allowed = |cell: u8| &self.kinds[usize::from(cell)];
        let rank = |cell, recent: [u8; 2]| {
            recent.iter().take_while(|value| !allowed(cell).contains(value)).count()
        };
        let mut recent = [u8::MAX; 2];
        for (i, &cell) in before.iter().chain(line).enumerate().filter(|&(_, &cell)| cell != FREE) {
            let (own, value) = (rank(cell, recent), *allowed(cell).end());
            if let Some(at) = i.checked_sub(before.len()) {
                let above = if before[at] == FREE { RANKS } else { rank(before[at], recent) };
                self.ranks[above][own] += 1;
                self.new_values[usize::from(value)] += u32::from(own == 2);
            }
            recent = [recent, [recent[1], recent[0]], [value, recent[0]]][own];
        }
    }

    /// The bits for all lines so far.
    pub(super) fn bits(&self) -> f32 {
        self.ranks.iter().map(|counts| entropy(counts)).sum::<f32>() + entropy(&self.new_values)
    }
}

/// The entropy in bits of a text whose symbols have these counts.
fn entropy(counts: &[u32]) -> f32 {
    let all = counts.iter().sum::<u32>() as f32;
    counts
        .iter()
        .filter(|&&count| count > 0)
        .map(|&count| count as f32 * (all / count as f32).log2())
        .sum()
}
