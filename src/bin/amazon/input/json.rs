//! Reads JSON and JSON lines, a row at a time, with `serde_json`.
//!
//! An object's keys are its header. A string or an array of plain values is a line of loose text.

use super::{
    header::Header,
    lines::{LIMIT, Lines},
    record::{Record, Run, Schema},
    words::{is_no_data, looks_like_square, words},
};
use anyhow::{Result, bail};
use serde::de::{self, Deserialize, Deserializer as _, IgnoredAny, SeqAccess};
use serde_json::{Deserializer, Value};
use std::{
    borrow::Cow,
    cell::Cell,
    fmt,
    io::{self, BufRead, BufReader, Read},
};

/// The start of a file, without any comments and Markdown fence before its data.
fn uncommented(mut head: &[u8]) -> &[u8] {
    loop {
        head = head.trim_ascii_start();
        match (head, memchr::memchr(b'\n', head)) {
            ([b'#', b' ', ..] | [b'`', b'`', b'`', ..], Some(end)) => head = &head[end..],
            _ => return head,
        }
    }
}

/// The start of a file, up to the end of its first line with a letter or a digit, if that is here.
fn first_lines(head: &[u8]) -> Option<&[u8]> {
    let start = head.iter().position(u8::is_ascii_alphanumeric)?;
    Some(&head[..start + memchr::memchr2(b'\n', b'\r', &head[start..])?])
}

/// Whether more of a file must be read to tell if it is JSON.
pub fn needs_more(head: &[u8]) -> bool {
    let head = uncommented(head);
    matches!(head, [] | [b'[' | b'{', ..]) && first_lines(head).is_none()
}

/// Whether a file that starts so is JSON, and then whether it has a row on each line.
///
/// A first line with one bare position in it is left to be read as text. That gives the same rows,
/// and also takes the lists of other languages, with their trailing commas and comments.
pub fn start_of(head: &[u8]) -> Option<bool> {
    let head = uncommented(head);
    let start = String::from_utf8_lossy(first_lines(head).unwrap_or(head));
    let start = start.trim();
    let halves: usize = words(start)
        .map(|word| if word.contains('/') { 2 } else { looks_like_square(word).into() })
        .sum();
    let has_key =
        start.split('"').skip(2).step_by(2).any(|between| between.trim_start().starts_with(':'));
    if !start.starts_with(['[', '{']) || !has_key && halves == 2 {
        return None;
    }
    match serde_json::from_str::<IgnoredAny>(start) {
        Ok(_) => Some(start.starts_with('{') && !start.contains('\n')),
        Err(error) => error.is_eof().then_some(false),
    }
}

pub fn read_lines<S: Schema>(text: impl Read, run: &mut Run<'_, S>) -> Result<()> {
    let (mut lines, mut rows) = (Lines::new(text), Rows { run, keys: Vec::new(), header: None });
    for number in 1.. {
        let Some(line) = lines.next_or_refuse(number)? else { break };
        match serde_json::from_str(&line) {
            _ if is_no_data(&line) => {}
            Ok(value) => rows.take(number, &value)?,
            Err(error) => rows.run.refuse(number, fault(&error)),
        }
        if !lines.has_line_ready() {
            rows.run.catch_up()?;
        }
    }
    Ok(())
}

