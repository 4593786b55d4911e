//! Reads the fields of a FEN that follow the placement.

use super::FenError;
use crate::{
    board::{Setup, Variant},
    types::{Bitboard, Excerpt, File, Rank, Side},
};

/// A semicolon ends a field too, as test suites put one straight after the FEN.
#[inline]
pub(super) fn ends_field(c: char) -> bool {
    c.is_whitespace() || c == ';'
}

/// `trim_start`, which is quick where there is one space or none.
#[inline(always)]
pub(super) fn skip_spaces(text: &str) -> &str {
    match text.as_bytes() {
        [] | [b'!'..=b'~', ..] => text,
        [b' ', b'!'..=b'~', ..] => &text[1..],
        _ => text.trim_start(),
    }
}

pub(super) struct Fields<'a> {
    /// The text that is not yet read.
    rest: &'a str,
    /// The error for the field that could not be read.
    fault: fn(Excerpt) -> FenError,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: skip_spaces(text), fault: FenError::Trailing }
    }

    /// Reads fields for as long as they can be read. Only a side that cannot is an error.
    #[inline(always)]
    pub(super) fn read_into(
        &mut self,
        setup: &mut Setup,
        variant: &Variant,
    ) -> Result<(), FenError> {
        match self.take(FenError::BadSide, side) {
            Some(turn) => setup.turn = turn,
            None if self.field().is_empty() => return Ok(()),
            None => return Err(FenError::BadSide(self.field().into())),
        }
        self.read_after_side(setup, variant);
        Ok(())
    }

    #[inline(always)]
    fn read_after_side(&mut self, setup: &mut Setup, variant: &Variant) -> Option<()> {
        let (rooks, chess960) =
            self.take(FenError::BadCastling, |field| castling(setup, field, variant))?;
        if !rooks.is_empty() {
            setup.set_castling(rooks, chess960);
        }
        let passed =
            |field: &str| if field == "-" { Some(None) } else { field.parse().ok().map(Some) };
        setup.en_passant =
            self.take(FenError::BadEnPassant, passed)?.filter(|&at| setup.was_passed(at));
        setup.halfmoves = self.take(FenError::BadClock, |field| field.parse().ok())?;
        setup.fullmoves = self.take(FenError::BadClock, |field| field.parse::<u32>().ok())?.max(1);
        Some(())
    }

    pub(super) fn rest(&self) -> &'a str {
        self.rest
    }

    /// Refuses any text that is left.
    #[inline(always)]
    pub(super) fn finish(&self) -> Result<(), FenError> {
        match self.rest {
            "" => Ok(()),
            rest if self.field().is_empty() => Err(FenError::Trailing(rest.into())),
            _ => Err((self.fault)(self.field().into())),
        }
    }

    #[inline(always)]
    fn field(&self) -> &'a str {
        let rest = self.rest;
        match rest.bytes().position(|byte| !byte.is_ascii_graphic() || byte == b';') {
            None => rest,
            Some(end) if rest.as_bytes()[end] == b' ' => &rest[..end],
            Some(_) => &rest[..rest.find(ends_field).unwrap_or(rest.len())],
        }
    }

    /// Moves past the next field, if `read` can read it.
    #[inline(always)]
    fn take<T>(
        &mut self,
        fault: fn(Excerpt) -> FenError,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let field = self.field();
        let value = read(field);
        match value {
            Some(_) => self.rest = skip_spaces(&self.rest[field.len()..]),
            None => self.fault = fault,
        }
        value
    }
}

#[inline(always)]
fn side(field: &str) -> Option<Side> {
    match field {
        "w" | "W" => Some(Side::White),
        "b" | "B" => Some(Side::Black),
        _ => None,
    }
}

/// The rooks that a field names, and whether they castle as in Chess960.
#[inline(always)]
fn castling(setup: &Setup, field: &str, variant: &Variant) -> Option<(Bitboard, bool)> {
    match field.len() {
        1 if field == "-" => return Some((Bitboard::EMPTY, false)),
        1..=4 => {}
        _ => return None,
    }
    let (mut by_file, mut by_wing) = (Bitboard::EMPTY, Bitboard::EMPTY);
    for letter in field.bytes() {
        let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
        let home = Rank::First.relative_to(side).bitboard();
        match letter.to_ascii_lowercase() {
            b'k' => by_wing |= home & File::H.bitboard(),
            b'q' => by_wing |= home & File::A.bitboard(),
            file => by_file |= home & File::from_char(file.into())?.bitboard(),
        }
    }
    if by_file.is_empty() && !variant.chess960 {
        return Some((by_wing, false));
    }
    for side in Side::ALL {
        let corners = by_wing & Rank::First.relative_to(side).bitboard();
        for (wing, corner) in setup.wings(side).into_iter().zip([File::A, File::H]) {
            if !(corners & corner.bitboard()).is_empty() {
                by_file |= wing;
            }
        }
    }
    Some((by_file, true))
}
