//! The rows that hold a position: a king and an amazon, or a FEN.

use super::{
    header::{Header, Roles, spaced_names},
    loose_fen,
    record::{BadRow, Record, Schema, Verdict},
    words::{bare, looks_like_square, offset, words},
};
use crate::console::Console;
use amazon_chess::{KingAndAmazon, Square};
use anyhow::Result;
use std::borrow::Cow;

const KING: usize = 0;
const AMAZON: usize = 1;
const FEN: usize = 2;
/// The side to move. The FEN's other fields follow it.
const SIDE: usize = 3;
const ROLES: Roles = &[
    &["king", "kings", "wk", "k"],
    &["amazon", "amazons", "wa", "a"],
    &["fen", "fens", "epd", "placement", "position"],
    &["sidetomove", "tomove", "turn", "stm", "activecolor", "activecolour", "active", "side"],
    &["castling", "castlingrights"],
    &["enpassant", "ep"],
    &["halfmoveclock", "halfmove", "halfmoves"],
    &["fullmovenumber", "fullmove", "fullmoves"],
];

/// Takes the positions of a file.
pub trait Sink {
    /// Whether a file that has both pairs and FENs is read for its pairs.
    const TAKES_PAIRS: bool = false;

    /// Takes a text that starts with a FEN, which is not yet checked.
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict;

    fn pair(&mut self, _: KingAndAmazon, _: &mut Console) -> Verdict {
        Ok(Err("this row is a pair of squares: give a FEN".into()))
    }

    /// Answers all rows so far, as the reader may now wait for more.
    fn catch_up(&mut self, _: &mut Console) -> Result<()> {
        Ok(())
    }
}

pub struct Positions<'a, S>(pub &'a mut S);

enum Row<'a> {
    Pair(KingAndAmazon),
    Fen(Cow<'a, str>),
}

impl<S: Sink> Positions<'_, S> {
    #[inline]
    fn has_pairs(header: &Header) -> bool {
        header.column(KING).is_some()
            && header.column(AMAZON).is_some()
            && (S::TAKES_PAIRS || header.column(FEN).is_none())
    }
}

impl<S: Sink> Schema for Positions<'_, S> {
    fn roles(&self) -> Roles {
        ROLES
    }

    fn needs(&self) -> &'static str {
        if S::TAKES_PAIRS { "the keys king and amazon, or the key fen" } else { "the key fen" }
    }

    fn is_header(&self, header: &Header) -> bool {
        Self::has_pairs(header) || header.column(FEN).is_some()
    }

    fn is_row(&self, record: Record<'_>) -> bool {
        match record {
            Record::Words(header, _) | Record::Cells(header, _) if Self::has_pairs(header) => {
                [KING, AMAZON].iter().all(|&role| record.cell(role).is_some_and(looks_like_square))
            }
            Record::Cells(..) => record.cell(FEN).and_then(loose_fen::find).is_some(),
            Record::Words(_, line) | Record::Text(line) => {
                loose_fen::find(&loose_fen::unescape(line)).is_some()
                    || find_pair(line).is_some_and(|squares| !is_in_a_sentence(line, squares))
            }
        }
    }

    #[inline]
    fn take(&mut self, record: Record<'_>, console: &mut Console) -> Verdict {
        let row = match record {
            Record::Words(header, _) | Record::Cells(header, _) if Self::has_pairs(header) => {
                pair(record.cell(KING), record.cell(AMAZON))
            }
            Record::Cells(header, _) => fen_in_cells(header, record).map(Row::Fen),
            Record::Words(_, line) => fen_in_text(line).map(Row::Fen),
            Record::Text(line) => position_in_text(line, S::TAKES_PAIRS),
        };
        match row {
            Ok(Row::Pair(pair)) => self.0.pair(pair, console),
            Ok(Row::Fen(text)) => self.0.fen(&text, console),
            Err(cause) => Ok(Err(cause)),
        }
    }

    fn catch_up(&mut self, console: &mut Console) -> Result<()> {
        self.0.catch_up(console)
    }
}

#[inline]
fn pair<'a>(king: Option<&str>, amazon: Option<&str>) -> Result<Row<'a>, BadRow> {
    let king: Square = king.ok_or("the king's square is missing")?.parse()?;
    let amazon: Square = amazon.ok_or("the amazon's square is missing")?.parse()?;
    Ok(Row::Pair(KingAndAmazon::new(king, amazon)?))
}

