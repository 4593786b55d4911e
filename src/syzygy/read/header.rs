//! Reads a file's header into its parts.

use super::{blocks::Blocks, cursor::Cursor};
use crate::{
    syzygy::{
        FileKind, Material,
        error::Fault,
        format::{self, ALIGNMENT, Flags, LISTS, checksum, index::Index},
    },
    types::{Piece, Side},
};
use alloc::{boxed::Box, vec::Vec};

/// No header has more bytes than this.
pub(super) const LONGEST_HEADER: u64 = 1 << 18;

pub(super) const BAD_MEN: Fault = Fault::Damaged("its men are not those that its name gives");

pub(super) enum Values {
    Constant(u16),
    Blocks(Box<Blocks>),
}

pub(super) struct Part {
    pub(super) index: Index,
    pub(super) flags: Flags,
    pub(super) values: Values,
    /// The distances of each of [`LISTS`], if the flags say so.
    pub(super) lists: [Vec<u16>; LISTS.len()],
}

/// Whether a file that starts with these bytes has a [`label`](format::label).
pub(super) fn has_label(start: &[u8], material: Material, kind: FileKind) -> bool {
    !material.is_chess() && start.starts_with(&format::magic(material, kind))
}

/// Reads the start of a file that has so many bytes. Its parts are by the leading pawn's file, and then
/// by side to move.
pub(super) fn read(
    start: &[u8],
    size: u64,
    material: Material,
    kind: FileKind,
) -> Result<Vec<Part>, Fault> {
    let cursor = &mut Cursor { bytes: start, at: 0 };
    let (magic, expected) = (cursor.take(4)?, format::magic(material, kind));
    let version = (!material.is_chess() && magic[..3] == expected[..3]).then_some(magic[3]);
    if version > Some(expected[3]) {
        return Err(Fault::LaterVersion);
    } else if magic != expected && version != Some(1) {
        return Err(Fault::Damaged("it does not start as a Syzygy table does"));
    } else if cursor.byte()? & 0xF3 != format::summary(material) {
        return Err(BAD_MEN);
    }

    let mut parts = Vec::new();
    for index in indexes(cursor, material, kind)? {
        let flags = Flags::from_bits_retain(cursor.byte()?);
        let values = match flags.contains(Flags::CONSTANT) {
            // Syzygy's probers take a constant distance to be 0, whatever the byte is.
            true => Values::Constant(u16::from(cursor.byte()?) * u16::from(kind == FileKind::Wdl)),
            false => Values::Blocks(Blocks::read(cursor, index.size)?.into()),
        };
        parts.push(Part { index, flags, values, lists: Default::default() });
    }
    for part in
        parts.iter_mut().filter(|part| kind == FileKind::Dtz && part.flags.contains(Flags::LISTED))
    {
        let width = 1 + usize::from(part.flags.contains(Flags::WIDE));
        cursor.at = cursor.at.next_multiple_of(width);
        for list in &mut part.lists {
            let count = cursor.number(width)?;
            *list = (0..count)
                .map(|_| cursor.number(width).map(|plies| plies as u16))
                .collect::<Result<_, _>>()?;
        }
    }
    cursor.align();

    let mut end = cursor.at as u64;
    for (section, alignment) in [1, 1, ALIGNMENT as u64].into_iter().enumerate() {
        for part in &mut parts {
            if let Values::Blocks(blocks) = &mut part.values {
                blocks.starts[section] = end.next_multiple_of(alignment);
                end = blocks.starts[section] + blocks.lengths()[section];
            }
        }
    }
    let trailer = ALIGNMENT * usize::from(has_label(start, material, kind)) + checksum::LENGTH;
    match end.next_multiple_of(ALIGNMENT as u64) + trailer as u64 == size {
        true => Ok(parts),
        false => Err(Fault::Damaged("it is cut short, or goes on past its end")),
    }
}

/// Each byte has four bits for White to move, and above them four for Black.
fn indexes(
    cursor: &mut Cursor<'_>,
    material: Material,
    kind: FileKind,
) -> Result<Vec<Index>, Fault> {
    let sides = 1 + u8::from(kind == FileKind::Wdl && material != material.swapped());
    let places = 1 + usize::from(Side::ALL.iter().all(|&side| material.pawns(side) > 0));
    let mut indexes = Vec::new();
    for file in 0..format::files(material) as u8 {
        let bytes = cursor.take(places + material.count())?;
        for side in 0..sides {
            let mut numbers = bytes.iter().map(|byte| byte >> (4 * side) & 15);
            let places = numbers.by_ref().take(places).collect();
            let mut left =
                Vec::from_iter(material.men().chain(Side::ALL.map(|side| (side, Piece::King))));
            let men = numbers.map(|code| {
                Some(left.swap_remove(
                    left.iter().position(|&man| format::man_code(material, man) == code)?,
                ))
            });
            let index =
                men.collect::<Option<_>>().and_then(|men| Index::new(material, men, places, file));
            indexes.push(index.ok_or(BAD_MEN)?);
        }
    }
    cursor.align();
    Ok(indexes)
}
