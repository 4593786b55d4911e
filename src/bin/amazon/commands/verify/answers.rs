//! Checks a file of answers.

use super::{
    in_order::InOrder,
    process::{Exit, OUTPUT_CAP},
    verdict::Verdict,
};
use crate::{
    input::{self, Header, Record, Roles, Schema, Source},
    output::console::Console,
};
use amazon_chess::conformance::{Checker, Suite};
use anyhow::Result;
use std::borrow::Cow;

pub fn verify(source: Source, suite: Suite, console: &mut Console) -> Result<Verdict> {
    let refusal = format!("it is over {} MiB, far more than any suite's answers", OUTPUT_CAP >> 20);
    let queries = suite.queries();
    let mut answers =
        Answers { suite, checker: Checker::new(suite), in_order: InOrder::new(suite, &queries) };
    input::read(source.capped(OUTPUT_CAP, refusal), &mut answers, console)?;
    answers.in_order.finish().for_each(|line| answers.checker.read_line(&line));
    Ok(Verdict { report: answers.checker.finish(), exit: Exit::default() })
}

struct Answers<'q> {
    suite: Suite,
    checker: Checker,
    in_order: InOrder<'q>,
}

impl Answers<'_> {
    /// How many columns the query takes, and how many it takes with the shortest answer.
    fn widths(&self) -> (usize, usize) {
        match self.suite {
            Suite::Color => (1, 2),
            Suite::Checkmate => (2, 6),
            _ => (2, 3),
        }
    }

    /// A record as a reply line. Answers whose columns have other names keep their order.
    fn line<'a>(&self, record: Record<'a>) -> Cow<'a, str> {
        let header = match record {
            Record::Text(line) => return line.into(),
            Record::Words(header, _) | Record::Cells(header, _) => header,
        };
        let (query, least) = self.widths();
        let cells: Vec<_> = if (0..least).all(|role| header.column(role).is_some()) {
            (0..self.roles().len()).filter_map(|role| record.cell(role)).collect()
        } else {
            let asked = Vec::from_iter((0..query).filter_map(|role| header.column(role)));
            let others = (0..).filter(|column| !asked.contains(column));
            asked.iter().copied().chain(others).map_while(|column| record.at(column)).collect()
        };
        cells.join(" ").into()
    }
}

impl Schema for Answers<'_> {
    /// A program's saved output may have other lines among its replies.
    const STRICT: bool = false;

    fn roles(&self) -> Roles {
        match self.suite {
            suite if suite.piece().is_some() => {
                &[&["square", "from"], &["occupied", "occupancy", "blockers"], &["attacks"]]
            }
            Suite::Color => &[&["square", "cell"], &["color", "colour"]],
            Suite::SameColor => &[&["first"], &["second"], &["samecolor", "samecolour", "same"]],
            _ => &[
                &["king", "kings", "wk"],
                &["amazon", "amazons", "wa"],
                &["checkmate", "checkmates", "mate"],
                &["check", "checks"],
                &["stalemate", "stalemates"],
                &["safe"],
                &["checkmatemask"],
                &["checkmask"],
                &["stalematemask"],
                &["safemask"],
            ],
        }
    }

    fn needs(&self) -> &'static str {
        "the keys that `amazon vectors --format json` gives"
    }

    fn is_header(&self, header: &Header) -> bool {
        (0..self.widths().0).all(|role| header.column(role).is_some())
    }

    fn is_row(&self, record: Record<'_>) -> bool {
        let line = self.line(record);
        self.suite.read_reply(&line).is_some() || self.suite.read_answer(&line).is_some()
    }

    fn take(&mut self, record: Record<'_>, _: &mut Console) -> input::Verdict {
        let line = self.line(record);
        let held = self.in_order.count();
        self.in_order.read(&line, |line| self.checker.read_line(line));
        let is_taken = self.in_order.count() > held || self.suite.read_reply(&line).is_some();
        Ok(is_taken.then_some(()).ok_or("this line is no reply, and is ignored".into()))
    }
}
