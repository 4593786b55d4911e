//! Finds the moves of a game that threw something away.

use super::gaps::Gaps;
use crate::tables::Syzygy;
use amazon_chess::{
    Board, Move, Variant,
    pgn::Record,
    problem::Solver,
    syzygy::{Material, Verdict},
};
use anyhow::Result;
use std::ops::ControlFlow;

/// A move that changed the result, or missed a mate. The results are for the side that made it.
pub struct Slip {
    pub ply: usize,
    /// The position before it.
    pub board: Board,
    pub played: Move,
    pub better: Move,
    pub before: Verdict,
    pub after: Option<Verdict>,
    /// The moves of the mate that it missed.
    pub mate: Option<u32>,
}

pub struct Judge {
    tables: Syzygy,
    solver: Solver,
    /// The longest mate that counts.
    moves: u32,
    gaps: Gaps,
}

impl Judge {
    pub fn new(mut tables: Syzygy, moves: u32) -> Self {
        tables.make_only_small_tables();
        Self { tables, solver: Solver::new(), moves, gaps: Gaps::default() }
    }

    pub fn slips(&mut self, record: &Record) -> Result<Vec<Slip>> {
        let (game, mut slips) = (record.game(), Vec::new());
        for (ply, (board, played)) in (1..).zip(game.boards().zip(game.moves())) {
            let results = self.results(board, played, record.variant())?;
            let slip = |better, before, after, mate| Slip {
                ply,
                board: *board,
                played,
                better,
                before,
                after,
                mate,
            };
            // A mate that comes too late for the fifty-move rule was not there to miss.
            let mate = self
                .missed_mate(board, played)
                .filter(|_| results.is_none_or(|(_, before, _)| before == Verdict::Win));
            slips.extend(match (mate, results) {
                (Some((key, moves)), _) => {
                    Some(slip(key, Verdict::Win, results.map(|(.., after)| after), Some(moves)))
                }
                (None, Some((best, before, after))) if after != before => {
                    Some(slip(best, before, Some(after), None))
                }
                _ => None,
            });
        }
        Ok(slips)
    }

    /// By the tables: a best move, its result, and that of the move that was played.
    fn results(
        &mut self,
        board: &Board,
        played: Move,
        variant: &Variant,
    ) -> Result<Option<(Move, Verdict, Verdict)>> {
        if board.occupied().count() > 7 {
            return Ok(None);
        }
        let Some(moves) = self.tables.ask_if_there(|tables| tables.moves(board))? else {
            self.gaps.add(Material::of(board).ok(), variant);
            return Ok(None);
        };
        let results = moves.first().zip(moves.iter().find(|ranked| ranked.mv == played));
        let results = results.map(|(best, own)| (best.mv, best.result, own.result));
        let is_certain = results
            .is_some_and(|(_, before, after)| ![before, after].contains(&Verdict::Uncertain));
        self.gaps.uncertain += u64::from(!is_certain);
        Ok(results.filter(|_| is_certain))
    }

    /// A key and the moves of its mate, if the move that was played leaves no mate within the limit.
    fn missed_mate(&mut self, board: &Board, played: Move) -> Option<(Move, u32)> {
        let solution = self.solver.solve(board, self.moves);
        let mate = solution
            .keys
            .first()
            .copied()
            .zip(solution.moves)
            .filter(|_| !solution.keys.contains(&played))?;
        let cooks = self.solver.solve_fully(board, self.moves, |_| ControlFlow::Continue(())).cooks;
        cooks.iter().all(|&(cook, _)| cook != played).then_some(mate)
    }

    /// What could not be judged, and what to do about it.
    pub fn summary(&self) -> String {
        self.gaps.describe(&self.tables)
    }
}
