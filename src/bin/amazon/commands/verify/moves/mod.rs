//! `amazon verify --suite moves`

mod handshake;
mod outcome;

use super::{
    engine::{Engine, Launcher, Request},
    process::Limit,
    progress::with_progress,
};
use crate::{
    input::{self, Positions, Sink, Verdict},
    options::{FileFormat, Format},
    output::console::Console,
    rules,
};
use amazon_chess::{
    Board, Variant,
    conformance::{Divide, MoveSuite},
};
use anyhow::{Result, ensure};
use outcome::Outcome;
use std::{ffi::OsString, path::PathBuf, time::Duration};

/// The commands that are tried in turn.
const USUAL_COMMANDS: [&str; 3] = ["go perft", "perft", "divide"];
/// The most positions that a file may add.
const MOST_ADDED: usize = 100_000;

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Move generators")]
pub struct Args {
    /// Check this position too; may be repeated
    #[arg(long, value_name = "FEN")]
    fen: Vec<String>,
    /// Check the positions of an EPD, FEN or PGN file too
    #[arg(long, visible_alias = "epd", value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// The plies to count from your own positions [default: 3]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Board::MAX_PERFT_DEPTH.into()))]
    depth: Option<u32>,
    /// Set one of the engine's options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = option)]
    option: Vec<(String, String)>,
    /// The engine's command, if it is not `go perft`, `perft` or `divide`; it may hold {depth} and {fen}
    #[arg(long, value_name = "TEXT", value_parser = one_line)]
    perft_command: Option<String>,
    /// Run the program for each position, with the arguments DEPTH FEN [MOVES], as perftree does
    #[arg(long, conflicts_with_all = ["perft_command", "option"])]
    perftree: bool,
    #[command(flatten)]
    rules: rules::Args,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|_| !text.contains(char::is_control));
    parts
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("write a name, = and a value, on one line")
}

fn one_line(text: &str) -> Result<String, &'static str> {
    let is_fine = !text.trim().is_empty() && !text.contains(char::is_control);
    is_fine.then(|| text.trim().into()).ok_or("write the command on one line, with ; between two")
}

impl Args {
    fn requests(&self) -> Vec<Request> {
        match &self.perft_command {
            Some(command) => vec![Request::Command(command.clone())],
            None if self.perftree => vec![Request::Arguments],
            None => USUAL_COMMANDS.map(|command| Request::Command(command.into())).into(),
        }
    }

    fn sets(&self, option: &str) -> bool {
        self.option.iter().any(|own| own.0.eq_ignore_ascii_case(option))
    }

    pub fn is_given(&self) -> bool {
        !(self.fen.is_empty() && self.option.is_empty())
            || self.input.is_some()
            || self.depth.is_some()
            || self.perft_command.is_some()
            || self.perftree
            || self.rules.is_given()
    }
}

pub fn run(
    args: &Args,
    command: Vec<OsString>,
    file_format: &FileFormat,
    timeout: Duration,
    format: Format,
    console: &mut Console,
) -> Result<()> {
    let variant = args.rules.variant()?;
    _ = args.rules.board(None)?;
    let mut own = Own { suite: MoveSuite::new(&variant), args, variant, count: 0 };
    args.fen.iter().try_for_each(|fen| own.add(fen))?;
    if let Some(path) = &args.input {
        input::read(file_format.open(path)?, &mut Positions::new(&mut own), console)?;
    }
    ensure!(
        own.count > 0 || args.depth.is_none(),
        "--depth is for your own positions: give --fen or --input"
    );

    let named = args.rules.variant_name().filter(|_| !args.sets("UCI_Variant"));
    let named = named.map(|name| ("UCI_Variant".into(), name.into()));
    let (options, limit) =
        (args.option.iter().cloned().chain(named).collect(), Limit::from_now(timeout));
    let mut engine =
        match Engine::start(Launcher { command, options, variant, limit }, &args.requests())? {
            Ok(engine) => engine,
            Err(failure) => return handshake::fail(failure, args, &own.suite, format, console),
        };
    handshake::check_rules(&mut engine, args, &variant)?;

    let mut failure = Ok(());
    let report = with_progress(own.suite.count(), "positions", |bar| {
        own.suite.check_within(
            || limit.left(),
            |perft| {
                bar.set_position((bar.position() + 1).min(own.suite.count() as u64));
                engine.ask(perft.into()).unwrap_or_else(|error| {
                    failure = Err(error);
                    Divide::Stop
                })
            },
        )
    })?;
    failure?;
    Outcome::new(report, engine)?.print(format, console)
}

/// The suite, while the user's own positions are added.
struct Own<'a> {
    suite: MoveSuite,
    args: &'a Args,
    variant: Variant,
    count: usize,
}

impl Own<'_> {
    fn add(&mut self, text: &str) -> Result<()> {
        let setup = rules::read(text, &self.variant)?.setup;
        _ = rules::board(setup, &self.variant)?;
        self.suite.add(setup, self.args.depth.unwrap_or(3))?;
        self.count += 1;
        Ok(())
    }
}

impl Sink for Own<'_> {
    fn fen(&mut self, text: &str, _: &mut Console) -> Verdict {
        ensure!(self.count < MOST_ADDED, "the file has over {MOST_ADDED} positions: split it");
        Ok(self.add(text).map_err(Into::into))
    }

    fn variant(&self) -> Variant {
        self.variant
    }
}
