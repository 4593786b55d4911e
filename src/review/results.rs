//! Finds the results of a position and of one move, by the Syzygy files.

use super::proof::{Guide, Moment, Open, Proof};
use crate::{
    board::Board,
    syzygy::{RankedMove, Tables, Verdict},
    types::{Move, Side},
};
use alloc::vec::Vec;
use std::time::Instant;

/// Only the clock limits a win by the tables.
const NO_LIMIT: u32 = u32::MAX;

struct Results<'a> {
    tables: &'a Tables,
    winner: Side,
    /// The least DTZ of a repeated position that the winner would win.
    nearest: u32,
}

impl Guide for Results<'_> {
    fn settle(&mut self, board: &Board, _: u32, is_clear: bool) -> Result<Option<bool>, Open> {
        let win = if board.turn() == self.winner { Verdict::Win } else { Verdict::Loss };
        match self.tables.probe_result(board)? {
            Verdict::Uncertain => Err(Open::Rounded),
            result if result != win => Ok(Some(false)),
            _ if is_clear => Ok(Some(true)),
            // DTZ falls with each ply of best play, so that meets no position whose DTZ is as high.
            _ => Ok((self.tables.probe_dtz(board)?.plies().unsigned_abs() < self.nearest)
                .then_some(true)),
        }
    }

    fn tries(&mut self, board: &Board, _: u32) -> Result<Vec<Move>, Open> {
        let moves = self.tables.moves(board)?.into_iter();
        let may_win =
            |ranked: &RankedMove| matches!(ranked.result, Verdict::Win | Verdict::Uncertain);
        Ok(moves.filter(may_win).map(|ranked| ranked.mv).collect())
    }
}

/// A best move, its result, and the result of the move that was played.
pub(super) fn compare(
    moment: &Moment,
    played: Move,
    tables: &Tables,
    deadline: Option<Instant>,
) -> Result<(Move, Verdict, Verdict), Open> {
    let (board, moves) = (&moment.board, tables.moves(&moment.board)?);
    let proof = |winner: Side| {
        let mut nearest = u32::MAX;
        for repeated in &moment.repeated {
            let plies = tables.probe_dtz(repeated)?.plies();
            if plies != 0 && (plies > 0) == (repeated.turn() == winner) {
                nearest = nearest.min(plies.unsigned_abs());
            }
        }
        Ok::<_, Open>(Proof::new(Results { tables, winner, nearest }, winner, moment, deadline))
    };
    let (mut own, mut other) = (proof(board.turn())?, proof(!board.turn())?);
    let mut result = |&RankedMove { mv, result, .. }: &RankedMove| {
        let proof = match result {
            Verdict::Uncertain => return Err(Open::Rounded),
            Verdict::Win => &mut own,
            Verdict::Loss => &mut other,
            _ => return Ok(result),
        };
        Ok(if proof.is_won(&board.after(mv), NO_LIMIT)? { result } else { Verdict::Draw })
    };

    let rank = |result| {
        [Verdict::Loss, Verdict::Draw, Verdict::Win].iter().position(|&known| known == result)
    };
    let after =
        moves.iter().find(|ranked| ranked.mv == played).map_or(Err(Open::Rounded), &mut result)?;
    let mut best = (played, after);
    // The past can only turn a win or a loss into a draw.
    let hope = |ranked: &RankedMove| match ranked.result {
        Verdict::Win => Verdict::Win,
        Verdict::Uncertain if ranked.dtz.plies() > 0 => Verdict::Win,
        _ => Verdict::Draw,
    };
    for ranked in &moves {
        if rank(hope(ranked)) > rank(best.1) {
            let found = result(ranked)?;
            if rank(found) > rank(best.1) {
                best = (ranked.mv, found);
            }
        }
    }
    Ok((best.0, best.1, after))
}
