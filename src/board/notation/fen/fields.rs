//! Reads the fields of a FEN that follow the placement.

use super::FenError;
use crate::{
    board::{Setup, Variant},
    types::{Bitboard, File, Rank, Side},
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

/// Whether a field is `-`, or what a word processor has made of that.
#[inline(always)]
pub(super) fn is_dash(field: &str) -> bool {
    field == "-" || matches!(field, "\u{2010}" | "\u{2011}" | "\u{2012}" | "–" | "—" | "−")
}

/// The fields after the side to move, in their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Castling,
    EnPassant,
    Halfmoves,
    Fullmoves,
    /// There are no more.
    End,
}

impl Field {
    /// The error for a text that stands in this field's place.
    pub(super) fn fault(self, text: &str) -> FenError {
        match self {
            Self::Castling => FenError::BadCastling(text.into()),
            Self::EnPassant => FenError::BadEnPassant(text.into()),
            Self::Halfmoves | Self::Fullmoves => FenError::BadClock(text.into()),
            Self::End => FenError::Trailing(text.into()),
        }
    }
}

/// How much of a FEN a text gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Given {
    Placement,
    Side,
    /// The castling field too, and perhaps more.
    Castling,
}

pub(super) struct Fields<'a> {
    pub(super) given: Given,
    /// The text that is not yet read.
    pub(super) rest: &'a str,
    /// The field that could not be read.
    pub(super) unread: Field,
}

impl<'a> Fields<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a str) -> Self {
        Self { given: Given::Placement, rest: skip_spaces(text), unread: Field::End }
    }

    /// Reads fields for as long as they can be read. Only a side that cannot is an error.
    #[inline(always)]
    pub(super) fn read_into(
        &mut self,
        setup: &mut Setup,
        variant: &Variant,
    ) -> Result<(), FenError> {
        match self.take(Field::End, side) {
            Some(turn) => {
                (setup.turn, self.given) = (turn, Given::Side);
                self.read_after_side(setup, variant);
            }
            None if self.field().is_empty() => setup.turn = usual_turn(setup),
            None => return Err(FenError::BadSide(self.field().into())),
        }
        if variant.is_for_problems && self.given < Given::Castling {
            setup.set_castling(Bitboard::FULL, false);
            setup.set_castling(setup.castling, variant.chess960);
        }
        Ok(())
    }

    #[inline(always)]
    fn read_after_side(&mut self, setup: &mut Setup, variant: &Variant) -> Option<()> {
        let (rooks, chess960) =
            self.take(Field::Castling, |field| castling(setup, field, variant))?;
        self.given = Given::Castling;
        if !rooks.is_empty() {
            setup.set_castling(rooks, chess960);
            if !chess960 && setup.castling != rooks {
                keep_rights_of_chess960(setup, rooks);
            }
        }
        let passed =
            |field: &str| if is_dash(field) { Some(None) } else { field.parse().ok().map(Some) };
        setup.en_passant = self.take(Field::EnPassant, passed)?.filter(|&at| setup.was_passed(at));
        setup.halfmoves = self.take(Field::Halfmoves, |field| field.parse().ok())?;
        setup.fullmoves = self.take(Field::Fullmoves, |field| field.parse::<u32>().ok())?.max(1);
        Some(())
    }

    /// Refuses any text that is left.
    #[inline(always)]
    pub(super) fn finish(&self) -> Result<(), FenError> {
        match self.rest {
            "" => Ok(()),
            rest if self.field().is_empty() => Err(FenError::Trailing(rest.into())),
            _ => Err(self.unread.fault(self.field())),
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
    fn take<T>(&mut self, which: Field, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let field = self.field();
        let value = read(field);
        match value {
            Some(_) => self.rest = skip_spaces(&self.rest[field.len()..]),
            None => self.unread = which,
        }
        value
    }
}

/// The side to move where a FEN names none.
#[inline]
fn usual_turn(setup: &Setup) -> Side {
    match setup.king(Side::Black) {
        Some(king) if setup.attackers(king, Side::White).is_empty() => Side::White,
        _ => Side::Black,
    }
}

/// Keeps the rights that `KQkq` give in Chess960, if each of these corners' wings has a rook. To drop
/// them would give another position than the one that was meant.
#[cold]
fn keep_rights_of_chess960(setup: &mut Setup, corners: Bitboard) {
    let rooks = setup.with_chess960_castling(wing_rooks(setup, corners)).castling;
    if rooks.count() == corners.count() {
        setup.castling = rooks;
    }
}

/// The rooks that stand between their kings and these corners.
fn wing_rooks(setup: &Setup, corners: Bitboard) -> Bitboard {
    let mut rooks = Bitboard::EMPTY;
    for side in Side::ALL {
        let own = corners & Rank::First.relative_to(side).bitboard();
        for (wing, corner) in setup.wings(side).into_iter().zip([File::A, File::H]) {
            if !(own & corner.bitboard()).is_empty() {
                rooks |= wing;
            }
        }
    }
    rooks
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
        _ if is_dash(field) => return Some((Bitboard::EMPTY, false)),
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
    Some((by_file | wing_rooks(setup, by_wing), true))
}
