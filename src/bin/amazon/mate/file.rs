//! Answers a file of FENs.

use super::answer::{Answer, COLUMNS, FIFTY_MOVES};
use crate::{
    console::Console,
    fen::Fen,
    input::{self, Positions, Sink, Source, Verdict},
    options::Format,
    records::Records,
    rules::{self, warn_of_castling},
    tables::Store,
};
use amazon_chess::{Board, tablebase::Ending};
use anyhow::Result;
use std::io::Write;

pub fn run(
    source: Source,
    store: &mut Store,
    rules: &rules::Args,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    format.check_for_many()?;
    let records =
        (format != Format::Text).then(|| Records::begin(console, format, COLUMNS)).transpose()?;
    let mut answers = Answers { store, rules, format, records };
    let read = input::read(source, &mut Positions::new(&mut answers), console);
    read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
}

struct Answers<'a> {
    store: &'a mut Store,
    rules: &'a rules::Args,
    format: Format,
    /// `None` for text.
    records: Option<Records>,
}

impl Answers<'_> {
    fn read<'t>(&self, text: &'t str) -> Result<(Fen<'t>, Board)> {
        let (fen, variant) = (Fen::read(text, &self.store.variant)?, &self.store.variant);
        let board = Board::new(fen.setup, variant)?;
        Ending::of(&board)?;
        self.rules.check_setup(&board, variant)?;
        warn_of_castling(&fen.text, &board, variant);
        Ok((fen, board))
    }
}

impl Sink for Answers<'_> {
    /// A fault of the tables is not the row's, and ends the run.
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        let (Fen { text: fen, .. }, board) = match self.read(text) {
            Ok(read) => read,
            Err(cause) => return Ok(Err(cause.into())),
        };
        let (answer, variant) = (Answer::new(board, self.store)?, self.store.variant);
        match &mut self.records {
            Some(records) if self.format == Format::Csv => {
                records.write(console, &answer.record(&fen, &variant))?
            }
            Some(records) => records.write_object(
                console,
                &answer.full_record(&fen, &answer.play(self.store)?, &variant),
            )?,
            None => {
                let longest =
                    board.halfmove_clock().saturating_add(answer.value.plies().unwrap_or(0).into());
                match longest > 100 && answer.is_slow(&answer.play(self.store)?) {
                    true => writeln!(console, "{fen}  {answer}; {FIFTY_MOVES}"),
                    false => writeln!(console, "{fen}  {answer}"),
                }?
            }
        }
        Ok(Ok(()))
    }
}
