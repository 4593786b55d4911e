//! Tells titles, headers, comments and rows apart, and hands the rows on.

use super::{
    cells::{Quoting, words},
    header::{Fit, Header},
    lines::Lines,
    row::{self, BadRow, Row, Wanted, begins_like_row},
};
use crate::console::Console;
use anyhow::Result;
use std::{
    io::{Read, Write},
    mem,
};

/// The most lines in a title, or in a quoted cell.
const MOST_HELD: usize = 32;

const UNSURE: &str = "this row is shorter than the line above, which may be a title but was read as \
    a header with the amazon first: put king,amazon or amazon,king above the rows";

/// Takes the rows of a file.
pub trait Sink {
    /// Takes a row, or says why it is bad. The outer error ends the run.
    fn row(&mut self, row: Row<'_>, console: &mut Console) -> Result<Result<(), BadRow>>;

    /// Answers all rows so far, as the reader may now wait for more.
    fn catch_up(&mut self, console: &mut Console) -> Result<()> {
        Ok(console.flush()?)
    }
}

/// Reads a file into `sink`. Each bad row is reported with its line, and the run goes on.
pub fn read(
    file: impl Read,
    wanted: Wanted,
    sink: &mut impl Sink,
    console: &mut Console,
) -> Result<()> {
    let mut lines = Lines::new(file);
    let mut table = Table { wanted, sink, console, header: None, started: false, held: Vec::new() };
    let mut feed = || {
        for number in 1.. {
            let Some(text) = lines.next_or_refuse(number, "position")? else { break };
            table.take(number, &text)?;
            if !lines.has_line_ready() {
                table.sink.catch_up(table.console)?;
            }
        }
        Ok(())
    };
    let fed = feed();
    let finished = table.release().and_then(|()| table.sink.catch_up(table.console));
    fed.and(finished)
}

struct Table<'a, S> {
    wanted: Wanted,
    sink: &'a mut S,
    console: &'a mut Console,
    header: Option<Header>,
    /// Whether the rows have begun.
    started: bool,
    /// Lines that the next ones will explain: a possible title, or a row with an open quote.
    held: Vec<(u64, String)>,
}

impl<S: Sink> Table<'_, S> {
    fn take(&mut self, number: u64, line: &str) -> Result<()> {
        if !self.started {
            return self.take_before_rows(number, line);
        }
        match self.header.and_then(|header| header.csv_delimiter()) {
            Some(delimiter)
                if !self.held.is_empty()
                    || line.contains('"') && Quoting::after(line, delimiter).is_open() =>
            {
                self.take_quoted(number, line, delimiter)
            }
            _ => self.answer(number, line),
        }
    }

    fn take_before_rows(&mut self, number: u64, line: &str) -> Result<()> {
        if let Some(header) = self.as_header(line) {
            (self.header, self.held) = (Some(header), Vec::new());
            return Ok(());
        }
        if is_skipped(line) {
            return Ok(());
        }
        let fit = self.header.map(|header| header.fit(line));
        if fit == Some(Fit::Header) || begins_like_row(line) || self.held.len() == MOST_HELD {
            match fit {
                Some(Fit::Title) => self.header = None,
                Some(Fit::Either) => self.console.refuse(format_args!("line {number}: {UNSURE}")),
                _ => {}
            }
            self.release()?;
            self.started = true;
            return self.take(number, line);
        }
        self.held.push((number, line.into()));
        Ok(())
    }

    /// A spreadsheet saves a cell with a line break as a quote that spans lines.
    fn take_quoted(&mut self, number: u64, line: &str, delimiter: char) -> Result<()> {
        self.held.push((number, line.into()));
        let joined = self.held.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join(" ");
        let quoting = Quoting::after(&joined, delimiter);
        if quoting.stray || self.held.len() == MOST_HELD {
            self.release()
        } else if quoting.is_open() {
            Ok(())
        } else {
            let first = mem::take(&mut self.held)[0].0;
            self.answer(first, &joined)
        }
    }

    /// The held lines were no title and no quoted cell, so each is a row of its own.
    fn release(&mut self) -> Result<()> {
        mem::take(&mut self.held).iter().try_for_each(|(number, line)| self.answer(*number, line))
    }

    fn answer(&mut self, number: u64, line: &str) -> Result<()> {
        if is_skipped(line) {
            return Ok(());
        }
        let verdict = match row::parse(line, self.header.as_ref(), self.wanted) {
            Ok(row) => self.sink.row(row, self.console)?,
            Err(cause) => Err(cause),
        };
        if let Err(BadRow(cause)) = verdict {
            // Files that were joined end to end repeat their headers.
            match self.as_header(line).filter(Header::is_certain) {
                Some(header) => self.header = Some(header),
                None if self.started || begins_like_row(line) => {
                    self.console.refuse(format_args!("line {number}: {cause}"))
                }
                None => self.console.refuse(format_args!(
                    "line {number}: {cause} (a title needs a header below it: king,amazon or fen)"
                )),
            }
        }
        Ok(())
    }

    fn as_header(&self, line: &str) -> Option<Header> {
        Header::parse(line, self.wanted == Wanted::Fens).filter(|_| !begins_like_row(line))
    }
}

/// Blank rows, also of separators alone, comments, Excel's `sep=` line and Markdown's fences.
fn is_skipped(line: &str) -> bool {
    ["# ", "sep=", "```"].iter().any(|start| line.starts_with(start))
        || words(line).next().is_none()
}
