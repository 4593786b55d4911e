//! Chess problems.

use crate::{
    arguments::{OrThrow, Thrown, field, or_null, record, whole, wrong_type},
    board::Position,
};
use amazon_chess::problem::{Play, Solver, Variation};
use amazon_chess_common::{Limits, Rules, State};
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

/** The defences that are met in the same way, and that way. Moves are in SAN. */
export interface Variation {
    defences: string[];
    /** Each fastest reply. There is none if the time ran out. */
    replies: string[];
    /** The rest of the mate after the first reply, against the longest defence. */
    rest: string[];
}

/** What follows a key. Moves are in SAN. */
export interface KeyPlay {
    key: string;
    /** The moves that would mate in time if the defender could pass. It is null after a check. */
    threats: string[] | null;
    variations: Variation[];
}
"#;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "SolveOptions | number")]
    pub type SolveOptions;
}

/// A position, a solver and its limits, and a function that tells whether there is still time.
fn prepare(
    board: &Position,
    options: Option<SolveOptions>,
) -> Thrown<(State, Solver, Limits, impl Fn() -> ControlFlow<()>)> {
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
    let go_on =
        move || if Date::now() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    Ok((state, solver, limits, go_on))
}

/// Solves a problem as `solve` does, and gives the threats and the variations after each key.
#[wasm_bindgen(unchecked_return_type = "KeyPlay[]")]
pub fn variations(board: &Position, options: Option<SolveOptions>) -> Thrown<Array> {
    let (state, mut solver, limits, mut go_on) = prepare(board, options)?;
    let board = state.board().or_throw()?;
    let list = |names: &[String]| JsValue::from(Array::from_iter(names.iter().map(JsValue::from)));
    let line = |Variation { defences, replies, rest, .. }: &Variation<String>| {
        record(&[("defences", list(defences)), ("replies", list(replies)), ("rest", list(rest))])
    };
    let describe = |play: Play| {
        let Play { key, threats, variations, .. } = play.in_san(&board, &state.variant);
        record(&[
            ("key", key.into()),
            ("threats", or_null(threats.as_deref().map(list))),
            ("variations", variations.iter().map(line).collect::<Thrown<Array>>()?.into()),
        ])
    };
    limits.plays(&mut solver, &board, &mut go_on).into_iter().map(describe).collect()
}

/// Finds the shortest mate and all its keys. A number in place of the options is `moves`. In a FEN with no
/// castling field, a king and a rook at home may castle.
#[wasm_bindgen(unchecked_return_type = "Solution")]
pub fn solve(board: &Position, options: Option<SolveOptions>) -> Thrown<JsValue> {
    let (state, mut solver, limits, go_on) = prepare(board, options)?;
    let found = solver.solve_with(&state.board().or_throw()?, limits.moves, |_| go_on());
    let keys = Array::from_iter(found.keys.iter().map(|&key| JsValue::from(state.uci(key))));
    record(&[
        ("moves", or_null(found.moves)),
        ("keys", keys.into()),
        ("searched", found.searched.into()),
        ("isStopped", found.is_stopped.into()),
    ])
}
