//! Streams a file of positions through the batch path.

use super::record::{Answer, King, PAIR_COLUMNS, fen_columns, few_squares, pair_fields};
use crate::{
    input::{self, InGame, Positions, Sink, Source, Verdict},
    options::Format,
    output::{
        console::{Console, note},
        records::{Place, Records},
    },
    rules,
};
use amazon_chess::{Classification, KingAndAmazon, Side, Variant, batch, text::Fen};
use anyhow::Result;
use std::io::Write;

const BATCH: usize = 1024;

pub fn run(
    source: Source,
    king: Option<King>,
    variant: Variant,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    format.check_for_many()?;
    let mut answers = Answers {
        king,
        variant,
        format,
        columns: None,
        records: None,
        id: None,
        pairs: Vec::new(),
        checks: [0; 2],
    };
    let read = input::read(source, &mut Positions::new(&mut answers), console);
    if read.is_ok() && answers.columns.is_none() {
        answers.begin(king.map_or(PAIR_COLUMNS, |_| fen_columns(king)), console)?;
    }
    for (side, count) in Side::ALL.into_iter().zip(answers.checks).filter(|&(_, count)| count > 0) {
        note(format_args!("note: in {count} of the positions {}", few_squares(side)));
    }
    let ended = answers.records.map_or(Ok(()), |records| records.end(console));
    read.and(ended)
}

struct Answers {
    king: Option<King>,
    variant: Variant,
    format: Format,
    /// Set by the first good row, since pairs and FENs have different columns.
    columns: Option<&'static str>,
    /// `None` for text.
    records: Option<Records>,
    id: Option<serde_json::Value>,
    /// The pairs that await the next batch.
    pairs: Vec<KingAndAmazon>,
    /// By the side classified: the positions in which it gives check.
    checks: [u64; 2],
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
        for (pair, sets) in self.pairs.drain(..).zip(sets) {
            match &mut self.records {
                Some(records) => records.write_fields(console, &pair_fields(pair, sets))?,
                None => writeln!(console, "{} {} {}", pair.king(), pair.amazon(), sets.counts())?,
            }
        }
        Ok(())
    }

    fn answer_fen(
        &mut self,
        fen: &Fen<'_>,
        place: Option<Place>,
        console: &mut Console,
    ) -> Verdict {
        let answer = match Answer::new(&fen.text, &fen.setup, self.king) {
            Ok(answer) => answer,
            Err(cause) => return Ok(Err(cause.into())),
        };
        if !self.begin(fen_columns(self.king), console)? {
            return Ok(Err(
                "this is a FEN among pairs of squares: give each kind its own file".into()
            ));
        }
        self.checks[answer.side as usize] += u64::from(answer.gives_check);
        match &mut self.records {
            Some(records) => {
                (records.place, records.id) = (place, self.id.take());
                answer.with_fields(|fields| records.write_fields(console, fields))?
            }
            None => writeln!(console, "{} {answer}", answer.label())?,
        }
        Ok(Ok(()))
    }
}

impl Sink for Answers {
    const TAKES_PAIRS: bool = true;

    fn fen(&mut self, text: &str, console: &mut Console) -> Verdict {
        match Fen::from_line(text, &self.variant) {
            Ok(fen) => self.answer_fen(&fen, None, console),
            Err(cause) => Ok(Err(rules::explained(cause).into())),
        }
    }

    fn set_id(&mut self, id: Option<&str>) {
        self.id = id.map(Into::into);
    }

    fn variant(&self) -> Variant {
        self.variant
    }

    fn in_game(&mut self, position: &InGame<'_>, console: &mut Console) -> Verdict {
        self.answer_fen(position.fen, Some(position.place), console)
    }

    #[inline]
    fn pair(&mut self, pair: KingAndAmazon, console: &mut Console) -> Verdict {
        if self.king.is_some() {
            return self.answer_fen(&Fen::of(pair.into(), &self.variant), None, console);
        }
        // Pairs that are waiting have settled the columns already.
        if self.pairs.is_empty() && !self.begin(PAIR_COLUMNS, console)? {
            return Ok(Err(
                "this is a pair of squares among FENs: give each kind its own file".into()
            ));
        }
        self.pairs.push(pair);
        if self.pairs.len() == BATCH {
            self.answer_pairs(console)?;
        }
        Ok(Ok(()))
    }

    fn catch_up(&mut self, console: &mut Console) -> Result<()> {
        self.answer_pairs(console)
    }
}
