//! Reads a reply line: a query, and then its answer.

use super::{Answer, Query, Suite};
use crate::types::{Bitboard, KingAndAmazon, SquareColor};
use alloc::{string::String, vec::Vec};

fn is_separator(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | ':' | '[' | ']' | '{' | '}' | '(' | ')' | '"' | '\'' | '\u{feff}'
        )
}

/// Takes the next word off the front of `text`.
fn next_word<'a>(text: &mut &'a str) -> Option<&'a str> {
    let rest = text.trim_start_matches(is_separator);
    let word;
    (word, *text) = rest.split_at(rest.find(is_separator).unwrap_or(rest.len()));
    (!word.is_empty()).then_some(word)
}

/// A negative number stands for its two's complement, as in a language with no unsigned words.
fn mask(word: &str) -> Option<Bitboard> {
    let size = word.strip_prefix('-').unwrap_or(word);
    let hex = size.strip_prefix("0x").or(size.strip_prefix("0X"));
    let bits =
        u64::from_str_radix(hex.unwrap_or(size), if hex.is_some() { 16 } else { 10 }).ok()?;
    (size == word || bits <= 1 << 63)
        .then(|| Bitboard(if size == word { bits } else { bits.wrapping_neg() }))
}

fn boolean(word: &str) -> Option<bool> {
    match word {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

fn four<T>(words: &[&str], read: impl Fn(&str) -> Option<T>) -> Option<[T; 4]> {
    words.iter().map(|word| read(word)).collect::<Option<Vec<T>>>()?.try_into().ok()
}

/// The start of a text from outside, made safe to print: 300 characters at most, with spaces for
/// control characters and for those that reorder or hide text.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(
                c,
                '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}'
            )
            || matches!(c, '\u{2060}'..='\u{206F}' | '\u{FEFF}' | '\u{FFF9}'..='\u{FFFB}' | '\u{E0000}'..='\u{E007F}')
    };
    text.chars().take(300).map(|c| if is_unsafe(c) { ' ' } else { c }).collect()
}

impl Suite {
    /// Reads a line such as `d3 e4 5 21 0 29`, `D3 E4 [5, 21, 0, 29]` or `d3 e4 error: why`.
    ///
    /// It gives `None` unless the line starts with a query, and no answer if the rest is
    /// unreadable.
    pub fn read_reply(self, mut line: &str) -> Option<(Query, Option<Answer>)> {
        let square = next_word(&mut line)?.parse().ok()?;
        let query = match self {
            Self::Checkmate => Query::Checkmate(
                KingAndAmazon::new(square, next_word(&mut line)?.parse().ok()?).ok()?,
            ),
            Self::Color => Query::Color(square),
            Self::SameColor => Query::SameColor(square, next_word(&mut line)?.parse().ok()?),
            _ => Query::of_piece(self.piece()?, square, mask(next_word(&mut line)?)?),
        };
        Some((query, self.read_answer(line)))
    }

    /// Reads an answer with no query before it, such as `[5, 21, 0, 29]` or `error: why`.
    pub fn read_answer(self, text: &str) -> Option<Answer> {
        let mut message = text;
        if next_word(&mut message)?.eq_ignore_ascii_case("error") {
            return Some(Answer::Error(printable(message.trim_start_matches(':').trim())));
        }
        let text = text.to_ascii_lowercase();
        let words: Vec<_> =
            text.split(is_separator).filter(|word| !word.is_empty()).take(9).collect();
        let counts = |words| four(words, |word| word.parse().ok());
        Some(match (self, &words[..]) {
            (Self::Checkmate, [_, _, _, _]) => Answer::Counts(counts(&words)?),
            (Self::Checkmate, [_, _, _, _, masks @ ..]) => {
                Answer::Sets(counts(&words[..4])?, four(masks, mask)?)
            }
            (_, [word]) if self.piece().is_some() => Answer::Attacks(mask(word)?),
            (Self::Color, ["white"]) => Answer::Color(SquareColor::White),
            (Self::Color, ["black"]) => Answer::Color(SquareColor::Black),
            (Self::Color, [word]) => Answer::Color(SquareColor::from_is_white(boolean(word)?)),
            (Self::SameColor, [word]) => Answer::SameColor(boolean(word)?),
            _ => return None,
        })
    }
}
