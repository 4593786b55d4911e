//! `amazon color` and `amazon same-color`

use crate::{
    console::Console,
    options::{Format, bare, formats},
    records::Records,
};
use amazon_chess::BoardSize;
use anyhow::Result;
use serde_json::json;
use std::io::Write;

#[derive(clap::Args)]
struct Common {
    /// The board's size; after file z come aa, ab and so on
    #[arg(long, value_name = "FILESxRANKS", default_value = "8x8")]
    board: BoardSize,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json, Format::Csv]))]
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

pub fn color(ColorArgs { squares, common }: ColorArgs, console: &mut Console) -> Result<()> {
    // One bad square refuses them all, so that the nth line always answers the nth square.
    let colors = squares
        .iter()
        .map(|square| common.board.color(bare(square)))
        .collect::<Result<Vec<_>, _>>()?;
    if common.format == Format::Text {
        return Ok(colors.iter().try_for_each(|color| writeln!(console, "{color}"))?);
    }
    let records = squares.iter().zip(colors).map(
        |(square, color)| json!({"square": bare(square).to_lowercase(), "color": color.name()}),
    );
    Records::print(console, common.format, "square,color", records)
}

pub fn same_color(
    SameColorArgs { first, second, common }: SameColorArgs,
    console: &mut Console,
) -> Result<()> {
    let (first, second) = (bare(&first), bare(&second));
    let same = common.board.color(first)? == common.board.color(second)?;
    let record =
        json!({"first": first.to_lowercase(), "second": second.to_lowercase(), "same_color": same});
    match common.format {
        Format::Json => Ok(writeln!(console, "{record:#}")?),
        Format::Csv => Records::print(console, Format::Csv, "first,second,same_color", [record]),
        _ => Ok(writeln!(console, "{same}")?),
    }
}
