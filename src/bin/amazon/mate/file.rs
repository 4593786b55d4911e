//! Answers a file of FENs, with one table for each ending in it.

use super::notation::{COLUMNS, record};
use crate::{
    console::Console,
    fen::Fen,
    input::{self, Positions, Sink, Source, Verdict},
    options::Format,
    records::Records,
};
use amazon_chess::{
    Position, Variant,
    mate::{MateError, Material, Outcome, Table},
};
use anyhow::Result;
use std::{
    collections::{HashMap, hash_map::Entry},
    io::Write,
};

pub fn run(source: Source, format: Format, console: &mut Console) -> Result<()> {
    format.check_for_many()?;
    let records =
        (format != Format::Text).then(|| Records::begin(console, format, COLUMNS)).transpose()?;
    let mut answers = Answers { tables: HashMap::new(), records };
    let read = input::read(source, &mut Positions(&mut answers), console);
    read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
}

struct Answers {
    tables: HashMap<Material, Table>,
    /// `None` for text.
    records: Option<Records>,
}

impl Answers {
    fn probe(&mut self, fen: &Fen<'_>) -> Result<(Material, Outcome), MateError> {
        let position = Position::try_from(fen.setup)?;
        let material = Material::of(position.army())?;
        let table = match self.tables.entry(material) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Table::generate(material.pieces())?),
        };
        Ok((material, table.probe(&position)?))
    }
}

impl Sink for Answers {
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        let read = match Fen::read(text, &Variant::CHESS) {
            Ok(read) => read,
            Err(cause) => return Ok(Err(cause.into())),
        };
        let fen = &read.text;
        match (self.probe(&read), &mut self.records) {
            (Ok((material, outcome)), Some(records)) => {
                records.write(console, &record(material, fen, outcome))?
            }
            (Ok((_, outcome)), None) => writeln!(console, "{fen}  {outcome}")?,
            (Err(cause), _) => return Ok(Err(cause.into())),
        }
        Ok(Ok(()))
    }
}
