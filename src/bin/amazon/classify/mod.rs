//! `amazon classify`

mod file;
mod record;

pub use record::{PAIR_COLUMNS, pair_record};

use crate::{
    console::Console,
    options::{self, Format},
    records::Records,
};
use amazon_chess::{KingAndAmazon, Position, Square, diagram::Diagram};
use anyhow::{Result, bail, ensure};
use record::{FEN_COLUMNS, explanation_record, fen_record};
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
  amazon classify --input positions.csv"
)]
pub struct Args {
    /// The white king's square
    #[arg(value_parser = options::square, required_unless_present_any = ["fen", "input"])]
    #[arg(conflicts_with_all = ["fen", "input"])]
    king: Option<Square>,
    /// The amazon's square
    #[arg(value_parser = options::square, required_unless_present_any = ["fen", "input"])]
    amazon: Option<Square>,
    /// Any white army, with A for the amazon, C for the chancellor and H for the archbishop
    #[arg(long, num_args = 1..=6, conflicts_with = "input")]
    fen: Option<Vec<String>>,
    /// A file with a king and an amazon, or a FEN, in each row; - is standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Say why this square has its status
    #[arg(long, value_name = "SQUARE", value_parser = options::square, conflicts_with = "input")]
    explain: Option<Square>,
    /// The form of the output [default: text, or csv with --input]
    #[arg(long)]
    format: Option<Format>,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let (position, columns, mut record) = match (args.input, args.fen, args.king.zip(args.amazon)) {
        (Some(path), ..) => return file::run(&path, args.format.unwrap_or(Format::Csv), console),
        (_, Some(fields), _) => {
            let fen = fields.join(" ");
            let position: Position = fen.parse()?;
            (position, FEN_COLUMNS, fen_record(&fen, &position))
        }
        (.., Some((king, amazon))) => {
            let pair = KingAndAmazon::new(king, amazon)?;
            (pair.into(), PAIR_COLUMNS, pair_record(pair, pair.classify()))
        }
        _ => bail!("give a king and an amazon, --fen or --input"),
    };
    let format = args.format.unwrap_or(Format::Text);
    let explanation = args.explain.map(|square| position.army().explain(square));
    ensure!(
        explanation.is_none() || matches!(format, Format::Text | Format::Json),
        "--explain needs --format text or json"
    );

    let diagram = Diagram::classification(position);
    match format {
        Format::Text => {
            console.draw(&diagram)?;
            writeln!(console, "{}", record::summary(&position))?;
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
