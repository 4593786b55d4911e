//! Finds a king's square and an amazon's in loose text.

use super::{
    columns::{AMAZON, KING, ROLES},
    header::{Header, spaced_names},
};
use amazon_chess::text::words::{looks_like_square, offset, words};

/// The king's square and the amazon's: those that are labelled so, or else the first two in a row.
pub fn find(line: &str) -> Option<[&str; 2]> {
    let mut squares = words(line).skip_while(|word| !looks_like_square(word));
    let (first, next) = (squares.next()?, squares.next()?);
    let adjacent = looks_like_square(next).then_some([first, next]);
    if !line[..offset(line, first)].contains(char::is_alphabetic) {
        return adjacent;
    }

    let (mut labels, mut squares, mut start) = (Vec::new(), Vec::new(), 0);
    for square in words(line).filter(|word| looks_like_square(word)) {
        labels.push(spaced_names(&line[start..offset(line, square)].replace('"', " ")));
        squares.push(square);
        start = offset(line, square) + square.len();
    }
    let header =
        Header::new(labels.iter().map(|names| names.last().map_or("", String::as_str)), ROLES);
    // Both names may stand before both squares, as in "amazon, king: e4 d3".
    let both =
        Header::new(labels[0].iter().map(String::as_str).filter(|name| name.len() > 1), ROLES);
    match (
        header.column(KING).zip(header.column(AMAZON)),
        both.column(KING).zip(both.column(AMAZON)),
    ) {
        (Some((king, amazon)), _) => Some([squares[king], squares[amazon]]),
        (None, Some((king, amazon))) if amazon < king => {
            adjacent.map(|[first, next]| [next, first])
        }
        _ => adjacent,
    }
}

/// The text before two squares of a line, and after them.
pub fn around<'a>(line: &'a str, squares: [&str; 2]) -> (&'a str, &'a str) {
    let [a, b] = squares.map(|square| offset(line, square));
    let last = squares[usize::from(b > a)];
    (&line[..a.min(b)], &line[a.max(b) + last.len()..])
}

/// Whether two squares have words on both sides, as in a title that mentions them.
pub fn is_in_a_sentence(line: &str, squares: [&str; 2]) -> bool {
    let (before, after) = around(line, squares);
    before.strip_suffix(' ').is_some_and(|words| words.ends_with(char::is_alphabetic))
        && after.strip_prefix(' ').is_some_and(|words| words.starts_with(char::is_alphabetic))
}
