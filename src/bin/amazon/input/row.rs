//! Finds the position in one row.

use super::{
    cells::{rest_of_cell, words},
    header::{Columns, Header},
};
use amazon_chess::{Error, KingAndAmazon, Square};
use std::fmt;

#[derive(Clone, Copy)]
pub enum Row<'a> {
    Pair(KingAndAmazon),
    /// The text of a FEN, which is not yet checked.
    Fen(&'a str),
}

/// The rows that a subcommand can use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    PairsOrFens,
    Fens,
}

/// Why a row was refused.
pub struct BadRow(pub String);

impl<T: fmt::Display> From<T> for BadRow {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

pub fn parse<'a>(
    line: &'a str,
    header: Option<&Header>,
    wanted: Wanted,
) -> Result<Row<'a>, BadRow> {
    match header.map(|header| (header, header.columns)) {
        Some((header, Columns::Pair { king, amazon })) if wanted == Wanted::PairsOrFens => {
            pair(header.cell(line, king), header.cell(line, amazon))
        }
        Some((header, Columns::Fen(column)))
            if header.csv_delimiter().is_some_and(|delimiter| line.contains(delimiter)) =>
        {
            Ok(Row::Fen(header.cell(line, column).ok_or("the FEN is missing")?))
        }
        Some((_, Columns::Fen(_))) => Ok(fen(line)),
        _ if wanted == Wanted::Fens => Ok(fen(line)),
        _ => unlabelled_pair(line).or_else(|cause| {
            if words(line).any(looks_like_placement) { Ok(fen(line)) } else { Err(cause) }
        }),
    }
}

/// Whether a line begins as a row does, rightly or not. A title does not.
pub fn begins_like_row(line: &str) -> bool {
    let mut words = words(line);
    words.next().is_some_and(|first| {
        looks_like_placement(first)
            || looks_like_square(first) && words.next().is_some_and(looks_like_square)
    })
}

fn looks_like_square(word: &str) -> bool {
    matches!(word.parse::<Square>(), Ok(_) | Err(Error::BadFile(_) | Error::BadRank(_)))
}

/// A date has two slashes, so it takes more than that.
fn looks_like_placement(word: &str) -> bool {
    word.bytes().filter(|&byte| byte == b'/').count() > 2
}

fn fen(line: &str) -> Row<'_> {
    let placement =
        words(line).find(|word| looks_like_placement(word)).or_else(|| words(line).next());
    Row::Fen(placement.map_or(line, |placement| rest_of_cell(line, placement)))
}

/// With no header, the first two squares are the king and the amazon. Labels may stand before them.
fn unlabelled_pair(line: &str) -> Result<Row<'_>, BadRow> {
    let mut squares = words(line).skip_while(|word| !looks_like_square(word));
    match (squares.next(), squares.next()) {
        (king, Some(amazon)) if looks_like_square(amazon) => pair(king, Some(amazon)),
        _ => pair(words(line).next(), words(line).nth(1)),
    }
}

fn pair<'a>(king: Option<&str>, amazon: Option<&str>) -> Result<Row<'a>, BadRow> {
    let king: Square = king.ok_or("the king's square is missing")?.parse()?;
    let amazon: Square = amazon.ok_or("the amazon's square is missing")?.parse()?;
    Ok(Row::Pair(KingAndAmazon::new(king, amazon)?))
}
