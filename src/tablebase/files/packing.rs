//! How a `.dtm` file's blocks are compressed.
//!
//! A block is a cube of bytes, with the 64 squares of a man along each edge. The bytes of its legal positions
//! are listed in one of six orders, and compressed with zstd. They compress best when neighbours differ in
//! the man that matters least, so each order is tried on a sample.

use crate::{
    arch::{self, Cpu, dispatch},
    parallel,
    tablebase::index::{Layout, Legality},
    types::{Bitboard, Side},
};
use alloc::{vec, vec::Vec};
use std::io;
use zstd::{bulk::Compressor, zstd_safe::CParameter};

/// The values in a block.
pub(super) const BLOCK: usize = 1 << 18;
const ROWS: usize = BLOCK / 64;

/// The orders in which a cube is walked. The number is how many rows are listed for one square of the black
/// king before it moves on to the next. The flag swaps the cube's other two edges.
const ORDERS: [(usize, bool); 6] =
    [(1, false), (1, true), (64, false), (64, true), (ROWS, false), (ROWS, true)];

/// The blocks that share an order, which is tried on one of them.
const BLOCKS_PER_ORDER: usize = 64;

/// Compresses a whole table.
pub(super) fn pack(layout: &Layout, bytes: &[u8]) -> io::Result<Vec<Vec<u8>>> {
    let blocks = Vec::from_iter(bytes.chunks(BLOCK).enumerate());
    let workers = parallel::workers(layout.rows());
    let shares = parallel::map(workers, blocks.chunks(BLOCKS_PER_ORDER).collect(), |share| {
        let mut compressor = Compressor::new(1)?;
        // Short matches cost more than the values that they stand for.
        compressor.set_parameter(CParameter::MinMatch(7))?;
        let cubes =
            Vec::from_iter(share.iter().map(|&(block, bytes)| (Cube::new(layout, block), bytes)));
        let mut order = 0;
        if let Some((cube, bytes)) = cubes.iter().max_by_key(|(cube, _)| cube.count) {
            let sizes = (0..ORDERS.len())
                .map(|order| Ok((cube.pack(bytes, order, &mut compressor)?.len(), order)));
            order = sizes.collect::<io::Result<Vec<_>>>()?.into_iter().min().unwrap_or_default().1;
        }
        cubes.iter().map(|(cube, bytes)| cube.pack(bytes, order, &mut compressor)).collect()
    });
    Ok(shares.into_iter().collect::<io::Result<Vec<Vec<_>>>>()?.into_iter().flatten().collect())
}

/// The values of a block, if `packed` has just those.
pub(super) fn unpack(layout: &Layout, block: usize, packed: &[u8]) -> Option<Vec<u8>> {
    let (cube, (&order, frame)) = (Cube::new(layout, block), packed.split_first()?);
    let values = zstd::bulk::decompress(frame, cube.count)
        .ok()
        .filter(|values| values.len() == cube.count)?;
    let mut bytes = vec![0; BLOCK];
    cube.walk(*ORDERS.get(usize::from(order))?, |row, square, place| {
        bytes[64 * row + square] = values[place]
    });
    Some(bytes)
}

/// The positions of a block that a file keeps.
struct Cube {
    rows: Vec<Bitboard>,
    count: usize,
}

impl Cube {
    fn new(layout: &Layout, block: usize) -> Self {
        let (mut rows, mut count, side_rows) = (vec![Bitboard::EMPTY; ROWS], 0, layout.rows());
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                for (number, strip) in (block * ROWS..2 * side_rows).step_by(64).zip(rows.chunks_mut(64)) {
                    let (side, placements) = (Side::ALL[number / side_rows], layout.strip(number % side_rows));
                    for square in layout.stored(number % side_rows) {
                        if let Some(legality) = Legality::of(layout, placements(square), None) {
                            strip[square.index()] = legality.legal(side);
                            count += legality.legal(side).count() as usize;
                        }
                    }
                }
            }
        ));
        Self { rows, count }
    }

    fn pack(
        &self,
        bytes: &[u8],
        order: usize,
        compressor: &mut Compressor<'_>,
    ) -> io::Result<Vec<u8>> {
        // A copy brings the block into the cache faster than the walk would.
        let (rows, mut values) = (bytes.as_chunks::<64>().0.to_vec(), vec![0; self.count]);
        self.walk(ORDERS[order], |row, square, place| values[place] = rows[row][square]);
        Ok([&[order as u8][..], &compressor.compress(&values)?].concat())
    }

    /// Visits each position that is kept: its row, its square, and its place in the order.
    #[inline(always)]
    fn walk(&self, (size, swaps): (usize, bool), mut visit: impl FnMut(usize, usize, usize)) {
        let row = |i: usize| if swaps { i % 64 * 64 + i / 64 } else { i };
        let (mut next, mut total) = ([0; 64], 0);
        for group in (0..ROWS).step_by(size).map(|first| (first..first + size).map(row)) {
            if size > 1 {
                let counts = count_by_square(group.clone().map(|row| self.rows[row]));
                for (place, count) in next.iter_mut().zip(counts) {
                    (*place, total) = (total, total + count);
                }
            }
            for (row, kept) in group.map(|row| (row, self.rows[row])) {
                for square in kept {
                    let place = if size > 1 { &mut next[square.index()] } else { &mut total };
                    visit(row, square.index(), *place as usize);
                    *place += 1;
                }
            }
        }
    }
}

/// How many of some sets have each square.
#[inline(always)]
fn count_by_square(mut sets: impl ExactSizeIterator<Item = Bitboard>) -> [u32; 64] {
    let mut counts = [0; 64];
    while sets.len() > 0 {
        // Each file is counted in a word, with a byte for each rank.
        let mut files = [0_u64; 8];
        for set in sets.by_ref().take(255) {
            for (file, ranks) in files.iter_mut().enumerate() {
                *ranks += set.0 >> file & Bitboard::FILE_A.0;
            }
        }
        for (i, count) in counts.iter_mut().enumerate() {
            *count += u32::from(files[i % 8].to_le_bytes()[i / 8]);
        }
    }
    counts
}
