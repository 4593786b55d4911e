//! What is said of one position, in words and as a record.

use crate::{output::phrases::title, tables::Tables};
use amazon_chess::{
    Board, Move, Side, Variant,
    tablebase::{Ending, TablebaseError, Value},
};
use anyhow::Result;
use serde_json::json;
use std::fmt;

pub const COLUMNS: &str = "material,fen,plies";
pub const SEE_PROBE: &str = "`amazon probe` gives the result under that rule";

/// A stalemate is a `draw` here.
pub fn plies(value: Value) -> serde_json::Value {
    value.plies().map_or_else(|| "draw".into(), Into::into)
}

/// How much of a position's analysis is wanted. Each includes those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Value,
    FiftyMoves,
    Play,
    Moves,
}

/// A position and its analysis. It prints as the verdict.
pub struct Answer {
    pub board: Board,
    pub ending: Ending,
    pub value: Value,
    /// Whether the clock reaches 100 along the best line.
    pub is_slow: bool,
    /// The best line, or in a draw one move that holds it.
    pub play: Vec<Move>,
    /// Each move with its value, the best first.
    pub moves: Vec<(Move, Value)>,
}

impl Answer {
    pub fn new(board: Board, detail: Detail, tables: &mut Tables) -> Result<Self> {
        tables.work(|provider, watcher| {
            let mut analysis = provider.analyse(&board, watcher)?;
            let mut answer = Self::bare(board, analysis.value()?)?;
            answer.is_slow = detail >= Detail::FiftyMoves && analysis.meets_fifty_move_rule()?;
            if detail >= Detail::Play {
                answer.play = match answer.value {
                    Value::DRAW => Vec::from_iter(analysis.best_move()?),
                    _ => analysis.line()?,
                };
            }
            if detail >= Detail::Moves {
                answer.moves = analysis.moves()?;
            }
            Ok(answer)
        })
    }

    /// The answer that has only a value.
    pub fn bare(board: Board, value: Value) -> Result<Self, TablebaseError> {
        let ending = Ending::of(&board)?;
        Ok(Self { board, ending, value, is_slow: false, play: Vec::new(), moves: Vec::new() })
    }

    /// A warning that the fifty-move rule may change the result, if it may.
    pub fn caution(&self) -> Option<&'static str> {
        let plies = self.value.plies().filter(|&plies| plies > 0)?;
        (self.board.halfmove_clock().saturating_add(plies.into()) > 100).then_some(
            match self.is_slow {
                true => "the fifty-move rule may intervene: the clock reaches 100 along this line",
                false => "the fifty-move rule may intervene, if the defence plays for it",
            },
        )
    }

    fn winner(&self) -> Option<Side> {
        self.value.winner(self.board.turn())
    }

    /// The fields of [`COLUMNS`].
    pub fn record(&self, fen: &str, variant: &Variant) -> serde_json::Value {
        json!({"material": self.ending.name(variant), "fen": fen, "plies": plies(self.value)})
    }

    /// Each move of the play, with the board that it is played on.
    pub fn steps(&self) -> impl Iterator<Item = (Board, Move)> {
        let step = |board: &mut Board, &mv| Some((std::mem::replace(board, board.after(mv)), mv));
        self.play.iter().scan(self.board, step)
    }

    /// The record with all that JSON adds to it.
    pub fn full_record(&self, fen: &str, variant: &Variant) -> serde_json::Value {
        let play = &self.play;
        let san =
            Vec::from_iter(self.steps().map(|(board, mv)| variant.san(&board, mv).to_string()));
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
        record["fifty_move_rule"] = self.is_slow.into();
        record
    }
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
