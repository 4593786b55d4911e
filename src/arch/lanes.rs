//! Vectors of bytes, for working on 16 to 64 positions at once.
//!
//! Positions are *sliced*: vector `i` holds byte `i` of every position's record. A bitboard thus
//! becomes eight vectors, one a rank, and each lane of them is a whole board. Kernels are safe,
//! generic code over [`Lanes`]; only its implementations name instructions.
#![allow(unsafe_code)]

use crate::types::{Bitboard, KingAndAmazon, Square};
use core::{
    ops::{BitAnd, BitOr, BitXor, Not},
    slice,
};

/// A vector of bytes. A value proves that the CPU has its instructions.
pub(crate) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The number of bytes, a multiple of 16.
    const COUNT: usize;
    /// Whether [`ones`](Self::ones) is one instruction.
    const COUNTS_BITS: bool = false;
    type Proof: Copy;

    fn proof(self) -> Self::Proof;
    fn splat(proof: Self::Proof, byte: u8) -> Self;
    /// Reads a block of 16 bytes from each multiple of `stride`.
    fn load(proof: Self::Proof, bytes: &[u8], stride: usize) -> Self;
    /// Writes a block of 16 bytes at each multiple of `stride`.
    fn store(self, bytes: &mut [u8], stride: usize);

    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// 0xFF in the lanes that are equal, and 0 in the others.
    fn equals(self, other: Self) -> Self;
    fn shift_right(self, bits: i32) -> Self;
    /// `table[byte]` in each lane, or 0 where the byte's top bit is set. Callers pass no byte from
    /// 16 to 127, on which CPUs differ.
    fn look_up(self, table: [u8; 16]) -> Self;
    /// Alternates the bytes of the two vectors, within each block of 16.
    fn interleave(self, other: Self) -> [Self; 2];

    #[cfg_attr(optimized, inline(always))]
    fn constant(self, byte: u8) -> Self {
        Self::splat(self.proof(), byte)
    }

    /// The number of bits in each byte.
    #[cfg_attr(optimized, inline(always))]
    fn ones(self) -> Self {
        self.weighed::<1>()
    }

    /// `WEIGHT` times that, by a table for each half of the byte.
    #[cfg_attr(optimized, inline(always))]
    fn weighed<const WEIGHT: u8>(self) -> Self {
        let mut table = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        for ones in &mut table {
            *ones *= WEIGHT;
        }
        (self & self.constant(0x0F)).look_up(table).wrapping_add(self.shift_right(4).look_up(table))
    }

    /// `1 << byte` for a file from 0 to 7, and 0 for one up to eight files off the board.
    #[cfg_attr(optimized, inline(always))]
    fn bit(self) -> Self {
        self.look_up([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0])
    }
}

/// A type of `N` bytes that can be sliced.
///
/// # Safety
/// It has no padding.
pub(crate) unsafe trait Record<const N: usize>: Copy {}

/// A [`Record`] that can be put together from slices.
///
/// # Safety
/// Any bytes are a valid value.
pub(crate) unsafe trait AnyBytes {}

// SAFETY: it is a `repr(u8)` enum.
unsafe impl Record<1> for Square {}
// SAFETY: it is a `repr(C)` pair of squares.
unsafe impl Record<2> for KingAndAmazon {}
// SAFETY: it is a transparent `u64`.
unsafe impl Record<8> for Bitboard {}
// SAFETY: it is a transparent `u64`.
unsafe impl AnyBytes for Bitboard {}

/// Aligns the caller's stack frame. Kernels spill vectors, and one spilled across a cache line or
/// a page can slow a batch by half.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn align_stack() {
    core::hint::black_box(&mut crate::masks::Aligned(0_u8));
}

/// Slices `V::COUNT` records.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn slice<V: Lanes, T: Record<N>, const N: usize>(
    proof: V::Proof,
    records: &[T],
) -> [V; N] {
    // SAFETY: a `Record` has no padding, so all of its bytes are initialised.
    let bytes = unsafe { slice::from_raw_parts(records.as_ptr().cast(), size_of_val(records)) };
    let mut vectors = [V::splat(proof, 0); N];
    for (i, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load(proof, &bytes[16 * i..], 16 * N);
    }
    if N == 1 { vectors } else { riffle(riffle(riffle(riffle(vectors)))) }
}

/// Puts `V::COUNT` records together from their slices.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn unslice<V: Lanes, T: Record<N> + AnyBytes, const N: usize>(
    mut vectors: [V; N],
    records: &mut [T],
) {
    // SAFETY: a `Record` has no padding, and `AnyBytes` allows whatever is written.
    let bytes =
        unsafe { slice::from_raw_parts_mut(records.as_mut_ptr().cast(), size_of_val(records)) };
    for _ in 0..N.ilog2() {
        vectors = riffle(vectors);
    }
    for (i, vector) in vectors.iter().enumerate() {
        vector.store(&mut bytes[16 * i..], 16 * N);
    }
}

/// A perfect shuffle. It rotates each byte's address (vector, place in the block) left by one bit,
/// so four of them turn (record, byte) into (byte, record), and log2(N) more turn it back.
#[cfg_attr(optimized, inline(always))]
fn riffle<V: Lanes, const N: usize>(vectors: [V; N]) -> [V; N] {
    let mut shuffled = vectors;
    for i in 0..N / 2 {
        [shuffled[2 * i], shuffled[2 * i + 1]] = vectors[i].interleave(vectors[i + N / 2]);
    }
    shuffled
}

/// Implements the bit operators of a `$Vector(register, proof)` with the given intrinsics.
macro_rules! bit_operators {
    ($Vector:ident: $and:ident, $or:ident, $xor:ident, $splat:ident) => {
        bit_operators!(@ $Vector: BitAnd bitand $and, BitOr bitor $or, BitXor bitxor $xor);

        impl core::ops::Not for $Vector {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn not(self) -> Self {
                self ^ lanes!(self.1, $splat(!0))
            }
        }
    };
    (@ $Vector:ident: $($Op:ident $op:ident $intrinsic:ident),*) => {$(
        impl core::ops::$Op for $Vector {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(self, other: Self) -> Self {
                lanes!(self.1, $intrinsic(self.0, other.0))
            }
        }
    )*};
}

/// Implements `<<` and `>>` of a `$Vector(register, proof)`, given how to pass the distance.
macro_rules! shift_operators {
    ($Vector:ident: $left:ident, $right:ident, $distance:ident) => {
        shift_operators!(@ $Vector, $distance: Shl shl $left, Shr shr $right);
    };
    (@ $Vector:ident, $distance:ident: $($Op:ident $op:ident $intrinsic:ident),*) => {$(
        impl core::ops::$Op<u32> for $Vector {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $op(self, bits: u32) -> Self {
                lanes!(self.1, $intrinsic(self.0, $distance(bits as _)))
            }
        }
    )*};
}

/// Wraps the result of intrinsics that `$proof` covers.
macro_rules! lanes {
    ($proof:expr, $vector:expr) => {
        // SAFETY: the proof shows that the CPU has the instructions. Pointers come from slices
        // of the length that is read.
        Self(unsafe { $vector }, $proof)
    };
}

pub(super) use {bit_operators, lanes, shift_operators};
