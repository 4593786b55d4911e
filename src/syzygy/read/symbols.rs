//! A part's symbols and their codes.
//!
//! A symbol is a single value or a pair of other symbols, so it stands for up to 256 values. A block is a
//! string of symbols in a canonical Huffman code, in which the longer codes are the lower numbers.

use super::cursor::Cursor;
use crate::syzygy::{
    error::Fault,
    format::{LONGEST_CODE, LONGEST_SYMBOL, MOST_SYMBOLS},
};
use alloc::{boxed::Box, vec, vec::Vec};
use core::hint::select_unpredictable;

/// So many bits of a code nearly always tell its length.
const PEEK: u32 = 10;

/// A part with a code of no more bits than this skips several codes at a time.
const SHORT_CODE: usize = 4;

const BAD_SYMBOLS: Fault = Fault::Damaged("its symbols make no sense");

/// A pair of symbols, as twelve bits for each and then the [`last`](Symbols::lasts) offset in the first.
/// A symbol whose values are all the same has that value for the first, and no second.
#[derive(Clone, Copy, PartialEq)]
struct Node(u32);

impl Node {
    #[inline(always)]
    fn halves(self) -> [usize; 2] {
        [self.0 & 0xFFF, self.0 >> 12 & 0xFFF].map(|half| half as usize)
    }

    #[inline(always)]
    fn is_uniform(self) -> bool {
        self.halves()[1] == MOST_SYMBOLS
    }
}

pub(super) struct Symbols {
    /// By the first bits of a code: the least length that it can have.
    lengths: [u8; 1 << PEEK],
    /// By length: the lowest code of that length, at the top of a word.
    floors: [u64; 64],
    /// By length: what is added to a code to give its symbol.
    shifts: [u32; 64],
    /// By symbol: the offset of its last value.
    lasts: Vec<u8>,
    nodes: Vec<Node>,
    /// Where some codes are very short, a block has hundreds. Then this has, by the first bits, the length
    /// and the values of all the codes that are wholly within them.
    skips: Option<Box<[(u16, u16); 1 << PEEK]>>,
}

impl Symbols {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<Self, Fault> {
        let [longest, shortest] = [cursor.byte()?, cursor.byte()?].map(usize::from);
        if shortest == 0 || shortest > longest || longest > LONGEST_CODE {
            return Err(BAD_SYMBOLS);
        }
        let mut firsts = [0; LONGEST_CODE + 1];
        for first in &mut firsts[shortest..=longest] {
            *first = cursor.number(2)?;
        }
        let (mut floors, mut shifts, mut floor) = ([0; 64], [0; 64], 0_u32);
        shifts[longest] = firsts[longest];
        for length in (shortest..longest).rev() {
            floor =
                (floor + firsts[length].checked_sub(firsts[length + 1]).ok_or(BAD_SYMBOLS)?) / 2;
            floors[length] = u64::from(floor) << (64 - length);
            shifts[length] = firsts[length].wrapping_sub(floor);
        }
        let lengths = core::array::from_fn(|start| {
            let highest = !(!(start as u64) << (64 - PEEK));
            (shortest..longest).find(|&length| highest >= floors[length]).unwrap_or(longest) as u8
        });

        let count = cursor.number(2)? as usize;
        let nodes = (0..count.min(MOST_SYMBOLS))
            .map(|_| cursor.number(3).map(Node))
            .collect::<Result<_, _>>()?;
        cursor.align();
        let mut symbols =
            Self { lengths, floors, shifts, lasts: vec![0; count], nodes, skips: None };
        let mut is_measured = vec![false; count];
        (0..count)
            .try_for_each(|symbol| symbols.measure(symbol, &mut is_measured, 0))
            .ok_or(BAD_SYMBOLS)?;
        if shortest <= SHORT_CODE {
            symbols.skips = Some(Box::new(core::array::from_fn(|start| symbols.skip(start))));
        }
        Ok(symbols)
    }

    fn skip(&self, start: usize) -> (u16, u16) {
        let (mut used, mut values) = (0, 0);
        loop {
            let bits = (start as u64) << (64 - PEEK) << used;
            let (symbol, length) = self.code(bits, bits);
            match self.lasts.get(symbol).filter(|_| used + length <= PEEK as usize) {
                Some(&last) => (used, values) = (used + length, values + u16::from(last) + 1),
                None => return (used as u16, values),
            }
        }
    }

    /// The symbol and the length of the code at the top of `bits`. `start` has the same first bits.
    #[inline(always)]
    fn code(&self, start: u64, bits: u64) -> (usize, usize) {
        let mut length = usize::from(self.lengths[(start >> (64 - PEEK)) as usize]);
        while bits < self.floors[length % 64] {
            length += 1;
        }
        (((bits >> (64 - length)) as u32).wrapping_add(self.shifts[length % 64]) as usize, length)
    }

    /// Works out a symbol's length, after those of its halves. It fails if that is too long, as it is
    /// where a symbol contains itself.
    fn measure(&mut self, symbol: usize, is_measured: &mut [bool], depth: usize) -> Option<()> {
        let node = *self.nodes.get(symbol).filter(|_| depth < LONGEST_SYMBOL)?;
        if !is_measured[symbol] && !node.is_uniform() {
            let halves @ [first, second] = node.halves();
            halves.into_iter().try_for_each(|half| self.measure(half, is_measured, depth + 1))?;
            self.lasts[symbol] =
                self.lasts[first].checked_add(self.lasts[second])?.checked_add(1)?;
            let is_uniform =
                self.nodes[first].is_uniform() && self.nodes[first] == self.nodes[second];
            self.nodes[symbol] = if is_uniform {
                self.nodes[first]
            } else {
                Node(node.0 | u32::from(self.lasts[first]) << 24)
            };
        }
        is_measured[symbol] = true;
        Some(())
    }

    /// The value at an offset in a block, unless the block ends first. A word must follow the block.
    #[inline(always)]
    pub(super) fn value(&self, block: &[u8], mut offset: usize) -> Option<u16> {
        let bits_at = |bit: usize| {
            Some(u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8))
        };
        let (mut bit, mut start) = (0, bits_at(0)?);
        let mut symbol = loop {
            // The length comes from what is left of the last word, so it does not wait for this one.
            let bits = bits_at(bit)?;
            if let Some(skips) = &self.skips {
                let (length, values) = skips[(start >> (64 - PEEK)) as usize];
                if length > 0 && offset >= values.into() {
                    offset -= usize::from(values);
                    (bit, start) = (bit + usize::from(length), bits << length);
                    continue;
                }
            }
            let (symbol, length) = self.code(start, bits);
            match offset.checked_sub(usize::from(*self.lasts.get(symbol)?) + 1) {
                Some(rest) => (offset, bit, start) = (rest, bit + length, bits << length),
                None => break symbol,
            }
        };
        loop {
            let node = *self.nodes.get(symbol)?;
            let ([first, second], length) = (node.halves(), (node.0 >> 24) as usize + 1);
            if node.is_uniform() {
                return Some(first as u16);
            }
            symbol = select_unpredictable(offset < length, first, second);
            offset = offset.min(offset.wrapping_sub(length));
        }
    }
}
