//! One ending's values.

#[cfg(feature = "table-files")]
use super::results::Results;
use crate::{
    tablebase::{
        Ending, TablebaseError, Value,
        census::Census,
        index::{Layout, Placement, Row, Symmetry},
        measure::Measure,
    },
    types::{Side, Square},
};
use alloc::{vec, vec::Vec};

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
    /// A table of distance to zeroing has these, and lookups read them in place of the rows.
    #[cfg(feature = "table-files")]
    pub(crate) results: Option<Results>,
}

impl Table {
    pub(crate) fn new(ending: Ending, rows: Rows) -> Self {
        let layout = Layout::new(ending);
        Self {
            ending,
            side_rows: layout.rows(),
            layout,
            rows,
            censuses: Default::default(),
            #[cfg(feature = "table-files")]
            results: None,
        }
    }

    /// A table of draws.
    pub(crate) fn blank(ending: Ending, _measure: Measure) -> Result<Self, TablebaseError> {
        let count = 2 * Layout::new(ending).rows();
        // Zeroed memory is the quickest to get, but asking for it cannot fail softly. So the request
        // is tried first, with room for the solver too.
        Vec::<Row>::new()
            .try_reserve_exact(count + count / 2)
            .or(Err(TablebaseError::NoMemory(ending)))?;
        Ok(Self {
            #[cfg(feature = "table-files")]
            results: _measure.is_zeroing().then(|| Results::new(count)),
            ..Self::new(ending, Rows::Memory(vec![0; 64 * count]))
        })
    }

    #[inline(always)]
    pub(crate) fn measure(&self) -> Measure {
        #[cfg(feature = "table-files")]
        if self.results.is_some() {
            return Measure::Zeroing;
        }
        Measure::Mate
    }

    /// Lets lookups see a slice of distance to zeroing, once it is solved.
    #[cfg(feature = "table-files")]
    pub(crate) fn publish(&mut self, slice: usize) {
        if let (Rows::Memory(bytes), Some(results)) = (&self.rows, &mut self.results) {
            let count = self.layout.slice_rows();
            for first in [0, self.side_rows].map(|side| side + slice * count) {
                results.add(first, &bytes.as_chunks().0[first..first + count]);
            }
        }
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

    /// A side's rows of a table that has been made.
    #[cfg(feature = "table-files")]
    #[inline(always)]
    pub(crate) fn side_rows(&self, side: Side) -> &[Row] {
        match &self.rows {
            Rows::Memory(rows) => &rows.as_chunks().0[side as usize * self.side_rows..],
            Rows::File(_) => &[],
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
        if self.measure().is_long(byte) {
            long().unwrap_or(Value::DRAW)
        } else {
            self.measure().value(byte)
        }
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
        #[cfg(feature = "table-files")]
        if let Some(results) = &self.results {
            return Ok(results.value(side as usize * self.side_rows + row, square));
        }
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
        #[cfg(feature = "table-files")]
        if let Some(results) = &self.results {
            return Ok(results.values(side as usize * self.side_rows + row, symmetry));
        }
        let (bytes, mut values) = (&self.with_row(side, row, |bytes| *bytes)?, [Value::DRAW; 64]);
        if !self.censuses[side as usize].long.is_empty()
            && bytes.iter().any(|&byte| Measure::Mate.is_long(byte))
        {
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
