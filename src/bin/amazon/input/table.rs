//! Cuts the rows of a table into cells, with `csv`.
//!
//! The library is fed a row at a time, so that a quote which is never closed cannot make it read on.

use super::record::Cells;
use std::io::{self, Cursor, Read};

pub struct Table {
    pub delimiter: u8,
    reader: csv::Reader<Feed>,
    cells: csv::StringRecord,
}

#[derive(Default)]
struct Feed {
    row: Cursor<Vec<u8>>,
    /// Whether the reader asked for more than the row, as it does inside a quote.
    starved: bool,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.row.read(buffer)? {
            0 => {
                self.starved = true;
                (&b"\"\n"[..]).read(buffer)
            }
            length => Ok(length),
        }
    }
}

impl Table {
    pub fn new(delimiter: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Self {
            delimiter,
            reader: builder.from_reader(Feed::default()),
            cells: csv::StringRecord::new(),
        }
    }

    #[inline]
    pub fn divides(&self, line: &str) -> bool {
        line.bytes().any(|byte| byte == self.delimiter)
    }

    /// Cuts a row that is not blank into its cells, and tells whether it ends inside a quote.
    pub fn split(&mut self, row: &str) -> csv::Result<bool> {
        let feed = self.reader.get_mut();
        feed.starved = false;
        feed.row.set_position(0);
        let bytes = feed.row.get_mut();
        bytes.clear();
        if row.bytes().fold(false, |quoted, byte| quoted | (byte == b'"')) {
            // People type a space before a quote, after which CSV would take it for text.
            for (i, piece) in row.split(char::from(self.delimiter)).enumerate() {
                bytes.extend((i > 0).then_some(self.delimiter));
                let tight = piece.trim_start_matches([' ', '\u{feff}']);
                bytes.extend(if tight.starts_with('"') { tight } else { piece }.bytes());
            }
        } else {
            bytes.extend_from_slice(row.as_bytes());
        }
        bytes.push(b'\n');
        self.reader.read_record(&mut self.cells)?;
        Ok(self.reader.get_ref().starved)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter()
    }

    /// Whether a line inside a quote closes it with text straight after, which shows that the
    /// opening quote was a stray one.
    pub fn closes_badly(&self, line: &str) -> bool {
        let unescaped = line.replace("\"\"", "");
        let after = unescaped
            .split_once('"')
            .and_then(|(_, after)| after.trim_start_matches(' ').bytes().next());
        after.is_some_and(|byte| byte != self.delimiter)
    }
}

impl Cells for Table {
    #[inline]
    fn get(&self, column: usize) -> Option<&str> {
        self.cells.get(column)
    }
}
