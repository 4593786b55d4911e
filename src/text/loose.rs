//! Finds a FEN in loose text, and gathers its fields for the crate's parser.

use super::words::{DELIMITERS, bare, is_punctuation, looks_like_square, offset, words};
use crate::board::FenError;
use alloc::{
    borrow::{Cow, ToOwned},
    format,
    string::String,
    vec,
    vec::Vec,
};
use core::ops::Range;

const START: &str = "startpos";

/// Where a text has its first placement, or `startpos`. A date has two slashes, so it takes more.
pub fn find(text: &str) -> Option<Range<usize>> {
    let whole = candidates(text).find(|found| found.is_whole);
    whole.or_else(|| candidates(text).next()).map(|found| found.at)
}

/// Where a text has each of its placements, damaged or not.
pub fn find_all(text: &str) -> Vec<Range<usize>> {
    let is_placement = |found: &Candidate| {
        let word = &text[found.at.clone()];
        is_like_ranks(word) && (found.is_whole || has_full_ranks(word))
    };
    let all = Vec::from_iter(candidates(text).filter(is_placement));
    // A link to a position often stands beside that position.
    let is_echo = |link: &Candidate| {
        link.in_address
            && all
                .iter()
                .any(|other| !other.in_address && text[other.at.clone()] == text[link.at.clone()])
    };
    let places = all.iter().filter(|found| !is_echo(found)).map(|found| found.at.clone());
    match Vec::from_iter(places) {
        none if none.is_empty() => Vec::from_iter(find(text)),
        places => places,
    }
}

/// A word that may be a placement.
struct Candidate {
    at: Range<usize>,
    /// Whether it has all its ranks.
    is_whole: bool,
    in_address: bool,
}

fn candidates(text: &str) -> impl Iterator<Item = Candidate> {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, '/' | '~');
    let words = text.split(move |c| !is_part(c)).filter(|word| word.len() > 2);
    words.filter_map(|word| {
        let (start, slashes) = (offset(text, word), word.matches('/').count());
        // In an address, the ranks are the last eight parts of the path.
        let in_address = text[..start].ends_with('.') && text[..start].contains(':')
            || text[..start].ends_with("lichess.");
        let path =
            word.rmatch_indices('/').nth(7).filter(|_| in_address).map_or(0, |(at, _)| at + 1);
        let is_whole = slashes >= 7 || word == START;
        let at = start + path..start + word.len();
        (is_whole || slashes > 2 && !in_address).then_some(Candidate { at, is_whole, in_address })
    })
}

/// Tells a placement from a file's path: most ranks are eight men, or have a count of squares.
fn is_like_ranks(word: &str) -> bool {
    let is_rank = |part: &&str| {
        part.len() == 8
            || part.len() < 12 && part.contains(|c| matches!(c, '1'..='8')) && !part.contains('0')
    };
    word == START || 2 * word.split('/').filter(is_rank).count() > word.split('/').count()
}

/// Tells a placement that has lost some ranks from a solver's statistics, such as `C0/R2/K3/P7/X28`.
fn has_full_ranks(word: &str) -> bool {
    let squares = |part: &str| {
        let gaps = part.split(char::is_alphabetic).filter_map(|gap| gap.parse::<u8>().ok());
        gaps.map(usize::from).sum::<usize>() + part.matches(char::is_alphabetic).count()
    };
    2 * word.split('/').filter(|part| squares(part) == 8).count() > word.split('/').count()
}

/// Refuses the address of a position in one of lichess's variants that have other rules.
fn check_address(text: &str) -> Result<(), FenError> {
    const OTHERS: [&str; 7] = [
        "antichess",
        "atomic",
        "crazyhouse",
        "horde",
        "kingOfTheHill",
        "racingKings",
        "threeCheck",
    ];
    let Some((_, path)) = text.split_once("lichess.org/") else { return Ok(()) };
    let mut parts =
        path.split(char::is_whitespace).take(1).flat_map(|path| path.split(['/', '?', '&', '=']));
    parts
        .find(|part| OTHERS.contains(part))
        .map_or(Ok(()), |name| Err(FenError::UnknownVariant(name.into())))
}

/// Undoes the `%2F` and `%20` of an address.
pub fn unescape(text: &str) -> Cow<'_, str> {
    percent_encoding::percent_decode_str(text).decode_utf8_lossy()
}

pub fn side(word: &str) -> Option<&'static str> {
    let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    [["w", "white"], ["b", "black"]].into_iter().find(|&names| is(names)).map(|[letter, _]| letter)
}

/// Each FEN of a text, with spaces between its fields. The remark or the moves that follow it stay. If
/// there is none, this gives the text itself, so that the parser can say what is wrong with it.
pub fn gather_all(text: &str) -> Result<Vec<String>, FenError> {
    let text = &*unescape(text);
    check_address(text)?;
    let places = find_all(text);
    match &places[..] {
        [] => return Ok(vec![bare(text).to_owned()]),
        [at] => return Ok(vec![gather(text, at.clone(), side_in_words)?]),
        _ => {}
    }
    // Words such as "White to move" could be meant for the position before them, or the one after.
    let refuse_side = |texts: &[&str]| match side_in_words(texts)? {
        Some(_) => Err(FenError::StraySide),
        None => Ok(None),
    };
    refuse_side(&[&text[..places.first().map_or(0, |at| at.start)]])?;
    let ends = places.iter().skip(1).map(|at| at.start).chain([text.len()]);
    let each = places.iter().zip(ends);
    each.map(|(at, end)| gather(&text[at.start..end], 0..at.len(), refuse_side)).collect()
}

