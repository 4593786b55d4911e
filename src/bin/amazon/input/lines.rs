//! Splits a stream into lines of bounded length.

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

/// The most bytes in a line.
const LIMIT: usize = 64 * 1024;

/// Opens a file, or standard input for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    ensure!(!path.is_dir(), "{} is a folder, not a file", path.display());
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

fn is_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

pub enum Line<'a> {
    /// A line that ended in LF, CRLF or CR.
    Whole(Cow<'a, str>),
    /// The text after the last line break.
    Unended(Cow<'a, str>),
    /// A line over 64 KiB. Reading on skips the rest of it.
    TooLong,
}

pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: Vec<u8>,
    after_carriage_return: bool,
    skipping: bool,
}

impl<R: Read> Lines<R> {
    /// Reads UTF-8, or whatever a byte order mark says.
    pub fn new(source: R) -> Self {
        let text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self {
            reader: BufReader::with_capacity(LIMIT, text),
            line: Vec::new(),
            after_carriage_return: false,
            skipping: false,
        }
    }

    /// Whether the next line can be had without waiting for the source.
    pub fn has_line_ready(&self) -> bool {
        self.reader.buffer().iter().skip(usize::from(self.after_carriage_return)).any(is_break)
    }

    /// The next line of a user's file, in which one over the limit is an error. `number` and
    /// `item`, which is what a line should hold, are for its message.
    pub fn next_or_refuse(&mut self, number: u64, item: &str) -> Result<Option<Cow<'_, str>>> {
        match self.next().context("cannot read the input")? {
            Some(Line::Whole(text) | Line::Unended(text)) => Ok(Some(text)),
            Some(Line::TooLong) => {
                bail!("line {number} is longer than 64 KiB: put one {item} on each line")
            }
            None => Ok(None),
        }
    }

    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            if buffer.is_empty() {
                return Ok((!self.line.is_empty())
                    .then(|| Line::Unended(String::from_utf8_lossy(&self.line))));
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.reader.consume(1);
                continue;
            }

            let length = buffer.iter().position(is_break).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            if !self.skipping {
                if self.line.len() + length > LIMIT {
                    self.skipping = true;
                    return Ok(Some(Line::TooLong));
                }
                self.line.extend_from_slice(&buffer[..length]);
            }
            self.reader.consume(length + usize::from(ending.is_some()));
            self.after_carriage_return = ending == Some(b'\r');
            if ending.is_some() && !std::mem::take(&mut self.skipping) {
                return Ok(Some(Line::Whole(String::from_utf8_lossy(&self.line))));
            }
        }
    }
}
