//! Answers one position, or every square of the black king.

use super::notation::{COLUMNS, algebraic, numbered, record};
use crate::{console::Console, options::Format, records::Records};
use amazon_chess::{
    Position, Square,
    diagram::Diagram,
    mate::{Material, Outcome, Table},
};
use anyhow::Result;
use std::io::Write;

pub fn run(position: &Position, format: Format, console: &mut Console) -> Result<()> {
    let table = Table::generate(Material::of(position.army())?.pieces())?;
    match position.black_king() {
        Some(_) => verdict(&table, position, format, console),
        None => map(&table, position, format, console),
    }
}

fn verdict(
    table: &Table,
    position: &Position,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    let outcome = table.probe(position)?;
    let line = algebraic(position, &table.line(position)?);
    let best_move = algebraic(position, table.best_move(position)?.as_slice());
    let mut record = record(table.material(), &position.to_string(), outcome);
    match format {
        Format::Text => {
            writeln!(console, "{}, {} to move. {outcome}\n", table.material(), position.side())?;
            console.draw(&Diagram::position(*position))?;
            if !best_move.is_empty() {
                writeln!(
                    console,
                    "{}",
                    numbered(position.side(), if line.is_empty() { &best_move } else { &line })
                )?;
            }
        }
        Format::Json => {
            record["outcome"] = match outcome {
                Outcome::Checkmated => "checkmated",
                Outcome::MateIn(_) => "mate",
                Outcome::Stalemate => "stalemate",
                _ => "draw",
            }
            .into();
            record["best_move"] = best_move.into_iter().next().into();
            record["line"] = line.into();
            writeln!(console, "{record:#}")?;
        }
        Format::Csv => Records::print(console, format, COLUMNS, [record])?,
        Format::Svg => writeln!(console, "{}", Diagram::position(*position).svg())?,
    }
    Ok(())
}

fn map(table: &Table, position: &Position, format: Format, console: &mut Console) -> Result<()> {
    let diagram = Diagram::mate(table, *position)?;
    match format {
        Format::Text => {
            console.draw(&diagram)?;
            Ok(writeln!(
                console,
                "White's moves to mate for each square of the black king, with {} to move.",
                position.side()
            )?)
        }
        Format::Svg => Ok(writeln!(console, "{}", diagram.svg())?),
        Format::Json | Format::Csv => {
            let outcomes =
                Square::ALL.into_iter().zip(table.outcomes(position.army(), position.side())?);
            let records = outcomes.filter_map(|(square, outcome)| {
                let placed = Position::new(*position.army(), square, position.side()).ok()?;
                Some(record(table.material(), &placed.to_string(), outcome?))
            });
            Records::print(console, format, COLUMNS, records)
        }
    }
}
