//! Answers a file of FENs.

use super::answer::{Answer, COLUMNS, Detail, FIFTY_MOVES};
use crate::{
    console::{Console, note},
    fen::Fen,
    input::{self, InGame, Positions, Sink, Source, Verdict},
    options::Format,
    records::Records,
    rules,
    tables::Tables,
};
use amazon_chess::{Board, Variant, tablebase::Ending};
use anyhow::Result;
use std::io::Write;

pub fn run(
    source: Source,
    tables: &mut Tables,
    rules: &rules::Args,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    format.check_for_many()?;
    let records =
        (format != Format::Text).then(|| Records::begin(console, format, COLUMNS)).transpose()?;
    let mut answers = Answers { tables, rules, format, records, slow: 0 };
    let read = input::read(source, &mut Positions::new(&mut answers), console);
    if answers.slow > 0 {
        let (count, mend) = (answers.slow, "--format json tells which");
        note(format_args!(
            "note: in {count} of the positions the fifty-move rule may intervene: {mend}"
        ));
    }
    read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
}

struct Answers<'a> {
    tables: &'a mut Tables,
    rules: &'a rules::Args,
    format: Format,
    /// `None` for text.
    records: Option<Records>,
    /// The rows of CSV in which the fifty-move rule may intervene, as it has no column for that.
    slow: u64,
}

impl Answers<'_> {
    fn read<'t>(&self, text: &'t str) -> Result<(Fen<'t>, Board)> {
        let (fen, variant) = (Fen::read(text, &self.tables.variant)?, &self.tables.variant);
        let board = Board::new(fen.setup, variant)?;
        Ending::of(&board)?;
        self.rules.check(text, &board, variant)?;
        Ok((fen, board))
    }

    /// A fault of the tables is not the row's, and ends the run.
    fn answer(&mut self, read: Result<(Fen<'_>, Board)>, console: &mut Console) -> Verdict {
        let (Fen { text: fen, .. }, board) = match read {
            Ok(read) => read,
            Err(cause) => return Ok(Err(cause.into())),
        };
        let detail = match self.format {
            Format::Csv => Detail::Value,
            Format::Json => Detail::Play,
            _ => Detail::FiftyMoves,
        };
        let (answer, variant) = (Answer::new(board, detail, self.tables)?, &self.tables.variant);
        match &mut self.records {
            Some(records) if self.format == Format::Csv => {
                self.slow += u64::from(answer.is_slow);
                records.write(console, &answer.record(&fen, variant))?
            }
            Some(records) => records.write_object(console, answer.full_record(&fen, variant))?,
            None if answer.is_slow => writeln!(console, "{fen}  {answer}; {FIFTY_MOVES}")?,
            None => writeln!(console, "{fen}  {answer}")?,
        }
        Ok(Ok(()))
    }
}

impl Sink for Answers<'_> {
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        self.answer(self.read(text), console)
    }

    fn variant(&self) -> Variant {
        self.tables.variant
    }

    /// A game knows its promotions, which its FEN would not tell.
    fn in_game(&mut self, position: &InGame<'_>, console: &mut Console) -> Verdict {
        if let Some(records) = &mut self.records {
            records.place = Some(position.place);
        }
        let fen = Ending::of(position.board)
            .map_err(Into::into)
            .and_then(|_| Fen::read(position.fen, &self.variant()));
        self.answer(fen.map(|fen| (fen, *position.board)), console)
    }
}
