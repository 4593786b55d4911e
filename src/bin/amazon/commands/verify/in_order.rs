//! Matches answers that name no query with the queries, in order.

use amazon_chess::conformance::{Query, Suite};

/// Holds back the lines that have an answer but no query. They count as answers only if no line turns out to
/// name its query.
pub struct InOrder<'a> {
    suite: Suite,
    queries: &'a [Query],
    held: Vec<String>,
    /// Whether the held lines are known not to be answers.
    is_ruled_out: bool,
}

impl<'a> InOrder<'a> {
    pub fn new(suite: Suite, queries: &'a [Query]) -> Self {
        Self { suite, queries, held: Vec::new(), is_ruled_out: false }
    }

    /// Takes a line, and gives `take` those that are not held back.
    pub fn read(&mut self, line: &str, mut take: impl FnMut(&str)) {
        if !self.is_ruled_out {
            let is_bare = self.suite.read_answer(line).is_some();
            if is_bare && self.held.len() < self.queries.len() {
                return self.held.push(line.into());
            } else if is_bare || self.suite.read_reply(line).is_some_and(|reply| reply.1.is_some())
            {
                self.is_ruled_out = true;
                self.held.drain(..).for_each(|line| take(&line));
            }
        }
        take(line);
    }

    /// How many answers are held.
    pub fn count(&self) -> usize {
        self.held.len()
    }

    /// Each line that is still held, after its query.
    pub fn finish(self) -> impl Iterator<Item = String> {
        self.queries.iter().zip(self.held).map(|(query, answer)| format!("{query} {answer}"))
    }
}
