//! Reads a file of lines: loose text, or a table if it has a delimited header.

use super::{
    format::InputFormat,
    header::Header,
    lines::Lines,
    record::{BadRow, Record, Run, Schema},
    table::Table,
};
use amazon_chess::text::words::{DELIMITERS, is_punctuation, words};
use anyhow::Result;
use std::{io::Read, mem};

/// The most lines in a title, or in a quoted cell.
pub(super) const MOST_HELD: usize = 32;

const UNSURE: &str = "this row is shorter than the line above, which may be a title but was read as \
    a header with the amazon first: put king,amazon or amazon,king above the rows";

pub fn read<S: Schema>(
    text: impl Read,
    format: Option<InputFormat>,
    run: &mut Run<'_, S>,
) -> Result<()> {
    let mut lines = Lines::new(text);
    let mut sheet =
        Sheet { run, format, header: None, table: None, started: false, held: Vec::new() };
    let mut feed = || {
        for number in 1.. {
            let Some(line) = lines.next_or_refuse(number)? else { break };
            sheet.take(number, &line)?;
            if !lines.has_line_ready() {
                sheet.run.catch_up()?;
            }
        }
        Ok(())
    };
    let fed = feed();
    fed.and(sheet.release())
}

struct Sheet<'a, 'b, S> {
    run: &'a mut Run<'b, S>,
    /// What the user asked for.
    format: Option<InputFormat>,
    header: Option<Header>,
    /// `None` for loose text.
    table: Option<Table>,
    /// Whether the rows have begun.
    started: bool,
    /// Lines that the next ones will explain: a possible title, or a row with an open quote.
    held: Vec<(u64, String)>,
}

impl<S: Schema> Sheet<'_, '_, S> {
    #[inline]
    fn take(&mut self, number: u64, line: &str) -> Result<()> {
        match (self.started, self.held.is_empty()) {
            (true, true) => self.answer(number, line, true),
            (true, false) => self.take_quoted(number, line),
            (false, _) => self.take_before_rows(number, line),
        }
    }

    fn take_before_rows(&mut self, number: u64, line: &str) -> Result<()> {
        let is_row = !is_no_data(line) && self.run.schema.is_row(Record::Text(line));
        if !is_row && self.read_header(line, false)? {
            self.held.clear();
            return Ok(());
        }
        if is_no_data(line) {
            return Ok(());
        }
        let fits = |header: &Header| self.run.schema.is_row(Record::Words(header, line));
        let under_header = self.table.is_some() || self.header.as_ref().is_some_and(fits);
        if !(is_row || under_header || self.held.len() == MOST_HELD) {
            self.held.push((number, line.into()));
            return Ok(());
        }

        // Words that only name the pieces may be a title. The first row shows which they are.
        match &self.header {
            Some(header) if self.table.is_none() && header.width() > 2 => {
                if !under_header {
                    self.header = None;
                } else if words(line).count() < header.width()
                    && header.column(1) < header.column(0)
                {
                    self.run.refuse(number, UNSURE);
                }
            }
            _ => {}
        }
        self.release()?;
        self.started = true;
        self.take(number, line)
    }

    /// Takes a line that names the columns as the header, or as a title if it is a sentence.
    /// Among rows, only one that can be no title will do.
    fn read_header(&mut self, line: &str, among_rows: bool) -> Result<bool> {
        let (schema, roles) = (&self.run.schema, self.run.schema.roles());
        let delimiters =
            DELIMITERS.into_iter().filter(|delimiter| line.as_bytes().contains(delimiter));
        for mut table in
            delimiters.filter(|_| self.format != Some(InputFormat::Text)).map(Table::new)
        {
            table.split(line)?;
            let header = Header::new(table.cells(), roles);
            if schema.is_header(&header) {
                (self.header, self.table) = (Some(header), Some(table));
                return Ok(true);
            }
        }
        let (header, is_title) = Header::spaced(line, roles);
        // Below a table's header, a comment is only a comment, and a sentence is a bad row.
        let overruled = self.table.is_some() && (is_no_data(line) || is_title);
        if !schema.is_header(&header) || overruled || among_rows && header.width() > 2 {
            return Ok(false);
        }
        if !is_title {
            (self.header, self.table) = (Some(header), None);
        }
        Ok(true)
    }

    /// A spreadsheet saves a cell with a line break as a quote that spans lines.
    fn take_quoted(&mut self, number: u64, line: &str) -> Result<()> {
        let (Some(table), Some(header)) = (&mut self.table, &self.header) else { return Ok(()) };
        if table.closes_badly(line) || self.held.len() + 1 == MOST_HELD {
            self.release()?;
            return self.take(number, line);
        }
        self.held.push((number, line.into()));
        let joined = Vec::from_iter(self.held.iter().map(|(_, line)| line.as_str())).join(" ");
        if table.split(&joined)? {
            return Ok(());
        }

        let held = mem::take(&mut self.held);
        let mut rows = Vec::new();
        for (number, line) in held.iter().filter(|(_, line)| !is_no_data(line)) {
            table.split(line)?;
            rows.extend(self.run.schema.is_row(Record::Cells(header, table)).then_some(*number));
        }
        self.answer(held[0].0, &joined, false)?;
        for &inside in rows.iter().skip(1) {
            let cause = "this looks like a row, but is inside the quote that opens on line";
            self.run.refuse(inside, format_args!("{cause} {}: close that quote", held[0].0));
        }
        Ok(())
    }

    /// The held lines were no title and no quoted cell, so each is a row of its own.
    fn release(&mut self) -> Result<()> {
        mem::take(&mut self.held)
            .iter()
            .try_for_each(|(number, line)| self.answer(*number, line, false))
    }

    #[inline]
    fn answer(&mut self, number: u64, line: &str, may_go_on: bool) -> Result<()> {
        if is_no_data(line) {
            return Ok(());
        }
        let verdict = match (&self.header, &mut self.table) {
            (Some(header), Some(table)) => {
                let divided = table.divides(line);
                if (divided || line.starts_with('"')) && table.split(line)? && may_go_on {
                    self.held.push((number, line.into()));
                    return Ok(());
                }
                let record = if divided {
                    Record::Cells(header, table)
                } else {
                    Record::Words(header, line)
                };
                self.run.offer(record)?
            }
            (Some(header), None) => self.run.offer(Record::Words(header, line))?,
            (None, _) => self.run.offer(Record::Text(line))?,
        };
        let Err(BadRow(cause)) = verdict else { return Ok(()) };

        let is_row = self.run.schema.is_row(Record::Text(line));
        // Files that were joined end to end repeat their headers.
        if is_row || !self.read_header(line, true)? {
            let hint = " (a title needs a header below it: king,amazon or fen)";
            let hint = if self.started || is_row || !S::STRICT { "" } else { hint };
            let fault = self.run.schema.fault_of_header(line).filter(|_| !is_row);
            self.run.refuse(number, fault.unwrap_or_else(|| cause + hint));
        }
        Ok(())
    }
}

/// Blank rows, rows of separators alone, comments, Excel's `sep=` line, and Markdown's fences and
/// rules.
#[inline]
pub(super) fn is_no_data(line: &str) -> bool {
    ["# ", "sep=", "```"].iter().any(|start| line.starts_with(start))
        || line.chars().all(|c| is_punctuation(c) || matches!(c, '-' | '+' | '#'))
}
