//! The histogram and a longest position of an ending.

use super::answer::{Answer, plies};
use crate::{console::Console, options::Format, records::Records, tables::Store};
use amazon_chess::{
    Side,
    tablebase::{Ending, Value},
};
use anyhow::{Result, ensure};
use serde_json::json;
use std::io::Write;

pub fn run(ending: Ending, store: &mut Store, format: Format, console: &mut Console) -> Result<()> {
    ensure!(format != Format::Svg, "--stats has no diagram: use --format text, csv or json");
    store.provide(ending)?;
    if format == Format::Text {
        return Side::ALL.into_iter().try_for_each(|side| print(ending, side, store, console));
    }
    let (material, mut rows) = (ending.name(&store.variant), Vec::new());
    for side in Side::ALL {
        rows.extend(histogram(ending, side, store)?.into_iter().map(|(value, count)| {
            json!({"material": material, "side": side.name(), "plies": plies(value), "count": count})
        }));
    }
    if format == Format::Csv {
        return Records::print(console, format, "material,side,plies,count", rows);
    }
    let mut stats = json!({"material": material, "histogram": rows, "longest": {}});
    for side in Side::ALL {
        let longest = store.tables.longest(ending, side)?;
        stats["longest"][side.name()] =
            json!(longest.map(|board| store.variant.fen(&board).to_string()));
    }
    Ok(writeln!(console, "{stats:#}")?)
}

/// The mates, and then one row for the draws, even if there are none.
fn histogram(ending: Ending, side: Side, store: &Store) -> Result<Vec<(Value, u64)>> {
    let (draws, mut mates): (Vec<_>, Vec<_>) = store
        .tables
        .histogram(ending, side)?
        .into_iter()
        .partition(|&(value, _)| value == Value::DRAW);
    mates.push(draws.first().copied().unwrap_or((Value::DRAW, 0)));
    Ok(mates)
}

fn print(ending: Ending, side: Side, store: &mut Store, console: &mut Console) -> Result<()> {
    let rows = histogram(ending, side, store)?;
    let most = rows.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let gap = if side == Side::White { "" } else { "\n" };
    writeln!(console, "{gap}{}, {side} to move\n  plies  positions", ending.name(&store.variant))?;
    for (value, count) in rows {
        let plies = value.plies().map_or_else(|| "draw".into(), |plies| plies.to_string());
        let bar = "█".repeat((40 * count).div_ceil(most) as usize);
        writeln!(console, "{}", format!("{plies:>7}{count:>11}  {bar}").trim_end())?;
    }
    match store.tables.longest(ending, side)? {
        Some(board) => {
            let answer = Answer::new(board, store)?;
            writeln!(console, "Longest: {}  {answer}", store.variant.fen(&board))?
        }
        None => writeln!(console, "No position is won.")?,
    }
    Ok(())
}
