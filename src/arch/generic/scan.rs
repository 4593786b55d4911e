//! The ray scan in plain integer arithmetic.

use crate::{
    masks::lines,
    types::{Bitboard, Square},
};

/// The attacks along a ray that runs toward higher bits.
#[inline]
pub(in crate::arch) const fn upward(ray: u64, occupied: u64) -> u64 {
    // Subtracting one flips every bit up to the first blocker, and no bit beyond it.
    ((occupied & ray).wrapping_sub(1) ^ occupied) & ray
}

/// The attacks along a ray that runs toward lower bits.
#[inline]
pub(in crate::arch) const fn downward(ray: u64, occupied: u64) -> u64 {
    // An arithmetic shift fills every bit from the top down to the first blocker.
    ray & (i64::MIN >> (occupied & ray | 1).leading_zeros()) as u64
}

/// The lines of the square that mirrors this one between the first and the last rank.
///
/// A byte swap flips the board, and turns the southward rays into upward ones. That is cheaper
/// than counting leading zeros, which baseline x86-64 does slowly.
#[inline]
const fn flipped_lines(square: Square) -> [(u64, u64); 4] {
    lines(square.flip_vertical())
}

/// A rook's attacks.
#[inline]
pub const fn rook_attacks(square: Square, Bitboard(occupied): Bitboard) -> Bitboard {
    let ([(north, _), (east, west), ..], [(south, _), ..]) = (lines(square), flipped_lines(square));
    let southward = upward(south, occupied.swap_bytes()).swap_bytes();
    Bitboard(
        upward(north, occupied) | upward(east, occupied) | downward(west, occupied) | southward,
    )
}

/// A bishop's attacks.
#[inline]
pub const fn bishop_attacks(square: Square, Bitboard(occupied): Bitboard) -> Bitboard {
    #[inline]
    const fn northward([.., (east, _), (west, _)]: [(u64, u64); 4], occupied: u64) -> u64 {
        upward(east, occupied) | upward(west, occupied)
    }
    Bitboard(
        northward(lines(square), occupied)
            | northward(flipped_lines(square), occupied.swap_bytes()).swap_bytes(),
    )
}
