//! The results of a table of distance to zeroing, which are all that other positions need of it. They
//! take a quarter of the memory of its bytes.

use crate::{
    arch::{self, Cpu, Words, dispatch},
    tablebase::{
        Ending,
        code::Code,
        index::{Layout, Placement, Row},
        measure::byte,
        table::Table,
    },
    types::{Bitboard, Side, Square},
};
use alloc::{vec, vec::Vec};

/// The first byte that is a cursed result: that of a loss in 101.
const FIRST_CURSED: u8 = 203;

/// A bitboard for each row in each of three planes: the positions that are won, lost and cursed. Few
/// are cursed, so the system never has to supply most of that plane.
pub(crate) struct Results {
    pub(crate) planes: [Vec<u8>; 3],
    layout: Layout,
    /// The rows for one side to move.
    side_rows: usize,
}

impl Results {
    /// Results that are all draws.
    pub(crate) fn new(ending: Ending) -> Self {
        let layout = Layout::new(ending);
        Self {
            planes: [(); 3].map(|()| vec![0; 2 * 8 * layout.rows()]),
            side_rows: layout.rows(),
            layout,
        }
    }

    /// Takes in a slice of the table, once it is solved.
    pub(crate) fn add(&mut self, table: &Table, slice: usize) {
        debug_assert!(table.measure.is_zeroing() && table.side_rows == self.side_rows);
        let count = self.layout.slice_rows();
        for side in Side::ALL {
            let rows = &table.side_rows(side)[slice * count..][..count];
            self.add_rows(side as usize * self.side_rows + slice * count, rows);
        }
    }

    fn add_rows(&mut self, first: usize, rows: &[Row]) {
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
    fn row(&self, side: Side, row: usize) -> [Bitboard; 3] {
        let row = side as usize * self.side_rows + row;
        self.planes.each_ref().map(|plane| Bitboard(u64::from_le_bytes(plane.as_chunks().0[row])))
    }

    #[inline]
    pub(crate) fn code(&self, placement: Placement, black_king: Square, side: Side) -> Code {
        let (row, symmetry) = self.layout.row(placement);
        let square = symmetry.square(black_king);
        let [is_won, is_lost, is_cursed] = self.row(side, row).map(|set| set.contains(square));
        Code::zeroed(is_won, is_lost, is_cursed)
    }

    /// The code for each square of the black king.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(&self, placement: Placement, side: Side) -> [Code; 64] {
        let (row, symmetry) = self.layout.row(placement);
        let (mut sets, mut values) = (self.row(side, row), [Code::DRAW; 64]);
        symmetry.inverse().sets(&mut sets);
        for (quarter, values) in values.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let [won, lost, cursed] = sets.map(|set| (set.0 >> (16 * quarter)) as u16);
            for (i, value) in values.iter_mut().enumerate() {
                *value = Code::zeroed(won & 1 << i != 0, lost & 1 << i != 0, cursed & 1 << i != 0);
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
