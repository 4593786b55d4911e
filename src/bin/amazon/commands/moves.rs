//! `amazon moves`

use crate::{
    options::Format,
    output::{console::Console, records::Records},
    rules,
};
use amazon_chess::diagram::Diagram;
use anyhow::Result;
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  amazon moves --fen '4r2k/8/8/8/8/8/4A3/4K3 w'
  amazon moves --variant amazon --format text")]
pub struct Args {
    /// The position [default: the variant's start]
    #[arg(long, num_args = 1..=6)]
    fen: Option<Vec<String>>,
    /// The form of the output; text and svg draw the board
    #[arg(long, default_value = "csv")]
    format: Format,
    #[command(flatten)]
    rules: rules::Args,
}

pub fn run(Args { fen, format, rules }: Args, console: &mut Console) -> Result<()> {
    let (board, variant) = rules.board(fen.as_deref())?;
    let names = |&mv| [variant.uci(mv).to_string(), variant.san(&board, mv).to_string()];
    let mut moves = Vec::from_iter(board.legal_moves().iter().map(names));
    moves.sort();
    match format {
        Format::Text => {
            console.draw(&Diagram::setup(&board, &variant))?;
            for [uci, san] in &moves {
                writeln!(console, "{uci:6} {san}")?;
            }
            let side = board.turn();
            match moves.len() {
                0 if board.is_check() => writeln!(console, "no move: {side} is checkmated"),
                0 => writeln!(console, "no move: {side} is stalemated"),
                1 => writeln!(console, "1 move for {side}"),
                count => writeln!(console, "{count} moves for {side}"),
            }?;
        }
        Format::Svg => writeln!(console, "{}", Diagram::setup(&board, &variant).svg())?,
        Format::Csv | Format::Json => {
            let records = moves.iter().map(|[uci, san]| json!({"uci": uci, "san": san}));
            Records::print(console, format, "uci,san", records)?;
        }
    }
    Ok(())
}
