//! Proves a win that must keep clear of the fifty-move rule and of a third repetition.
//!
//! A side that can win can do so without meeting any position twice. So of all the game's earlier
//! positions, only those that have stood twice already matter: each of them is a draw. The tables and the
//! solver know nothing of those, but they still guide the search. Where they see no win there is none, and
//! where their win cannot meet such a position, it stands. Only the positions in between are searched.

use crate::{
    board::{Board, FIFTY_MOVES},
    game::Game,
    syzygy::SyzygyError,
    types::{Move, Side},
};
use alloc::vec::Vec;
use std::{collections::HashMap, time::Instant};

/// The most positions that one proof remembers. After that it only goes slower.
const MOST_KNOWN: usize = 1 << 20;

/// Why a proof was left open.
pub(super) enum Open {
    OutOfTime,
    /// A file rounds the distance that decides.
    Rounded,
    Tables(SyzygyError),
}

impl From<SyzygyError> for Open {
    fn from(error: SyzygyError) -> Self {
        Self::Tables(error)
    }
}

/// A position of a game, with what its past means for it.
pub(super) struct Moment {
    pub(super) board: Board,
    /// The positions that have stood twice or more, and could come again.
    pub(super) repeated: Vec<Board>,
    /// Whether a draw could be claimed here without a move.
    pub(super) is_drawn: bool,
}

impl Moment {
    /// The position after so many plies of a game. `keys` are those of the game's positions.
    pub(super) fn new(game: &Game, keys: &[u64], plies: usize) -> Self {
        let board = *game.boards().nth(plies).unwrap_or(game.board());
        let first = plies.saturating_sub(board.halfmove_clock().min(FIFTY_MOVES) as usize);
        let count = |at: usize| keys[first..=at].iter().filter(|&&key| key == keys[at]).count();
        let recent = game.boards().enumerate().take(plies + 1).skip(first);
        Self {
            board,
            repeated: recent.filter(|&(at, _)| count(at) == 2).map(|(_, board)| *board).collect(),
            is_drawn: count(plies) >= 3 || board.halfmove_clock() >= FIFTY_MOVES,
        }
    }
}

/// What is known of a win, if the game's past is left out.
pub(super) trait Guide {
    /// Whether the winner wins within so many plies, unless that takes a search. `is_clear` tells that no
    /// repeated position can come again.
    fn settle(&mut self, board: &Board, plies: u32, is_clear: bool) -> Result<Option<bool>, Open>;

    /// The winner's moves that may win within so many plies, the likeliest first.
    fn tries(&mut self, board: &Board, plies: u32) -> Result<Vec<Move>, Open>;
}

pub(super) struct Proof<G> {
    pub(super) guide: G,
    winner: Side,
    repeated: Vec<u64>,
    deadline: Option<Instant>,
    /// By key, clock and plies left.
    known: HashMap<(u64, u32, u32), bool>,
}

impl<G: Guide> Proof<G> {
    pub(super) fn new(guide: G, winner: Side, moment: &Moment, deadline: Option<Instant>) -> Self {
        let repeated = moment.repeated.iter().map(|board| board.key()).collect();
        Self { guide, winner, repeated, deadline, known: HashMap::new() }
    }

    /// Whether the winner wins within so many plies of a position that has just been reached.
    pub(super) fn is_won(&mut self, board: &Board, plies: u32) -> Result<bool, Open> {
        self.search(board, plies, self.repeated.is_empty())
    }

    fn search(&mut self, board: &Board, plies: u32, was_clear: bool) -> Result<bool, Open> {
        let (key, clock) = (board.key(), board.halfmove_clock());
        if !board.has_legal_move() {
            return Ok(board.is_check() && board.turn() != self.winner);
        } else if plies == 0 || clock >= FIFTY_MOVES || self.repeated.contains(&key) {
            return Ok(false);
        } else if let Some(&is_won) = self.known.get(&(key, clock, plies)) {
            return Ok(is_won);
        }
        let is_clear = was_clear || clock == 0;
        if let Some(is_won) = self.guide.settle(board, plies, is_clear)? {
            return Ok(is_won);
        } else if is_past(self.deadline) {
            return Err(Open::OutOfTime);
        }

        // The winner needs one move that wins, and the loser one that does not lose.
        let is_winner = board.turn() == self.winner;
        let moves =
            if is_winner { self.guide.tries(board, plies)? } else { board.legal_moves().to_vec() };
        let mut is_won = !is_winner;
        for mv in moves {
            if self.search(&board.after(mv), plies - 1, is_clear)? == is_winner {
                is_won = is_winner;
                break;
            }
        }
        if self.known.len() < MOST_KNOWN {
            self.known.insert((key, clock, plies), is_won);
        }
        Ok(is_won)
    }
}

pub(super) fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() >= deadline)
}
