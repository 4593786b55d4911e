//! Splits a stream into lines of bounded length.

use anyhow::{Context, Result, bail};
use std::{
    borrow::Cow,
    io::{self, BufRead, BufReader, Read},
};

/// The most bytes in a line.
pub(super) const LIMIT: usize = 64 * 1024;

/// `from_utf8_lossy`, which is slow on text that needs no mending.
fn to_text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub enum Line<'a> {
    /// A line that ended in LF, CRLF or CR.
    Whole(Cow<'a, str>),
    /// The text after the last line break.
    Unended(Cow<'a, str>),
    /// A line over the limit. Reading on skips the rest of it.
    TooLong,
}

pub struct Lines<R> {
    reader: BufReader<R>,
    limit: usize,
    line: Vec<u8>,
    after_carriage_return: bool,
    skipping: bool,
    /// The bytes in the buffer that follow its last line break.
    tail: usize,
}

impl<R: Read> Lines<R> {
    pub fn new(text: R) -> Self {
        Self::with_limit(text, LIMIT)
    }

    /// The same, for lines of up to so many bytes.
    pub fn with_limit(text: R, limit: usize) -> Self {
        Self {
            limit,
            reader: BufReader::with_capacity(LIMIT, text),
            line: Vec::new(),
            after_carriage_return: false,
            skipping: false,
            tail: 0,
        }
    }

    /// Whether the next line can be had without waiting for the source.
    pub fn has_line_ready(&self) -> bool {
        self.reader.buffer().len() > self.tail + usize::from(self.after_carriage_return)
    }

    /// The next line of a user's file, in which one over the limit is an error.
    pub(super) fn next_or_refuse(&mut self, number: u64) -> Result<Option<Cow<'_, str>>> {
        let kib = self.limit / 1024;
        match self.next().context("cannot read the input")? {
            Some(Line::Whole(text) | Line::Unended(text)) => Ok(Some(text)),
            Some(Line::TooLong) => {
                bail!("line {number} is longer than {kib} KiB: put one row on each line")
            }
            None => Ok(None),
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        loop {
            let refills = self.reader.buffer().is_empty();
            let buffer = self.reader.fill_buf()?;
            if refills {
                self.tail =
                    buffer.len() - memchr::memrchr2(b'\n', b'\r', buffer).map_or(0, |at| at + 1);
            }
            if buffer.is_empty() {
                return Ok((!self.line.is_empty()).then(|| Line::Unended(to_text(&self.line))));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }

            let length = memchr::memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            if !self.skipping {
                if self.line.len() + length > self.limit {
                    self.skipping = true;
                    return Ok(Some(Line::TooLong));
                }
                self.line.extend_from_slice(&buffer[..length]);
            }
            self.reader.consume(length + usize::from(ending.is_some()));
            self.after_carriage_return = ending == Some(b'\r');
            if ending.is_some() && !std::mem::take(&mut self.skipping) {
                return Ok(Some(Line::Whole(to_text(&self.line))));
            }
        }
    }
}
