//! A square and a bitboard in every lane.

use super::Lanes;
use core::ops::{BitAnd, BitOr, BitXor, Not};

/// For each rank, a table that gives one of four values to the ranks 0, 1, 2 and more away.
const fn by_distance(values: [u8; 4]) -> [[u8; 16]; 8] {
    let mut tables = [[0; 16]; 8];
    let mut i = 0_usize;
    while i < 64 {
        let distance = (i / 8).abs_diff(i % 8);
        tables[i / 8][i % 8] = values[if distance < 3 { distance } else { 3 }];
        i += 1;
    }
    tables
}

/// A square in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Places<V> {
    pub(crate) file: V,
    pub(crate) rank: V,
}

impl<V: Lanes> Places<V> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn new(squares: V) -> Self {
        Self { file: squares & squares.constant(7), rank: squares.shift_right(3) }
    }

    /// The square's bit within its rank.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn file_bit(self) -> V {
        self.file.bit()
    }

    /// 0xFF in the lanes whose square is on this rank.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn is_on(self, rank: usize) -> V {
        self.rank.equals(self.rank.constant(rank as u8))
    }

    /// The square and its neighbours.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn zone(self) -> Boards<V> {
        const FILES: [u8; 16] =
            [0x03, 0x07, 0x0E, 0x1C, 0x38, 0x70, 0xE0, 0xC0, 0, 0, 0, 0, 0, 0, 0, 0];
        const NEAR: [[u8; 16]; 8] = by_distance([0xFF, 0xFF, 0, 0]);
        let mut ranks = [self.file.look_up(FILES); 8];
        for (rank, row) in ranks.iter_mut().enumerate() {
            *row = *row & self.rank.look_up(NEAR[rank]);
        }
        Boards(ranks)
    }

    /// A knight's leaps from the square that land on a rank.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn leaps_to(self, rank: usize) -> V {
        /// By the knight's file: where it lands one rank away, and then two ranks away.
        const LANDINGS: [u8; 16] = [
            0x04, 0x08, 0x11, 0x22, 0x44, 0x88, 0x10, 0x20, 0x02, 0x05, 0x0A, 0x14, 0x28, 0x50,
            0xA0, 0x40,
        ];
        const HALF: [[u8; 16]; 8] = by_distance([0x80, 0, 8, 0x80]);
        (self.rank.look_up(HALF[rank]) | self.file).look_up(LANDINGS)
    }

    /// The set of the square alone.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn boards(self) -> Boards<V> {
        let mut ranks = [self.file_bit(); 8];
        for (rank, row) in ranks.iter_mut().enumerate() {
            *row = *row & self.is_on(rank);
        }
        Boards(ranks)
    }
}

/// A bitboard in each lane, as a vector for each rank.
#[derive(Clone, Copy)]
pub(crate) struct Boards<V>(pub(crate) [V; 8]);

impl<V: Lanes> Boards<V> {
    /// As [`Bitboard::neighbours`](crate::Bitboard::neighbours).
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn neighbours(self) -> Self {
        let mut around = self.0;
        for row in &mut around {
            *row = row.wrapping_add(*row) | row.shift_right(1);
        }
        let wide = (self | Self(around)).0;
        for rank in 0..7 {
            around[rank] = around[rank] | wide[rank + 1];
            around[rank + 1] = around[rank + 1] | wide[rank];
        }
        Self(around)
    }

    /// The number of squares.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn count(self) -> V {
        if V::COUNTS_BITS {
            let mut total = self.0[0].ones();
            for row in &self.0[1..] {
                total = total.wrapping_add(row.ones());
            }
            return total;
        }
        // Carry-save adders leave four vectors to count in place of eight.
        let [a, b, c, d, e, f, g, h] = self.0;
        let (first, second) = (add_bits(a, b, c), add_bits(d, e, f));
        let third = add_bits(first.0, second.0, g);
        let (twos, fours) = add_bits(first.1, second.1, third.1);
        let ones = third.0.ones().wrapping_add(h.ones());
        ones.wrapping_add(twos.weighed::<2>()).wrapping_add(fours.weighed::<4>())
    }
}

/// Adds three bits in each place, giving the sum's low bit and its carry.
#[cfg_attr(optimized, inline(always))]
pub(super) fn add_bits<V>(a: V, b: V, c: V) -> (V, V)
where
    V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V>,
{
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

macro_rules! rank_by_rank {
    ($($Op:ident $op:ident),*) => {$(
        impl<V: Lanes> $Op for Boards<V> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(mut self, other: Self) -> Self {
                for rank in 0..8 {
                    self.0[rank] = self.0[rank].$op(other.0[rank]);
                }
                self
            }
        }
    )*};
}

rank_by_rank!(BitAnd bitand, BitOr bitor);

impl<V: Lanes> Not for Boards<V> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(mut self) -> Self {
        for row in &mut self.0 {
            *row = !*row;
        }
        self
    }
}
