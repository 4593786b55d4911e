//! Collects an implementation's answers.

use super::{Answer, Query, Suite, reply::printable};
use alloc::{string::String, vec, vec::Vec};

/// Collects answers to a suite, in any order, and then makes a [`Report`](super::Report).
///
/// ```
/// use amazon_chess::conformance::{Checker, Suite};
///
/// let mut checker = Checker::new(Suite::Checkmate);
/// checker.read_line("d3 e4 [5, 21, 0, 29]");
/// let report = checker.finish();
/// assert_eq!((report.right, report.missing, report.passed()), (1, 4031, false));
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    pub(super) suite: Suite,
    pub(super) queries: Vec<Query>,
    pub(super) slots: Vec<Slot>,
    pub(super) first_answered: Option<Query>,
    pub(super) ignored_lines: usize,
    pub(super) first_ignored: Option<String>,
    answered: usize,
}

/// What has been said about one query.
#[derive(Clone, Debug)]
pub(super) enum Slot {
    Missing,
    /// The first line that named the query, while none has answered it.
    Unreadable(String),
    Answered(Answer),
    Contradictory(Answer, Answer),
}

impl Checker {
    /// A checker with no answers yet.
    pub fn new(suite: Suite) -> Self {
        let queries = suite.queries();
        let slots = vec![Slot::Missing; queries.len()];
        Self {
            suite,
            queries,
            slots,
            first_answered: None,
            ignored_lines: 0,
            first_ignored: None,
            answered: 0,
        }
    }

    /// The questions to put.
    pub fn queries(&self) -> &[Query] {
        &self.queries
    }

    /// How many of them have an answer so far.
    pub const fn answered(&self) -> usize {
        self.answered
    }

    /// Those that have none.
    pub fn unanswered(&self) -> impl Iterator<Item = Query> {
        let slots = self.queries.iter().zip(&self.slots);
        slots
            .filter(|(_, slot)| matches!(slot, Slot::Missing | Slot::Unreadable(_)))
            .map(|(&query, _)| query)
    }

    /// Takes a line of output, as [`Suite::read_reply`] reads it. One that is no reply is counted.
    pub fn read_line(&mut self, line: &str) {
        let reply = self.suite.read_reply(line);
        let index = reply.as_ref().and_then(|&(query, _)| {
            self.queries.binary_search_by_key(&query.key(), |q| q.key()).ok()
        });
        match (index, reply) {
            (Some(index), Some((_, Some(answer)))) => self.record(index, answer),
            (Some(index), _) if matches!(self.slots[index], Slot::Missing) => {
                self.slots[index] = Slot::Unreadable(printable(line.trim()))
            }
            _ if line.trim().is_empty() => {}
            _ => {
                self.ignored_lines += 1;
                self.first_ignored.get_or_insert_with(|| printable(line.trim()));
            }
        }
    }

    pub(super) fn record(&mut self, index: usize, answer: Answer) {
        self.first_answered.get_or_insert(self.queries[index]);
        self.slots[index] = match &self.slots[index] {
            earlier @ (Slot::Missing | Slot::Unreadable(_)) => {
                // A line that named the query before its answer came was debug output after all.
                self.ignored_lines += usize::from(matches!(earlier, Slot::Unreadable(_)));
                self.answered += 1;
                Slot::Answered(answer)
            }
            Slot::Answered(earlier) if !earlier.agrees_with(&answer) => {
                Slot::Contradictory(earlier.clone(), answer)
            }
            Slot::Answered(Answer::Counts(_)) => Slot::Answered(answer),
            Slot::Answered(_) | Slot::Contradictory(..) => return,
        };
    }
}
