//! `amazon verify`

mod process;
mod program;
mod script;
mod verdict;

use crate::{
    console::Console,
    input::{self, Lines},
    options::{self, Format, formats, suites},
};
use amazon_chess::conformance::{Checker, Suite};
use anyhow::{Result, ensure};
use clap::ArgGroup;
use process::OUTPUT_CAP;
use program::Program;
use std::{
    ffi::OsString,
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};
use verdict::Verdict;

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("source").required(true).args(["script", "command", "answers"]),
    override_usage = "amazon verify [OPTIONS] <SCRIPT>
       amazon verify [OPTIONS] -- <COMMAND>...
       amazon verify [OPTIONS] --answers <FILE>",
    after_help = "\
A command reads a query a line, such as `d3 e4`, and replies `d3 e4 5 21 0 29`, in any order.
Scripts and commands run with your own rights: check only code that you trust.

Examples:
  amazon verify solution.py
  amazon verify solution.js --function countSquares
  amazon verify --suite attacks -- ./engine --serve
  amazon verify --answers answers.txt --format json"
)]
pub struct Args {
    /// A Python or JavaScript file with the function to check
    script: Option<PathBuf>,
    /// A program that answers queries on its standard input; no shell is used
    #[arg(last = true)]
    command: Vec<OsString>,
    /// A file of reply lines, or the CSV of `amazon vectors`; - is standard input
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// The questions [default: checkmate, or what a script's function is named for]
    #[arg(long, value_name = "NAME", value_parser = suites())]
    suite: Option<Suite>,
    /// The script's function or Class.method, if it has none of the usual names
    #[arg(long, value_name = "NAME", conflicts_with_all = ["command", "answers"])]
    function: Option<String>,
    /// End a program and its children after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    timeout: Duration,
    /// The form of the report
    #[arg(long, default_value = "text", value_parser = formats(&[Format::Text, Format::Json]))]
    format: Format,
}

pub fn run(args: Args, console: &mut Console) -> Result<()> {
    let suite = args.suite.unwrap_or(Suite::Checkmate);
    let verdict = match (args.script, args.answers) {
        (Some(path), _) => {
            script::verify(&path, args.suite, args.function.as_deref(), args.timeout)?
        }
        (_, Some(path)) => verify_file(&path, suite)?,
        _ => {
            Program { command: args.command, reply_tag: "" }
                .verify(suite, args.timeout, |_| false)?
        }
    };
    if !verdict.passed() {
        console.fail_check();
    }
    verdict.print(args.format, console)
}

fn verify_file(path: &Path, suite: Suite) -> Result<Verdict> {
    let mut file = input::open(path)?.take(OUTPUT_CAP + 1);
    let mut lines = Lines::new(&mut file);
    let mut checker = Checker::new(suite);
    for number in 1_u64.. {
        let Some(text) = lines.next_or_refuse(number, "answer")? else { break };
        checker.read_line(&text);
    }
    ensure!(
        file.limit() > 0,
        "{} is over {} MiB, far more than any suite's answers",
        path.display(),
        OUTPUT_CAP >> 20
    );
    Ok(Verdict { report: checker.finish(), fault: None, stderr: String::new() })
}
