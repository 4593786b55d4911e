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
        Fen { variant: self, setup, form: Form::Whole }
    }

    /// The same as X-FEN, which writes a right of Chess960 as `K` or `Q` if its rook is the outermost on
    /// that wing, and as a file if not. To read it back, use [`with_chess960`](Self::with_chess960).
    pub fn x_fen(&self, setup: &Setup) -> impl fmt::Display {
        Fen { variant: self, setup, form: Form::XFen }
    }

    /// The first field of the FEN.
    pub(crate) fn placement(&self, setup: &Setup) -> impl fmt::Display {
        Fen { variant: self, setup, form: Form::Placement }
    }
}

struct Fen<'a, 'b> {
    variant: &'a Variant,
    setup: &'b Setup,
    form: Form,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Placement,
    Whole,
    XFen,
}

impl fmt::Display for Fen<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { variant, setup, form } = *self;
        write_placement(setup, variant, f)?;
        if form == Form::Placement {
            return Ok(());
        }
        f.write_str(if setup.turn == Side::White { " w " } else { " b " })?;
        write_castling(setup, form, f)?;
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

fn write_castling(setup: &Setup, form: Form, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if setup.castling == Bitboard::EMPTY {
        return f.write_char('-');
    }
    // The mirror image puts the king's wing first.
    for mirrored in setup.castling.flip_horizontal() {
        let rook = Square::wrapping(mirrored as u8 ^ 7);
        let side = if rook.rank() == 0 { Side::White } else { Side::Black };
        let is_outermost = || {
            let [west, east] = setup.wings(side);
            (west.lowest() | east.highest()).contains(rook)
        };
        let letter = match setup.chess960 && !(form == Form::XFen && is_outermost()) {
            true => File::of(rook).char(),
            false if rook > setup.planes.king(side) => 'k',
            false => 'q',
        };
        f.write_char(if side == Side::White { letter.to_ascii_uppercase() } else { letter })?;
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
