//! The results of a table of distance to zeroing, which are all that other positions need of it. They
//! take a quarter of the memory of its bytes.

use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::{
        Value,
        index::{Row, Symmetry},
        measure::byte,
    },
    types::{Bitboard, Square},
};
use alloc::{vec, vec::Vec};

/// The first byte that is a cursed result: that of a loss in 101.
const FIRST_CURSED: u8 = 203;

/// A bitboard for each row in each of three planes: the positions that are won, lost and cursed. Few
/// are cursed, so the system never has to supply most of that plane.
#[derive(Clone)]
pub(crate) struct Results {
    pub(crate) planes: [Vec<u8>; 3],
}

impl Results {
    pub(crate) fn new(rows: usize) -> Self {
        Self { planes: [(); 3].map(|()| vec![0; 8 * rows]) }
    }

    /// Takes in some solved rows, of which the first has this number.
    pub(crate) fn add(&mut self, first: usize, rows: &[Row]) {
        let mut planes = self.planes.each_mut().map(|plane| &mut plane.as_chunks_mut().0[first..]);
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || for (i, row) in rows.iter().enumerate() {
                for (plane, set) in planes.iter_mut().zip(sets(cpu.words(), row)) {
                    if !set.is_empty() {
                        plane[i] = set.0.to_le_bytes();
                    }
                }
            }
        ));
    }

    #[inline(always)]
    fn row(&self, row: usize) -> [Bitboard; 3] {
        self.planes.each_ref().map(|plane| Bitboard(u64::from_le_bytes(plane.as_chunks().0[row])))
    }

    pub(crate) fn value(&self, row: usize, square: Square) -> Value {
        let [is_won, is_lost, is_cursed] = self.row(row).map(|set| set.contains(square));
        Value::zeroed(is_won, is_lost, is_cursed)
    }

    /// The value for each square whose image under a symmetry is in a row.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn values(&self, row: usize, symmetry: Symmetry) -> [Value; 64] {
        let (mut sets, mut values) = (self.row(row), [Value::DRAW; 64]);
        symmetry.inverse().sets(&mut sets);
        for (quarter, values) in values.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let [won, lost, cursed] = sets.map(|set| (set.0 >> (16 * quarter)) as u16);
            for (i, value) in values.iter_mut().enumerate() {
                *value = Value::zeroed(won & 1 << i != 0, lost & 1 << i != 0, cursed & 1 << i != 0);
            }
        }
        values
    }
}

#[cfg_attr(optimized, inline(always))]
fn sets(zero: impl Words, row: &Row) -> [Bitboard; 3] {
    let mut flags = [[0; 64]; 3];
    for (i, &byte) in row.iter().enumerate() {
        flags[0][i] = u8::from((byte % 2 == 0) & (byte != 0));
        flags[1][i] = u8::from((byte % 2 == 1) & (byte <= byte::LONG_LOSS));
        flags[2][i] = u8::from((FIRST_CURSED..=byte::LONG_WIN).contains(&byte));
    }
    [zero.find(&flags[0], 1), zero.find(&flags[1], 1), zero.find(&flags[2], 1)]
}
