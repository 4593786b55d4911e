//! One ending's values.

use crate::{
    tablebase::{
        Ending, TablebaseError,
        code::Code,
        files::Blocks,
        index::{Layout, Placement, Row, Symmetry},
        measure::Measure,
        stats::TableStats,
    },
    types::{Side, Square},
};
use alloc::{vec, vec::Vec};

/// The rows with White to move, and then those with Black.
#[derive(Clone)]
pub(crate) enum Rows {
    Memory(Vec<u8>),
    File(Blocks),
}

#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) ending: Ending,
    pub(crate) layout: Layout,
    /// The rows for one side to move.
    pub(crate) side_rows: usize,
    pub(crate) rows: Rows,
    /// By side to move.
    pub(crate) stats: [TableStats; 2],
    pub(crate) measure: Measure,
}

impl Table {
    pub(crate) fn new(ending: Ending, measure: Measure, rows: Rows) -> Self {
        let layout = Layout::new(ending);
        Self { ending, side_rows: layout.rows(), layout, rows, stats: Default::default(), measure }
    }

    /// A table of draws.
    pub(crate) fn blank(ending: Ending, measure: Measure) -> Result<Self, TablebaseError> {
        let count = 2 * Layout::new(ending).rows();
        // A zeroed allocation is the quickest, but it aborts if there is no memory. So a fallible one of that
        // size is tried first, with room for the solver too.
        Vec::<Row>::new()
            .try_reserve_exact(count + count / 2)
            .or(Err(TablebaseError::NoMemory(ending)))?;
        Ok(Self::new(ending, measure, Rows::Memory(vec![0; 64 * count])))
    }

    pub(crate) fn blocks_mut(&mut self) -> Option<&mut Blocks> {
        if let Rows::File(blocks) = &mut self.rows { Some(blocks) } else { None }
    }

    pub(crate) fn bytes(&self) -> usize {
        match &self.rows {
            Rows::Memory(rows) => rows.len(),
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
            Rows::File(blocks) => blocks.with_row(number, read),
        }
    }

    /// Checks the sum of every block, if the table is in a file.
    pub(crate) fn check_sums(&self) -> Result<(), TablebaseError> {
        match &self.rows {
            Rows::Memory(_) => Ok(()),
            Rows::File(blocks) => blocks.check_sums(),
        }
    }

    /// A side's rows of a table that has been made.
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
            Rows::File(_) => &mut [],
        }
    }

    /// The value of a byte, which is at a square of one of a side's rows.
    #[inline(always)]
    pub(crate) fn decode(&self, byte: u8, side: Side, row: usize, square: Square) -> Code {
        let long = || self.stats[side as usize].long.get(&(64 * row + square.index())).copied();
        if self.measure.is_long(byte) {
            long().unwrap_or(Code::DRAW)
        } else {
            self.measure.value(byte)
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn code(
        &self,
        placement: Placement,
        black_king: Square,
        side: Side,
    ) -> Result<Code, TablebaseError> {
        let (row, symmetry) = self.layout.row(placement);
        let square = symmetry.square(black_king);
        Ok(self.decode(self.with_row(side, row, |bytes| bytes[square.index()])?, side, row, square))
    }

    /// The code for each square of the black king.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(
        &self,
        placement: Placement,
        side: Side,
    ) -> Result<[Code; 64], TablebaseError> {
        debug_assert!(
            self.measure == Measure::Mate,
            "distance to zeroing is looked up in its results"
        );
        let (row, symmetry) = self.layout.row(placement);
        let (bytes, mut values) = (&self.with_row(side, row, |bytes| *bytes)?, [Code::DRAW; 64]);
        if !self.stats[side as usize].long.is_empty()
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
