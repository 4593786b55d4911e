//! One ending's values.

use super::{
    Ending, TablebaseError, Value,
    layout::{Layout, Placement},
};
use crate::types::{Bitboard, Side, Square};
use alloc::{collections::BTreeMap, vec, vec::Vec};

/// The byte of a value that is too long for one.
pub(super) const LONG: u8 = u8::MAX;

/// A byte for each square of the black king. An illegal position has that of a draw.
pub(super) type Row = [u8; 64];

/// The rows with White to move, and then those with Black.
#[derive(Clone)]
pub(super) enum Rows {
    Memory(Vec<u8>),
    #[cfg(feature = "table-files")]
    File(super::file::Blocks),
}

#[derive(Clone)]
pub(super) struct Table {
    pub(super) ending: Ending,
    pub(super) layout: Layout,
    /// The rows for one side to move.
    pub(super) half: usize,
    pub(super) rows: Rows,
    /// The values whose byte is [`LONG`], by the place of that byte.
    pub(super) long: BTreeMap<usize, Value>,
}

impl Table {
    pub(super) fn new(ending: Ending, rows: Rows) -> Self {
        let layout = Layout::new(ending);
        Self { ending, half: layout.rows(), layout, rows, long: BTreeMap::new() }
    }

    /// A table of draws.
    pub(super) fn blank(ending: Ending) -> Result<Self, TablebaseError> {
        let count = 2 * Layout::new(ending).rows();
        // Zeroed memory is the quickest to get, but asking for it cannot fail softly. So the request
        // is tried first, with room for the solver too.
        Vec::<Row>::new()
            .try_reserve_exact(count + count / 2)
            .or(Err(TablebaseError::NoMemory(ending)))?;
        Ok(Self::new(ending, Rows::Memory(vec![0; 64 * count])))
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.rows {
            Rows::Memory(rows) => rows.len(),
            #[cfg(feature = "table-files")]
            Rows::File(blocks) => blocks.bytes(),
        }
    }

    /// The number among all rows of one side's row.
    #[inline]
    pub(super) fn number(&self, side: Side, row: usize) -> usize {
        side as usize * self.half + row
    }

    #[inline]
    pub(super) fn row(&self, number: usize) -> Result<&Row, TablebaseError> {
        match &self.rows {
            Rows::Memory(rows) => Ok(&rows.as_chunks().0[number]),
            #[cfg(feature = "table-files")]
            Rows::File(blocks) => blocks.row(number),
        }
    }

    /// All rows of a table that is being made.
    pub(super) fn rows_mut(&mut self) -> &mut [Row] {
        match &mut self.rows {
            Rows::Memory(rows) => rows.as_chunks_mut().0,
            #[cfg(feature = "table-files")]
            Rows::File(_) => &mut [],
        }
    }

    #[inline]
    pub(super) fn decode(&self, row: &Row, number: usize, square: Square) -> Value {
        match row[square.index()] {
            LONG => self.long.get(&(64 * number + square.index())).copied().unwrap_or(Value::DRAW),
            byte => Value(byte.into()),
        }
    }

    #[inline]
    pub(super) fn value(
        &self,
        placement: Placement,
        black_king: Square,
        side: Side,
    ) -> Result<Value, TablebaseError> {
        let (row, symmetry) = self.layout.row(placement);
        let number = self.number(side, row);
        Ok(self.decode(self.row(number)?, number, symmetry.square(black_king)))
    }

    /// The value for each square of the black king.
    #[inline]
    pub(super) fn values(
        &self,
        placement: Placement,
        side: Side,
    ) -> Result<[Value; 64], TablebaseError> {
        let (row, symmetry) = self.layout.row(placement);
        let number = self.number(side, row);
        let (row, images) = (self.row(number)?, symmetry.images());
        Ok(match self.long.is_empty() {
            true => core::array::from_fn(|square| Value(row[images[square].index()].into())),
            false => images.map(|image| self.decode(row, number, image)),
        })
    }
}

/// Sets the byte of some squares of a row, which were draws.
#[inline(always)]
pub(super) fn record(row: &mut Row, squares: Bitboard, byte: u8) {
    for (rank, files) in row.as_chunks_mut::<8>().0.iter_mut().zip(squares.0.to_le_bytes()) {
        *rank = (u64::from_le_bytes(*rank) | (SPREAD[usize::from(files)] * u64::from(byte)))
            .to_le_bytes();
    }
}

/// By byte: each of its bits, in a byte of its own.
static SPREAD: [u64; 256] = {
    let (mut table, mut i) = ([0; 256], 1);
    while i < 256 {
        table[i] = table[i / 2] << 8 | i as u64 & 1;
        i += 1;
    }
    table
};
