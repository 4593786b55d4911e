//! Takes a FEN from the start of some text.

use amazon_chess::{FenError, Setup, Variant};
use std::borrow::Cow;

/// A position, and its FEN as the user wrote it.
pub struct Fen<'a> {
    /// Only the fields that were read, with one space between two. So it is safe to print.
    pub text: Cow<'a, str>,
    pub setup: Setup,
}

impl<'a> Fen<'a> {
    /// Reads as many fields as there are, and gives back the rest of the text.
    pub fn read(text: &'a str, variant: &Variant) -> Result<(Self, &'a str), FenError> {
        let (setup, rest) = Setup::from_fen_prefix(text, variant)?;
        let fields = text[..text.len() - rest.len()].trim();
        let pairs = fields.bytes().zip(fields.bytes().skip(1));
        let odd = pairs.fold(false, |odd, (a, b)| {
            odd | !(b' '..=b'~').contains(&b) | (a == b' ') & (b == b' ')
        });
        let text = match odd {
            true => Vec::from_iter(fields.split_whitespace()).join(" ").into(),
            false => fields.into(),
        };
        Ok((Self { text, setup }, rest))
    }

    /// A position that was not given as a FEN.
    pub fn of(setup: Setup, variant: &Variant) -> Self {
        Self { text: variant.fen(&setup).to_string().into(), setup }
    }
}
