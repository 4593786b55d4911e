//! What the solver learns besides each position's byte.

use super::code::Code;
use alloc::{collections::BTreeMap, vec::Vec};

/// Facts about the legal positions with one side to move. Every orientation of the board counts, and
/// every order of identical men.
#[derive(Clone, Default)]
pub(crate) struct TableStats {
    /// How many there are, by the code of their value.
    pub(crate) counts: Vec<u64>,
    /// How many of the draws have no move.
    pub(crate) stalemates: u64,
    /// The codes that are too long for a byte, by the index of that byte in the side's rows.
    pub(crate) long: BTreeMap<usize, Code>,
}

impl TableStats {
    pub(crate) fn add(&mut self, Code(code): Code, count: u64) {
        if count > 0 {
            self.counts.resize(self.counts.len().max(usize::from(code) + 1), 0);
            self.counts[usize::from(code)] += count;
        }
    }

    pub(crate) fn absorb(&mut self, other: Self, copies: u64) {
        other.iter().for_each(|(value, count)| self.add(value, copies * count));
        self.stalemates += copies * other.stalemates;
        self.long.extend(other.long);
    }

    /// Each code that occurs, with its count: the draw, and then by distance.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Code, u64)> {
        (0..=u16::MAX).map(Code).zip(self.counts.iter().copied()).filter(|&(_, count)| count > 0)
    }
}
