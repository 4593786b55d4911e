//! Takes a FEN from the start of some text.

use amazon_chess::{Board, Setup, Variant};
use anyhow::Result;
use std::borrow::Cow;

/// A position, and its FEN as the user wrote it.
pub struct Fen<'a> {
    /// Only the fields that were read, with one space between two. So it is safe to print.
    pub text: Cow<'a, str>,
    pub setup: Setup,
}

impl<'a> Fen<'a> {
    /// Reads as many fields as there are. As in UCI, the FEN may be `startpos`, and `moves` may follow
    /// it, which are played. Any other text after it is passed over.
    #[inline]
    pub fn read(text: &'a str, variant: &Variant) -> Result<Self> {
        if let Some(rest) = text.strip_prefix("startpos") {
            return Self::play(Board::start(variant).into(), rest, variant);
        }
        let (setup, rest) = Setup::from_fen_prefix(text, variant)?;
        if rest.starts_with("moves") {
            return Self::play(setup, rest, variant);
        }
        let fields = text[..text.len() - rest.len()].trim();
        // Spaces of any kind stand only after the last rank.
        let last = &fields.as_bytes()[memchr::memrchr(b'/', fields.as_bytes()).unwrap_or(0)..];
        let odd = last
            .windows(2)
            .any(|pair| !pair[1].is_ascii_graphic() && (pair[1] != b' ' || pair[0] == b' '));
        let text = match odd {
            true => Vec::from_iter(fields.split_whitespace()).join(" ").into(),
            false => fields.into(),
        };
        Ok(Self { text, setup })
    }

    fn play(setup: Setup, rest: &str, variant: &Variant) -> Result<Self> {
        let mut moves = rest.split_whitespace().skip_while(|&word| word != "moves").skip(1);
        let board = moves.try_fold(Board::new(setup, variant)?, |board, text| {
            variant.parse_uci(&board, text).map(|mv| board.after(mv))
        })?;
        Ok(Self::of(board.into(), variant))
    }

    /// A position that was not given as a FEN.
    pub fn of(setup: Setup, variant: &Variant) -> Self {
        Self { text: variant.fen(&setup).to_string().into(), setup }
    }
}
