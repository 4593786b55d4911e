//! Takes a FEN from the start of some text.

use crate::{
    board::{FenError, Setup, Variant},
    types::Side,
};
use alloc::{borrow::Cow, string::ToString, vec::Vec};

/// A position, and its FEN as the user wrote it.
#[derive(Clone, Debug)]
pub struct Fen<'a> {
    /// Only the fields that were read, with one space between two. So it is safe to print.
    pub text: Cow<'a, str>,
    /// The position.
    pub setup: Setup,
}

impl<'a> Fen<'a> {
    /// Reads a line as [`Setup::from_line`] does.
    #[inline]
    pub fn read(text: &'a str, variant: &Variant) -> Result<Self, FenError> {
        let prefix = Setup::from_fen_prefix(text, variant);
        let (setup, rest) = match prefix {
            Ok((setup, "")) => (setup, ""),
            _ => match (Setup::from_line(text, variant)?, prefix) {
                (whole, Ok((setup, rest))) if whole == setup && !rest.starts_with("moves") => {
                    (setup, rest)
                }
                (whole, _) => return Ok(Self::of(whole, variant)),
            },
        };
        let fields = text[..text.len() - rest.len()].trim();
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
        Ok(Self { text, setup })
    }

    /// Its position, with this side to move if the text names none.
    pub fn or_turn(&self, turn: Side) -> Setup {
        self.setup.or_turn(&self.text, turn)
    }

    /// A position that was not given as a FEN.
    pub fn of(setup: Setup, variant: &Variant) -> Self {
        Self { text: variant.fen(&setup).to_string().into(), setup }
    }
}
