//! `amazon classify`

mod file;
mod record;

pub use record::{PAIR_COLUMNS, pair_record};

use crate::{
    options::{self, Format},
    output::{
        console::{Console, note},
        records::{Records, object},
    },
    rules,
};
use amazon_chess::{KingAndAmazon, Square, diagram::Diagram, text::Fen};
use anyhow::{Result, bail, ensure};
use record::{Answer, King, explanation_record, fen_columns, few_squares};
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
#[command(
    override_usage = "amazon classify [OPTIONS] <KING> <AMAZON>
       amazon classify [OPTIONS] --fen <FEN>
       amazon classify [OPTIONS] --input <FILE>",
    after_help = "\
The counts come in the order checkmate, check, stalemate, safe.

Examples:
  amazon classify d3 e4
  amazon classify d3 e4 --explain h8
  amazon classify d3 e4 --format svg > board.svg
  amazon classify --fen 7k/R7/8/8/8/2H5/8/K7
  amazon classify --input games.fen --king to-move"
)]
pub struct Args {
    /// The white king's square
    #[arg(value_parser = options::square, required_unless_present_any = ["fen", "input"])]
    #[arg(conflicts_with_all = ["fen", "input"])]
    #[arg(value_name = "KING")]
    white_king: Option<Square>,
    /// The amazon's square
    #[arg(value_parser = options::square, required_unless_present_any = ["fen", "input"])]
    amazon: Option<Square>,
    /// Any position, with A for the amazon, C for the chancellor and H for the archbishop
    #[arg(long, num_args = 1..=6, conflicts_with = "input")]
    fen: Option<Vec<String>>,
    /// A file with a king and an amazon, or a FEN, in each row, or a PGN file; - is standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    #[command(flatten)]
    file_format: options::FileFormat,
    /// The king whose squares are classified [default: black]
    #[arg(long, value_name = "SIDE", ignore_case = true)]
    king: Option<King>,
    /// Say why this square has its status
    #[arg(long, value_name = "SQUARE", value_parser = options::square, conflicts_with = "input")]
    explain: Option<Square>,
    /// The form of the output [default: text, or csv with --input]
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    rules: rules::Args,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let (variant, words) = (args.rules.variant()?, args.fen.map(|words| words.join(" ")));
    let pair =
        args.white_king.zip(args.amazon).map(|(king, amazon)| KingAndAmazon::new(king, amazon));
    let pair = pair.transpose()?;
    let fen = match (args.input, &words, pair) {
        (Some(path), ..) => {
            return file::run(
                args.file_format.open(&path)?,
                args.king,
                variant,
                args.format.unwrap_or(Format::Csv),
                console,
            );
        }
        (_, Some(words), _) => rules::read(words, &variant)?,
        (.., Some(pair)) => Fen::of(pair.into(), &variant),
        _ => bail!("give a king and an amazon, --fen or --input"),
    };
    let format = args.format.unwrap_or(Format::Text);
    ensure!(
        args.explain.is_none() || matches!(format, Format::Text | Format::Json),
        "--explain needs --format text or json"
    );

    let answer = Answer::new(&fen.text, &fen.setup, args.king)?;
    if answer.gives_check {
        note(format_args!("note: {}", few_squares(answer.side)));
    }
    let (columns, mut record) = match (pair, fen_columns(args.king)) {
        (Some(pair), _) if args.king.is_none() => {
            (PAIR_COLUMNS, pair_record(pair, pair.classify()))
        }
        (_, columns) => (columns, answer.with_fields(|fields| object(columns, fields))),
    };
    let explanation =
        args.explain.map(|square| fen.setup.explain(answer.side, square)).transpose()?;
    let diagram = Diagram::king_squares(&fen.setup, answer.side, &variant)?;
    match format {
        Format::Text => {
            console.draw(&diagram)?;
            writeln!(console, "{answer}")?;
            if let Some(explanation) = explanation {
                writeln!(console, "\n{explanation}")?;
            }
        }
        Format::Json => {
            if let Some(explanation) = explanation {
                record["explanation"] = explanation_record(&explanation);
            }
            writeln!(console, "{record:#}")?;
        }
        Format::Csv => Records::print(console, format, columns, [record])?,
        Format::Svg => writeln!(console, "{}", diagram.svg())?,
    }
    Ok(())
}
