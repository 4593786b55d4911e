//! The histogram and a longest position of an ending.

use super::notation::plies;
use crate::{console::Console, options::Format, records::Records};
use amazon_chess::{
    Piece, Side,
    mate::{Material, Outcome, Table},
};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::io::Write;

const SIDES: [Side; 2] = [Side::White, Side::Black];

/// Reads the name of an ending, such as `KBNK` or `KBNvK`.
pub fn material(name: &str) -> Result<Material> {
    let name = name.trim().to_ascii_uppercase();
    let letters =
        name.strip_prefix('K').and_then(|rest| rest.strip_suffix("VK").or(rest.strip_suffix('K')));
    let piece = |letter| match Piece::from_letter(letter) {
        Some(Piece::Officer(movement)) => Ok(movement),
        Some(Piece::Pawn) => bail!("mate tables hold no pawns"),
        _ => bail!("{letter:?} is not one of the pieces Q, R, B, N, A, C, E and H"),
    };
    let letters = letters.context("write K, one or two pieces, and K, as in KAK or KBNK")?;
    Ok(Material::new(&letters.chars().map(piece).collect::<Result<Vec<_>>>()?)?)
}

pub fn run(material: Material, format: Format, console: &mut Console) -> Result<()> {
    let table = Table::generate(material.pieces())?;
    let rows = |side: Side| {
        let record = move |(outcome, count)| {
            json!({
                "material": material.to_string(),
                "side": side.to_string(),
                "plies": plies(outcome),
                "count": count,
            })
        };
        histogram(&table, side).into_iter().map(record)
    };
    match format {
        Format::Text => SIDES.into_iter().try_for_each(|side| print(&table, side, console)),
        Format::Csv => Records::print(
            console,
            format,
            "material,side,plies,count",
            SIDES.into_iter().flat_map(rows),
        ),
        Format::Json => {
            let longest = |side| table.longest(side).map(|position| position.to_string());
            let stats = json!({
                "material": material.to_string(),
                "histogram": SIDES.into_iter().flat_map(rows).collect::<Value>(),
                "longest": {"white": longest(Side::White), "black": longest(Side::Black)},
            });
            Ok(writeln!(console, "{stats:#}")?)
        }
        Format::Svg => bail!("--stats has no diagram: use --format text, csv or json"),
    }
}

/// The mates, and then one row for draws and stalemates together.
fn histogram(table: &Table, side: Side) -> Vec<(Outcome, u64)> {
    let (mut mates, draws): (Vec<_>, Vec<_>) =
        table.histogram(side).into_iter().partition(|(outcome, _)| outcome.plies().is_some());
    mates.push((Outcome::Draw, draws.iter().map(|(_, count)| count).sum()));
    mates
}

fn print(table: &Table, side: Side, console: &mut Console) -> Result<()> {
    let rows = histogram(table, side);
    let most = rows.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let gap = if side == SIDES[0] { "" } else { "\n" };
    writeln!(console, "{gap}{}, {side} to move\n  plies  positions", table.material())?;
    for (outcome, count) in rows {
        let plies = outcome.plies().map_or_else(|| "draw".into(), |plies| plies.to_string());
        let bar = "█".repeat((40 * count).div_ceil(most) as usize);
        writeln!(console, "{}", format!("{plies:>7}{count:>11}  {bar}").trim_end())?;
    }
    match table.longest(side) {
        Some(position) => writeln!(console, "Longest: {position}  {}", table.probe(&position)?)?,
        None => writeln!(console, "No position is won.")?,
    }
    Ok(())
}
