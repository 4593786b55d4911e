//! Finds a FEN in loose text, and gathers its fields for the crate's parser.

use super::{
    record::BadRow,
    words::{DELIMITERS, bare, is_punctuation, words},
};
use std::{borrow::Cow, ops::Range};

const START: &str = "startpos";

/// Where a text has its placement, or `startpos`. A date has two slashes, so it takes more.
pub fn find(text: &str) -> Option<Range<usize>> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '/' | '~');
    let mut best = None;
    for word in text.split(|c| !is_part(c)) {
        let (start, slashes) = (super::words::offset(text, word), word.matches('/').count());
        // In an address, the ranks are the last eight parts of the path.
        let in_address = text[..start].contains(':') && text[..start].ends_with('.');
        let path =
            word.rmatch_indices('/').nth(7).filter(|_| in_address).map_or(0, |(at, _)| at + 1);
        if slashes >= 7 || word == START {
            return Some(start + path..start + word.len());
        } else if slashes > 2 && !in_address {
            best = best.or(Some(start..start + word.len()));
        }
    }
    best
}

/// Undoes the `%2F` and `%20` of an address.
pub fn unescape(text: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy()
}

/// Whether a text is plainly a placement and then a side, so that nothing need be gathered.
#[inline]
pub fn is_clean(text: &str) -> bool {
    let bytes = text.as_bytes();
    let plain =
        |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'/') | (byte == b' ') | (byte == b'-');
    // Whole blocks are tested as vectors, so the last one overlaps its neighbour.
    let all_plain = |block: &[u8; 16]| block.iter().fold(true, |all, &byte| all & plain(byte));
    memchr::memchr(b' ', bytes).is_some_and(|space| {
        space >= 15
            && bytes[..9].iter().fold(false, |any, &byte| any | (byte == b'/'))
            && matches!(bytes[space + 1..], [b'w' | b'b'] | [b'w' | b'b', b' ', ..])
    }) && bytes.as_chunks().0.iter().chain(bytes.last_chunk()).all(all_plain)
}

pub fn side(word: &str) -> Option<&'static str> {
    let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    [["w", "white"], ["b", "black"]].into_iter().find(|&names| is(names)).map(|[letter, _]| letter)
}

/// The FEN whose placement is at `at`, with spaces between its fields. What follows it in its cell,
/// such as moves, stays after it.
pub fn gather(text: &str, at: Range<usize>) -> Result<String, BadRow> {
    let after = &text[at.end..];
    // A pocket belongs to the placement, though its last bracket may have been trimmed as wrapping.
    let pocket = match after
        .strip_prefix('[')
        .map(|inside| inside.split_once(']').unwrap_or((inside, "")))
    {
        Some((pieces, rest)) => (format!("[{pieces}]"), rest),
        None => (String::new(), after),
    };
    let (mut fen, after) = (text[at.clone()].to_owned() + &pocket.0, pocket.1);

    // The fields are all set apart in the way that the first two are.
    let ends_cell =
        |c: char| c == '\t' || "?&#".contains(c) || is_punctuation(c) && !c.is_whitespace();
    let (cell, beyond) = after.split_at(after.find(ends_cell).unwrap_or(after.len()));
    let mut fields = match cell.chars().next() {
        Some(joint @ ('_' | '+')) => Vec::from_iter(cell.split(joint)),
        Some(stray) if !stray.is_whitespace() => return Ok(fen + cell),
        _ => Vec::from_iter(cell.split_whitespace()),
    };
    if fields.is_empty() {
        let cells = beyond.split(|c: char| c.is_ascii() && DELIMITERS.contains(&(c as u8)));
        let mut cells = cells.map(bare).skip_while(|cell| cell.is_empty());
        fields = match cells.next() {
            Some(next) if side(next).is_some() => [next].into_iter().chain(cells.take(5)).collect(),
            Some(next)
                if next.split(' ').next().is_some_and(|first| matches!(first, "w" | "b")) =>
            {
                vec![next]
            }
            _ => Vec::from_iter(side_in_words(&[&text[..at.start], beyond])?),
        };
    }
    for (i, field) in fields.into_iter().filter(|field| !field.is_empty()).enumerate() {
        fen.extend([" ", side(field).filter(|_| i == 0).unwrap_or(field)]);
    }
    Ok(fen)
}

/// A side that stands apart from the placement, as in "White to move" or `side: w`.
fn side_in_words(texts: &[&str]) -> Result<Option<&'static str>, BadRow> {
    let words = Vec::from_iter(texts.iter().flat_map(|text| words(text)).map(str::to_lowercase));
    let word = |i: usize| words.get(i).map_or("", String::as_str);
    let means_turn = |&i: &usize| {
        word(i).len() == 1
            || words.len() == 1
            || word(i + 1) == "to"
            || matches!(word(i.wrapping_sub(1)), "side" | "turn" | "move" | "to_move" | "stm")
    };
    let mut sides = (0..words.len()).filter(means_turn).filter_map(|i| side(word(i)));
    match sides.next() {
        Some(first) if sides.any(|other| other != first) => {
            Err("this row names both sides to move: write w or b after the placement".into())
        }
        first => Ok(first),
    }
}
