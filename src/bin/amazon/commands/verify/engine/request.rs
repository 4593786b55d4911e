//! The ways in which an engine may be asked for a perft.

use super::session::{Session, setoption};
use crate::{commands::verify::process::Limit, output::phrases::shell_word};
use amazon_chess::{Board, Setup, Variant, conformance::Perft};
use anyhow::Result;
use std::{ffi::OsString, time::Duration};

#[derive(Clone)]
pub enum Request {
    /// A command that follows `position`, or that has `{fen}` in it. The depth is at its end, or at `{depth}`.
    Command(String),
    /// The program is run for each question, with the depth, the FEN and any moves as its arguments.
    Arguments,
}

/// The program, and how it is set up.
pub struct Launcher {
    pub command: Vec<OsString>,
    pub options: Vec<(String, String)>,
    pub variant: Variant,
    pub limit: Limit,
}

/// What [`Request`] needs of a [`Perft`].
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub fen: &'a str,
    pub moves: &'a [String],
    pub depth: u32,
    pub chess960: bool,
}

impl<'a> From<&'a Perft> for Question<'a> {
    fn from(perft: &'a Perft) -> Self {
        Self { fen: &perft.fen, moves: &perft.moves, depth: perft.depth, chess960: perft.chess960 }
    }
}

impl Question<'_> {
    /// The position after its moves.
    pub fn board(&self, variant: &Variant) -> Result<Board> {
        let start = Board::new(Setup::from_fen(self.fen, variant)?, variant)?;
        self.moves
            .iter()
            .try_fold(start, |board, mv| Ok(board.after(variant.parse_uci(&board, mv)?)))
    }

    fn arguments(&self) -> Vec<String> {
        let moves = Some(self.moves.join(" ")).filter(|moves| !moves.is_empty());
        [self.depth.to_string(), self.fen.into()].into_iter().chain(moves).collect()
    }
}

impl Launcher {
    /// How long an engine has to start, and to answer the first question.
    pub fn patience(&self) -> Duration {
        (self.limit.allowed() / 12).max(Duration::from_secs(2))
    }

    pub fn start(&self, is_recorded: bool) -> Result<Session> {
        let mut session = Session::start(&self.command, self.limit, is_recorded)?;
        session.greet(&self.options, self.patience()).map(|()| session)
    }

    /// Sends a question. It starts the engine afresh if none is running, or if the running one has the wrong
    /// setting of `chess960`.
    pub fn put(
        &self,
        request: &Request,
        question: Question<'_>,
        running: Option<(Session, bool)>,
        is_recorded: bool,
    ) -> Result<Session> {
        let Request::Command(command) = request else {
            let arguments = question.arguments().into_iter().map(OsString::from);
            let command = Vec::from_iter(self.command.iter().cloned().chain(arguments));
            let mut session = Session::start(&command, self.limit, is_recorded)?;
            session.close_input();
            session.record(&self.shell_line(question));
            return Ok(session);
        };
        let (mut session, chess960) =
            running.map_or_else(|| self.start(is_recorded).map(|new| (new, false)), Ok)?;
        self.lines(command, question, chess960)?.iter().for_each(|line| session.send(line));
        Ok(session)
    }

    /// What a user would type to ask it.
    pub fn commands(&self, request: &Request, question: Question<'_>) -> Result<Vec<String>> {
        let Request::Command(command) = request else { return Ok(vec![self.shell_line(question)]) };
        let options = self.options.iter().map(|(name, value)| setoption(name, value));
        Ok(options.chain(self.lines(command, question, false)?).collect())
    }

    fn lines(&self, command: &str, question: Question<'_>, chess960: bool) -> Result<Vec<String>> {
        let Question { fen, moves, depth, .. } = question;
        let mut lines = Vec::from_iter(
            (question.chess960 != chess960)
                .then(|| setoption("UCI_Chess960", &question.chess960.to_string())),
        );
        let mut command = match command.contains("{depth}") {
            true => command.replace("{depth}", &depth.to_string()),
            false => format!("{command} {depth}"),
        };
        match (command.contains("{fen}"), moves) {
            (true, []) => command = command.replace("{fen}", fen),
            (true, _) => {
                command = command.replace(
                    "{fen}",
                    &self.variant.fen(&question.board(&self.variant)?.into()).to_string(),
                )
            }
            (false, []) => lines.push(format!("position fen {fen}")),
            (false, _) => lines.push(format!("position fen {fen} moves {}", moves.join(" "))),
        }
        lines.extend(command.split(';').map(|line| line.trim().into()));
        Ok(lines)
    }

    fn shell_line(&self, question: Question<'_>) -> String {
        let words = self
            .command
            .iter()
            .map(|word| word.to_string_lossy().into_owned())
            .chain(question.arguments());
        let quoted =
            |word: String| match word.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c))
                && !word.is_empty()
            {
                true => word,
                false => shell_word(&word),
            };
        Vec::from_iter(words.map(quoted)).join(" ")
    }
}
