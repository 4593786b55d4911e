//! Finds the value at a place in a part.
//!
//! Blocks all have the same bytes, but not the same number of values. The file lists each block's
//! number, and has a *signpost* for each stretch of places: the block and the offset of the middle one.
//! From there the right block is a few steps away.

use super::{cursor::Cursor, source::Bytes, symbols::Symbols};
use crate::syzygy::{error::Fault, format::MOST_BLOCK_BITS};

/// The blocks whose numbers of values are read together.
const WINDOW: u64 = 64;

const LOST: Fault = Fault::Damaged("a block does not hold its positions");

pub(super) struct Blocks {
    /// The bytes of a block and the places of a stretch, as powers of two.
    block_bits: u8,
    stretch_bits: u8,
    count: u64,
    /// The last signpost may be past the last place, so a few more blocks than there are have a number.
    listed: u64,
    signposts: u64,
    /// Where the signposts, the numbers of values and the blocks start in the file.
    pub(super) starts: [u64; 3],
    symbols: Symbols,
}

impl Blocks {
    /// Reads the header of a part that has so many places, after its flags.
    pub(super) fn read(cursor: &mut Cursor<'_>, places: u64) -> Result<Self, Fault> {
        let [block_bits, stretch_bits, spare] = [cursor.byte()?, cursor.byte()?, cursor.byte()?];
        if block_bits > MOST_BLOCK_BITS || !(1..32).contains(&stretch_bits) {
            return Err(Fault::Damaged("its blocks have an impossible size"));
        }
        let count = u64::from(cursor.number(4)?);
        let (listed, signposts) = (count + u64::from(spare), places.div_ceil(1 << stretch_bits));
        Ok(Self {
            block_bits,
            stretch_bits,
            count,
            listed,
            signposts,
            starts: [0; 3],
            symbols: Symbols::read(cursor)?,
        })
    }

    /// The bytes that follow each of its [`starts`](Self::starts).
    pub(super) fn lengths(&self) -> [u64; 3] {
        [6 * self.signposts, 2 * self.listed, self.count << self.block_bits]
    }

    #[inline(always)]
    pub(super) fn value(&self, file: &(impl Bytes + ?Sized), place: u64) -> Result<u16, Fault> {
        let (block, offset) = self.locate(file, place)?;
        let (start, length) =
            (self.starts[2] + (block << self.block_bits), (1 << self.block_bits) + 8);
        file.with(start, length, |bytes| self.symbols.value(bytes, offset))?.ok_or(LOST)
    }

    /// The block that has a place, and the offset in it.
    #[inline(always)]
    fn locate(&self, file: &(impl Bytes + ?Sized), place: u64) -> Result<(u64, usize), Fault> {
        let stretch = place >> self.stretch_bits;
        let (mut block, middle) = file.with(self.starts[0] + 6 * stretch, 6, |b| {
            (
                u64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])),
                u16::from_le_bytes([b[4], b[5]]),
            )
        })?;
        let from_start = (place - (stretch << self.stretch_bits)) as i64;
        let mut offset = i64::from(middle) + from_start - (1 << (self.stretch_bits - 1));

        // Each pass goes the same way as the first, so the walk ends.
        while block < self.listed {
            let first = block.saturating_sub(WINDOW / 2);
            let length = 2 * WINDOW.min(self.listed - first) as usize;
            let is_found = file.with(self.starts[1] + 2 * first, length, |bytes| {
                let (before, after) = bytes.as_chunks().0.split_at((block - first) as usize);
                let values = |&last: &[u8; 2]| i64::from(u16::from_le_bytes(last)) + 1;
                if offset < 0 {
                    return before.iter().rev().map(values).any(|values| {
                        (block, offset) = (block - 1, offset + values);
                        offset >= 0
                    });
                }
                for values in after.iter().map(values) {
                    if offset < values {
                        return true;
                    }
                    (block, offset) = (block + 1, offset - values);
                }
                false
            })?;
            if is_found && block < self.count {
                return Ok((block, offset as usize));
            } else if is_found || block == 0 {
                break;
            }
        }
        Err(LOST)
    }
}
