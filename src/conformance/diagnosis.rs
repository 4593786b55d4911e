//! Turns collected answers into a report.

use super::{
    Answer, Checker, Failure, Query, Report,
    checker::Slot,
    differences::{Case, shared_differences},
    faults::{Fault, Faults},
    mistakes, patterns,
    shrink::{Ask, shrink},
};
use alloc::{format, string::String, vec::Vec};

impl Checker {
    /// The report on the answers so far.
    pub fn finish(self) -> Report {
        self.diagnose(None, false)
    }

    /// The same for an implementation that can be run again. Each call of `ask` must put its
    /// queries to a fresh instance. That finds state that leaks, and shrinks a failing occupancy.
    pub fn finish_with_retries(
        self,
        mut ask: impl FnMut(&[Query]) -> Vec<(Query, Answer)>,
    ) -> Report {
        self.diagnose(Some(&mut ask), true)
    }

    pub(super) fn diagnose(self, mut ask: Option<Ask<'_>>, asks_afresh: bool) -> Report {
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        let (mut missing, mut unreadable, mut contradictory) = (Vec::new(), Vec::new(), Vec::new());
        for (&query, slot) in self.queries.iter().zip(self.slots) {
            match slot {
                Slot::Missing => missing.push(query),
                Slot::Unreadable(line) => unreadable.push(line),
                Slot::Contradictory(a, b) => {
                    contradictory.push(format!("{query} got both {a} and {b}"))
                }
                Slot::Answered(got) => {
                    let case = Case::new(query, got);
                    if case.is_right() { &mut right } else { &mut wrong }.push(case);
                }
            }
        }

        let state_leaks =
            ask.as_mut().filter(|_| asks_afresh).zip(wrong.first()).and_then(|(ask, first)| {
                let (query, got) =
                    ask(&[first.query]).into_iter().find(|(query, _)| *query == first.query)?;
                Some(Case::new(query, got).is_right())
            });
        let explanation = mistakes::explain(self.suite, &wrong, &right);
        let (faults, mistakes) = explanation.map(|it| (it.faults, it.mistakes)).unwrap_or_default();

        let queries = |cases: &[Case]| cases.iter().map(|case| case.query).collect::<Vec<_>>();
        let mut findings = patterns::shared_by(&queries(&wrong), queries(&right));
        findings.extend(shared_differences(&wrong));
        findings.extend(errors(&wrong));
        let first_was_right = right.iter().any(|case| Some(case.query) == self.first_answered);
        if first_was_right
            && wrong.len() > 9 * right.len()
            && mistakes.is_empty()
            && state_leaks.is_none()
        {
            findings.push(SUSPECTED_LEAK.into());
        }
        findings.extend(
            missing.first().map(|query| format!("the first missing answer is for {query}")),
        );
        findings.extend(
            unreadable.first().map(|line| format!("the first unreadable line is {line:?}")),
        );
        findings.extend(contradictory.first().cloned());
        let stray = unreadable.first().or(self.first_ignored.as_ref());
        if let (Some(line), Some(&query), None) = (stray, self.queries.first(), self.first_answered)
        {
            findings.push(format!(
                "no line is a reply:\n  got      {line}\n  expected {query} {}",
                brief(&query.expected())
            ));
        }

        let simplest =
            wrong.iter().min_by_key(|case| in_detail(case, faults).complexity()).cloned().map(
                |case| match ask {
                    Some(ask) if state_leaks != Some(true) => shrink(case, ask),
                    _ => case,
                },
            );
        if let (Some(Faults([Fault::Misjudged(model), _])), Some(case)) = (faults, &simplest) {
            let counted = wrong.iter().filter(|case| case.got.counts().is_some());
            findings.extend(model.findings(case, counted.count()));
        }
        Report {
            suite: self.suite,
            right: right.len(),
            wrong: wrong.len(),
            missing: missing.len(),
            unreadable: unreadable.len(),
            contradictory: contradictory.len(),
            ignored_lines: self.ignored_lines,
            examples: examples(simplest.as_ref(), &wrong),
            simplest: simplest.map(|case| failure(case, faults)),
            findings,
            mistakes,
            state_leaks,
        }
    }
}

const SUSPECTED_LEAK: &str = "the first answer is right and nearly all later ones are wrong, as when state \
    leaks between calls: look for a cache or a global, and try the simplest failure alone";

fn errors(wrong: &[Case]) -> Option<String> {
    let mut errors = wrong.iter().filter(|case| matches!(case.got, Answer::Error(_)));
    let first = errors.next()?;
    Some(format!(
        "{} ended in an error; the first is {}, with {}",
        errors.count() + 1,
        first.query,
        first.got
    ))
}

/// Adds the expected and given sets to a case that has only counts, if a model of the fault reproduces those
/// counts.
fn in_detail(case: &Case, faults: Option<Faults>) -> Case {
    let modelled = faults
        .filter(|_| matches!(case.got, Answer::Counts(_)))
        .map(|faults| faults.answer(case.query));
    Case {
        got: modelled
            .filter(|sets| sets.agrees_with(&case.got))
            .unwrap_or_else(|| case.got.clone()),
        ..case.clone()
    }
}

fn failure(case: Case, faults: Option<Faults>) -> Failure {
    let differences = in_detail(&case, faults).square_differences();
    Failure {
        query: case.query,
        expected: case.expected.shaped_like(&case.got),
        got: case.got,
        differences,
    }
}

/// The simplest failure, and four more from across the suite.
fn examples(simplest: Option<&Case>, wrong: &[Case]) -> Vec<(Query, Answer)> {
    let spread = wrong.iter().step_by(wrong.len().div_ceil(4).max(1));
    let others = spread.filter(|case| simplest.is_none_or(|simplest| simplest.query != case.query));
    simplest.into_iter().chain(others).map(|case| (case.query, brief(&case.expected))).collect()
}

/// An answer without its sets.
fn brief(answer: &Answer) -> Answer {
    answer.counts().map_or_else(|| answer.clone(), Answer::Counts)
}
