//! The verdict, and its text.

use super::{Answer, Mistake, Query, Suite};
use crate::{diagram::Diagram, types::Square};
use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// The verdict on an implementation. It prints as the report of `amazon verify`.
///
/// Each query counts once: as right, wrong, missing, unreadable or contradictory.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "a report fails no test until `passed` is asserted"]
pub struct Report {
    /// The suite that was put.
    pub suite: Suite,
    /// Queries with the right answer.
    pub right: usize,
    /// Queries with another answer, or an error.
    pub wrong: usize,
    /// Queries that no line named.
    pub missing: usize,
    /// Queries that a line named, but without an answer that could be read.
    pub unreadable: usize,
    /// Queries with two different answers.
    pub contradictory: usize,
    /// Lines that were not replies. Blank ones are not counted.
    pub ignored_lines: usize,
    /// The simplest wrong answer.
    pub simplest: Option<Failure>,
    /// Sentences on what the failures share, and on the first of each kind.
    pub findings: Vec<String>,
    /// The one or two known mistakes that together reproduce every answer, if any do.
    pub mistakes: Vec<Mistake>,
    /// Whether the first failure passed in a fresh process; `None` if it was not tried again.
    pub state_leaks: Option<bool>,
    /// A few failed queries with their right answers, for the author's own tests.
    pub examples: Vec<(Query, Answer)>,
}

/// One wrong answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The question.
    pub query: Query,
    /// The right answer.
    pub expected: Answer,
    /// The answer that was given.
    pub got: Answer,
    /// The squares that differ, where that is known, each with the reason.
    pub differences: Vec<(Square, String)>,
}

impl Report {
    /// The number of queries in the suite.
    pub const fn total(&self) -> usize {
        self.right + self.wrong + self.missing + self.unreadable + self.contradictory
    }

    /// Whether every query has the right answer.
    pub const fn passed(&self) -> bool {
        self.right == self.total()
    }

    /// The report's text after its first line.
    fn write_details(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mistakes = self.mistakes.iter().map(|mistake| mistake.description.clone());
        write_list(f, "Known mistakes that reproduce every answer:", mistakes)?;
        match self.state_leaks {
            Some(true) => f.write_str(
                "\n\nState leaks between calls: the first failure passes alone in a fresh process.\n\
                 Look for a cache, a global or a default argument that one call leaves to the next.",
            )?,
            Some(false) => f.write_str("\n\nThe first failure also fails alone in a fresh process.")?,
            None => {}
        }
        write_list(f, "What the failures share:", self.findings.iter().cloned())?;
        if let Some(failure) = &self.simplest {
            write!(f, "\n\n{failure}")?;
        }
        write_list(
            f,
            "For your own tests:",
            self.examples.iter().map(|(query, answer)| test_case(*query, answer)),
        )
    }
}

/// A case as most languages would write its arguments and result.
fn test_case(query: Query, answer: &Answer) -> String {
    match query {
        Query::Checkmate(position) => {
            format!("(\"{}\", \"{}\", {answer}),", position.king(), position.amazon())
        }
        Query::Attacks(square, occupied) | Query::Piece(_, square, occupied) => {
            format!("(\"{square}\", {occupied}, {answer}),")
        }
        Query::Color(square) => format!("(\"{square}\", \"{answer}\"),"),
        Query::SameColor(a, b) => format!("(\"{a}\", \"{b}\", {answer}),"),
    }
}

pub(super) fn write_list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    items: impl Iterator<Item = String>,
) -> fmt::Result {
    for (i, item) in items.enumerate() {
        if i == 0 {
            write!(f, "\n\n{heading}")?;
        }
        write!(f, "\n  {}", item.replace('\n', "\n  "))?;
    }
    Ok(())
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { suite, right, wrong, missing, unreadable, contradictory, ignored_lines, .. } =
            self;
        write!(
            f,
            "{suite}: {right} of {} right, {wrong} wrong, {missing} missing, ",
            self.total()
        )?;
        write!(f, "{unreadable} unreadable, {contradictory} contradictory")?;
        if *ignored_lines > 0 {
            write!(f, " (other lines ignored: {ignored_lines})")?;
        }
        self.write_details(f)
    }
}

impl Failure {
    /// The right answer, drawn. Colour questions have no diagram.
    pub fn diagram(&self) -> Option<Diagram> {
        match self.query {
            Query::Checkmate(position) => Some(Diagram::classification(position)),
            query => query
                .attacker()
                .map(|(piece, square, occupied)| Diagram::attacks(piece, square, occupied)),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.query {
            Query::Checkmate(position) => write!(
                f,
                "Simplest failure: king {}, amazon {}",
                position.king(),
                position.amazon()
            )?,
            Query::Attacks(square, occupied) | Query::Piece(_, square, occupied) => {
                write!(f, "Simplest failure: {} {square}, occupied {occupied}", self.query.noun())?
            }
            query => write!(f, "Simplest failure: {query}")?,
        }
        write!(f, "\n  expected {}\n  got      {}", self.expected, self.got)?;
        if let Some(diagram) = self.diagram() {
            write!(f, "\n\n{diagram}")?;
        }
        write_list(
            f,
            "Squares that differ:",
            self.differences.iter().map(|(_, reason)| reason.clone()),
        )
    }
}
