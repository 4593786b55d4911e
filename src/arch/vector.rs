//! Vectors of whole bitboards, for working on several positions at once.

use super::{Quad, boards::add_bits};
use crate::types::{Bitboard, Move};
use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A bitboard or a number in each lane. [`Bitboard`] itself is the vector of one lane.
///
/// A value proves that the CPU has its instructions, so even the methods that make a new one
/// start from `self`.
#[cfg_attr(not(feature = "alloc"), allow(dead_code, reason = "only tables use some methods"))]
pub(crate) trait Words:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;

    /// The same word in every lane.
    fn constant(self, word: u64) -> Self;
    /// The bits of the first `COUNT` moves.
    fn load(self, moves: &[Move]) -> Self;
    /// The first `COUNT` sets.
    fn read(self, sets: &[Bitboard]) -> Self;
    /// Stores the lanes as the first `COUNT` sets.
    fn write(self, sets: &mut [Bitboard]);
    /// Swaps this vector's odd runs of `run` lanes with the other's even runs. `run` is a power of
    /// two, under `COUNT`.
    fn exchange(self, other: Self, run: usize) -> [Self; 2];
    /// A bit for each lane that is not 0.
    fn filled(self) -> u64;
    /// `1 << lane`, for lanes under 64.
    fn bit(self) -> Self;
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Every bit in the lanes that are 0, and none in the others.
    fn where_empty(self) -> Self;
    /// Whether any lane is not 0.
    fn any(self) -> bool;
    /// The number of bits in each lane.
    fn ones(self) -> Self;
    /// The sum of the lanes.
    fn total(self) -> u64;

    /// The same squares in every lane.
    #[cfg_attr(optimized, inline(always))]
    fn set(self, squares: Bitboard) -> Self {
        self.constant(squares.0)
    }

    /// `plus(-1)`
    #[cfg_attr(optimized, inline(always))]
    fn less_one(self) -> Self {
        self.plus(self.constant(!0))
    }

    /// As [`Bitboard::neighbours`].
    #[cfg_attr(optimized, inline(always))]
    fn neighbours(self) -> Self {
        let not_a = self.set(!Bitboard::FILE_A);
        let beside = self << 1 & not_a | (self & not_a) >> 1;
        beside | (beside | self) << 8 | (beside | self) >> 8
    }

    /// Transposes the first `COUNT` vectors.
    #[cfg_attr(optimized, inline(always))]
    fn transpose(vectors: &mut [Self]) {
        let vectors = &mut vectors[..Self::COUNT];
        for run in [1, 2, 4] {
            for i in 0..Self::COUNT {
                if run < Self::COUNT && i & run == 0 {
                    [vectors[i], vectors[i + run]] = vectors[i].exchange(vectors[i + run], run);
                }
            }
        }
    }

    /// The squares that have a byte.
    #[cfg_attr(optimized, inline(always))]
    fn find(self, bytes: &[u8; 64], byte: u8) -> Bitboard {
        const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
        let mut ranks = [0; 8];
        for (rank, &files) in ranks.iter_mut().zip(bytes.as_chunks().0) {
            let differences = u64::from_le_bytes(files) ^ u64::from_le_bytes([byte; 8]);
            // A byte's top bit is left set only if it was 0. The product gathers those bits.
            let equal = !(((differences & LOW) + LOW) | differences | LOW);
            *rank = (equal.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8;
        }
        Bitboard(u64::from_le_bytes(ranks))
    }

    /// Gives a byte to each of some squares, whose bytes were 0.
    #[cfg_attr(optimized, inline(always))]
    fn mark(self, bytes: &mut [u8; 64], squares: Bitboard, byte: u8) {
        /// By byte: each of its bits, in a byte of its own.
        static SPREAD: [u64; 256] = {
            let (mut table, mut i) = ([0; 256], 1);
            while i < 256 {
                table[i] = table[i / 2] << 8 | i as u64 & 1;
                i += 1;
            }
            table
        };
        for (rank, files) in bytes.as_chunks_mut::<8>().0.iter_mut().zip(squares.0.to_le_bytes()) {
            let marks = SPREAD[usize::from(files)] * u64::from(byte);
            *rank = (u64::from_le_bytes(*rank) | marks).to_le_bytes();
        }
    }
}

/// Four vectors as a [`Quad`], so that each lane holds the four lines of its own position.
#[derive(Clone, Copy)]
pub(crate) struct Four<W>(pub(crate) [W; 4]);

/// Builds a [`Four`] from an expression in the index. A closure might not inline.
macro_rules! four {
    ($i:ident => $value:expr) => {
        Four([
            {
                let $i = 0;
                $value
            },
            {
                let $i = 1;
                $value
            },
            {
                let $i = 2;
                $value
            },
            {
                let $i = 3;
                $value
            },
        ])
    };
}

macro_rules! line_by_line {
    ($($Op:ident $op:ident),*) => {$(
        impl<W: Words> $Op for Four<W> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(self, other: Self) -> Self {
                four!(i => self.0[i].$op(other.0[i]))
            }
        }
    )*};
}

line_by_line!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<W: Words> Not for Four<W> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        four!(i => !self.0[i])
    }
}

impl<W: Words> Quad for Four<W> {
    type Set = W;

    #[cfg_attr(optimized, inline(always))]
    fn of(self, sets: [W; 4]) -> Self {
        Self(sets)
    }

    #[cfg_attr(optimized, inline(always))]
    fn constants(self, words: [u64; 4]) -> Self {
        four!(i => self.0[0].constant(words[i]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_up(self, bits: [u32; 4]) -> Self {
        four!(i => self.0[i] << bits[i])
    }

    #[cfg_attr(optimized, inline(always))]
    fn shift_down(self, bits: [u32; 4]) -> Self {
        four!(i => self.0[i] >> bits[i])
    }

    #[cfg_attr(optimized, inline(always))]
    fn less_one(self) -> Self {
        four!(i => self.0[i].less_one())
    }

    #[cfg_attr(optimized, inline(always))]
    fn union(self) -> W {
        let [a, b, c, d] = self.0;
        (a | b) | (c | d)
    }

    #[cfg_attr(optimized, inline(always))]
    fn count([Self(a), Self(b), Self(c), Self(d)]: [Self; 4], last: W) -> W {
        // Carry-save adders leave five vectors to count in place of seventeen.
        let (ones, twos_a, twos_b) = add_four(last, a);
        let (ones, twos_c, twos_d) = add_four(ones, b);
        let (ones, twos_e, twos_f) = add_four(ones, c);
        let (ones, twos_g, twos_h) = add_four(ones, d);
        let (twos, fours_a, fours_b) = add_four(twos_a, [twos_b, twos_c, twos_d, twos_e]);
        let (twos, fours_c) = add_bits(twos, twos_f, twos_g);
        let (fours, eights) = add_bits(fours_a, fours_b, fours_c);
        let twos = twos.ones().plus(twos_h.ones());
        ones.ones().plus(twos << 1).plus(fours.ones() << 2).plus(eights.ones() << 3)
    }
}

/// Adds four more bits in each place to `sum`, giving its low bit and two carries.
#[cfg_attr(optimized, inline(always))]
fn add_four<W: Words>(sum: W, [a, b, c, d]: [W; 4]) -> (W, W, W) {
    let (sum, first) = add_bits(sum, a, b);
    let (sum, second) = add_bits(sum, c, d);
    (sum, first, second)
}
