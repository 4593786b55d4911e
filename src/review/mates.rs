//! Finds the mate that a move missed.

use super::proof::{Guide, Moment, Open, Proof, is_past};
use crate::{
    board::{Board, FIFTY_MOVES},
    problem::{Progress, Solution, Solver},
    types::{Move, Side},
};
use alloc::vec::Vec;
use core::ops::ControlFlow;
use std::time::Instant;

struct Mates<'a> {
    solver: &'a mut Solver,
    winner: Side,
    deadline: Option<Instant>,
}

impl Mates<'_> {
    fn solve(&mut self, board: &Board, plies: u32, with_cooks: bool) -> Result<Solution, Open> {
        let (deadline, moves) = (self.deadline, plies.div_ceil(2));
        let report = |_: Progress| match is_past(deadline) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let solution = match with_cooks {
            true => self.solver.solve_fully(board, moves, report),
            false => self.solver.solve_with(board, moves, report),
        };
        if solution.is_stopped { Err(Open::OutOfTime) } else { Ok(solution) }
    }
}

impl Guide for Mates<'_> {
    fn settle(&mut self, board: &Board, plies: u32, is_clear: bool) -> Result<Option<bool>, Open> {
        if board.turn() != self.winner {
            return Ok(None);
        }
        let Some(moves) = self.solve(board, plies, false)?.moves else { return Ok(Some(false)) };
        let is_in_time = board.halfmove_clock() + 2 * moves - 1 <= FIFTY_MOVES;
        Ok((moves == 1 || is_clear && is_in_time).then_some(true))
    }

    fn tries(&mut self, board: &Board, plies: u32) -> Result<Vec<Move>, Open> {
        let Solution { keys, cooks, .. } = self.solve(board, plies, true)?;
        Ok(keys.into_iter().chain(cooks.into_iter().map(|(cook, _)| cook)).collect())
    }
}

/// A key and the moves of its mate, if there is a mate within `most` moves and `played` gives none.
pub(super) fn missed(
    moment: &Moment,
    played: Move,
    most: u32,
    solver: &mut Solver,
    deadline: Option<Instant>,
) -> Result<Option<(Move, u32)>, Open> {
    let (board, winner) = (&moment.board, moment.board.turn());
    let mut proof = Proof::new(Mates { solver, winner, deadline }, winner, moment, deadline);
    let Some(least) = proof.guide.solve(board, 2 * most, false)?.moves else { return Ok(None) };
    for moves in least..=most {
        for key in proof.guide.tries(board, 2 * moves)? {
            if proof.is_won(&board.after(key), 2 * moves - 2)? {
                let keeps_a_mate = proof.is_won(&board.after(played), 2 * most - 2)?;
                return Ok((!keeps_a_mate).then_some((key, moves)));
            }
        }
    }
    Ok(None)
}
