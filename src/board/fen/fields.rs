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

pub(super) struct Fields<'a> {
    /// The text that is not yet read.
    rest: &'a str,
    /// The error for the field that could not be read.
    fault: fn(Excerpt) -> FenError,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start(), fault: FenError::Trailing }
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
        let mut read_rest = || {
            *setup = self.take(FenError::BadCastling, |field| castling(*setup, field, variant))?;
            *setup =
                setup.with_en_passant(self.take(FenError::BadEnPassant, |field| match field {
                    "-" => Some(None),
                    _ => field.parse().ok().map(Some),
                })?);
            setup.halfmoves = self.take(FenError::BadClock, |field| field.parse().ok())?;
            *setup = setup.with_clocks(
                setup.halfmoves,
                self.take(FenError::BadClock, |field| field.parse().ok())?,
            );
            Some(())
        };
        read_rest();
        Ok(())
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
        &self.rest[..self.rest.find(ends_field).unwrap_or(self.rest.len())]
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
            Some(_) => self.rest = self.rest[field.len()..].trim_start(),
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

#[inline(always)]
fn castling(setup: Setup, field: &str, variant: &Variant) -> Option<Setup> {
    match field.len() {
        1 if field == "-" => return Some(setup),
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
        return Some(setup.with_castling(by_wing));
    }
    for side in Side::ALL {
        let corners = by_wing & Rank::First.relative_to(side).bitboard();
        for (wing, corner) in setup.wings(side).into_iter().zip([File::A, File::H]) {
            if !(corners & corner.bitboard()).is_empty() {
                by_file |= wing;
            }
        }
    }
    Some(setup.with_chess960_castling(by_file))
}
