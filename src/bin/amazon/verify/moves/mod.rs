//! `amazon verify --suite moves`

use super::{
    engine::Engine,
    process::Limit,
    progress::with_progress,
    verdict::{self, write_text},
};
use crate::{
    console::Console,
    fen::Fen,
    input::{self, Positions, Sink, Verdict},
    options::{FileFormat, Format},
    rules,
};
use amazon_chess::{
    Board, Variant,
    conformance::{Divide, MoveFault, MoveReport, MoveSuite},
};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::{ffi::OsString, io::Write, path::PathBuf, time::Duration};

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
    #[command(flatten)]
    rules: rules::Args,
}

fn option(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').filter(|_| !text.contains(char::is_control));
    parts
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("write a name, = and a value, on one line")
}

impl Args {
    pub fn is_given(&self) -> bool {
        !(self.fen.is_empty() && self.option.is_empty())
            || self.input.is_some()
            || self.depth.is_some()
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
    args.rules.board(None)?;
    let mut own = Own { suite: MoveSuite::new(&variant), args, variant, count: 0 };
    args.fen.iter().try_for_each(|fen| own.add(fen))?;
    if let Some(path) = &args.input {
        input::read(file_format.open(path)?, &mut Positions::new(&mut own), console)?;
    }
    ensure!(
        own.count > 0 || args.depth.is_none(),
        "--depth is for your own positions: give --fen or --input"
    );

    let named = args.rules.variant_name().map(|name| ("UCI_Variant".into(), name.into()));
    let options = Vec::from_iter(
        args.option
            .iter()
            .cloned()
            .chain(named.filter(|_| args.option.iter().all(|own| own.0 != "UCI_Variant"))),
    );
    let (mut engine, mut failure) =
        (Engine::new(command, &options, Limit::from_now(timeout)), Ok(()));
    let report = with_progress(own.suite.count(), "positions", |bar| {
        own.suite.check(|perft| {
            bar.set_position((bar.position() + 1).min(own.suite.count() as u64));
            engine.ask(perft).unwrap_or_else(|error| {
                failure = Err(error);
                Divide::Stop
            })
        })
    })?;
    failure?;

    let passed = report.passed() && engine.bad_total.is_none();
    if !passed {
        console.fail_check();
    }
    if format == Format::Json {
        return Ok(writeln!(console, "{:#}", json(passed, &report, &engine))?);
    }
    write_text(passed, &report, &engine.ending, report.unanswered.is_some(), console)?;
    Ok(engine.bad_total.iter().try_for_each(|text| writeln!(console, "\n{text}"))?)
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
        let Fen { text, setup } = Fen::read(text.trim(), &self.variant)?;
        self.args.rules.check(&text, &setup, &self.variant)?;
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

fn json(passed: bool, report: &MoveReport, engine: &Engine) -> Value {
    let cause = |fault: &MoveFault| {
        json!({
            "kind": fault.kind,
            "rule": fault.rule,
            "move": fault.mv,
            "description": fault.description,
            "fen": fault.perft.fen,
            "moves": fault.perft.moves,
            "depth": fault.perft.depth,
            "diagram": fault.diagram.to_string(),
        })
    };
    json!({
        "suite": "moves",
        "passed": passed,
        "total": report.total,
        "right": report.right,
        "wrong": report.wrong,
        "missing": report.total - report.right - report.wrong,
        "leaves": report.leaves,
        "causes": report.faults.iter().map(cause).collect::<Value>(),
        "unanswered": report.unanswered.as_ref().map(ToString::to_string),
        "findings": Vec::from_iter(&engine.bad_total),
        "fault": engine.ending.fault.map(verdict::fault),
        "stderr": engine.ending.stderr,
    })
}
