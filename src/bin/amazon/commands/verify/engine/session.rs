//! One run of an engine: its handshake, and its lines as they come.

use crate::commands::verify::{
    excerpt::Excerpt,
    process::{Exit, Limit, Process},
};
use anstream::adapter::strip_str;
use anyhow::{Context, Result};
use std::{ffi::OsString, fmt, time::Duration};

/// A program that does not answer `uci` within this time is taken to know only the commands for perft.
const TO_GREET: Duration = Duration::from_secs(1);
/// The most options that are remembered.
const MOST_OPTIONS: usize = 1000;

pub enum Heard {
    Line(String),
    Silence,
    /// The program has ended, or has been ended.
    End,
}

/// Each line that was sent, with the first and last of those that then came back.
#[derive(Default)]
pub struct Transcript(Vec<(String, Excerpt<4>)>);

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(sent, heard)| {
            writeln!(f, "{}", format!("> {sent}\n{heard}").trim_end())
        })
    }
}

pub struct Session {
    process: Process,
    /// The `option` lines, after their `name`.
    options: Vec<String>,
    pub is_uci: bool,
    pub answers_isready: bool,
    /// The times that `isready` has been sent and not yet answered.
    pub owed: u32,
    pub has_spoken: bool,
    /// What was sent and heard, until it is taken.
    pub transcript: Option<Transcript>,
}

impl Session {
    pub fn start(command: &[OsString], limit: Limit, is_recorded: bool) -> Result<Self> {
        let process = Process::spawn(command, limit)
            .with_context(|| format!("cannot run {}", command[0].display()))?;
        Ok(Self {
            process,
            options: Vec::new(),
            is_uci: false,
            answers_isready: false,
            owed: 0,
            has_spoken: false,
            transcript: is_recorded.then(Transcript::default),
        })
    }

    /// Shakes hands, and sets some options. A UCI engine then has `patience` to be ready.
    pub fn greet(&mut self, options: &[(String, String)], patience: Duration) -> Result<()> {
        self.send("uci");
        while !self.is_uci && matches!(self.listen(TO_GREET.min(patience))?, Heard::Line(_)) {}
        options.iter().for_each(|(name, value)| self.send(&setoption(name, value)));
        self.send("ucinewgame");
        self.send("isready");
        let patience = if self.is_uci { patience } else { Duration::ZERO };
        while self.owed > 0 && matches!(self.listen(patience)?, Heard::Line(_)) {}
        Ok(())
    }

    pub fn send(&mut self, line: &str) {
        self.record(line);
        self.owed += u32::from(line == "isready");
        self.process.send(format!("{line}\n"));
    }

    pub fn record(&mut self, sent: &str) {
        self.transcript.iter_mut().for_each(|it| it.0.push((sent.into(), Excerpt::default())));
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
    }

    /// The next line, unless there is none for so long.
    pub fn listen(&mut self, silence: Duration) -> Result<Heard> {
        if self.process.is_silent_for(silence)? {
            return Ok(Heard::Silence);
        }
        let Some(line) = self.process.next_line(false)? else { return Ok(Heard::End) };
        let line = strip_str(&line.replace('\0', " ")).to_string();
        let text = line.trim();
        if let Some((_, option)) = text.split_once("option name ") {
            self.options.extend((self.options.len() < MOST_OPTIONS).then(|| option.to_lowercase()));
        } else if let Some((_, heard)) = self.transcript.as_mut().and_then(|it| it.0.last_mut())
            && !text.is_empty()
        {
            heard.add(&format!("< {text}"));
        }
        // The line may start with the engine's prompt.
        if text.ends_with("readyok") {
            (self.answers_isready, self.owed) = (true, self.owed.saturating_sub(1));
        }
        self.is_uci |= text.ends_with("uciok");
        self.has_spoken = true;
        Ok(Heard::Line(line))
    }

    /// Whether it has named an option, and this value among any that it lists.
    pub fn offers(&self, name: &str, value: &str) -> bool {
        self.options.iter().any(|option| {
            let mut words = option.split_whitespace();
            words.next() == Some(&name.to_lowercase())
                && (!option.contains(" var ") || words.any(|word| word == value))
        })
    }

    pub fn finish(self) -> Exit {
        self.process.finish()
    }
}

pub fn setoption(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}")
}
