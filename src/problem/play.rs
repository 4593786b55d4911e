//! What follows a key: its threat, and the mate after each defence.

use super::{Progress, Solution, Solver};
use crate::{
    board::{Board, Variant},
    types::Move,
};
use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::{cmp::Reverse, fmt, ops::ControlFlow};

/// The play after a key. Its moves are [`Move`]s, or their SAN once it has been [named](Self::in_san). In
/// that form it prints as a solution does.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play<M = Move> {
    /// The first move.
    pub key: M,
    /// The moves that would mate in time if the defender could pass. With none, the key is a zugzwang. It is
    /// `None` if the key gives check, or if the search was stopped.
    pub threats: Option<Vec<M>>,
    /// Those with the longest mates come first.
    pub variations: Vec<Variation<M>>,
}

/// The defences that are met in the same way, and that way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variation<M = Move> {
    /// There is at least one.
    pub defences: Vec<M>,
    /// Each fastest reply to the first defence. There is none if the search was stopped.
    pub replies: Vec<M>,
    /// The rest of the mate after the first reply, against the longest defence.
    pub rest: Vec<M>,
}

impl Solver {
    /// The threats and the variations of a key that mates in so many moves. `report` may stop the search.
    ///
    /// ```
    /// use amazon_chess::{Board, Variant, problem::Solver};
    /// use std::ops::ControlFlow;
    ///
    /// let board: Board = "kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?;
    /// let play = Solver::new().play(&board, board.parse_san("Ra6")?, 2, |_| ControlFlow::Continue(()));
    /// assert!(play.in_san(&board, &Variant::CHESS).to_string().contains("1... bxa6  2. b7#"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(
        &mut self,
        board: &Board,
        key: Move,
        moves: u32,
        mut report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Play {
        let mut solve =
            |board: &Board| self.solve_with(board, moves.saturating_sub(1), &mut report);
        let after = board.after(key);
        let threat = after.null_move().map(|passed| solve(&passed));
        let threats = threat.filter(|threat| threat.moves.is_some() || !threat.is_stopped);

        // Defences are grouped by how their answers read, so that `Rxa7#` and `Ra7#` stay apart.
        let mut groups = Vec::<(Variation, Variation<String>)>::new();
        for &defence in &after.legal_moves() {
            let new = variation(&after, defence, &mut solve);
            let named = new.in_san(&after, &Variant::CHESS);
            match groups
                .iter_mut()
                .find(|(_, old)| (&old.replies, &old.rest) == (&named.replies, &named.rest))
            {
                Some((same, _)) => same.defences.push(defence),
                None => groups.push((new, named)),
            }
        }
        let mut variations = Vec::from_iter(groups.into_iter().map(|(variation, _)| variation));
        // A problem's point is in the defences that need an answer of their own.
        variations
            .sort_by_key(|variation| (Reverse(variation.rest.len()), variation.defences.len()));
        Play { key, threats: threats.map(|threat| threat.keys), variations }
    }
}

fn variation(
    after_key: &Board,
    defence: Move,
    solve: &mut dyn FnMut(&Board) -> Solution,
) -> Variation {
    let mut board = after_key.after(defence);
    let mut solution = solve(&board);
    let (replies, mut rest) = (solution.keys.clone(), Vec::new());
    while let Some(&reply) = solution.keys.first() {
        let before = board.after(reply);
        let solved =
            before.legal_moves().to_vec().into_iter().map(|mv| (mv, solve(&before.after(mv))));
        let longest = solved.min_by_key(|(_, next)| Reverse(next.moves.unwrap_or(u32::MAX)));
        let Some((defence, next)) = longest else { break };
        (board, solution) = (before.after(defence), next);
        rest.push(defence);
        rest.extend(solution.keys.first());
    }
    Variation { defences: vec![defence], replies, rest }
}

fn names(board: &Board, moves: &[Move], variant: &Variant) -> Vec<String> {
    moves.iter().map(|&mv| variant.san(board, mv).to_string()).collect()
}

impl Variation {
    fn in_san(&self, after_key: &Board, variant: &Variant) -> Variation<String> {
        let start = self.defences.first().map_or(*after_key, |&defence| after_key.after(defence));
        let line = self.replies.iter().take(1).chain(&self.rest).scan(start, |board, &mv| {
            let name = variant.san(board, mv).to_string();
            *board = board.after(mv);
            Some(name)
        });
        Variation {
            defences: names(after_key, &self.defences, variant),
            replies: names(&start, &self.replies, variant),
            rest: line.skip(1).collect(),
        }
    }
}

impl Play {
    /// The same with each move in SAN. `board` is the problem's position.
    pub fn in_san(&self, board: &Board, variant: &Variant) -> Play<String> {
        let after = board.after(self.key);
        let threats = self.threats.as_ref().zip(after.null_move());
        Play {
            key: variant.san(board, self.key).to_string(),
            threats: threats.map(|(threats, passed)| names(&passed, threats, variant)),
            variations: self.variations.iter().map(|line| line.in_san(&after, variant)).collect(),
        }
    }
}

/// As in problems, the side that mates is numbered as White is.
impl fmt::Display for Play<String> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.threats.as_deref() {
            None => writeln!(f, "1. {}", self.key),
            Some([]) => writeln!(f, "1. {}, zugzwang", self.key),
            Some(threats) => {
                writeln!(f, "1. {}, threatening 2. {}", self.key, threats.join(" or "))
            }
        }?;
        for Variation { defences, replies, rest } in &self.variations {
            write!(
                f,
                "   1... {}  2. {}",
                defences.join(", "),
                replies.first().map_or("(the time ran out)", |reply| reply)
            )?;
            if replies.len() > 1 {
                write!(f, " (or {})", replies[1..].join(", "))?;
            }
            for (ply, mv) in rest.iter().enumerate() {
                if ply % 2 == 0 {
                    write!(f, " {mv}")
                } else {
                    write!(f, " {}. {mv}", 3 + ply / 2)
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
