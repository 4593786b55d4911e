//! Puts a suite to a program, and asks again about its failures.

use super::{
    in_order::InOrder,
    process::{self, Exit, Fault, Limit},
    progress::with_progress,
    protocol::{self, Form},
    verdict::Verdict,
};
use amazon_chess::conformance::{Answer, Checker, Query, Suite};
use anyhow::{Context, Result};
use std::{
    collections::{HashSet, VecDeque},
    ffi::OsString,
    io,
    time::Duration,
};

/// The check gives up after so many crashes in all, or so many in a row.
const MOST_CRASHES: [usize; 2] = [1000, 12];
/// The most queries in one run after a crash.
const MOST_AGAIN: usize = 4096;

type Answers = Vec<(Query, Answer)>;

pub struct Program {
    pub command: Vec<OsString>,
    pub suite: Suite,
    /// For an adapter: the form of its function's arguments.
    pub form: Option<Form>,
}

impl Program {
    pub fn verify(&self, timeout: Duration) -> Result<Verdict> {
        let mut checker = Checker::new(self.suite);
        let queries = checker.queries().to_vec();
        let exit = with_progress(queries.len(), "answers", |bar| {
            self.ask(
                &queries,
                Limit::from_now(timeout),
                |line| checker.read_line(line),
                |count| bar.set_position(count as u64),
            )
        })?;
        let mut exit = exit.with_context(|| format!("cannot run {}", self.command[0].display()))?;

        // The reruns share a second time limit of the same length.
        let limit = Limit::from_now(timeout);
        if let Some(Fault::Crash(_)) = exit.fault
            && let Some(Fault::Interrupted) = self.go_on(&mut checker, limit)?
        {
            exit.fault = Some(Fault::Interrupted);
        }
        let report = match exit.fault {
            // A retry that cannot start has no answers, which leaves the report as it was.
            None | Some(Fault::Crash(_)) => checker
                .finish_with_retries(|queries| self.answers(queries, limit).unwrap_or_default().0),
            Some(_) => checker.finish(),
        };
        Ok(Verdict { report, exit })
    }

    /// Asks what a crash left unanswered, and gives the fault that stopped that, if any did.
    ///
    /// A crash loses whatever output was still buffered. So a query is blamed only if it fails alone.
    fn go_on(&self, checker: &mut Checker, limit: Limit) -> io::Result<Option<Fault>> {
        let mut left = VecDeque::from_iter(checker.unanswered());
        let (mut size, mut crashes, mut blamed) = (1, 0, Vec::new());
        while !left.is_empty() && crashes < MOST_CRASHES[0] && blamed.len() < MOST_CRASHES[1] {
            let asked = Vec::from_iter(left.drain(..size.min(left.len())));
            let (answers, fault) = self.answers(&asked, limit)?;
            answers
                .iter()
                .for_each(|(query, answer)| checker.read_line(&format!("{query} {answer}")));
            if !answers.is_empty() {
                blamed.drain(..).for_each(|line: String| checker.read_line(&line));
            }
            size = match (fault, &asked[..]) {
                (None, _) => (2 * size).min(MOST_AGAIN),
                (Some(Fault::Crash(status)), [query]) if answers.is_empty() => {
                    blamed.push(format!("{query} error: the program crashed ({status})"));
                    crashes += 1;
                    // Neighbours often crash alike, so the next is sought far away.
                    left.rotate_left(if blamed.len() > 1 { left.len() * 5 / 13 } else { 0 });
                    if blamed.len() > 1 { 1 } else { MOST_AGAIN }
                }
                (Some(Fault::Crash(_)), _) => {
                    let answered =
                        HashSet::<Query>::from_iter(answers.iter().map(|answer| answer.0));
                    asked
                        .iter()
                        .rev()
                        .filter(|query| !answered.contains(query))
                        .for_each(|&query| left.push_front(query));
                    1
                }
                (fault, _) => return Ok(fault),
            };
            if blamed.len() == MOST_CRASHES[1] && self.still_answers(checker, limit)? {
                blamed.drain(..).for_each(|line| checker.read_line(&line));
            }
        }
        if left.is_empty() {
            blamed.iter().for_each(|line| checker.read_line(line));
        }
        Ok(None)
    }

    /// Whether a query that was answered is still answered in a fresh process. If so, the crashes are due to
    /// the other queries, and not to the program as a whole.
    fn still_answers(&self, checker: &Checker, limit: Limit) -> io::Result<bool> {
        let unanswered = HashSet::<Query>::from_iter(checker.unanswered());
        let Some(&query) = checker.queries().iter().rfind(|query| !unanswered.contains(query))
        else {
            return Ok(false);
        };
        let (answers, fault) = self.answers(&[query], limit)?;
        Ok(fault.is_none() && !answers.is_empty())
    }

    /// What a fresh process says to some queries.
    pub fn answers(&self, queries: &[Query], limit: Limit) -> io::Result<(Answers, Option<Fault>)> {
        let (mut answers, mut open) = (Vec::new(), HashSet::<&Query>::from_iter(queries));
        let take = |line: &str| {
            if let Some((query, Some(answer))) = self.suite.read_reply(line)
                && open.remove(&query)
            {
                answers.push((query, answer));
            }
        };
        let exit = self.ask(queries, limit, take, drop)?;
        Ok((answers, exit.fault))
    }

    /// Gives `take` each line of one run, with its query before it if it had none. `count` is told how
    /// many queries have an answer.
    fn ask(
        &self,
        queries: &[Query],
        limit: Limit,
        mut take: impl FnMut(&str),
        mut count: impl FnMut(usize),
    ) -> io::Result<Exit> {
        let phrase = |&query: &Query| {
            self.form.map_or_else(|| query.to_string(), |form| form.arguments(query)) + "\n"
        };
        let (mut in_order, mut open) =
            (InOrder::new(self.suite, queries), HashSet::<&Query>::from_iter(queries));
        let exit =
            process::run(&self.command, queries.iter().map(phrase).collect(), limit, |line| {
                if self.form.is_none() {
                    in_order.read(line, |line| {
                        if let Some((query, Some(_))) = self.suite.read_reply(line) {
                            open.remove(&query);
                        }
                        take(line);
                    });
                } else if let Some(answer) = protocol::answer(self.suite, line) {
                    in_order.read(&answer, &mut take);
                }
                let answered = in_order.count() + queries.len() - open.len();
                count(answered);
                answered == queries.len()
            })?;
        in_order.finish().for_each(|line| take(&line));
        Ok(exit)
    }
}
