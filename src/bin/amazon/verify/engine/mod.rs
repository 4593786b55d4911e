//! Asks a UCI engine for `go perft`, and starts it again after a crash.

mod shape;
mod words;

mod request;
mod session;

mod dialect;
mod reply;

use super::process::{Ending, Fault, Limit, Process};
use amazon_chess::conformance::{Divide, Perft};
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;

/// No position has more moves, however they are miscounted.
const MOST_MOVES: usize = 4096;

pub struct Engine {
    command: Vec<OsString>,
    /// The commands that set it up.
    greeting: String,
    limit: Limit,
    /// With whether it castles as in Chess960.
    process: Option<(Process, bool)>,
    has_spoken: bool,
    last_total: u64,
    /// How it last ended, or its first crash.
    pub ending: Ending,
    /// The first total that was not the sum of its moves' counts.
    pub bad_total: Option<String>,
}

impl Engine {
    pub fn new(command: Vec<OsString>, options: &[(String, String)], limit: Limit) -> Self {
        let options = String::from_iter(options.iter().map(|(name, value)| setoption(name, value)));
        let greeting = format!("uci\n{options}ucinewgame\nisready\n");
        Self {
            command,
            greeting,
            limit,
            process: None,
            has_spoken: false,
            last_total: 0,
            ending: Ending::default(),
            bad_total: None,
        }
    }

    pub fn ask(&mut self, perft: &Perft) -> Result<Divide> {
        let (mut process, chess960) = match self.process.take() {
            Some(running) => running,
            None => (self.start()?, false),
        };
        if perft.chess960 != chess960 {
            process.send(setoption("UCI_Chess960", &perft.chess960.to_string()));
        }
        process.send(format!("{perft}\n"));

        let mut counts = Vec::new();
        while let Some(line) = process.next_line(false)? {
            self.has_spoken = true;
            match read(&line) {
                Some(Line::Count(mv, count)) if counts.len() < MOST_MOVES => {
                    counts.push((mv.into(), count))
                }
                // Some engines give their total twice.
                Some(Line::Total(total))
                    if counts.is_empty() && total > 0 && total == self.last_total => {}
                Some(Line::Total(total)) => {
                    self.check_total(total, &counts, perft)?;
                    self.process = Some((process, perft.chess960));
                    return Ok(Divide::Counts(counts));
                }
                Some(Line::Refusal) => bail!(
                    "the engine does not know `go perft`: it said {:?}",
                    amazon_chess::conformance::printable(&line)
                ),
                _ => {}
            }
        }
        let ending = process.finish();
        let may_go_on = self.has_spoken && matches!(ending.fault, Some(Fault::Crash(_)));
        if !may_go_on || self.ending.fault.is_none() {
            self.ending = ending;
        }
        Ok(if may_go_on { Divide::Crash } else { Divide::Stop })
    }

    fn start(&self) -> Result<Process> {
        let process = Process::spawn(&self.command, self.limit);
        let process =
            process.with_context(|| format!("cannot run {}", self.command[0].display()))?;
        process.send(self.greeting.clone());
        Ok(process)
    }

    fn check_total(&mut self, total: u64, counts: &[(String, u64)], perft: &Perft) -> Result<()> {
        ensure!(
            total == 0 || !counts.is_empty() || self.last_total > 0,
            "the engine gives only a total: `go perft` must print each move's count first, as in `e2e4: 20`"
        );
        let sum = counts.iter().fold(0, |sum, count| count.1.saturating_add(sum));
        if sum != total {
            let commands = perft.to_string().replace('\n', "\n  ");
            self.bad_total.get_or_insert(format!(
                "The counts add up to {sum}, but the total is {total}, for:\n  {commands}"
            ));
        }
        self.last_total = if total > 0 { total } else { self.last_total };
        Ok(())
    }
}

fn setoption(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

enum Line<'a> {
    Count(&'a str, u64),
    Total(u64),
    Refusal,
}

/// Reads `e2e4: 20` or `e2e4 20`, and `Nodes searched: 400`, `Total 400` or `400`.
fn read(line: &str) -> Option<Line<'_>> {
    let words =
        Vec::from_iter(line.split([' ', '\t', ':', '=']).filter(|word| !matches!(*word, "" | "-")));
    let (first, lowercase) = (words.first()?, line.trim().to_lowercase());
    let number = words.iter().find_map(|word| word.parse().ok());
    let label = lowercase.split(|c: char| c.is_ascii_digit()).next()?;
    let is_total = ["nodes", "total"].iter().any(|word| label.starts_with(word))
        && !["/", "per s", "time"].iter().any(|word| label.contains(word));
    match first.as_bytes() {
        [_, b'0'..=b'9', _, b'0'..=b'9', ..] if first.starts_with(char::is_alphabetic) => {
            Some(Line::Count(first, number?))
        }
        _ if is_total || words.len() == 1 && number.is_some() => Some(Line::Total(number?)),
        _ => (*first == "bestmove"
            || lowercase.starts_with("unknown command") && lowercase.contains("perft"))
        .then_some(Line::Refusal),
    }
}
