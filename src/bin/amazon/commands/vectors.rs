//! `amazon vectors`

use crate::{
    commands::{attacks, classify, color},
    options::{Format, no_svg, suites},
    output::{console::Console, records::Records},
};
use amazon_chess::conformance::{Answer, Query, Suite};
use anyhow::{Result, bail};
use serde_json::Value;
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
    #[arg(long, default_value = "csv", value_parser = no_svg())]
    format: Format,
}

pub fn run(Args { suite, format }: Args, console: &mut Console) -> Result<()> {
    let queries = suite.queries();
    if format == Format::Text {
        return Ok(queries
            .iter()
            .try_for_each(|query| writeln!(console, "{query} {}", query.expected()))?);
    }
    let columns = match suite {
        _ if suite.piece().is_some() => attacks::COLUMNS,
        Suite::Color => color::COLOR_COLUMNS,
        Suite::SameColor => color::SAME_COLOR_COLUMNS,
        _ => classify::PAIR_COLUMNS,
    };
    let mut records = Records::begin(console, format, columns)?;
    queries.into_iter().try_for_each(|query| records.write(console, &record(query)?))?;
    records.end(console)
}

fn record(query: Query) -> Result<Value> {
    Ok(match (query, query.expected()) {
        (Query::Checkmate(pair), _) => classify::pair_record(pair, pair.classify()),
        (
            Query::Attacks(from, occupied) | Query::Piece(_, from, occupied),
            Answer::Attacks(squares),
        ) => attacks::record(from, occupied, squares),
        (Query::Color(square), Answer::Color(color)) => color::color_record(square.name(), color),
        (Query::SameColor(a, b), Answer::SameColor(same)) => {
            color::same_color_record(a.name(), b.name(), same)
        }
        _ => bail!("{query} has no record: use --format text"),
    })
}
