//! Classifies a position in each byte lane.
#![allow(unsafe_code)]

use super::Answer;
use crate::{
    arch::{AnyBytes, Boards, Lanes, Places, Record, align_stack, slice},
    backend::{Backend, ray_scan::sliced::amazon_attacks_around},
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
pub(super) fn answer<V: Lanes, T: Answer>(
    form: &impl Backend,
    proof: V::Proof,
    positions: &[KingAndAmazon],
    out: &mut [T],
) -> usize {
    form.with_cpu_features(
        #[cfg_attr(optimized, inline(always))]
        || {
            align_stack();
            for (positions, out) in
                positions.chunks_exact(V::COUNT).zip(out.chunks_exact_mut(V::COUNT))
            {
                let [king, amazon]: [V; 2] = slice(proof, positions);
                let (king, amazon) = (Places::new(king), Places::new(amazon));
                let attacked = amazon_attacks_around(amazon, king);
                T::store(Terrain::new(king.zone(), amazon.boards(), attacked).classify(), out);
            }
        },
    );
    positions.len() - positions.len() % V::COUNT
}
