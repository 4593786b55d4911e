//! `amazon color` and `amazon same-color`

use crate::{
    options::{Format, bare, no_svg},
    output::{console::Console, records::Records},
};
use amazon_chess::{BoardSize, SquareColor};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
struct Common {
    /// The board's size; after file z come aa, ab and so on
    #[arg(long, value_name = "FILESxRANKS", default_value = "8x8")]
    board: BoardSize,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = no_svg())]
    format: Format,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  amazon color a1 h3\n  amazon color j10 --board 10x10")]
pub struct ColorArgs {
    /// The squares; a1 is black
    #[arg(required = true)]
    squares: Vec<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  amazon same-color a1 c3\n  amazon same-color a1 j8 --board 10x8"
)]
pub struct SameColorArgs {
    /// One square
    first: String,
    /// The other
    second: String,
    #[command(flatten)]
    common: Common,
}

pub const COLOR_COLUMNS: &str = "square,color";
pub const SAME_COLOR_COLUMNS: &str = "first,second,same_color";

pub fn color_record(square: &str, color: SquareColor) -> Value {
    json!({"square": square.to_lowercase(), "color": color.name()})
}

pub fn same_color_record(first: &str, second: &str, same: bool) -> Value {
    json!({"first": first.to_lowercase(), "second": second.to_lowercase(), "same_color": same})
}

pub fn color(ColorArgs { squares, common }: ColorArgs, console: &mut Console) -> Result<()> {
    // One bad square refuses them all, so that the nth line always answers the nth square.
    let squares = squares.iter().map(|square| bare(square));
    let colors: Vec<_> =
        squares.clone().map(|square| common.board.color(square)).collect::<Result<_, _>>()?;
    if common.format == Format::Text {
        return Ok(colors.iter().try_for_each(|color| writeln!(console, "{color}"))?);
    }
    let records = squares.zip(colors).map(|(square, color)| color_record(square, color));
    Records::print(console, common.format, COLOR_COLUMNS, records)
}

pub fn same_color(args: SameColorArgs, console: &mut Console) -> Result<()> {
    let (first, second, board) = (bare(&args.first), bare(&args.second), args.common.board);
    let same = board.color(first)? == board.color(second)?;
    let record = same_color_record(first, second, same);
    match args.common.format {
        Format::Json => Ok(writeln!(console, "{record:#}")?),
        Format::Csv => Records::print(console, Format::Csv, SAME_COLOR_COLUMNS, [record]),
        _ => Ok(writeln!(console, "{same}")?),
    }
}
