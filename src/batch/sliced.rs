//! Classifies a position in each byte lane.
#![allow(unsafe_code)]

use crate::{
    backend::ray_scan::sliced::amazon_attacks_around,
    board::KingAndAmazon,
    classify::{Classification, Counts, SquareSet, Terrain},
    lanes::{AnyBytes, Boards, Lanes, Places, Record, align_stack, slice, unslice},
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
    #[inline(always)]
    fn neighbours(self) -> Self {
        Boards::neighbours(self)
    }
}

#[inline(always)]
fn sets<V: Lanes>(proof: V::Proof, positions: &[KingAndAmazon]) -> [Boards<V>; 4] {
    let [king, amazon]: [V; 2] = slice(proof, positions);
    let (king, amazon) = (Places::new(king), Places::new(amazon));
    Terrain::new(king.zone(), amazon.boards(), amazon_attacks_around(amazon, king)).classify()
}

#[inline(always)]
pub(super) fn counts<V: Lanes>(
    proof: V::Proof,
    positions: &[KingAndAmazon],
    out: &mut [Counts],
) -> usize {
    align_stack();
    for (positions, out) in positions.chunks_exact(V::COUNT).zip(out.chunks_exact_mut(V::COUNT)) {
        let [a, b, c, d] = sets::<V>(proof, positions);
        unslice([a.count(), b.count(), c.count(), d.count()], out);
    }
    positions.len() - positions.len() % V::COUNT
}

#[inline(always)]
pub(super) fn classify<V: Lanes>(
    proof: V::Proof,
    positions: &[KingAndAmazon],
    out: &mut [Classification],
) -> usize {
    align_stack();
    for (positions, out) in positions.chunks_exact(V::COUNT).zip(out.chunks_exact_mut(V::COUNT)) {
        let sets = sets::<V>(proof, positions);
        unslice::<V, _, 32>(core::array::from_fn(|i| sets[i / 8].0[i % 8]), out);
    }
    positions.len() - positions.len() % V::COUNT
}
