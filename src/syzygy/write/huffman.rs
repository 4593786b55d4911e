//! The lengths of a Huffman code.

use crate::syzygy::format::LONGEST_CODE;
use alloc::{collections::BinaryHeap, vec, vec::Vec};
use core::cmp::Reverse;

/// The bits of each symbol's code, given how often each is used, and 0 for one that never is. At least two
/// are used.
pub(super) fn lengths(counts: &[u64]) -> Vec<u8> {
    let used = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0);
    let mut heap = BinaryHeap::from_iter(used.map(Reverse));
    let mut parents = vec![None; counts.len()];
    while let [Some(Reverse(a)), Some(Reverse(b))] = [heap.pop(), heap.pop()] {
        let parent = parents.len();
        (parents[a.1], parents[b.1]) = (Some(parent), Some(parent));
        parents.push(None);
        heap.push(Reverse((a.0 + b.0, parent)));
    }
    let mut depths = vec![0; parents.len()];
    for (node, parent) in parents.into_iter().enumerate().rev() {
        depths[node] = parent.map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(counts.len());
    match depths.iter().all(|&depth| usize::from(depth) <= LONGEST_CODE) {
        true => depths,
        // A code is too long for the format. Halving every count flattens the tree.
        false => lengths(&Vec::from_iter(counts.iter().map(|count| count.div_ceil(2)))),
    }
}
