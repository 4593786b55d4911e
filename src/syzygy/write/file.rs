//! Lays a file out.

use super::part::Compressed;
use crate::syzygy::{
    FileKind, Material,
    format::{
        self, ALIGNMENT, Flags, LISTS,
        checksum::{Checksum, PIECE},
        index::Index,
    },
};
use alloc::vec::Vec;

pub(crate) struct Part {
    pub(crate) index: Index,
    pub(crate) flags: Flags,
    /// The distances of each of [`LISTS`], if the flags say so.
    pub(crate) lists: [Vec<u8>; LISTS.len()],
    pub(crate) values: Compressed,
}

/// The bytes of a file. Its parts are by the leading pawn's file, and then by side to move.
pub(crate) fn file(material: Material, kind: FileKind, parts: &[Part]) -> Vec<u8> {
    let align = |bytes: &mut Vec<u8>, unit| bytes.resize(bytes.len().next_multiple_of(unit), 0);
    let mut bytes = Vec::from(format::magic(material, kind));
    bytes.push(format::summary(material));
    let numbers = |Part { index, .. }: &Part| {
        let men = index.men.iter().map(|&man| format::man_code(material, man));
        Vec::from_iter(index.places.iter().copied().chain(men))
    };
    for sides in parts.chunks(parts.len() / format::files(material)) {
        let [white, black] = [0, sides.len() - 1].map(|side| numbers(&sides[side]));
        bytes.extend(white.into_iter().zip(black).map(|(white, black)| black << 4 | white));
    }
    align(&mut bytes, 2);

    for Part { flags, values, .. } in parts {
        bytes.push(if values.is_constant { *flags | Flags::CONSTANT } else { *flags }.bits());
        bytes.extend(&values.header);
    }
    let listed = parts.iter().filter(|part| part.flags.contains(Flags::LISTED));
    for list in listed.flat_map(|part| &part.lists) {
        bytes.push(list.len() as u8);
        bytes.extend(list);
    }
    align(&mut bytes, 2);

    for (section, unit) in [1, 1, ALIGNMENT].into_iter().enumerate() {
        for part in parts {
            align(&mut bytes, unit);
            bytes.extend(&part.values.sections[section]);
        }
    }
    align(&mut bytes, ALIGNMENT);
    if !material.is_chess() {
        bytes.extend(format::label(material));
    }
    let mut checksum = Checksum::default();
    bytes.chunks(PIECE).for_each(|piece| checksum.add(piece));
    bytes.extend(checksum.finish());
    bytes
}
