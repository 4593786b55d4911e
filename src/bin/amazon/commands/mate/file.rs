//! Answers a file of FENs.

use super::answer::{Answer, COLUMNS, Detail, SEE_PROBE};
use crate::{
    answers::{self, Reply},
    input::Source,
    options::Format,
    output::console::{Console, note},
    tables::{Tables, explained},
};
use amazon_chess::tablebase::Ending;
use anyhow::Result;

pub fn run(
    source: Source,
    tables: &mut Tables,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    let detail = match format {
        Format::Csv => Detail::Value,
        Format::Json => Detail::Play,
        _ => Detail::FiftyMoves,
    };
    let mut doubtful = 0_u64;
    let file = answers::File { source, variant: tables.variant };
    let read = file.answer(format, COLUMNS, console, &mut |board, fen| {
        if let Err(cause) = Ending::of(board) {
            return Ok(Reply::Refused(explained(cause, &tables.variant, "").into()));
        }
        let (answer, variant) = (Answer::new(*board, detail, tables)?, &tables.variant);
        doubtful += u64::from(answer.caution().is_some());
        Ok(match (format, answer.caution()) {
            (Format::Csv, _) => Reply::Record(answer.record(fen, variant)),
            (Format::Json, _) => Reply::Record(answer.full_record(fen, variant)),
            (_, Some(caution)) => Reply::Text(format!("{answer}; {caution}")),
            (_, None) => Reply::Text(answer.to_string()),
        })
    });
    if doubtful > 0 {
        note(format_args!(
            "note: in {doubtful} of the positions the fifty-move rule may intervene. {SEE_PROBE}"
        ));
    }
    read
}
