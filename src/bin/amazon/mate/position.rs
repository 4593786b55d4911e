//! Answers one position, or every square of a missing king.

use super::answer::{Answer, COLUMNS, FIFTY_MOVES, plies, title};
use crate::{
    console::{Console, note},
    options::Format,
    records::Records,
    tables::Store,
};
use amazon_chess::{
    Board, Move, Setup, Side, Square, Variant,
    diagram::Diagram,
    tablebase::{Ending, Value},
};
use anyhow::Result;
use serde_json::json;
use std::io::Write;

pub fn run(setup: &Setup, store: &mut Store, format: Format, console: &mut Console) -> Result<()> {
    match [Side::Black, Side::White].into_iter().find(|&side| setup.king(side).is_none()) {
        Some(side) => map(setup, side, store, format, console),
        None => verdict(Board::new(*setup, &store.variant)?, store, format, console),
    }
}

fn verdict(board: Board, store: &mut Store, format: Format, console: &mut Console) -> Result<()> {
    let variant = store.variant;
    let (answer, fen) = (Answer::new(board, store)?, variant.fen(&board).to_string());
    let (play, diagram) = (answer.play(store)?, Diagram::setup(&board, &variant));
    match format {
        Format::Text => {
            writeln!(
                console,
                "{}, {} to move. {answer}\n",
                answer.ending.name(&variant),
                board.turn()
            )?;
            console.draw(&diagram)?;
            for equals in store.ask(|tables| tables.moves(&board))?.chunk_by(|a, b| a.1 == b.1) {
                let moves = Vec::from_iter(
                    equals.iter().map(|&(mv, _)| variant.san(&board, mv).to_string()),
                );
                writeln!(console, "{:12} {}", worth(equals[0].1), moves.join(" "))?;
            }
            if !play.is_empty() {
                writeln!(console, "\n{}", numbered(&answer, &play, &variant))?;
            }
            if answer.is_slow(&play) {
                writeln!(console, "\nNote that {FIFTY_MOVES}.")?;
            }
        }
        Format::Json => {
            let mut record = answer.full_record(&fen, &play, &variant);
            let moves = store.ask(|tables| tables.moves(&board))?.into_iter().map(|(mv, value)| {
                let (uci, san) = (variant.uci(mv).to_string(), variant.san(&board, mv).to_string());
                json!({"uci": uci, "san": san, "plies": plies(value)})
            });
            record["moves"] = moves.collect();
            writeln!(console, "{record:#}")?;
        }
        Format::Csv => Records::print(console, format, COLUMNS, [answer.record(&fen, &variant)])?,
        Format::Svg => writeln!(console, "{}", diagram.svg())?,
    }
    if answer.is_slow(&play) && matches!(format, Format::Csv | Format::Svg) {
        note(format_args!("note: {FIFTY_MOVES}"));
    }
    Ok(())
}

/// A move's value, in moves.
fn worth(value: Value) -> String {
    match value.plies() {
        Some(plies) => {
            format!("{} in {}", if value.is_win() { "mates" } else { "loses" }, plies.div_ceil(2))
        }
        None => "draws".into(),
    }
}

/// The moves with their numbers, as in `1... Kd6 2. Ae4#`.
fn numbered(answer: &Answer, line: &[Move], variant: &Variant) -> String {
    let moves = answer.steps(line).enumerate().map(|(i, (board, mv))| {
        let (number, san) = (board.fullmove_number(), variant.san(&board, mv));
        match (board.turn(), i) {
            (Side::White, _) => format!("{number}. {san}"),
            (Side::Black, 0) => format!("{number}... {san}"),
            _ => san.to_string(),
        }
    });
    Vec::from_iter(moves).join(" ")
}

fn map(
    setup: &Setup,
    side: Side,
    store: &mut Store,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    let variant = store.variant;
    let diagram = store.ask(|tables| Diagram::mates(tables, setup, side, &variant))?;
    match format {
        Format::Text => {
            console.draw(&diagram)?;
            let (other, turn) = (title(!side), setup.turn());
            Ok(writeln!(
                console,
                "{other}'s moves to mate for each square of the {side} king, with {turn} to move."
            )?)
        }
        Format::Svg => Ok(writeln!(console, "{}", diagram.svg())?),
        Format::Json | Format::Csv => {
            let values = store.ask(|tables| tables.king_squares(setup, side, &variant))?;
            let records = Square::ALL.into_iter().zip(values).filter_map(|(square, value)| {
                let board = Board::new(setup.with_king(side, square).ok()?, &variant).ok()?;
                let answer = Answer { board, ending: Ending::of(&board).ok()?, value: value? };
                Some(answer.record(&variant.fen(&board).to_string(), &variant))
            });
            Records::print(console, format, COLUMNS, records)
        }
    }
}
