//! One open file, and the value that it holds for a board.

use super::{
    header::{self, LONGEST_HEADER, Part, Values},
    source::MayMap,
};
use crate::{
    board::{Board, Man},
    syzygy::{
        Dtz, FileKind, Material, Wdl,
        error::Fault,
        format::{self, ALIGNMENT, Flags, LISTS, checksum, lead::pawn_rank},
        shared_file::SharedFile,
    },
    types::{Bitboard, Side},
};
use alloc::vec::Vec;
use memmap2::Mmap;
use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

enum Source {
    Mapped(Mmap),
    Read(SharedFile),
}

pub(super) struct Table {
    source: Source,
    parts: Vec<Part>,
    /// The side whose pawns lead, if there are pawns.
    pawns: Option<Side>,
    /// Whether both sides have the same men, so that White to move serves for Black too.
    is_even: bool,
}

/// A board in the colours of a table.
#[derive(Clone, Copy)]
struct View<'a> {
    board: &'a Board,
    swaps: bool,
}

impl View<'_> {
    #[inline(always)]
    fn side(self, side: Side) -> Side {
        if self.swaps { !side } else { side }
    }

    #[inline(always)]
    fn turned(self, squares: Bitboard) -> Bitboard {
        if self.swaps { squares.flip_vertical() } else { squares }
    }
}

impl Table {
    pub(super) fn open(
        path: &Path,
        material: Material,
        kind: FileKind,
        may_map: Option<MayMap>,
    ) -> Result<Self, Fault> {
        let (mut file, mut start) = (File::open(path)?, Vec::new());
        (&file).take(LONGEST_HEADER).read_to_end(&mut start)?;
        let parts = header::read(&start, file.metadata()?.len(), material, kind)?;
        if header::has_label(&start, material, kind) {
            let mut label = [0; ALIGNMENT];
            file.seek(SeekFrom::End(-((ALIGNMENT + checksum::LENGTH) as i64)))?;
            file.read_exact(&mut label)?;
            if label != format::label(material) {
                return Err(header::BAD_MEN);
            }
        }
        let source = match may_map {
            Some(promise) => Source::Mapped(promise.map(&file)?),
            None => Source::Read(SharedFile::new(file, path)?),
        };
        let pawns = material.has_pawn().then(|| parts[0].index.men[0].0);
        if pawns.is_some_and(|side| parts.iter().any(|part| part.index.men[0].0 != side)) {
            return Err(Fault::Damaged("its parts disagree on the leading pawn"));
        }
        Ok(Self { source, parts, pawns, is_even: material == material.swapped() })
    }

    /// The result that the file holds. `swaps` tells that its White is the board's Black.
    #[inline]
    pub(super) fn wdl(&self, board: &Board, swaps: bool) -> Result<Wdl, Fault> {
        let (view, file) = self.view(board, swaps);
        let part = if self.is_even { file } else { 2 * file + view.side(board.turn()) as usize };
        let value = self.value(&self.parts[part], view)?;
        Wdl::ALL
            .get(usize::from(value))
            .copied()
            .ok_or(Fault::Damaged("it holds an impossible result"))
    }

    /// The distance that the file holds for a board that is won or lost. It is `None` if the file has only
    /// the other side to move.
    pub(super) fn dtz(&self, board: &Board, swaps: bool, wdl: Wdl) -> Result<Option<Dtz>, Fault> {
        let (view, file) = self.view(board, swaps);
        let part = &self.parts[file];
        if !self.is_even
            && part.flags.contains(Flags::BLACK) != (view.side(board.turn()) == Side::Black)
        {
            return Ok(None);
        }
        let mut value = self.value(part, view)?;
        if part.flags.contains(Flags::LISTED) {
            let list = LISTS.iter().zip(&part.lists).find(|list| *list.0 == wdl);
            let listed = list.and_then(|(_, list)| list.get(usize::from(value)));
            value = *listed.ok_or(Fault::Damaged("it holds an impossible distance"))?;
        }
        let is_exact = match wdl {
            Wdl::Win => part.flags.contains(Flags::EXACT_WINS),
            Wdl::Loss => part.flags.contains(Flags::EXACT_LOSSES),
            _ => false,
        };
        let more = i32::from(value) * if is_exact { 1 } else { 2 };
        Ok(Some(Dtz { plies: Dtz::zeroing(wdl).plies + more * (wdl as i32).signum(), is_exact }))
    }

    /// The board in this table's colours, and the file of its leading pawn.
    #[inline(always)]
    fn view<'a>(&self, board: &'a Board, swaps: bool) -> (View<'a>, usize) {
        let view =
            View { board, swaps: if self.is_even { board.turn() == Side::Black } else { swaps } };
        let pawns = self
            .pawns
            .map_or(Bitboard::EMPTY, |side| board.planes.pawns() & board.men(view.side(side)));
        let lead = pawns.into_iter().map(|square| pawn_rank(square as u8)).max();
        (view, lead.map_or(0, |rank| 3 - usize::from(rank / 12).min(3)))
    }

    #[inline(always)]
    fn value(&self, part: &Part, view: View<'_>) -> Result<u16, Fault> {
        let blocks = match &part.values {
            Values::Constant(value) => return Ok(*value),
            Values::Blocks(blocks) => blocks,
        };
        let (planes, mut left, mut squares) = (&view.board.planes, Bitboard::FULL, [0; 8]);
        for (at, &(side, piece)) in squares.iter_mut().zip(&part.index.men) {
            let men = planes.like(Man::new(side, piece)) & planes.side(view.side(side));
            let man = (view.turned(men) & left).lowest();
            (*at, left) = (man.0.trailing_zeros() as u8, left ^ man);
        }
        let place = part.index.place(squares);
        match &self.source {
            Source::Mapped(map) => blocks.value(&**map, place),
            Source::Read(file) => file.with(|file| blocks.value(file, place))?,
        }
    }
}
