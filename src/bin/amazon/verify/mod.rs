//! `amazon verify`

mod answers;
mod process;
mod program;
mod script;
mod verdict;

use crate::{
    console::Console,
    options::{self, Format, formats, suites},
};
use amazon_chess::conformance::Suite;
use anyhow::Result;
use clap::ArgGroup;
use program::Program;
use std::{ffi::OsString, path::PathBuf, time::Duration};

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
    /// A file of reply lines, or the CSV or JSON of `amazon vectors`; - is standard input
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    file_format: options::FileFormat,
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
        (_, Some(path)) => answers::verify(args.file_format.open(&path)?, suite, console)?,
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
