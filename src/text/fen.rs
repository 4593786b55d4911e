//! The one position of a text, and what the text said of it.

use super::loose;
use crate::board::{FenError, Given, Setup, Variant};
use alloc::{borrow::Cow, string::ToString, vec::Vec};

/// A position that was read from text, with what the text gave and what it left out.
///
/// ```
/// use amazon_chess::{Side, Variant, text::Fen};
///
/// let fen = Fen::read("Morphy: kbK5/pp6/1P6/8/8/8/8/R7 #2", &Variant::UNNAMED)?;
/// assert_eq!((&*fen.text, fen.gives_turn()), ("kbK5/pp6/1P6/8/8/8/8/R7", false));
/// assert_eq!(fen.setup.turn(), Side::White);
/// # Ok::<(), amazon_chess::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fen<'a> {
    /// The fields that were read, as they were written but with one space between two. It is safe to print.
    pub text: Cow<'a, str>,
    /// The position. [`Board::new`](crate::Board::new) checks that it can be played on.
    pub setup: Setup,
    given: Given,
}

impl<'a> Fen<'a> {
    /// Finds the position in a text, and reads it as [`Setup::from_line`] does. The FEN may be in quotes,
    /// among other words or in a web address, and its side may be given as in "Black to move".
    ///
    /// # Errors
    /// The text has no position, several or a damaged one, or a [stipulation](Variant::check_stipulation)
    /// that is refused.
    pub fn read(text: &'a str, variant: &Variant) -> Result<Self, FenError> {
        if let Ok((_, "")) = Setup::from_fen_prefix(text, variant) {
            return Self::from_line(text, variant);
        }
        variant.check_stipulation(text)?;
        let lines = loose::gather_all(text)?;
        if let Some(second) = lines.get(1) {
            return Err(FenError::Trailing(second.as_str().into()));
        }
        let Fen { text, setup, given } = Fen::from_line(&lines[0], variant)?;
        Ok(Self { text: text.into_owned().into(), setup, given })
    }

    /// Reads a line that is known to start with its position.
    ///
    /// # Errors
    /// As for [`Setup::from_line`].
    #[inline]
    pub fn from_line(line: &'a str, variant: &Variant) -> Result<Self, FenError> {
        let (setup, given, fields) = Setup::read_line(line, variant)?;
        let Some(fields) = fields.map(str::trim) else {
            return Ok(Self { given, ..Self::of(setup, variant) });
        };
        // Spaces and dashes of any kind stand only after the last rank.
        let last = &fields.as_bytes()[fields.rfind('/').unwrap_or(0)..];
        let odd = last
            .windows(2)
            .any(|pair| !pair[1].is_ascii_graphic() && (pair[1] != b' ' || pair[0] == b' '));
        let plain = |field: &'a str| if field.is_ascii() { field } else { "-" };
        let text = match odd {
            true => Vec::from_iter(fields.split_whitespace().map(plain)).join(" ").into(),
            false => fields.into(),
        };
        Ok(Self { text, setup, given })
    }

    /// The whole FEN of a position.
    pub fn of(setup: Setup, variant: &Variant) -> Self {
        Self { text: variant.fen(&setup).to_string().into(), setup, given: Given::Castling }
    }

    /// Whether the text named the side to move.
    pub fn gives_turn(&self) -> bool {
        self.given >= Given::Side
    }

    /// Whether the position has a right to castle only by the [convention of problems](Variant::for_problems).
    pub fn assumes_castling(&self) -> bool {
        self.given < Given::Castling && !self.setup.castling_rooks().is_empty()
    }
}
