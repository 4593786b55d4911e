//! Prints flat records as CSV or as a JSON array, one at a time.

use crate::{console::Console, options::Format};
use anyhow::Result;
use serde_json::Value;
use std::io::Write;

/// Writes JSON objects as an array, or their values as CSV rows.
pub struct Records {
    json: bool,
    started: bool,
}

impl Records {
    /// Writes the array's opening bracket, or the header with these `columns`.
    pub fn begin(console: &mut Console, format: Format, columns: &str) -> Result<Self> {
        let json = format == Format::Json;
        if json { write!(console, "[") } else { writeln!(console, "{columns}") }?;
        Ok(Self { json, started: false })
    }

    /// Writes an object, whose fields are in the order of the columns.
    pub fn write(&mut self, console: &mut Console, record: &Value) -> Result<()> {
        if self.json {
            write!(console, "{}\n  {record}", if self.started { "," } else { "" })?;
            self.started = true;
            return Ok(());
        }
        let cells =
            record.as_object().into_iter().flat_map(|fields| fields.values()).map(|value| {
                match value {
                    Value::Null => String::new(),
                    Value::String(text) => text.clone(),
                    other => other.to_string(),
                }
            });
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        row.write_record(cells)?;
        Ok(console.write_all(&row.into_inner()?)?)
    }

    pub fn end(self, console: &mut Console) -> Result<()> {
        if self.json {
            writeln!(console, "\n]")?;
        }
        Ok(())
    }

    /// Writes a whole table.
    pub fn print(
        console: &mut Console,
        format: Format,
        columns: &str,
        records: impl IntoIterator<Item = Value>,
    ) -> Result<()> {
        let mut table = Self::begin(console, format, columns)?;
        records.into_iter().try_for_each(|record| table.write(console, &record))?;
        table.end(console)
    }
}

/// A set of squares as a JSON array of their names.
pub fn names(squares: amazon_chess::Bitboard) -> Value {
    squares.into_iter().map(amazon_chess::Square::name).collect()
}
