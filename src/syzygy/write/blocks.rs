//! Packs a part's Huffman codes into blocks of equal size, and builds the index that finds a place's block.

use alloc::{vec, vec::Vec};
use core::{iter, ops::RangeInclusive};

/// A block's number of values is kept, less one, in two bytes.
const MOST_VALUES: usize = 1 << 16;
/// The index has an entry for about every so many blocks.
const BLOCKS_PER_STRETCH: usize = 24;

#[derive(Clone, Copy, Default)]
pub(super) struct Code {
    pub(super) bits: u32,
    pub(super) length: u8,
    /// How many values its symbol stands for.
    pub(super) values: u16,
}

/// The start of a part's header after its flags, and its three sections.
pub(super) struct Blocks {
    pub(super) header: Vec<u8>,
    pub(super) sections: [Vec<u8>; 3],
}

/// Cuts a string of symbols into blocks of so many bytes, and gives each with its number of values.
fn cut<'a>(
    mut text: &'a [u16],
    codes: &'a [Code],
    bytes: usize,
) -> impl Iterator<Item = (&'a [u16], usize)> {
    iter::from_fn(move || {
        let (mut bits, mut values, mut count) = (0, 0, 0);
        for code in text.iter().map(|&symbol| codes[usize::from(symbol)]) {
            bits += usize::from(code.length);
            if bits > 8 * bytes || values + usize::from(code.values) > MOST_VALUES {
                break;
            }
            (values, count) = (values + usize::from(code.values), count + 1);
        }
        Some((text.split_off(..count)?, values)).filter(|_| count > 0)
    })
}

impl Blocks {
    /// Tries each block size, as a power of two, and packs with the one that takes least room.
    pub(super) fn pack(text: &[u16], codes: &[Code], sizes: RangeInclusive<u8>) -> Self {
        // The largest is best unless blocks fill up with values before they do with bits.
        let room = |&bits: &u8| cut(text, codes, 1 << bits).count() * ((1 << bits) + 2);
        let (mut block_bits, mut least) = (*sizes.end(), room(sizes.end()));
        for bits in sizes.rev().skip(1) {
            match room(&bits) {
                less if less < least => (block_bits, least) = (bits, less),
                _ => break,
            }
        }

        let (mut bytes, mut counts) = (Vec::with_capacity(least), Vec::new());
        for (block, values) in cut(text, codes, 1 << block_bits) {
            let (mut word, mut filled) = (0_u64, 0);
            for code in block.iter().map(|&symbol| codes[usize::from(symbol)]) {
                (word, filled) = (word << code.length | u64::from(code.bits), filled + code.length);
                if filled >= 32 {
                    filled -= 32;
                    bytes.extend(((word >> filled) as u32).to_be_bytes());
                }
            }
            bytes.extend(((word << (32 - filled)) as u32).to_be_bytes());
            counts.push(values);
            bytes.resize(counts.len() << block_bits, 0);
        }

        let (blocks, places) = (counts.len(), counts.iter().sum::<usize>());
        let stretch_bits = (BLOCKS_PER_STRETCH * places / blocks).ilog2() as u8;
        let signposts = signposts(&mut counts, places, 1 << stretch_bits);
        let mut header = vec![block_bits, stretch_bits, (counts.len() - blocks) as u8];
        header.extend((blocks as u32).to_le_bytes());
        let counts = counts.into_iter().flat_map(|count| ((count - 1) as u16).to_le_bytes());
        Self { header, sections: [signposts, counts.collect(), bytes] }
    }
}

/// The sparse index: for each stretch of places, the block and the offset of its middle place. If the last
/// middle is past the end of the part, `counts` gains blocks that do not exist, as the format wants.
fn signposts(counts: &mut Vec<usize>, places: usize, stretch: usize) -> Vec<u8> {
    let (mut bytes, mut block, mut start) = (Vec::new(), 0, 0);
    for middle in (0..places).step_by(stretch).map(|first| first + stretch / 2) {
        while middle >= start + counts[block] {
            (start, block) = (start + counts[block], block + 1);
            counts.resize(counts.len().max(block + 1), MOST_VALUES);
        }
        bytes.extend((block as u32).to_le_bytes());
        bytes.extend(((middle - start) as u16).to_le_bytes());
    }
    bytes
}
