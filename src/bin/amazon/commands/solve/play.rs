//! What follows a key: its threat, and the mate after each defence.

use super::limits::Clock;
use amazon_chess::{
    Board, Move, Variant,
    problem::{Solution, Solver},
};
use serde_json::json;
use std::{cmp::Reverse, fmt};

/// The defences that are met in the same way. All moves are in SAN.
struct Variation {
    defences: Vec<String>,
    /// Each fastest reply. There is none if the time ran out.
    replies: Vec<String>,
    /// The rest of the mate after the first of those, against the longest defence.
    rest: Vec<String>,
}

pub struct Play {
    uci: String,
    san: String,
    /// The moves that would mate in time if the defender could pass. After a check there is no such thing.
    threats: Option<Vec<String>>,
    variations: Vec<Variation>,
}

impl Play {
    pub fn new(
        board: &Board,
        key: Move,
        moves: u32,
        variant: &Variant,
        solver: &mut Solver,
        clock: &mut Clock,
    ) -> Self {
        let mut solve =
            |board: &Board| solver.solve_with(board, moves - 1, |progress| clock.tick(progress));
        let san = |board: &Board, mv| variant.san(board, mv).to_string();
        let keys = |board: &Board, solution: &Solution| {
            Vec::from_iter(solution.keys.iter().map(|&key| san(board, key)))
        };

        let after = board.after(key);
        let threats = after.null_move().map(|passed| (passed, solve(&passed)));
        let threats = threats.filter(|(_, threat)| threat.moves.is_some() || !threat.is_stopped);
        let mut variations = Vec::<Variation>::new();
        for &defence in &after.legal_moves() {
            let mut board = after.after(defence);
            let mut solution = solve(&board);
            let (replies, mut rest) = (keys(&board, &solution), Vec::new());
            while let Some(&key) = solution.keys.first() {
                let (before, legal) = (board.after(key), board.after(key).legal_moves());
                let solved = legal.iter().map(|&mv| (mv, solve(&before.after(mv))));
                let Some((longest, next)) =
                    solved.min_by_key(|(_, next)| Reverse(next.moves.unwrap_or(u32::MAX)))
                else {
                    break;
                };
                (board, solution) = (before.after(longest), next);
                rest.push(san(&before, longest));
                rest.extend(solution.keys.first().map(|&key| san(&board, key)));
            }
            match variations
                .iter_mut()
                .find(|other| (&other.replies, &other.rest) == (&replies, &rest))
            {
                Some(same) => same.defences.push(san(&after, defence)),
                None => variations.push(Variation {
                    defences: vec![san(&after, defence)],
                    replies,
                    rest,
                }),
            }
        }
        // A problem's point is in the defences that need an answer of their own.
        variations
            .sort_by_key(|variation| (Reverse(variation.rest.len()), variation.defences.len()));
        let threats = threats.map(|(passed, threat)| keys(&passed, &threat));
        Self { uci: variant.uci(key).to_string(), san: san(board, key), threats, variations }
    }

    pub fn record(&self) -> serde_json::Value {
        let describe = |Variation { defences, replies, rest }: &Variation| json!({"defences": defences, "replies": replies, "rest": rest});
        let variations = Vec::from_iter(self.variations.iter().map(describe));
        json!({"uci": self.uci, "san": self.san, "threats": self.threats, "variations": variations})
    }
}

/// As in problems, the side that mates is numbered as White is.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.threats.as_deref() {
            None => writeln!(f, "1. {}", self.san),
            Some([]) => writeln!(f, "1. {}, zugzwang", self.san),
            Some(threats) => {
                writeln!(f, "1. {}, threatening 2. {}", self.san, threats.join(" or "))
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
