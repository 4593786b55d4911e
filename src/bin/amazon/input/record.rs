//! What passes between the reader of a format and the code that wants its rows.

use super::header::{Header, Roles};
use crate::output::console::Console;
use amazon_chess::{
    Variant, pgn,
    text::words::{bare, words},
};
use anyhow::Result;
use std::fmt;

/// One row of a file.
#[derive(Clone, Copy)]
pub enum Record<'a> {
    /// A line whose parts have no names.
    Text(&'a str),
    /// A line under a header, with no delimiter. Its words are its cells.
    Words(&'a Header, &'a str),
    /// The cells under a header, or the values of a JSON object.
    Cells(&'a Header, &'a dyn Cells),
}

impl<'a> Record<'a> {
    /// The cell that has a role, without its wrapping, unless it is missing or empty.
    #[inline(always)]
    pub fn cell(self, role: usize) -> Option<&'a str> {
        self.at(self.header()?.column(role)?).filter(|cell| !cell.is_empty())
    }

    /// The cell in a column, without its wrapping, unless the row is too short.
    #[inline(always)]
    pub fn at(self, column: usize) -> Option<&'a str> {
        match self {
            Self::Text(line) | Self::Words(_, line) => words(line).nth(column),
            Self::Cells(_, cells) => cells.get(column).map(bare),
        }
    }

    #[inline]
    pub fn header(self) -> Option<&'a Header> {
        match self {
            Self::Text(_) => None,
            Self::Words(header, _) | Self::Cells(header, _) => Some(header),
        }
    }
}

pub trait Cells {
    /// The text in a column, unless the row is too short.
    fn get(&self, column: usize) -> Option<&str>;
}

impl<T: AsRef<str>> Cells for Vec<T> {
    fn get(&self, column: usize) -> Option<&str> {
        self[..].get(column).map(T::as_ref)
    }
}

/// Why a row was refused.
pub struct BadRow(pub String);

impl<T: fmt::Display> From<T> for BadRow {
    fn from(cause: T) -> Self {
        Self(cause.to_string())
    }
}

/// A row is taken, or is bad. The outer error ends the run.
pub type Verdict = Result<Result<(), BadRow>>;

/// What the rows of a file hold, and what is done with them.
pub trait Schema {
    /// Whether a bad row fails the run, or is only pointed out.
    const STRICT: bool = true;

    fn roles(&self) -> Roles;

    /// The names that a header must have, for a message.
    fn needs(&self) -> &'static str;

    /// Whether a header names all that a row needs.
    fn is_header(&self, header: &Header) -> bool;

    /// Why a line that was meant for a header is none, if that can be told.
    fn fault_of_header(&self, _line: &str) -> Option<String> {
        None
    }

    /// Whether a record is a row, good or bad. Such a line is never a header or a title.
    fn is_row(&self, record: Record<'_>) -> bool;

    fn take(&mut self, record: Record<'_>, console: &mut Console) -> Verdict;

    /// The rules of a game that names none.
    fn variant(&self) -> Variant {
        Variant::UNNAMED
    }

    fn take_game(&mut self, _: &pgn::Record, _: &mut Console) -> Verdict {
        Ok(Err(format!("a game has no answers: give rows with {}", self.needs()).into()))
    }

    /// Answers all rows so far, as the reader may now wait for more.
    fn catch_up(&mut self, _: &mut Console) -> Result<()> {
        Ok(())
    }
}

/// One reading of one file.
pub struct Run<'a, S> {
    pub schema: &'a mut S,
    console: &'a mut Console,
    rows: u64,
}

impl<'a, S: Schema> Run<'a, S> {
    pub fn new(schema: &'a mut S, console: &'a mut Console) -> Self {
        Self { schema, console, rows: 0 }
    }

    /// The rows so far, good and bad.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Hands on a record. If it is bad, the caller must refuse it or find it to be a header.
    #[inline]
    pub fn offer(&mut self, record: Record<'_>) -> Verdict {
        let verdict = self.schema.take(record, self.console)?;
        self.rows += u64::from(verdict.is_ok());
        Ok(verdict)
    }

    /// Hands on a game. If any of its positions is bad, the caller must refuse it.
    pub fn offer_game(&mut self, game: &pgn::Record) -> Verdict {
        self.rows += 1;
        self.schema.take_game(game, self.console)
    }

    pub fn take(&mut self, line: u64, record: Record<'_>) -> Result<()> {
        self.offer(record)?.unwrap_or_else(|BadRow(cause)| self.refuse(line, cause));
        Ok(())
    }

    pub fn refuse(&mut self, line: u64, cause: impl fmt::Display) {
        self.rows += 1;
        match S::STRICT {
            true => self.console.refuse(format_args!("line {line}: {cause}")),
            false => crate::output::console::note(format_args!("line {line}: {cause}")),
        }
    }

    pub fn catch_up(&mut self) -> Result<()> {
        self.schema.catch_up(self.console)?;
        Ok(std::io::Write::flush(self.console)?)
    }
}
