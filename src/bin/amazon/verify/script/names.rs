//! The names that solutions go by, and what a name says of how to call one.

use super::workshop::Function;
use crate::verify::protocol::{Form, Notation};
use amazon_chess::{Movement, conformance::Suite};

/// A name that serves any suite.
const SOLUTION: &str = "solution";
/// What an adapter calls a function that is exported with no name.
const UNNAMED: &str = "default";

/// The usual names of a suite's own, in snake case.
fn own(suite: Suite) -> Vec<String> {
    let names: &[&str] = match suite {
        Suite::Checkmate => &["amazon_checkmate"],
        Suite::Attacks => &["amazon_attacks"],
        Suite::Color => &["square_is_white"],
        Suite::SameColor => &["check_two_chessboards", "same_color", "chess_board_cell_color"],
        _ => &["*_attacks", "get_*_attacks", "*_attack", "get_*_moves", "*_moves"],
    };
    names.iter().map(|name| name.replace('*', suite.name())).collect()
}

/// A name in camel case, in snake case and in Pascal case.
fn spellings(snake: &str) -> [String; 3] {
    let pascal =
        String::from_iter(snake.split('_').map(|word| word[..1].to_uppercase() + &word[1..]));
    [snake[..1].to_owned() + &pascal[1..], snake.into(), pascal]
}

/// The names to look for, the likeliest first.
pub fn usual(suite: Option<Suite>) -> Vec<String> {
    let mut names = Vec::new();
    for (i, &suite) in
        (if suite.is_some() { suite.as_slice() } else { Suite::ALL }).iter().enumerate()
    {
        names.extend(own(suite).iter().flat_map(|name| spellings(name)));
        names.extend((i == 0).then(|| SOLUTION.into()));
    }
    names.push(UNNAMED.into());
    names
}

/// The suite whose own name this is, with or without a class before it.
fn suite_of(name: &str) -> Option<Suite> {
    let name = name.rsplit(['.', ':']).next()?;
    let has_it = |&suite: &Suite| {
        own(suite).iter().flat_map(|name| spellings(name)).any(|usual| usual == name)
    };
    Suite::ALL.iter().copied().find(has_it)
}

fn is_for_one_piece(suite: Suite) -> bool {
    suite.piece().is_some_and(|piece| piece != Movement::AMAZON)
}

/// The first function, and if that is for one piece the first for each other piece too.
pub fn choose(mut found: Vec<Function>, suite: Option<Suite>) -> Vec<Function> {
    let piece =
        |function: &Function| suite_of(&function.name).filter(|&suite| is_for_one_piece(suite));
    if suite.is_some() || found.first().and_then(piece).is_none() {
        found.truncate(1);
    } else {
        found.retain(|function| piece(function).is_some());
        found.dedup_by_key(|function| piece(function));
    }
    found
}

/// Each way that a function may be meant to be called, the likeliest first.
pub fn ways(name: &str, suite: Option<Suite>, has_big_integers: bool) -> Vec<(Suite, Form)> {
    let lowercase = name.to_lowercase();
    let is_likely = |&suite: &Suite| !is_for_one_piece(suite) || lowercase.contains(suite.name());
    let suites = suite.or(suite_of(name)).map_or_else(
        || Suite::ALL.iter().copied().filter(is_likely).collect(),
        |suite| vec![suite],
    );

    let forms = |suite: Suite| {
        let notations: &[Notation] = match suite {
            // CodeSignal passes capitals.
            Suite::SameColor if lowercase.contains("cell") => &[Notation::Capitals, Notation::Name],
            Suite::SameColor if suite_of(name).is_none() => &[Notation::Name, Notation::Capitals],
            Suite::Checkmate | Suite::Color | Suite::SameColor => &[Notation::Name],
            Suite::Attacks => &[Notation::Name, Notation::Index, Notation::HexIndex],
            _ => &[Notation::Index, Notation::Name, Notation::HexIndex],
        };
        let notations = notations
            .iter()
            .filter(move |&&notation| has_big_integers || notation != Notation::HexIndex);
        let occupancies: &[bool] =
            if matches!(suite, Suite::Knight | Suite::King) { &[false, true] } else { &[true] };
        occupancies.iter().flat_map(move |&takes_occupancy| {
            notations.clone().map(move |&notation| (suite, Form { notation, takes_occupancy }))
        })
    };
    suites.into_iter().flat_map(forms).collect()
}
