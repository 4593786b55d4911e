//! `amazon vectors`

use crate::{
    classify::{PAIR_COLUMNS, pair_record},
    console::Console,
    options::{Format, formats, suites},
    records::Records,
};
use amazon_chess::conformance::{Answer, Query, Suite};
use anyhow::Result;
use serde_json::{Value, json};
use std::io::Write;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  amazon vectors > amazon.csv\n  amazon vectors --suite attacks --format json"
)]
pub struct Args {
    /// The questions
    #[arg(long, value_name = "NAME", default_value = "checkmate", value_parser = suites())]
    suite: Suite,
    /// The form of the output; text is the reply lines of `amazon verify`
    #[arg(long, default_value = "csv", value_parser = formats(&[Format::Csv, Format::Json, Format::Text]))]
    format: Format,
}

pub fn run(Args { suite, format }: Args, console: &mut Console) -> Result<()> {
    let queries = suite.queries().into_iter();
    if format == Format::Text {
        return Ok(
            { queries }.try_for_each(|query| writeln!(console, "{query} {}", query.expected()))?
        );
    }
    let columns = match suite {
        Suite::Attacks => "square,occupied,attacks",
        Suite::Color => "square,color",
        Suite::SameColor => "first,second,same_color",
        _ => PAIR_COLUMNS,
    };
    Records::print(console, format, columns, queries.map(record))
}

fn record(query: Query) -> Value {
    match (query, query.expected()) {
        (Query::Checkmate(position), _) => pair_record(position, position.classify()),
        (Query::Attacks(square, occupied), attacks) => {
            json!({"square": square.name(), "occupied": occupied.to_string(), "attacks": attacks.to_string()})
        }
        (Query::SameColor(first, second), Answer::SameColor(same)) => {
            json!({"first": first.name(), "second": second.name(), "same_color": same})
        }
        (square, color) => json!({"square": square.to_string(), "color": color.to_string()}),
    }
}