#[inline]
fn position_in_text(line: &str, prefer_pair: bool) -> Result<Row<'_>, BadRow> {
    if let [_, b'1'..=b'8', b' ' | b',' | b'\t' | b';', _, b'1'..=b'8'] = line.as_bytes() {
        return pair(line.get(..2), line.get(3..));
    } else if loose_fen::is_clean(line) {
        return Ok(Row::Fen(line.into()));
    }
    let has_fen = |text: &str| {
        text.contains(['/', '%', 's']) && loose_fen::find(&loose_fen::unescape(text)).is_some()
    };
    let Some(squares @ [king, amazon]) = find_pair(line) else {
        return match has_fen(line) || !prefer_pair {
            true => fen_in_text(line).map(Row::Fen),
            false => pair(words(line).next(), words(line).nth(1)),
        };
    };
    let (before, after) = around(line, squares);
    if has_fen(before) || !prefer_pair && has_fen(after) {
        return fen_in_text(line).map(Row::Fen);
    }
    if after.contains([')', ']', '}'])
        && after.split(['(', '[', '{']).skip(1).any(|group| find_pair(group).is_some())
    {
        return Err(
            "this line has several positions: put one on each line, or save them as JSON".into()
        );
    }
    if before.trim_end().ends_with("1.") && after.contains("2.") {
        return Err("this line is the moves of a game: give a FEN for each position".into());
    }
    pair(Some(king), Some(amazon))
}

/// The king's square and the amazon's: those that are labelled so, or else the first two in a row.
fn find_pair(line: &str) -> Option<[&str; 2]> {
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
fn around<'a>(line: &'a str, squares: [&str; 2]) -> (&'a str, &'a str) {
    let [a, b] = squares.map(|square| offset(line, square));
    let last = squares[usize::from(b > a)];
    (&line[..a.min(b)], &line[a.max(b) + last.len()..])
}

/// Whether two squares have words on both sides, as in a title that mentions them.
fn is_in_a_sentence(line: &str, squares: [&str; 2]) -> bool {
    let (before, after) = around(line, squares);
    before.strip_suffix(' ').is_some_and(|words| words.ends_with(char::is_alphabetic))
        && after.strip_prefix(' ').is_some_and(|words| words.starts_with(char::is_alphabetic))
}

#[inline]
fn fen_in_text(text: &str) -> Result<Cow<'_, str>, BadRow> {
    if loose_fen::is_clean(text) {
        return Ok(text.into());
    }
    let text = loose_fen::unescape(text);
    Ok(match loose_fen::find(&text) {
        Some(placement) => loose_fen::gather(&text, placement)?.into(),
        // The parser will say what is wrong with it.
        None => bare(&text).to_owned().into(),
    })
}

#[inline]
fn fen_in_cells<'a>(header: &Header, record: Record<'a>) -> Result<Cow<'a, str>, BadRow> {
    let mut fen = fen_in_text(record.cell(FEN).ok_or("the FEN is missing")?)?;
    let named = record.cell(SIDE);
    let own = memchr::memchr(b' ', fen.as_bytes())
        .map(|space| fen.get(space + 1..space + 2).unwrap_or(""));
    match (own, named) {
        (Some(_), None) => {}
        (Some(own), Some(named)) if loose_fen::side(named).is_some_and(|side| side != own) => {
            return Err("the FEN and the side column name different sides to move".into());
        }
        (Some(_), Some(_)) => {}
        (None, Some(named)) => {
            let first = named.split(' ').next().and_then(loose_fen::side);
            let side = first.ok_or(amazon_chess::FenError::BadSide(named.into()))?;
            let others = (SIDE + 1..).zip(["-", "-", "0", "1"]);
            let given = others.clone().filter(|&(role, _)| record.cell(role).is_some()).last();
            fen.to_mut().extend([" ", side]);
            for (role, usual) in
                others.take_while(|&(role, _)| given.is_some_and(|(last, _)| role <= last))
            {
                fen.to_mut().extend([" ", record.cell(role).unwrap_or(usual)]);
            }
        }
        // A side may follow the placement under any name, or under none.
        (None, None) => {
            let next = header.column(FEN).and_then(|column| record.at(column + 1));
            if let Some(side @ ("w" | "b")) = next {
                fen.to_mut().extend([" ", side]);
            }
        }
    }
    Ok(fen)
}
