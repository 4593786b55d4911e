//! The values of a part before they are compressed. Many are don't-cares, or allow several values.

use crate::syzygy::format::LONGEST_SYMBOL;
use alloc::vec::Vec;
use core::ops::RangeInclusive;
use memmap2::MmapMut;
use std::io;

/// The don't-care cell, which allows any value, because no prober ever reads its place.
pub(crate) const FREE: u8 = 0;

/// No match looks further than this past its start.
pub(super) const MARGIN: usize = 2 * LONGEST_SYMBOL;

/// A cell for each place of a part. A cell is the number of a *kind*, which is a range of values that the
/// file may hold there.
pub(crate) struct Cells {
    /// What each kind of cell allows. The first is [`FREE`].
    pub(super) kinds: Vec<RangeInclusive<u8>>,
    /// The kind at each place, and then [`MARGIN`] that are free.
    pub(super) bytes: MmapMut,
}

impl Cells {
    /// So many cells that are all free.
    pub(crate) fn new(kinds: Vec<RangeInclusive<u8>>, places: usize) -> io::Result<Self> {
        let bytes = MmapMut::map_anon(places + MARGIN)?;
        // They are written all over, so small pages would take a fifth of the time. This is only a hint.
        #[cfg(target_os = "linux")]
        drop(bytes.advise(memmap2::Advice::HugePage));
        Ok(Self { kinds, bytes })
    }

    pub(crate) fn places_mut(&mut self) -> &mut [u8] {
        let places = self.bytes.len() - MARGIN;
        &mut self.bytes[..places]
    }

    /// The highest value that each kind allows. These are enough for any place.
    pub(super) fn values(&self) -> Vec<u8> {
        let mut values = Vec::from_iter(self.kinds[1..].iter().map(|kind| *kind.end()));
        values.sort_unstable();
        values.dedup();
        values
    }

    /// Whether a value will do at every place.
    pub(super) fn are_all(&self, value: u8) -> bool {
        let others = (0..=u8::MAX).zip(&self.kinds).filter(|(_, kind)| !kind.contains(&value));
        let others = Vec::from_iter(others.map(|(cell, _)| cell));
        self.bytes.chunks(1 << 12).all(|cells| others.iter().all(|cell| !cells.contains(cell)))
    }
}
