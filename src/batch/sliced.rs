//! Classifies a position in each byte lane.
#![allow(unsafe_code)]

use super::Answer;
use crate::{
    arch::{AnyBytes, Boards, Lanes, Places, Record, Vectors, align_stack, slice},
    backend::ray_scan::sliced::amazon_attacks_around,
    classify::{Classification, Counts, SquareSet, Terrain},
    types::KingAndAmazon,
};

// SAFETY: it is four `u8` in a `repr(C)` struct.
unsafe impl Record<4> for Counts {}
// SAFETY: as above.
unsafe impl AnyBytes for Counts {}
// SAFETY: it is a transparent array of four `u64`.
unsafe impl Record<32> for Classification {}
// SAFETY: as above.
unsafe impl AnyBytes for Classification {}

impl<V: Lanes> SquareSet for Boards<V> {
    #[cfg_attr(optimized, inline(always))]
    fn neighbours(self) -> Self {
        Boards::neighbours(self)
    }
}

/// Answers as many whole vectors of positions as there are, and tells how many positions that is.
pub(super) fn answer<C: Vectors, T: Answer>(
    cpu: C,
    positions: &[KingAndAmazon],
    out: &mut [T],
) -> usize {
    cpu.run(
        #[cfg_attr(optimized, inline(always))]
        || {
            align_stack();
            for (positions, out) in
                positions.chunks_exact(C::Lanes::COUNT).zip(out.chunks_exact_mut(C::Lanes::COUNT))
            {
                let [king, amazon]: [C::Lanes; 2] = slice(cpu, positions);
                let (king, amazon) = (Places::new(king), Places::new(amazon));
                let attacked = amazon_attacks_around(amazon, king);
                T::store(Terrain::new(king.zone(), amazon.boards(), attacked).classify(), out);
            }
        },
    );
    positions.len() - positions.len() % C::Lanes::COUNT
}
