//! `amazon attacks`

use crate::{
    options::{self, Format},
    output::{
        console::Console,
        records::{Records, names},
    },
};
use amazon_chess::{Bitboard, Movement, Square, attacks::piece_attacks, diagram::Diagram};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  amazon attacks e4
  amazon attacks e4 --blockers d3,f5 --format svg > attacks.svg
  amazon attacks a1 --piece rook+knight")]
pub struct Args {
    /// The piece's square
    #[arg(value_parser = options::square)]
    square: Square,
    /// amazon, queen, rook, bishop, knight, king, chancellor or archbishop; + joins several
    #[arg(long, value_name = "NAME", default_value = "amazon")]
    piece: Movement,
    /// The occupied squares, with commas between them
    #[arg(long, value_name = "SQUARES", value_parser = squares)]
    blockers: Vec<Bitboard>,
    /// The form of the output
    #[arg(long, default_value = "text")]
    format: Format,
}

pub const COLUMNS: &str = "square,occupied,attacks";

pub fn record(square: Square, occupied: Bitboard, attacks: Bitboard) -> Value {
    json!({
        "square": square.name(),
        "occupied": occupied.to_string(),
        "attacks": attacks.to_string(),
    })
}

fn squares(text: &str) -> Result<Bitboard, amazon_chess::Error> {
    text.split([',', ';', ' ']).filter(|name| !name.is_empty()).map(str::parse::<Square>).collect()
}

pub fn run(Args { square, piece, blockers, format }: Args, console: &mut Console) -> Result<()> {
    let occupied: Bitboard = blockers.into_iter().flatten().collect();
    let attacks = piece_attacks(piece, square, occupied);
    let diagram = Diagram::attacks(piece, square, occupied);
    let mut record = record(square, occupied, attacks);
    match format {
        Format::Text => {
            console.draw(&diagram)?;
            let list: Vec<_> = attacks.into_iter().map(Square::name).collect();
            writeln!(console, "{} squares: {}\n{attacks}", attacks.count(), list.join(" "))?;
        }
        Format::Json => {
            record["squares"] = names(attacks);
            writeln!(console, "{record:#}")?;
        }
        Format::Csv => Records::print(console, format, COLUMNS, [record])?,
        Format::Svg => writeln!(console, "{}", diagram.svg())?,
    }
    Ok(())
}
