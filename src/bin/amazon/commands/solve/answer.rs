//! What is said of one problem, in words and as a record.

use super::limits::Limits;
use crate::output::{console::Console, phrases::title};
use amazon_chess::{
    Board, Move, Variant,
    diagram::Diagram,
    problem::{Play, Solution, Solver, Variation},
};
use anyhow::Result;
use serde_json::json;
use std::io::Write;

pub const COLUMNS: &str = "fen,moves,keys";

pub struct Answer<'a> {
    board: &'a Board,
    variant: &'a Variant,
    solution: Solution,
}

impl<'a> Answer<'a> {
    pub fn new(
        board: &'a Board,
        variant: &'a Variant,
        with_cooks: bool,
        limits: &Limits,
        solver: &mut Solver,
    ) -> Self {
        let (most, mut clock) = (limits.moves.unwrap_or(Solver::MAX_MOVES), limits.clock());
        let mut solution = solver.solve_with(board, most, |progress| clock.tick(progress));
        let may_be_cooked =
            solution.moves.is_some_and(|moves| moves < most) && !solution.is_stopped;
        if with_cooks && limits.moves.is_some() && may_be_cooked {
            clock = limits.side_clock();
            // The keys are proved again first, and the clock must not stop that.
            let searched = solution.searched;
            solution = solver.solve_fully(board, most, |progress| match clock.tick(progress) {
                answer if progress.moves > searched => answer,
                _ => std::ops::ControlFlow::Continue(()),
            });
        }
        Self { board, variant, solution }
    }

    /// The moves of the mate, once all its keys are known.
    fn proved(&self) -> Option<u32> {
        self.solution.moves.filter(|&moves| moves <= self.solution.searched)
    }

    pub fn play(&self, limits: &Limits, solver: &mut Solver) -> Vec<Play> {
        let (clock, moves) = (&mut limits.side_clock(), self.solution.moves.unwrap_or(1));
        let play = |&key| solver.play(self.board, key, moves, |progress| clock.tick(progress));
        self.solution.keys.iter().map(play).collect()
    }

    pub fn play_record(&self, play: &Play) -> serde_json::Value {
        let (uci, named) =
            (self.variant.uci(play.key).to_string(), play.in_san(self.board, self.variant));
        let variations = named.variations.iter().map(|Variation { defences, replies, rest, .. }| {
            json!({"defences": defences, "replies": replies, "rest": rest})
        });
        json!({"uci": uci, "san": named.key, "threats": named.threats, "variations": Vec::from_iter(variations)})
    }

    fn keys(&self) -> Vec<String> {
        let keys = self.solution.keys.iter().filter(|_| self.proved().is_some());
        let mut keys = Vec::from_iter(keys.map(|&key| self.variant.uci(key).to_string()));
        keys.sort_unstable();
        keys
    }

    fn san(&self, mv: Move) -> String {
        self.variant.san(self.board, mv).to_string()
    }

    /// The fields of [`COLUMNS`].
    pub fn record(&self, fen: &str) -> serde_json::Value {
        let word = if self.solution.is_stopped { "unknown" } else { "none" };
        let moves = self.proved().map_or_else(|| json!(word), Into::into);
        json!({"fen": fen, "moves": moves, "keys": self.keys().join(" ")})
    }

    /// The record with all that JSON adds to it.
    pub fn full_record(&self, fen: &str) -> serde_json::Value {
        let mut record = self.record(fen);
        let cook = |&(mv, moves)| json!({"uci": self.variant.uci(mv).to_string(), "san": self.san(mv), "moves": moves});
        record["keys"] = self.keys().into();
        record["cooks"] = self.solution.cooks.iter().map(cook).collect();
        record["searched"] = self.solution.searched.into();
        record
    }

    fn verdict(&self) -> String {
        let (mover, Solution { moves, searched, is_stopped, .. }) =
            (title(self.board.turn()), &self.solution);
        match moves {
            Some(moves) if moves > searched => {
                format!("{mover} mates in {moves}, and the time ran out before every key was found")
            }
            Some(moves) => format!("{mover} mates in {moves}"),
            None if self.board.is_checkmate() => format!("{mover} is checkmated"),
            None if self.board.is_stalemate() => format!("{mover} is stalemated"),
            None if *is_stopped => format!(
                "{mover} has no mate in {searched} or fewer, and the time ran out before any longer one was found"
            ),
            None => format!("{mover} has no mate in {searched} or fewer"),
        }
    }

    /// What is known of the slower mates.
    fn cooks(&self) -> Vec<String> {
        let Solution { cooks, searched, is_stopped, .. } = &self.solution;
        let equals = cooks.chunk_by(|a, b| a.1 == b.1).map(|equals| {
            let names = Vec::from_iter(equals.iter().map(|&(mv, _)| self.san(mv)));
            format!("also in {}: {}", equals[0].1, names.join(" "))
        });
        let doubt = (*is_stopped && self.proved().is_some()).then(|| {
            format!("the time ran out, so there may be more cooks in {} or longer", searched + 1)
        });
        equals.chain(doubt).collect()
    }

    /// All on one line.
    pub fn summary(&self) -> String {
        let keys = Vec::from_iter(self.solution.keys.iter().map(|&key| self.san(key)));
        let colon = if keys.is_empty() { "" } else { ": " };
        [vec![format!("{}{colon}{}", self.verdict(), keys.join(" "))], self.cooks()]
            .concat()
            .join("; ")
    }

    pub fn print(&self, plays: &[Play], console: &mut Console) -> Result<()> {
        writeln!(console, "{}.\n", self.verdict())?;
        console.draw(&Diagram::setup(self.board, self.variant))?;
        let named = plays.iter().map(|play| play.in_san(self.board, self.variant).to_string());
        let mut paragraphs = Vec::from_iter(named);
        paragraphs.extend(Some(self.cooks().join("\n") + "\n").filter(|cooks| cooks.len() > 1));
        Ok(write!(console, "{}", paragraphs.join("\n"))?)
    }
}
