//! Writes moves in algebraic notation, and outcomes as records.

use amazon_chess::{
    Piece, Position, Side, Status,
    attacks::piece_attacks,
    mate::{Material, Move, Outcome},
};
use serde_json::{Value, json};

pub const COLUMNS: &str = "material,fen,plies";

/// A stalemate is a `draw` here.
pub fn plies(outcome: Outcome) -> Value {
    outcome.plies().map_or_else(|| "draw".into(), Value::from)
}

pub fn record(material: Material, fen: &str, outcome: Outcome) -> Value {
    json!({"material": material.to_string(), "fen": fen, "plies": plies(outcome)})
}

/// Each move of a line, such as `Rab1+`.
pub fn algebraic(start: &Position, line: &[Move]) -> Vec<String> {
    let befores = [start].into_iter().chain(line.iter().map(|played| &played.after));
    befores.zip(line).map(|(before, played)| algebraic_move(before, played)).collect()
}

/// The moves with their numbers, as in `1... Kd6 2. Ae4#`.
pub fn numbered(first: Side, moves: &[String]) -> String {
    let number =
        |(ply, text): (usize, &String)| match (ply + usize::from(first == Side::Black), ply) {
            (half, _) if half % 2 == 0 => format!("{}. {text}", half / 2 + 1),
            (_, 0) => format!("1... {text}"),
            _ => text.clone(),
        };
    moves.iter().enumerate().map(number).collect::<Vec<_>>().join(" ")
}

fn algebraic_move(before: &Position, &Move { from, to, after, .. }: &Move) -> String {
    let army = before.army();
    let Some(piece) = army.piece_at(from) else {
        return format!("K{}{to}", if army.occupied().contains(to) { "x" } else { "" });
    };
    let twin = army.officers().into_iter().find(|&other| match piece {
        Piece::Officer(movement) => {
            other != from
                && army.piece_at(other) == Some(piece)
                && piece_attacks(movement, other, army.occupied()).contains(to)
        }
        _ => false,
    });
    let origin = match twin {
        Some(twin) if twin.file() == from.file() => &from.name()[1..],
        Some(_) => &from.name()[..1],
        None => "",
    };
    let suffix = match after.black_king().and_then(|square| after.army().classify().status(square))
    {
        Some(Status::Checkmate) => "#",
        Some(Status::Check) => "+",
        _ => "",
    };
    format!("{}{origin}{to}{suffix}", piece.letter())
}
