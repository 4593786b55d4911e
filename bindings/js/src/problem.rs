//! Chess problems.

use crate::{
    arguments::{OrThrow, Thrown, field, or_null, record, whole, wrong_type},
    board::Position,
};
use amazon_chess::problem::Solver;
use amazon_chess_common::{Limits, Rules};
use js_sys::{Array, Date};
use std::ops::ControlFlow;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** With neither limit, the search takes ten seconds. */
export interface SolveOptions {
    moves?: number;
    seconds?: number;
}

/** What `solve` has proved. */
export interface Solution {
    /** The fewest moves in which the side to move forces mate, or null if it found no mate. */
    moves: number | null;
    /** The first moves that do so, sorted. */
    keys: string[];
    /** Every first move that mates within this many moves has been found. */
    searched: number;
    /** Whether the time ran out. There may then be a longer mate, or more keys. */
    isStopped: boolean;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "SolveOptions | number")]
    pub type SolveOptions;
}

/// Finds the shortest mate and all its keys. A number in place of the options is `moves`. In a FEN with no
/// castling field, a king and a rook at home may castle.
#[wasm_bindgen(unchecked_return_type = "Solution")]
pub fn solve(board: &Position, options: Option<SolveOptions>) -> Thrown<JsValue> {
    let (moves, seconds) = match options {
        Some(options) if options.is_object() => {
            (field(&options, "moves")?, field(&options, "seconds")?)
        }
        number => (number.map(JsValue::from), None),
    };
    let moves = moves.map(|moves| whole(&moves, "a number of moves")).transpose()?;
    let seconds =
        seconds.map(|time| time.as_f64().ok_or_else(|| wrong_type(&time, "a number of seconds")));
    let limits = Limits::new(moves, seconds.transpose()?).or_throw()?;

    let state = board.read_with(Rules { is_problem: true, ..Rules::default() })?;
    let mut solver = Solver::new();
    // WebAssembly never gives memory back.
    solver.memory_limit = 64 << 20;
    let end = Date::now() + 1000.0 * limits.time.as_secs_f64();
    let report =
        |_| if Date::now() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let found = solver.solve_with(&state.board().or_throw()?, limits.moves, report);
    let keys = Array::from_iter(found.keys.iter().map(|&key| JsValue::from(state.uci(key))));
    record(&[
        ("moves", or_null(found.moves)),
        ("keys", keys.into()),
        ("searched", found.searched.into()),
        ("isStopped", found.is_stopped.into()),
    ])
}
