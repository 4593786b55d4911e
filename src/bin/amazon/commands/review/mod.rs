//! `amazon review`

mod gaps;

use crate::{
    input::{self, InputFormat, Source},
    options::{self, Format, no_svg},
    output::{
        console::{Console, note},
        phrases::plural,
        records::Records,
    },
    rules,
    tables::{Syzygy, SyzygyArgs},
};
use amazon_chess::{
    Side,
    conformance::printable,
    pgn::Record,
    review::{Blunder, Reviewer},
};
use anyhow::Result;
use gaps::Gaps;
use indicatif::{ProgressBar, ProgressFinish};
use serde_json::json;
use std::{io::Write, path::PathBuf, time::Duration};

const COLUMNS: &str = "game,ply,move,fen,before,after,better";

#[derive(clap::Args)]
#[command(after_help = "\
Without --syzygy it uses the Syzygy files in the --tables folder, and makes those of up to four men.

Examples:
  amazon review games.pgn
  amazon review games.pgn --syzygy ~/syzygy --moves 4 --format csv")]
pub struct Args {
    /// A PGN file; - is standard input
    games: PathBuf,
    /// The longest mate that counts as missed
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = options::moves())]
    moves: u32,
    /// The time to search each position
    #[arg(long, value_name = "S", default_value = "1", value_parser = options::seconds)]
    seconds: Duration,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = no_svg())]
    format: Format,
    #[command(flatten)]
    tables: SyzygyArgs,
    #[command(flatten)]
    rules: rules::Args,
}

pub fn run(
    Args { games, moves, seconds, format, tables, rules }: Args,
    console: &mut Console,
) -> Result<()> {
    let source = Source::open(&games, Some(InputFormat::Pgn))?;
    tables.threads.apply()?;
    let (mut tables, mut gaps) = (Syzygy::open(&tables, &rules)?, Gaps::default());
    let mut reviewer = Reviewer::new();
    (reviewer.moves, reviewer.time) = (moves, seconds);
    let mut records =
        (format != Format::Text).then(|| Records::begin(console, format, COLUMNS)).transpose()?;
    let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    let (mut count, mut found) = (0, 0);
    let read = input::each_game(source, &rules.variant()?, console, &mut |game, console| {
        let played_on = game.game().boards().take(game.game().moves().len());
        let review = reviewer.review(game.game(), tables.small_tables(played_on)?)?;
        review.gaps.iter().for_each(|&(_, gap)| gaps.add(gap, game.variant()));
        let blunders = review.blunders;
        (count, found) = (count + 1, found + blunders.len());
        bar.set_message(format!("{count} games"));
        if blunders.is_empty() {
            return Ok(());
        }
        bar.suspend(|| {
            match &mut records {
                None => print(game, &blunders, console)?,
                Some(records) => blunders
                    .iter()
                    .try_for_each(|blunder| write(game, blunder, format, records, console))?,
            }
            Ok(console.flush()?)
        })
    });
    drop(bar);
    read.and(records.map_or(Ok(()), |records| records.end(console)))?;

    let summary = format!(
        "{} in {}. {}",
        plural(found, "blunder"),
        plural(count, "game"),
        gaps.describe(&tables)
    );
    if format == Format::Text {
        writeln!(console, "{summary}")?
    } else {
        note(summary)
    }
    Ok(())
}

fn write(
    game: &Record,
    blunder: &Blunder,
    format: Format,
    records: &mut Records,
    console: &mut Console,
) -> Result<()> {
    let (variant, board) = (game.variant(), &blunder.board);
    let [played, better] =
        [blunder.played, blunder.better].map(|mv| variant.san(board, mv).to_string());
    let mut record = json!({
        "game": game.number(), "ply": blunder.ply, "move": played, "fen": variant.fen(board).to_string(),
        "before": blunder.before.name(), "after": blunder.after.map_or("unknown", |after| after.name()), "better": better,
    });
    if format == Format::Csv {
        return records.write(console, &record);
    }
    record["missed_mate"] = json!(blunder.mate);
    (record["white"], record["black"]) = (json!(game.tag("White")), json!(game.tag("Black")));
    records.write_object(console, record)
}

fn print(game: &Record, blunders: &[Blunder], console: &mut Console) -> Result<()> {
    let tag = |name| game.tag(name).filter(|value| value.contains(char::is_alphanumeric));
    let players = tag("White")
        .or(tag("Black"))
        .map(|_| ["White", "Black"].map(|side| tag(side).unwrap_or("?")).join(" - "));
    let names = [players.as_deref(), tag("Event"), tag("Date")].into_iter().flatten();
    writeln!(
        console,
        "Game {}{}",
        game.number(),
        String::from_iter(names.map(|name| format!(", {}", printable(name))))
    )?;
    for Blunder { board, played, better, before, after, mate, .. } in blunders {
        let (variant, dots) =
            (game.variant(), if board.turn() == Side::White { "." } else { "..." });
        let change = after
            .filter(|after| after != before)
            .map(|after| format!("turns a {before} into a {after}"));
        let faults = Vec::from_iter(
            mate.map(|moves| format!("misses a mate in {moves}")).into_iter().chain(change),
        );
        let [played, better] = [*played, *better].map(|mv| variant.san(board, mv));
        writeln!(
            console,
            "  {}{dots} {played} {}. Better is {better}.",
            board.fullmove_number(),
            faults.join(" and ")
        )?;
        writeln!(console, "      {}", variant.fen(board))?;
    }
    Ok(writeln!(console)?)
}
