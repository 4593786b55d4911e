//! Says what a Syzygy file may store for each code of a table.

use crate::{
    syzygy::{
        FileKind, Wdl,
        format::{Flags, LISTS},
        write::FREE,
    },
    tablebase::{
        code::Code,
        measure::{Measure, byte},
        stats::TableStats,
    },
    types::Side,
};
use alloc::{vec, vec::Vec};
use core::{cmp::Reverse, ops::RangeInclusive};

/// The map for one file and one side to move. A *cell* is the number of one of its `kinds`, each of which is
/// a range of values that the file may store.
pub(super) struct ValueMap {
    pub(super) kind: FileKind,
    pub(super) side: Side,
    pub(super) kinds: Vec<RangeInclusive<u8>>,
    pub(super) lists: [Vec<u8>; LISTS.len()],
    /// The cell of each byte of the table. `by_code` serves for the distances that are too long for a byte.
    pub(super) by_byte: [u8; 256],
    pub(super) by_code: Vec<u8>,
}

impl ValueMap {
    fn new(kind: FileKind, side: Side, stats: &TableStats) -> Self {
        let by_code = vec![FREE; stats.counts.len().max(256)];
        let (kinds, lists) = (vec![0..=u8::MAX], Default::default());
        Self { kind, side, kinds, lists, by_byte: [FREE; 256], by_code }
    }

    fn cell(&mut self, allowed: RangeInclusive<u8>) -> u8 {
        if !self.kinds.contains(&allowed) {
            self.kinds.push(allowed.clone());
        }
        self.kinds.iter().take_while(|&kind| *kind != allowed).count() as u8
    }

    /// Has the file store `stored` for the positions with a code. Where a capture wins, the byte stays a
    /// don't-care, since a prober finds that capture itself.
    fn set(&mut self, value: Code, stored: u8) {
        let cell = self.cell(stored..=stored);
        self.by_code[usize::from(value.0)] = cell;
        let byte = match value {
            Code::DRAW => byte::DRAW,
            Code::ZEROING_WIN => byte::WIN_BY_PUSH,
            _ => Measure::Zeroing.byte(value),
        };
        self.by_byte[usize::from(byte)] = cell;
    }

    pub(super) fn results(side: Side, stats: &TableStats) -> Self {
        let mut map = Self::new(FileKind::Wdl, side, stats);
        stats.iter().for_each(|(value, _)| map.set(value, value.wdl().index() as u8));
        if map.by_code[0] != FREE {
            // A prober finds the draw by its capture, so the file may hold a loss there.
            let least = map.kinds[1..].iter().map(|kind| *kind.start()).min().unwrap_or(0);
            let cell = map.cell(least..=Wdl::Draw.index() as u8);
            map.by_byte[usize::from(byte::DRAW_BY_CAPTURE)] = cell;
        }
        map
    }

    /// The map for a file of distances. It is `None` if a distance is too long for the file's lists, which
    /// have a byte for each.
    pub(super) fn distances(side: Side, stats: &TableStats) -> Option<Self> {
        let mut map = Self::new(FileKind::Dtz, side, stats);
        for (list, wdl) in LISTS.into_iter().enumerate() {
            let is_read = |value: Code| value.wdl() == wdl && value != Code::ZEROING_WIN;
            let mut values = Vec::from_iter(stats.iter().filter(|&(value, _)| is_read(value)));
            // The commonest distance of each result gets the same value, so that they share symbols.
            values.sort_by_key(|&(_, count)| Reverse(count));
            for (value, _) in values {
                let plies = value.dtz().unsigned_abs();
                let listed = if wdl.is_cursed() { (plies - 101) / 2 } else { plies - 1 };
                let listed = u8::try_from(listed).ok().filter(|&listed| listed < u8::MAX)?;
                let list = &mut map.lists[list];
                if !list.contains(&listed) {
                    list.push(listed);
                }
                let stored = list.iter().take_while(|&&other| other != listed).count() as u8;
                map.set(value, stored);
            }
        }
        Some(map)
    }

    /// The one value that the file can store for every position, if the table has only one.
    pub(super) fn constant(&self) -> Option<u8> {
        (self.kinds.len() <= 2).then(|| *self.kinds[self.kinds.len() - 1].start())
    }

    pub(super) fn flags(&self) -> Flags {
        let distances = Flags::LISTED | Flags::EXACT_WINS | Flags::EXACT_LOSSES;
        match (self.kind, self.side) {
            (FileKind::Wdl, _) => Flags::empty(),
            (FileKind::Dtz, Side::White) => distances,
            (FileKind::Dtz, Side::Black) => distances | Flags::BLACK,
        }
    }
}
