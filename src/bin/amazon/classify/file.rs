//! Streams a file of positions through the batch path.

use super::record::{FEN_COLUMNS, PAIR_COLUMNS, fen_record, pair_record, push_pair_row, summary};
use crate::{
    console::Console,
    input::{self, BadRow, Row, Sink, Wanted},
    options::Format,
    records::Records,
};
use amazon_chess::{Classification, KingAndAmazon, Position, batch};
use anyhow::Result;
use std::{io::Write, path::Path};

const BATCH: usize = 1024;

pub fn run(path: &Path, format: Format, console: &mut Console) -> Result<()> {
    format.check_for_many()?;
    let mut answers =
        Answers { format, columns: None, records: None, pairs: Vec::new(), rows: Vec::new() };
    let read = input::read(input::open(path)?, Wanted::PairsOrFens, &mut answers, console);
    if read.is_ok() && answers.columns.is_none() {
        answers.begin(PAIR_COLUMNS, console)?;
    }
    let ended = answers.records.map_or(Ok(()), |records| records.end(console));
    read.and(ended)
}

struct Answers {
    format: Format,
    /// Set by the first good row, since pairs and FENs have different columns.
    columns: Option<&'static str>,
    /// `None` for text.
    records: Option<Records>,
    /// The pairs that await the next batch.
    pairs: Vec<KingAndAmazon>,
    rows: Vec<u8>,
}

impl Answers {
    /// Starts the output if this is its first row, and tells whether it has these columns.
    fn begin(&mut self, columns: &'static str, console: &mut Console) -> Result<bool> {
        if self.columns.is_none() && self.format != Format::Text {
            self.records = Some(Records::begin(console, self.format, columns)?);
        }
        Ok(*self.columns.get_or_insert(columns) == columns)
    }

    fn answer_pairs(&mut self, console: &mut Console) -> Result<()> {
        let mut sets = vec![Classification::default(); self.pairs.len()];
        batch::classify(&self.pairs, &mut sets)?;
        self.rows.clear();
        for (pair, sets) in self.pairs.drain(..).zip(sets) {
            match &mut self.records {
                Some(_) if self.format == Format::Csv => push_pair_row(&mut self.rows, pair, sets),
                Some(records) => records.write(console, &pair_record(pair, sets))?,
                None => writeln!(self.rows, "{} {} {}", pair.king(), pair.amazon(), sets.counts())?,
            }
        }
        Ok(console.write_all(&self.rows)?)
    }

    fn answer_fen(&mut self, fen: &str, position: &Position, console: &mut Console) -> Result<()> {
        match &mut self.records {
            Some(records) => records.write(console, &fen_record(fen, position)),
            None => Ok(writeln!(
                console,
                "{} {}",
                fen.split_whitespace().next().unwrap_or(fen),
                summary(position)
            )?),
        }
    }
}

impl Sink for Answers {
    fn row(&mut self, row: Row<'_>, console: &mut Console) -> Result<Result<(), BadRow>> {
        match row {
            Row::Pair(pair) if self.begin(PAIR_COLUMNS, console)? => self.pairs.push(pair),
            Row::Pair(_) => {
                return Ok(Err(
                    "this is a pair of squares among FENs: give each kind its own file".into(),
                ));
            }
            Row::Fen(fen) => match fen.parse() {
                Ok(position) if self.begin(FEN_COLUMNS, console)? => {
                    self.answer_fen(fen, &position, console)?
                }
                Ok(_) => {
                    return Ok(Err(
                        "this is a FEN among pairs of squares: give each kind its own file".into(),
                    ));
                }
                Err(cause) => return Ok(Err(BadRow::from(cause))),
            },
        }
        if self.pairs.len() == BATCH {
            self.answer_pairs(console)?;
        }
        Ok(Ok(()))
    }

    fn catch_up(&mut self, console: &mut Console) -> Result<()> {
        self.answer_pairs(console)?;
        Ok(console.flush()?)
    }
}
