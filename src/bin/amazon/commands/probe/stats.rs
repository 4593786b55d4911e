//! An ending's shares of each result, and its longest wins.

use crate::{
    options::Format,
    output::{console::Console, records::Records},
};
use amazon_chess::{
    Board, Side, Variant,
    syzygy::{Dtz, Wdl},
    tablebase::Statistics,
};
use anyhow::Result;
use serde_json::json;
use std::io::Write;

const COLUMNS: &str = "material,side,wins,cursed_wins,draws,blessed_losses,losses";

/// The results in the order of the columns.
fn results() -> impl Iterator<Item = (Wdl, &'static str)> {
    Wdl::ALL.into_iter().rev().zip(COLUMNS.split(',').skip(2))
}

pub fn print(
    material: &str,
    both: &[Statistics; 2],
    variant: &Variant,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    let sides = Side::ALL.into_iter().zip(both);
    if format == Format::Text {
        for (side, statistics) in sides {
            let gap = if side == Side::White { "" } else { "\n" };
            writeln!(console, "{gap}{material}, {side} to move")?;
            writeln!(console, "{:14}{:>11}{:>9}  longest DTZ", "", "positions", "share")?;
            let all: u64 = results().map(|(wdl, _)| statistics.count(wdl)).sum();
            for (wdl, _) in results() {
                let count = statistics.count(wdl);
                write!(
                    console,
                    "  {wdl:12}{count:>11}{:>8.3}%",
                    100.0 * count as f64 / all as f64
                )?;
                if let Some((board, dtz)) = statistics.longest(wdl) {
                    write!(console, "{:>6}  {}", dtz.plies(), variant.fen(&board))?;
                }
                writeln!(console)?;
            }
        }
        return Ok(());
    }

    let records = sides.map(|(side, statistics)| {
        let mut record = json!({"material": material, "side": side.name()});
        results().for_each(|(wdl, column)| record[column] = statistics.count(wdl).into());
        if format == Format::Json {
            let longest = results().filter_map(|(wdl, _)| statistics.longest(wdl));
            let describe = |(board, dtz): (Board, Dtz)| {
                json!({"fen": variant.fen(&board).to_string(), "wdl": dtz.wdl() as i8, "dtz": dtz.plies()})
            };
            record["longest"] = longest.map(describe).collect();
        }
        record
    });
    match format {
        Format::Csv => Records::print(console, format, COLUMNS, records),
        _ => Ok(writeln!(console, "{:#}", serde_json::Value::from_iter(records))?),
    }
}
