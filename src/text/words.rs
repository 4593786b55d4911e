//! Cuts loose text into words.

use crate::types::{Error, Square};

/// What separates the cells of a table.
pub const DELIMITERS: [u8; 4] = *b"\t;,|";

/// What people put around a value, or between two.
#[inline]
pub fn is_punctuation(c: char) -> bool {
    match c {
        '0'..='9' | 'a'..='z' | '/' | 'A'..='Z' => false,
        '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '{' | '}' | ';' | ',' | '|' | ':' | '=' => true,
        '“' | '”' | '‘' | '’' | '\u{feff}' | '\u{200b}' => true,
        _ => c.is_whitespace(),
    }
}

/// The words of a line, whatever separates or wraps them.
#[inline]
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_punctuation).filter(|word| !word.is_empty())
}

/// A cell without its wrapping.
#[inline(always)]
pub fn bare(cell: &str) -> &str {
    match cell.as_bytes() {
        [first, .., last] if first.is_ascii_alphanumeric() && last.is_ascii_alphanumeric() => cell,
        _ => cell.trim_matches(is_punctuation),
    }
}

/// Where `part`, a slice of `line`, starts in it.
pub fn offset(line: &str, part: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// A square, or what was meant for one, such as `i9`.
#[inline]
pub fn looks_like_square(word: &str) -> bool {
    word.as_bytes().get(1).is_some_and(u8::is_ascii_digit)
        && matches!(word.parse::<Square>(), Ok(_) | Err(Error::BadFile(_) | Error::BadRank(_)))
}
