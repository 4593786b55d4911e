//! How deep and how long `solve` searches.

use crate::Result;
use amazon_chess::{
    Board,
    problem::{Play, Solution, Solver},
};
use std::{ops::ControlFlow, time::Duration};

pub struct Limits {
    pub moves: u32,
    pub time: Duration,
}

impl Limits {
    /// `moves` is `Some(None)` if it was given, and is no `u32`.
    pub fn new(moves: Option<Option<u32>>, seconds: Option<f64>) -> Result<Self> {
        let time = match seconds {
            Some(seconds) if seconds > 0.0 => Duration::from_micros((seconds * 1e6) as u64),
            Some(_) => return Err("the seconds must be above 0".into()),
            None => Solver::usual_time(moves.flatten()),
        };
        let most = Solver::MAX_MOVES;
        let moves = moves.unwrap_or(Some(most)).filter(|moves| (1..=most).contains(moves));
        Ok(Self {
            moves: moves.ok_or_else(|| format!("the moves must be from 1 to {most}"))?,
            time,
        })
    }

    /// The play after each key of the shortest mate. `go_on` tells whether there is still time.
    pub fn plays(
        &self,
        solver: &mut Solver,
        board: &Board,
        go_on: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Vec<Play> {
        let Solution { moves, keys, .. } = solver.solve_with(board, self.moves, |_| go_on());
        keys.into_iter()
            .map(|key| solver.play(board, key, moves.unwrap_or(1), |_| go_on()))
            .collect()
    }
}
