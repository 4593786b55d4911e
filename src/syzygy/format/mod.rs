//! What the reader and the writer share. `docs/formats.md` sets out the whole format.
//!
//! A file is made of *parts*: one for each side to move that it holds, and with pawns for each file of
//! the leading pawn. A part is a long list of small numbers, one for each position. Its [`index`] says
//! which position has which place in the list.

pub(crate) mod checksum;
pub(crate) mod index;
pub(crate) mod lead;

use super::{FileKind, Material, Wdl};
use crate::types::{Piece, Side};

/// The most symbols of a part. The number after the last marks a symbol that is a single value.
pub(crate) const MOST_SYMBOLS: usize = 0xFFF;
/// The most values that one symbol stands for.
pub(crate) const LONGEST_SYMBOL: usize = 256;
/// The most bits of a symbol's code.
pub(crate) const LONGEST_CODE: usize = 32;
/// A block has at most two to this power of bytes.
pub(crate) const MOST_BLOCK_BITS: u8 = 10;
/// The parts' blocks, and the checksum, start at a multiple of this.
pub(crate) const ALIGNMENT: usize = 64;

bitflags::bitflags! {
    /// The first byte of a part's header. Only the last of these means anything in a file of results.
    #[derive(Clone, Copy)]
    pub(crate) struct Flags: u8 {
        /// The part has Black to move.
        const BLACK = 1;
        /// A value is a place in a list of distances, of which there is one for each result.
        const LISTED = 2;
        /// The distances of wins are in plies, and not halved.
        const EXACT_WINS = 4;
        /// The same for losses.
        const EXACT_LOSSES = 8;
        /// The lists have two bytes for each distance.
        const WIDE = 16;
        /// Every position has the same value, so there are no blocks.
        const CONSTANT = 128;
    }
}

/// The results that have a list of distances, in the order of those lists.
pub(crate) const LISTS: [Wdl; 4] = [Wdl::Win, Wdl::Loss, Wdl::CursedWin, Wdl::BlessedLoss];

/// The first bytes of a file. Those for fairy endings are this crate's, and end in their version.
/// Version 1 lacks the [`label`].
pub(crate) fn magic(material: Material, kind: FileKind) -> [u8; 4] {
    match (material.is_chess(), kind) {
        (true, FileKind::Wdl) => [0x71, 0xE8, 0x23, 0x5D],
        (true, FileKind::Dtz) => [0xD7, 0x66, 0x0C, 0xA5],
        (false, FileKind::Wdl) => *b"AZW\x02",
        (false, FileKind::Dtz) => *b"AZZ\x02",
    }
}

/// What a fairy ending's file has before its checksum. The header does not tell one fairy piece from
/// another, so without this a file could be saved under a wrong name and still be read.
pub(crate) fn label(material: Material) -> [u8; ALIGNMENT] {
    let [white, black] = material.counts;
    let words = [white, black, material.promotions.0.into(), 0, 0, 0, 0, 0].map(u64::to_le_bytes);
    core::array::from_fn(|at| words.as_flattened()[at])
}

/// How many files the leading pawn can be on. With no pawn there is one such part.
pub(crate) fn files(material: Material) -> usize {
    if material.has_pawn() { 4 } else { 1 }
}

/// The byte after the magic: the number of men, whether there is a pawn, and whether the sides differ.
pub(crate) fn summary(material: Material) -> u8 {
    (material.count() as u8) << 4
        | u8::from(material.has_pawn()) << 1
        | u8::from(material != material.swapped())
}

/// The four bits that stand for a man in a header. In a fairy ending, the kinds of piece that it has
/// take the numbers of the queen, the rook and the bishop, from the strongest down.
pub(crate) fn man_code(material: Material, (side, piece): (Side, Piece)) -> u8 {
    let kind = match piece {
        Piece::Officer(own) if !material.is_chess() => {
            let stronger = material.men().fold(0_u16, |kinds, (_, other)| match other {
                Piece::Officer(other) if other.strength() > own.strength() => {
                    kinds | 1 << other.strength()
                }
                _ => kinds,
            });
            5 - stronger.count_ones() as u8
        }
        _ => piece.index() as u8 + 1,
    };
    8 * side as u8 + kind
}
