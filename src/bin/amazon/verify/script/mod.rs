//! Checks the functions of a source file, through an adapter for its language.

mod compiled;
mod interpreted;
mod languages;
mod names;
mod outline;
mod recipe;
mod workshop;

use super::{
    process::{Fault, Limit},
    program::Program,
    protocol::Form,
    verdict::Verdict,
};
use amazon_chess::conformance::{Answer, Checker, Suite};
use anyhow::Result;
use std::{path::Path, time::Duration};
use workshop::{Function, Workshop};

/// The queries on which each way to call a function is tried.
const SAMPLE: usize = 61;

/// It checks the first function with a usual name, or else all those that are named for a piece.
pub fn verify(
    path: &Path,
    suite: Option<Suite>,
    function: Option<&str>,
    timeout: Duration,
) -> Result<Vec<Verdict>> {
    let workshop = Workshop::new(path, timeout)?;
    let wanted = function.map_or_else(|| names::usual(suite), |name| vec![name.into()]);
    let found = match workshop.find(&wanted)? {
        Ok(found) => found,
        Err(ending) => {
            let report = Checker::new(suite.unwrap_or(Suite::Checkmate)).finish();
            return Ok(vec![Verdict { report, ending }]);
        }
    };
    let functions = names::choose(found, suite);
    anyhow::ensure!(
        !functions.is_empty(),
        "{} has no function or method named {}: name yours with --function",
        path.display(),
        wanted[..wanted.len().min(2)].join(" or ")
    );

    let (command, mut verdicts) = (workshop.build(&functions)?, Vec::<Verdict>::new());
    for Function { name, .. } in &functions {
        let ways = names::ways(name, suite, workshop.has_big_integers()).into_iter();
        let program = |(suite, form): (Suite, Form)| Program {
            command: [&command[..], &[name.into()]].concat(),
            suite,
            form: Some(form),
        };
        if verdicts.iter().all(|verdict| !matches!(verdict.ending.fault, Some(Fault::Interrupted)))
        {
            verdicts.extend(
                best(ways.map(program).collect(), timeout)?
                    .map(|program| program.verify(timeout))
                    .transpose()?,
            );
        }
    }
    Ok(verdicts)
}

/// The first that gets a sample right, or else that gets most right, or else that has fewest errors.
fn best(mut programs: Vec<Program>, timeout: Duration) -> Result<Option<Program>> {
    let (mut best, limit) = ((0, 0), timeout / 4);
    let mut chosen = 0;
    for (i, program) in programs.iter().enumerate().filter(|_| programs.len() > 1) {
        let all = program.suite.queries();
        // A prime step leaves out no file and no rank.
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
    Ok(programs.drain(..).nth(chosen))
}
