//! What is said of one position, in words and as a record.

use crate::tables::Store;
use amazon_chess::{
    Board, Move, Side, Variant,
    tablebase::{Ending, Value},
};
use anyhow::Result;
use serde_json::json;
use std::fmt;

pub const COLUMNS: &str = "material,fen,plies";
pub const FIFTY_MOVES: &str =
    "the fifty-move rule may intervene: the clock reaches 100 along this line";

/// A stalemate is a `draw` here.
pub fn plies(value: Value) -> serde_json::Value {
    value.plies().map_or_else(|| "draw".into(), Into::into)
}

/// A position and its value. It prints as the verdict.
pub struct Answer {
    pub board: Board,
    pub ending: Ending,
    pub value: Value,
}

impl Answer {
    pub fn new(board: Board, store: &mut Store) -> Result<Self> {
        Ok(Self {
            board,
            ending: Ending::of(&board)?,
            value: store.ask(|tables| tables.evaluate(&board))?,
        })
    }

    fn winner(&self) -> Option<Side> {
        self.value
            .plies()
            .map(|_| if self.value.is_win() { self.board.turn() } else { !self.board.turn() })
    }

    /// The fields of [`COLUMNS`].
    pub fn record(&self, fen: &str, variant: &Variant) -> serde_json::Value {
        json!({"material": self.ending.name(variant), "fen": fen, "plies": plies(self.value)})
    }

    /// The best line, or in a draw one move that holds it.
    pub fn play(&self, store: &mut Store) -> Result<Vec<Move>> {
        match self.value {
            Value::DRAW => store.ask(|tables| tables.best_move(&self.board)).map(Vec::from_iter),
            _ => store.ask(|tables| tables.line(&self.board)),
        }
    }

    /// Each move of a line, with the board that it is played on.
    pub fn steps(&self, line: &[Move]) -> impl Iterator<Item = (Board, Move)> {
        line.iter()
            .scan(self.board, |board, &mv| Some((std::mem::replace(board, board.after(mv)), mv)))
    }

    /// Whether the fifty-move rule applies somewhere along a line, before its mate.
    pub fn is_slow(&self, line: &[Move]) -> bool {
        self.value != Value::DRAW
            && self.steps(line).any(|(board, _)| board.halfmove_clock() >= 100)
    }

    /// The record with all that JSON adds to it, given what [`play`](Self::play) gives.
    pub fn full_record(&self, fen: &str, play: &[Move], variant: &Variant) -> serde_json::Value {
        let san =
            Vec::from_iter(self.steps(play).map(|(board, mv)| variant.san(&board, mv).to_string()));
        let uci = Vec::from_iter(play.iter().map(|&mv| variant.uci(mv).to_string()));
        let length = self.value.plies().map_or(0, usize::from).min(play.len());
        let mut record = self.record(fen, variant);
        record["outcome"] = match self.value.plies() {
            Some(0) => "checkmated",
            Some(_) => "mate",
            None if play.is_empty() => "stalemate",
            None => "draw",
        }
        .into();
        record["best_move"] = json!(san.first());
        record["line"] = json!(san[..length]);
        record["winner"] = json!(self.winner().map(Side::name));
        record["best_move_uci"] = json!(uci.first());
        record["line_uci"] = json!(uci[..length]);
        record["fifty_move_rule"] = self.is_slow(play).into();
        record
    }
}

pub fn title(side: Side) -> &'static str {
    if side == Side::White { "White" } else { "Black" }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, mover) = (&self.board, title(self.board.turn()));
        match (self.winner().map(title), self.value.plies()) {
            (_, Some(0)) => write!(f, "{mover} is checkmated"),
            (Some(winner), Some(1)) => write!(f, "{winner} mates in 1 (1 ply)"),
            (Some(winner), Some(plies)) => {
                write!(f, "{winner} mates in {} ({plies} plies)", plies.div_ceil(2))
            }
            _ if board.is_stalemate() => write!(f, "draw: {mover} is stalemated"),
            _ => match Side::ALL.map(|side| board.men(side).count()) {
                [2..=4, 1] => f.write_str("draw: White cannot force mate"),
                _ => f.write_str("draw: neither side can force mate"),
            },
        }
    }
}