type FindSide = fn(&[&str]) -> Result<Option<&'static str>, FenError>;

/// The FEN whose placement is at `at`. If no side follows that, `find_side` is given the other text.
fn gather(text: &str, at: Range<usize>, find_side: FindSide) -> Result<String, FenError> {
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

    let ends_cell =
        |c: char| c == '\t' || "?&#".contains(c) || is_punctuation(c) && !c.is_whitespace();
    let (cell, beyond) = after.split_at(after.find(ends_cell).unwrap_or(after.len()));
    let mut fields = match cell.chars().next() {
        Some(joint @ ('_' | '+')) => {
            Vec::from_iter(cell.split(joint).filter(|field| !field.is_empty()))
        }
        Some(stray) if !stray.is_whitespace() => return Ok(fen + cell),
        _ => Vec::from_iter(cell.split_whitespace()),
    };
    let cells = beyond.split(|c: char| c.is_ascii() && DELIMITERS.contains(&(c as u8)));
    let cells = Vec::from_iter(cells.map(bare).skip_while(|cell| cell.is_empty()).take(6));
    match (&fields[..], &cells[..]) {
        // The parser will name the damaged field.
        _ if is_amid_fields(beyond, fields.len()) => return Ok(fen + after),
        ([], [next, others @ ..]) if side(next).is_some() => {
            fields.extend([*next].into_iter().chain(later_fields(others)))
        }
        ([], [next, ..])
            if next.split(' ').next().is_some_and(|first| matches!(first, "w" | "b")) =>
        {
            fields.push(next)
        }
        ([], _) => fields.extend(find_side(&[&text[..at.start], beyond])?),
        ([_], others)
            if beyond.starts_with([',', ';', '\t', '|']) && later_fields(others).len() > 1 =>
        {
            fields.extend(later_fields(others))
        }
        // A sign that stands alone may be a damaged field, which the parser will tell.
        _ if cell.ends_with(' ') && !beyond.starts_with('\t') => fields.push(beyond),
        // The operations of EPD may give the clocks.
        _ if beyond.contains("hmvc") || beyond.contains("fmvn") => fields.extend([";", beyond]),
        _ => {}
    }
    for (i, field) in fields.into_iter().enumerate() {
        fen.extend([" ", side(field).filter(|_| i == 0).unwrap_or(field)]);
    }
    Ok(fen)
}

/// Whether a text starts with a stray sign, after so many fields, and goes on with more of them.
fn is_amid_fields(text: &str, fields: usize) -> bool {
    let is_field = |word: &str| match word.as_bytes() {
        [b'a'..=b'h', b'3' | b'6'] | [b'0'..=b'9', ..] => (1..5).contains(&fields),
        _ => fields < 3 && !word.is_empty() && word.chars().all(|c| "KQkq-".contains(c)),
    };
    text.starts_with(['?', '&', '#', '='])
        && !text.starts_with("# ")
        && text.split(' ').nth(1).is_some_and(is_field)
}

/// Those of the cells after a side that are the FEN's other fields. An empty one is a dash.
fn later_fields<'a>(cells: &[&'a str]) -> Vec<&'a str> {
    let is_dash = |cell: &str| !cell.is_empty() && !cell.contains(char::is_alphanumeric);
    let is_rights =
        |cell: &str| !cell.is_empty() && cell.chars().all(|c| "KQkqABCDEFGHabcdefgh".contains(c));
    let is_passed = |cell: &str| matches!(cell.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
    let is_number = |cell: &str| cell.parse::<u32>().is_ok();
    let are_fields = match *cells {
        [rights, ..] if is_dash(rights) || is_rights(rights) => true,
        [rights, passed, ..]
            if is_dash(passed) || is_passed(passed) && !looks_like_square(rights) =>
        {
            true
        }
        [rights, _, clock, number, ..] => {
            !is_number(rights) && is_number(clock) && is_number(number)
        }
        _ => false,
    };
    let last = cells.iter().rposition(|cell| !cell.is_empty()).filter(|_| are_fields);
    let fields = cells.iter().take(last.map_or(0, |last| (last + 1).min(4)));
    fields.map(|&cell| if cell.is_empty() { "-" } else { cell }).collect()
}

/// A side that stands apart from the placement, as in "White to move" or `side: w`.
fn side_in_words(texts: &[&str]) -> Result<Option<&'static str>, FenError> {
    let words =
        Vec::from_iter(texts.iter().flat_map(|text| words(text)).map(str::to_ascii_lowercase));
    let word = |i: usize| words.get(i).map_or("", String::as_str);
    let means_turn = |&i: &usize| {
        word(i).len() == 1
            || words.len() == 1
            || word(i + 1) == "to"
            || matches!(word(i.wrapping_sub(1)), "side" | "turn" | "move" | "to_move" | "stm")
    };
    let mut sides = (0..words.len()).filter(means_turn).filter_map(|i| side(word(i)));
    match sides.next() {
        Some(first) if sides.any(|other| other != first) => Err(FenError::BothSides),
        first => Ok(first),
    }
}
