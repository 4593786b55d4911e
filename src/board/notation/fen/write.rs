//! Writes a FEN.

use crate::{
    board::{Setup, Variant},
    types::{Bitboard, File, Rank, Side, Square},
};
use core::fmt::{self, Write};

impl Variant {
    /// A position's FEN, in this variant's letters. Rights to castle as in Chess960 are written as
    /// files.
    pub fn fen(&self, setup: &Setup) -> impl fmt::Display {
        Fen { variant: self, setup, whole: true }
    }

    /// The first field of the FEN.
    pub(crate) fn placement(&self, setup: &Setup) -> impl fmt::Display {
        Fen { variant: self, setup, whole: false }
    }
}

struct Fen<'a, 'b> {
    variant: &'a Variant,
    setup: &'b Setup,
    whole: bool,
}

impl fmt::Display for Fen<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, setup, whole } = self;
        write_placement(setup, variant, f)?;
        if !whole {
            return Ok(());
        }
        f.write_str(if setup.turn == Side::White { " w " } else { " b " })?;
        write_castling(setup, f)?;
        let en_passant = setup.en_passant.map_or("-", Square::name);
        write!(f, " {en_passant} {} {}", setup.halfmoves, setup.fullmoves)
    }
}

fn write_placement(setup: &Setup, variant: &Variant, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (mut text, mut length) = ([0; 72], 0);
    let mut push = |byte| {
        text[length] = byte;
        length += 1;
    };
    for rank in Rank::ALL.into_iter().rev() {
        let mut file = 0;
        for square in setup.occupied() & rank.bitboard() {
            let Some((side, piece)) = setup.man_at(square) else { continue };
            if square.file() > file {
                push(b'0' + square.file() - file);
            }
            push(variant.symbol(side, piece) as u8);
            file = square.file() + 1;
        }
        if file < 8 {
            push(b'8' - file);
        }
        push(b'/');
    }
    f.write_str(str::from_utf8(&text[..length - 1]).or(Err(fmt::Error))?)
}

fn write_castling(setup: &Setup, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if setup.castling == Bitboard::EMPTY {
        return f.write_char('-');
    }
    // The mirror image puts the king's wing first.
    for mirrored in setup.castling.flip_horizontal() {
        let letter = match File::ALL[7 - usize::from(mirrored.file())] {
            file if setup.chess960 => file.char(),
            File::H => 'k',
            _ => 'q',
        };
        f.write_char(if mirrored.rank() == 0 { letter.to_ascii_uppercase() } else { letter })?;
    }
    Ok(())
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Variant::CHESS.fen(self).fmt(f)
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Setup({self})")
    }
}
