//! Reads JSON and JSON lines, with `serde_json`.
//!
//! An array at the top is read an element at a time. Any other value is read whole into a [`Node`],
//! and [`rows`] then finds the rows in it, whatever its shape.

mod node;
mod rows;
mod start;

pub use start::{needs_more, start_of};

use super::{
    lines::Lines,
    record::{Run, Schema},
    sheet::is_no_data,
};
use amazon_chess::text::words::looks_like_square;
use anyhow::{Result, bail};
use node::{MOST_HELD, Meter, Node, Shape};
use rows::Rows;
use serde::de::{self, DeserializeSeed, Deserializer as _, SeqAccess};
use serde_json::Deserializer;
use std::{
    fmt,
    io::{self, BufRead, BufReader, Read},
};

pub fn read_lines<S: Schema>(text: impl Read, run: &mut Run<'_, S>) -> Result<()> {
    let (mut lines, mut rows) = (Lines::with_limit(text, MOST_HELD), Rows::new(run));
    for number in 1.. {
        let Some(line) = lines.next_or_refuse(number)? else { break };
        let (meter, mut reader) = (Meter::at(number), Deserializer::from_str(&line));
        let node = meter.charge(line.len()).map_err(de::Error::custom);
        let node = node.and_then(|()| (&meter).deserialize(&mut reader));
        match node.and_then(|node| reader.end().map(|()| node)) {
            _ if is_no_data(&line) => {}
            Ok(node) => rows.take(&node)?,
            Err(error) => rows.run.refuse(number, fault(&error)),
        }
        if !lines.has_line_ready() {
            rows.run.catch_up()?;
        }
    }
    Ok(())
}

/// Reads any number of values.
pub fn read_document<S: Schema>(text: impl Read, run: &mut Run<'_, S>) -> Result<()> {
    let (meter, mut rows) = (Meter::at(1), Rows::new(run));
    let mut text = Metered { text: BufReader::new(text), meter: &meter };
    while let Some(first) = text.skip_space()? {
        let (mut reader, mut failure) = (Deserializer::from_reader(&mut text), None);
        let read = match first {
            b'[' => reader.deserialize_seq(Array {
                rows: &mut rows,
                meter: &meter,
                failure: &mut failure,
            }),
            _ => (&meter).deserialize(&mut reader).map(|node| failure = rows.take(&node).err()),
        };
        match (failure, read) {
            (Some(failure), _) => return Err(failure),
            (None, Err(error)) => {
                bail!("line {}: {}; nothing after it was read", meter.line.get(), fault(&error))
            }
            (None, Ok(())) => rows.run.catch_up()?,
        }
    }
    Ok(())
}

/// An error without its place, which `serde_json` counts from wherever it began.
fn fault(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or(&message);
    if error.is_io() || error.is_data() {
        cause.into()
    } else {
        format!("this is not JSON: {cause}")
    }
}

/// Hands on each element of an array as soon as it is read.
struct Array<'a, 'b, 'c, S> {
    rows: &'a mut Rows<'b, 'c, S>,
    meter: &'a Meter,
    /// What ended the run, which cannot pass through `serde`.
    failure: &'a mut Option<anyhow::Error>,
}

impl<'de, S: Schema> de::Visitor<'de> for Array<'_, '_, '_, S> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        let mut is_first = true;
        while let Some(node) = elements.next_element_seed(self.meter)? {
            // An array that starts with a square is itself one row.
            if std::mem::take(&mut is_first) && node.text().is_some_and(looks_like_square) {
                let rest =
                    std::iter::from_fn(|| elements.next_element_seed(self.meter).transpose());
                let line = node.line;
                let cells = [Ok(node)].into_iter().chain(rest).collect::<Result<_, _>>()?;
                *self.failure = self.rows.take(&Node { line, shape: Shape::List(cells) }).err();
                break;
            }
            self.meter.release();
            *self.failure = self.rows.take(&node).err();
            if self.failure.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// Counts the lines and the bytes that are read. `serde_json` reads a byte at a time.
struct Metered<'a, R> {
    text: BufReader<R>,
    meter: &'a Meter,
}

impl<R: Read> Metered<'_, R> {
    /// The next byte that is not white space, a comment or a fence, which is left unread.
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            self.meter.release();
            match self.text.fill_buf()?.first() {
                Some(byte) if byte.is_ascii_whitespace() => self.read_exact(&mut [0])?,
                Some(b'#' | b'`') => {
                    self.text.skip_until(b'\n')?;
                    self.meter.line.update(|line| line + 1);
                }
                next => return Ok(next.copied()),
            }
        }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        let breaks = buffer[..length].iter().filter(|&&byte| byte == b'\n').count();
        self.meter.line.update(|line| line + breaks as u64);
        self.meter.read(length).map(|()| length).map_err(io::Error::other)
    }
}
