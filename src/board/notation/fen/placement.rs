//! Reads a FEN's first field.
//!
//! Each character writes one byte into a grid, with no branch on what it is. A man's byte has a bit
//! for each plane, so turning the grid on its side gives the planes.

use super::FenError;
use crate::{
    board::{Variant, planes::Planes},
    types::{Bitboard, Side},
};

/// A rank and the slash after it.
const ROW: usize = 9;
const END: u8 = 0xFF;

/// By character: the cells of the grid that it takes, or `END`.
static WIDTHS: [u8; 256] = {
    let mut widths = [END; 256];
    let mut byte = 0;
    while byte < 128 {
        widths[byte as usize] = match byte {
            b'1'..=b'9' => byte - b'0',
            b'A'..=b'Z' | b'a'..=b'z' | b'/' => 1,
            b'~' => 0,
            _ => END,
        };
        byte += 1;
    }
    widths
};

/// The men of the placement that a text starts with, and the text after it.
#[inline(always)]
pub(super) fn read<'a>(text: &'a str, variant: &Variant) -> Result<(Planes, &'a str), FenError> {
    let text = super::fields::skip_spaces(text);
    let (mut grid, mut cell) = ([0; 256], 0_usize);
    let end = text.bytes().position(|byte| {
        let width = WIDTHS[usize::from(byte)];
        if width != END {
            grid[cell % 256] = variant.men[usize::from(byte)].0;
            cell = cell.wrapping_add(width.into());
        }
        width == END
    });

    let planes = transpose(core::array::from_fn(|rank| {
        u64::from_le_bytes(core::array::from_fn(|file| grid[ROW * (7 - rank) + file]))
    }));
    let rest = skip_empty_pocket(&text[end.unwrap_or(text.len())..]);
    let sound = cell == 8 * ROW - 1
        && (1..8).all(|row| grid[ROW * row - 1] == Variant::SLASH.0)
        && (planes.side(Side::White) & planes.side(Side::Black)).is_empty()
        && rest.chars().next().is_none_or(super::fields::ends_field);
    if sound { Ok((planes, rest)) } else { Err(diagnose(text, variant)) }
}

#[inline(always)]
fn skip_empty_pocket(text: &str) -> &str {
    text.strip_prefix("[]").or(text.strip_prefix("[-]")).unwrap_or(text)
}

/// Turns words by rank, with a byte for each file and a bit for each plane, into planes.
#[inline(always)]
fn transpose(mut words: [u64; 8]) -> Planes {
    // Three rounds of swaps trade the number of a word for that of a byte, and three more trade it
    // for that of a bit.
    swap::<1, 8>(&mut words, 0x00FF_00FF_00FF_00FF);
    swap::<2, 16>(&mut words, 0x0000_FFFF_0000_FFFF);
    swap::<4, 32>(&mut words, 0x0000_0000_FFFF_FFFF);
    swap::<1, 1>(&mut words, 0x5555_5555_5555_5555);
    swap::<2, 2>(&mut words, 0x3333_3333_3333_3333);
    swap::<4, 4>(&mut words, 0x0F0F_0F0F_0F0F_0F0F);
    Planes(words.map(Bitboard))
}

/// Trades each word's bits above `lower` for the `lower` bits of the word that is `APART` from it.
#[inline(always)]
fn swap<const APART: usize, const SHIFT: u32>(words: &mut [u64; 8], lower: u64) {
    for pair in 0..4 {
        let i = pair / APART * 2 * APART + pair % APART;
        let differing = (words[i] >> SHIFT ^ words[i + APART]) & lower;
        words[i + APART] ^= differing;
        words[i] ^= differing << SHIFT;
    }
}

/// Finds what is wrong with a placement that could not be read.
#[cold]
fn diagnose(text: &str, variant: &Variant) -> FenError {
    let field = text.split(super::fields::ends_field).next().unwrap_or_default();
    let (placement, pocket) =
        field.split_at(field.find('[').filter(|&at| at > 0).unwrap_or(field.len()));
    let ranks = placement.split('/').count();
    if ranks != 8 {
        return FenError::RankCount(ranks);
    }
    for (rank, text) in (1..=8).rev().zip(placement.split('/')) {
        let (mut length, mut previous) = (0_usize, '/');
        for letter in text.chars() {
            length = length.saturating_add(match letter {
                '1'..='9' | '~' => WIDTHS[letter as usize].into(),
                // A wider board has runs of ten squares.
                '0' if previous == '1' => 9,
                _ if variant.piece(letter).is_some() => 1,
                _ => return FenError::UnknownLetter(letter),
            });
            previous = letter;
        }
        if length != 8 {
            return FenError::RankLength(rank, length);
        }
    }
    FenError::Pocket(pocket.into())
}
