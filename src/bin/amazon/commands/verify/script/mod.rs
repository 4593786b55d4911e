//! Checks the functions of a source file, through an adapter for its language.

mod build;
mod compiled;
mod interpreted;
mod languages;
mod names;
mod outline;
mod recipe;

use super::{
    process::{Fault, Limit},
    program::Program,
    protocol::Form,
    verdict::Verdict,
};
use amazon_chess::conformance::{Answer, Checker, Suite, printable};
use anyhow::{Result, bail};
use build::{Builder, Function};
use std::{ffi::OsString, path::Path, time::Duration};

/// The queries on which each way to call a function is tried.
const SAMPLE: usize = 61;
/// An error lists at most so many of a file's functions. The next constant limits the names that are tried.
const MOST_LISTED: usize = 40;
const MOST_TRIED: usize = 400;

/// It checks the first function with a usual name, or else all those that are named for a piece. The
/// functions of `init` are called before each.
pub fn verify(
    path: &Path,
    suite: Option<Suite>,
    function: Option<&str>,
    init: &[String],
    timeout: Duration,
) -> Result<Vec<Verdict>> {
    let builder = Builder::new(path, timeout)?;
    let mut wanted = function.map_or_else(|| names::usual(suite), |name| vec![name.into()]);
    let (usual, all) = (wanted.len(), builder.possible_names());
    let fits = |name: &&String| {
        names::piece_of(name).is_some_and(|piece| suite.is_none_or(|suite| suite == piece))
    };
    wanted.extend(all.iter().filter(fits).filter(|_| function.is_none()).cloned());
    let lack = |names: &str, option: &str| -> Result<Vec<Verdict>> {
        let found = builder.find(&all[..all.len().min(MOST_TRIED)])?.unwrap_or_default();
        let mut found = Vec::from_iter(found.iter().map(|function| function.name.as_str()));
        if found.len() > MOST_LISTED {
            found.splice(MOST_LISTED.., ["and more"]);
        }
        let found =
            if found.is_empty() { String::new() } else { format!(". It has {}", found.join(", ")) };
        bail!(
            "{} has no function or method named {names}: name yours with {option}{found}",
            path.display()
        )
    };

    let found = match builder.find(&[&wanted, init].concat())? {
        Ok(found) => found,
        Err(exit) => {
            let report = Checker::new(suite.unwrap_or(Suite::Checkmate)).finish();
            return Ok(vec![Verdict { report, exit }]);
        }
    };
    let (first, found): (Vec<_>, _) =
        found.into_iter().partition(|found| init.contains(&found.name));
    if let Some(name) = init.iter().find(|&name| first.iter().all(|found| found.name != *name)) {
        return lack(&printable(name), "--init");
    }
    let functions = names::choose(found, suite);
    let (command, mut verdicts) = (builder.build(&functions, &first)?, Vec::<Verdict>::new());
    for Function { name, .. } in &functions {
        if verdicts.iter().any(|verdict| matches!(verdict.exit.fault, Some(Fault::Interrupted))) {
            break;
        }
        let ways = names::ways(name, suite, builder.has_big_integers()).into_iter();
        let words = [name].into_iter().chain(init).map(OsString::from);
        let command = Vec::from_iter(command.iter().cloned().chain(words));
        let program = |(suite, form): (Suite, Form)| Program {
            command: command.clone(),
            suite,
            form: Some(form),
        };
        let is_guess = !wanted[..usual].contains(name);
        if let Some(program) = best(ways.map(program).collect(), is_guess, timeout)? {
            verdicts.push(with_hint(program.verify(timeout)?, &all));
        }
    }
    if verdicts.is_empty() {
        return lack(&wanted[..usual.min(2)].join(" or "), "--function");
    }
    Ok(verdicts)
}

/// Says how to fill tables that seem to be empty.
fn with_hint(mut verdict: Verdict, names: &[String]) -> Verdict {
    let likely = names.iter().filter(|name| name.to_lowercase().contains("init")).take(MOST_LISTED);
    let likely = Vec::from_iter(likely.map(String::as_str)).join(", ");
    let likely = if likely.is_empty() { likely } else { format!(", such as {likely}") };
    let hint = format!(
        "The file's main is not run. Give --init the name of the function that fills them{likely}."
    );
    let report = &mut verdict.report;
    match &mut report.mistakes[..] {
        [mistake] if mistake.id == "empty-tables" => mistake.description += &format!("\n{hint}"),
        [] if report.right == 0 && report.suite.piece().is_some() => {
            report.findings.push(format!("no answer is right: are its tables filled?\n{hint}"))
        }
        _ => {}
    }
    verdict
}

/// Picks the way of calling a function that gets most of a sample right, and among equals the one with the
/// fewest errors. If the function `is_guess` and answers nothing, there is none, since it may be for
/// something else.
fn best(mut programs: Vec<Program>, is_guess: bool, timeout: Duration) -> Result<Option<Program>> {
    let (mut best, limit) = ((0, 0), timeout / 4);
    let mut chosen = 0;
    for (i, program) in programs.iter().enumerate().filter(|_| programs.len() > 1) {
        let all = program.suite.queries();
        // A prime step makes the sample cover every file and rank.
        let sample = Vec::from_iter((0..SAMPLE).map(|i| all[i * 7919 % all.len()]));
        let (answers, _) = program.answers(&sample, Limit::from_now(limit))?;
        let right = answers.iter().filter(|(query, answer)| query.accepts(answer)).count();
        let score = (
            right,
            answers.iter().filter(|(_, answer)| !matches!(answer, Answer::Error(_))).count(),
        );
        if score > best {
            (best, chosen) = (score, i);
        }
        if right == SAMPLE {
            break;
        }
    }
    Ok(programs.drain(..).nth(chosen).filter(|_| !is_guess || best.1 > 0))
}
