//! Answers each board of a file, with a record or a line of text.

use crate::{
    console::Console,
    input::{self, BadRow, InGame, Positions, Sink, Source, Verdict},
    options::Format,
    records::Records,
    rules,
};
use amazon_chess::{Board, Side, Variant, text::Fen};
use anyhow::Result;
use std::io::Write;

pub enum Reply {
    /// For CSV it has just the columns, and for JSON it may have more.
    Record(serde_json::Value),
    /// It is printed after the FEN.
    Text(String),
    /// The board has no answer, and the run goes on.
    Refused(BadRow),
}

/// Is given a board and its FEN. An error ends the run.
type Question<'a> = &'a mut dyn FnMut(&Board, &str) -> Result<Reply>;

pub struct File<'a> {
    pub source: Source,
    pub rules: &'a rules::Args,
    /// The side to move where a FEN has none.
    pub turn: Side,
}

impl File<'_> {
    pub fn answer(
        self,
        format: Format,
        columns: &str,
        console: &mut Console,
        question: Question<'_>,
    ) -> Result<()> {
        format.check_for_many()?;
        let Self { source, rules, turn } = self;
        let variant = rules.variant()?;
        let records = (format != Format::Text)
            .then(|| Records::begin(console, format, columns))
            .transpose()?;
        let mut answers = Answers { rules, turn, variant, format, records, question };
        let read = input::read(source, &mut Positions::new(&mut answers), console);
        read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
    }
}

struct Answers<'a, 'q> {
    rules: &'a rules::Args,
    turn: Side,
    variant: Variant,
    format: Format,
    /// `None` for text.
    records: Option<Records>,
    question: Question<'q>,
}

impl Answers<'_, '_> {
    fn read<'t>(&self, text: &'t str) -> Result<(Fen<'t>, Board)> {
        let fen = Fen::read(text, &self.variant)?;
        let board = Board::new(fen.or_turn(self.turn), &self.variant)?;
        self.rules.check(text, &board, &self.variant)?;
        Ok((fen, board))
    }

    fn answer(&mut self, board: &Board, fen: &str, console: &mut Console) -> Verdict {
        match ((self.question)(board, fen)?, &mut self.records) {
            (Reply::Refused(cause), _) => return Ok(Err(cause)),
            (Reply::Text(text), _) => writeln!(console, "{fen}  {text}")?,
            (Reply::Record(record), Some(records)) if self.format == Format::Csv => {
                records.write(console, &record)?
            }
            (Reply::Record(record), Some(records)) => records.write_object(console, record)?,
            (Reply::Record(record), None) => writeln!(console, "{record}")?,
        }
        Ok(Ok(()))
    }
}

impl Sink for Answers<'_, '_> {
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        match self.read(text) {
            Ok((fen, board)) => self.answer(&board, &fen.text, console),
            Err(cause) => Ok(Err(cause.into())),
        }
    }

    fn variant(&self) -> Variant {
        self.variant
    }

    /// A game knows its promotions, which its FEN would not tell.
    fn in_game(&mut self, position: &InGame<'_>, console: &mut Console) -> Verdict {
        if let Some(records) = &mut self.records {
            records.place = Some(position.place);
        }
        self.answer(position.board, position.fen, console)
    }
}
