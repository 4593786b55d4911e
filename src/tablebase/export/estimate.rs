//! Estimates how well cells compress, from a few lines of them.
//!
//! Each cell is told as the same value as the last, as the last different one, or as some other. The cost
//! is the entropy of that, given what the line before has there.

use crate::syzygy::write::FREE;
use core::ops::RangeInclusive;

/// The ways to tell a cell.
const WAYS: usize = 3;

pub(super) struct Estimate<'a> {
    kinds: &'a [RangeInclusive<u8>],
    /// By the way that tells the cell of the line before, or one more if that is free: how often each way was used.
    ways: [[u32; WAYS]; WAYS + 1],
    /// How often each value had to be named.
    named: [u32; 256],
}

impl<'a> Estimate<'a> {
    pub(super) fn new(kinds: &'a [RangeInclusive<u8>]) -> Self {
        Self { kinds, ways: Default::default(), named: [0; 256] }
    }

    /// Takes a line, after the one before it in the index.
    pub(super) fn add(&mut self, before: &[u8], line: &[u8]) {
        let allowed = |cell: u8| &self.kinds[usize::from(cell)];
        let way = |cell, recent: [u8; 2]| {
            recent.iter().take_while(|value| !allowed(cell).contains(value)).count()
        };
        let mut recent = [u8::MAX; 2];
        for (i, &cell) in before.iter().chain(line).enumerate().filter(|&(_, &cell)| cell != FREE) {
            let (told, value) = (way(cell, recent), *allowed(cell).end());
            if let Some(at) = i.checked_sub(before.len()) {
                let above = if before[at] == FREE { WAYS } else { way(before[at], recent) };
                self.ways[above][told] += 1;
                self.named[usize::from(value)] += u32::from(told == 2);
            }
            recent = [recent, [recent[1], recent[0]], [value, recent[0]]][told];
        }
    }

    /// The bits for all lines so far.
    pub(super) fn bits(&self) -> f32 {
        self.ways.iter().map(|counts| entropy(counts)).sum::<f32>() + entropy(&self.named)
    }
}

/// The bits that it takes to tell events which happen so often.
fn entropy(counts: &[u32]) -> f32 {
    let all = counts.iter().sum::<u32>() as f32;
    counts
        .iter()
        .filter(|&&count| count > 0)
        .map(|&count| count as f32 * (all / count as f32).log2())
        .sum()
}
