//! One ending's values.

use crate::{
    tablebase::{
        Ending, TablebaseError, Value,
        census::Census,
        index::{Layout, Placement, Row, Symmetry},
    },
    types::{Side, Square},
};
use alloc::{vec, vec::Vec};

/// The byte of a value that is too long for one.
pub(crate) const LONG: u8 = u8::MAX;

/// The rows with White to move, and then those with Black.
#[derive(Clone)]
pub(crate) enum Rows {
    Memory(Vec<u8>),
    #[cfg(feature = "table-files")]
    File(crate::tablebase::files::blocks::Blocks),
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) ending: Ending,
    pub(crate) layout: Layout,
    /// The rows for one side to move.
    pub(crate) side_rows: usize,
    pub(crate) rows: Rows,
    /// By side to move.
    pub(crate) censuses: [Census; 2],
}

impl Table {
    pub(crate) fn new(ending: Ending, rows: Rows) -> Self {
        let layout = Layout::new(ending);
        Self { ending, side_rows: layout.rows(), layout, rows, censuses: Default::default() }
    }

    /// A table of draws.
    pub(crate) fn blank(ending: Ending) -> Result<Self, TablebaseError> {
        let count = 2 * Layout::new(ending).rows();
        // Zeroed memory is the quickest to get, but asking for it cannot fail softly. So the request
        // is tried first, with room for the solver too.
        Vec::<Row>::new()
            .try_reserve_exact(count + count / 2)
            .or(Err(TablebaseError::NoMemory(ending)))?;
        Ok(Self::new(ending, Rows::Memory(vec![0; 64 * count])))
    }

    pub(crate) fn bytes(&self) -> usize {
        match &self.rows {
            Rows::Memory(rows) => rows.len(),
            #[cfg(feature = "table-files")]
            Rows::File(blocks) => blocks.held_bytes(),
        }
    }

    /// What `read` takes from one of a side's rows.
    #[inline(always)]
    pub(crate) fn with_row<T>(
        &self,
        side: Side,
        row: usize,
        read: impl FnOnce(&Row) -> T,
    ) -> Result<T, TablebaseError> {
        let number = side as usize * self.side_rows + row;
        match &self.rows {
            Rows::Memory(rows) => Ok(read(&rows.as_chunks().0[number])),
            #[cfg(feature = "table-files")]
            Rows::File(blocks) => blocks.with_row(number, read),
        }
    }

    /// Checks the sum of every block, if the table is in a file.
    pub(crate) fn check_sums(&self) -> Result<(), TablebaseError> {
        match &self.rows {
            Rows::Memory(_) => Ok(()),
            #[cfg(feature = "table-files")]
            Rows::File(blocks) => blocks.file.check_sums(),
        }
    }

    /// All rows of a table that is being made.
    pub(crate) fn rows_mut(&mut self) -> &mut [Row] {
        match &mut self.rows {
            Rows::Memory(rows) => rows.as_chunks_mut().0,
            #[cfg(feature = "table-files")]
            Rows::File(_) => &mut [],
        }
    }

    /// The value of a byte, which is at a square of one of a side's rows.
    #[inline(always)]
    pub(crate) fn decode(&self, byte: u8, side: Side, row: usize, square: Square) -> Value {
        let long = || self.censuses[side as usize].long.get(&(64 * row + square.index())).copied();
        if byte == LONG { long().unwrap_or(Value::DRAW) } else { Value(byte.into()) }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn value(
        &self,
        placement: Placement,
        black_king: Square,
        side: Side,
    ) -> Result<Value, TablebaseError> {
        let (row, symmetry) = self.layout.row(placement);
        let square = symmetry.square(black_king);
        Ok(self.decode(self.with_row(side, row, |bytes| bytes[square.index()])?, side, row, square))
    }

    /// The value for each square of the black king.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn values(
        &self,
        placement: Placement,
        side: Side,
    ) -> Result<[Value; 64], TablebaseError> {
        let (row, symmetry) = self.layout.row(placement);
        let (bytes, mut values) = (&self.with_row(side, row, |bytes| *bytes)?, [Value::DRAW; 64]);
        if !self.censuses[side as usize].long.is_empty() && bytes.contains(&LONG) {
            values =
                symmetry.images().map(|image| self.decode(bytes[image.index()], side, row, image));
        } else if symmetry == Symmetry::IDENTITY {
            values.iter_mut().zip(bytes).for_each(|(value, &byte)| value.0 = byte.into());
        } else {
            values
                .iter_mut()
                .zip(symmetry.images())
                .for_each(|(value, image)| value.0 = bytes[image.index()].into());
        }
        Ok(values)
    }
}
