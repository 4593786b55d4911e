//! `amazon probe`

mod answer;
mod stats;

use crate::{
    answers::{self, Reply},
    options::{self, Format, no_svg},
    output::{console::Console, records::Records},
    rules,
    tables::{Syzygy, SyzygyArgs},
};
use answer::{Answer, COLUMNS};
use anyhow::Result;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
#[command(
    override_usage = "amazon probe [OPTIONS] <FEN>
       amazon probe [OPTIONS] --input <FILE>
       amazon probe [OPTIONS] --stats <ENDING>",
    after_help = "\
The result is for the side to move, with the FEN's own clock. WDL is the result with the clock at zero:
2 a win, 0 a draw, -2 a loss, and 1 or -1 where the fifty-move rule makes the draw. DTZ is the plies until
the next capture, pawn move or mate.

Examples:
  amazon probe '8/8/6k1/3B4/3K4/4N3/8/8 w - - 54 106'
  amazon probe --input endings.txt --syzygy ~/syzygy
  amazon probe --stats KBBKN"
)]
pub struct Args {
    /// A FEN of up to five men, or of up to seven with --syzygy    #[arg(required_unless_present_any = ["input", "stats"], conflicts_with_all = ["input", "stats"])]
    fen: Vec<String>,
    /// A file with a FEN in each row, or a PGN file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "stats")]
    input: Option<PathBuf>,
    #[command(flatten)]
    file_format: options::FileFormat,
    /// Solve an ending, such as KAKQ, and print its shares of each result and its longest wins
    #[arg(long, value_name = "ENDING")]
    stats: Option<String>,
    /// The form of the output [default: text, or csv with --input]
    #[arg(long, value_parser = no_svg())]
    format: Option<Format>,
    #[command(flatten)]
    tables: SyzygyArgs,
    #[command(flatten)]
    rules: rules::Args,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let format = Format::or_usual(args.format, &args.input);
    let (rules, variant) = (&args.rules, args.rules.variant()?);
    if let Some(name) = &args.stats {
        let ending = rules.ending(name)?;
        let both = args.tables.statistics(ending, variant)?;
        return stats::print(&ending.name(&variant), &both, &variant, format, console);
    }

    let mut tables = Syzygy::open(&args.tables, rules)?;
    if let Some(path) = &args.input {
        let file = answers::File { source: args.file_format.open(path)?, variant };
        return file.answer(format, COLUMNS, console, &mut |board, fen| {
            Ok(match Answer::new(board, format == Format::Json, &mut tables)? {
                Ok(answer) if format == Format::Text => Reply::Text(answer.to_string()),
                Ok(answer) => Reply::Record(answer.record(fen, &variant)),
                Err(cause) => Reply::Refused(cause.into()),
            })
        });
    }

    let (board, _) = rules.board(Some(&args.fen))?;
    let answer = Answer::new(&board, format != Format::Csv, &mut tables)??;
    let record = answer.record(&variant.fen(&board).to_string(), &variant);
    match format {
        Format::Csv => Records::print(console, format, COLUMNS, [record]),
        Format::Json => Ok(writeln!(console, "{record:#}")?),
        _ => answer.print(&variant, console),
    }
}
