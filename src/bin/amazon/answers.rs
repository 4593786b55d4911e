//! Answers each board of a file, with a record or a line of text.

use crate::{
    input::{self, BadRow, InGame, Positions, Sink, Source, Verdict},
    options::Format,
    output::{
        console::{Console, note},
        records::Records,
    },
    rules,
};
use amazon_chess::{Board, Variant, text::Fen};
use anyhow::Result;
use std::io::Write;

pub const ASSUMED_CASTLING: &str = "the FEN has no castling field, so a king and a rook at home may \
    castle, as in problems. Write - in that field to deny it";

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

pub struct File {
    pub source: Source,
    pub variant: Variant,
}

impl File {
    pub fn answer(
        self,
        format: Format,
        columns: &str,
        console: &mut Console,
        question: Question<'_>,
    ) -> Result<()> {
        format.check_for_many()?;
        let Self { source, variant } = self;
        let records = (format != Format::Text)
            .then(|| Records::begin(console, format, columns))
            .transpose()?;
        let mut answers = Answers { variant, format, records, question, assumed: 0 };
        let read = input::read(source, &mut Positions::new(&mut answers), console);
        if answers.assumed > 0 {
            note(format_args!("note: in {} of the positions {ASSUMED_CASTLING}", answers.assumed));
        }
        read.and(answers.records.map_or(Ok(()), |records| records.end(console)))
    }
}

struct Answers<'q> {
    variant: Variant,
    format: Format,
    /// `None` for text.
    records: Option<Records>,
    question: Question<'q>,
    /// The positions whose right to castle was assumed.
    assumed: u64,
}

impl Answers<'_> {
    fn read<'t>(&self, text: &'t str) -> Result<(Board, Fen<'t>)> {
        let fen = Fen::from_line(text, &self.variant).map_err(rules::explained)?;
        Ok((rules::board(fen.setup, &self.variant)?, fen))
    }

    fn answer(&mut self, board: &Board, fen: &Fen<'_>, console: &mut Console) -> Verdict {
        self.assumed += u64::from(fen.assumes_castling());
        let fen = &*fen.text;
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

impl Sink for Answers<'_> {
    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        match self.read(text) {
            Ok((board, fen)) => self.answer(&board, &fen, console),
            Err(cause) => Ok(Err(cause.into())),
        }
    }

    fn variant(&self) -> Variant {
        self.variant
    }

    fn set_id(&mut self, id: Option<&str>) {
        if let Some(records) = &mut self.records {
            (records.id, records.place) = (id.map(Into::into), None);
        }
    }

    /// A game knows its promotions, which its FEN would not tell.
    fn in_game(&mut self, position: &InGame<'_>, console: &mut Console) -> Verdict {
        if let Some(records) = &mut self.records {
            records.place = Some(position.place);
        }
        self.answer(position.board, position.fen, console)
    }
}
