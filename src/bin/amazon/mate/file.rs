//! Answers a file of FENs, with one table for each ending in it.

use super::notation::{COLUMNS, record};
use crate::{
    console::Console,
    input::{self, BadRow, Row, Sink, Wanted},
    options::Format,
    records::Records,
};
use amazon_chess::{
    Position,
    mate::{MateError, Material, Outcome, Table},
};
use anyhow::Result;
use std::{
    collections::{HashMap, hash_map::Entry},
    io::Write,
    path::Path,
};

pub fn run(path: &Path, format: Format, console: &mut Console) -> Result<()> {
    format.check_for_many()?;
    let file = input::open(path)?;
    let records =
        (format != Format::Text).then(|| Records::begin(console, format, COLUMNS)).transpose()?;
    let mut answers = Answers { tables: HashMap::new(), records };
    let read = input::read(file, Wanted::Fens, &mut answers, console);
    read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
}

struct Answers {
    tables: HashMap<Material, Table>,
    /// `None` for text.
    records: Option<Records>,
}

impl Answers {
    fn probe(&mut self, fen: &str) -> Result<(Material, Outcome), MateError> {
        let position: Position = fen.parse()?;
        let material = Material::of(position.army())?;
        let table = match self.tables.entry(material) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Table::generate(material.pieces())?),
        };
        Ok((material, table.probe(&position)?))
    }
}

impl Sink for Answers {
    fn row(&mut self, row: Row<'_>, console: &mut Console) -> Result<Result<(), BadRow>> {
        let Row::Fen(fen) = row else { return Ok(Err("this row is not a FEN".into())) };
        match (self.probe(fen), &mut self.records) {
            (Ok((material, outcome)), Some(records)) => {
                records.write(console, &record(material, fen, outcome))?
            }
            (Ok((_, outcome)), None) => writeln!(console, "{fen}  {outcome}")?,
            (Err(cause), _) => return Ok(Err(cause.into())),
        }
        Ok(Ok(()))
    }
}