/// Reads any number of values, each of which is a row or an array of rows.
pub fn read_document<S: Schema>(text: impl Read, run: &mut Run<'_, S>) -> Result<()> {
    let place = Place { line: Cell::new(1), first_line: Cell::new(None), bytes: Cell::new(0) };
    let mut text = Metered { text: BufReader::new(text), place: &place };
    let mut rows = Rows { run, keys: Vec::new(), header: None };
    while let Some(first) = text.skip_space()? {
        let (mut reader, mut failure) = (Deserializer::from_reader(&mut text), None);
        let read = match first {
            b'[' => reader.deserialize_seq(Array {
                rows: &mut rows,
                place: &place,
                failure: &mut failure,
            }),
            _ => Value::deserialize(&mut reader)
                .map(|row| failure = rows.take(place.end_row(), &row).err()),
        };
        match (failure, read) {
            (Some(failure), _) => return Err(failure),
            (None, Err(error)) => {
                bail!("line {}: {}; nothing after it was read", place.line.get(), fault(&error))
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
    if error.is_io() { cause.into() } else { format!("this is not JSON: {cause}") }
}

struct Rows<'a, 'b, S> {
    run: &'a mut Run<'b, S>,
    /// The last object's keys and their header, as the next one is likely to have the same.
    keys: Vec<String>,
    header: Option<Header>,
}

fn plain(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        other => other.to_string().into(),
    }
}

impl<S: Schema> Rows<'_, '_, S> {
    fn take(&mut self, line: u64, row: &Value) -> Result<()> {
        match row {
            Value::Object(fields) => {
                if self.header.is_none() || !fields.keys().eq(&self.keys) {
                    self.keys = fields.keys().cloned().collect();
                    self.header = Some(Header::new(
                        fields.keys().map(String::as_str),
                        self.run.schema.roles(),
                    ));
                }
                match self.header.as_ref().filter(|header| self.run.schema.is_header(header)) {
                    Some(header) => self.run.take(
                        line,
                        Record::Cells(header, &Vec::from_iter(fields.values().map(plain))),
                    ),
                    None => {
                        self.run.refuse(
                            line,
                            format_args!("this object lacks {}", self.run.schema.needs()),
                        );
                        Ok(())
                    }
                }
            }
            Value::Array(cells) => self
                .run
                .take(line, Record::Text(&Vec::from_iter(cells.iter().map(plain)).join(","))),
            other => self.run.take(line, Record::Text(&plain(other))),
        }
    }
}

/// Hands on each element of an array as soon as it is read.
struct Array<'a, 'b, 'c, S> {
    rows: &'a mut Rows<'b, 'c, S>,
    place: &'a Place,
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
        while let Some(mut row) = elements.next_element::<Value>()? {
            // An array that starts with a square is itself one row.
            if std::mem::take(&mut is_first) && row.as_str().is_some_and(looks_like_square) {
                let rest = std::iter::from_fn(|| elements.next_element().transpose());
                row = [Ok(row)].into_iter().chain(rest).collect::<Result<Value, _>>()?;
                *self.failure = self.rows.take(self.place.end_row(), &row).err();
                break;
            }
            *self.failure = self.rows.take(self.place.end_row(), &row).err();
            if self.failure.is_some() {
                break;
            }
        }
        Ok(())
    }
}

/// How far the reader has come.
struct Place {
    line: Cell<u64>,
    /// Where the row being read began.
    first_line: Cell<Option<u64>>,
    /// The size of that row so far.
    bytes: Cell<usize>,
}

impl Place {
    /// The line of the row that was just read.
    fn end_row(&self) -> u64 {
        self.bytes.set(0);
        self.first_line.take().unwrap_or(self.line.get())
    }
}

/// Counts lines, and holds a row to the size of a line. `serde_json` reads a byte at a time.
struct Metered<'a, R> {
    text: BufReader<R>,
    place: &'a Place,
}

impl<R: Read> Metered<'_, R> {
    /// The next byte that is not white space, a comment or a fence, which is left unread.
    fn skip_space(&mut self) -> io::Result<Option<u8>> {
        loop {
            self.place.end_row();
            match self.text.fill_buf()?.first() {
                Some(byte) if byte.is_ascii_whitespace() => self.read_exact(&mut [0])?,
                Some(b'#' | b'`') => {
                    self.text.skip_until(b'\n')?;
                    self.place.line.update(|line| line + 1);
                }
                next => return Ok(next.copied()),
            }
        }
    }
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (length, Place { line, first_line, bytes }) = (self.text.read(buffer)?, self.place);
        for &byte in &buffer[..length] {
            line.set(line.get() + u64::from(byte == b'\n'));
            if first_line.get().is_none() && !b" \t\r\n,[".contains(&byte) {
                first_line.set(Some(line.get()));
            }
        }
        bytes.set(bytes.get() + length);
        if bytes.get() > LIMIT {
            return Err(io::Error::other(
                "a row of JSON is longer than 64 KiB: give a plain array of rows",
            ));
        }
        Ok(length)
    }
}
