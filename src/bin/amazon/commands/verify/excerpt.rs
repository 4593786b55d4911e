//! Keeps what is worth showing of a long text, such as a program's standard error.

use amazon_chess::conformance::printable;
use std::{collections::VecDeque, fmt};

/// Its first and its last lines, short and free of control characters. A panic's message is at the start,
/// and a Python exception's at the end.
#[derive(Default)]
pub struct Excerpt<const AT_EACH_END: usize = 15> {
    first: Vec<String>,
    last: VecDeque<String>,
    skipped: usize,
}

impl<const AT_EACH_END: usize> Excerpt<AT_EACH_END> {
    pub fn add(&mut self, text: &str) {
        let mut lines = text.lines();
        self.first.extend(lines.by_ref().take(AT_EACH_END - self.first.len()).map(printable));
        let early = lines.clone().count().saturating_sub(AT_EACH_END);
        self.last.extend(lines.skip(early).map(printable));
        self.skipped +=
            early + self.last.drain(..self.last.len().saturating_sub(AT_EACH_END)).count();
    }
}

impl<const AT_EACH_END: usize> fmt::Display for Excerpt<AT_EACH_END> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = (self.skipped > 0).then(|| format!("({} more lines)", self.skipped));
        let lines = self.first.iter().chain(&gap).chain(&self.last);
        f.write_str(Vec::from_iter(lines.map(String::as_str)).join("\n").trim_matches('\n'))
    }
}
