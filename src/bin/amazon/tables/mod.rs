//! `amazon tables`

mod room;
mod supply;
mod watch;

pub use supply::{Args as TablesArgs, Tables};

use crate::{
    console::{Console, note},
    options::{Format, no_svg},
    records::Records,
    rules,
};
use amazon_chess::{
    Piece,
    conformance::printable,
    tablebase::{Ending, Tablebase},
};
use anyhow::Result;
use indicatif::{HumanBytes, ProgressBar, ProgressFinish};
use serde_json::json;
use std::{io::Write, path::Path};
use supply::Folder;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  amazon tables generate KAKRR KRPKR
  amazon tables generate --men 5
  amazon tables list
  amazon tables check")]
pub struct Args {
    #[command(subcommand)]
    job: Job,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Make the tables of some endings, and those that they lead to
    Generate {
        /// White's men and then Black's, such as KAKRR
        #[arg(required_unless_present = "men")]
        endings: Vec<String>,
        /// Every ending of up to so many men, from the pawn and the pieces that it promotes to
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(3..=5))]
        men: Option<u8>,
        #[command(flatten)]
        supply: TablesArgs,
        #[command(flatten)]
        rules: rules::Args,
    },
    /// List the table files
    List(Listing),
    /// Read every block of the table files, and name those that are damaged
    Check(Listing),
}

#[derive(clap::Args)]
struct Listing {
    #[command(flatten)]
    folder: Folder,
    /// The form of the output
    #[arg(long, default_value = "text", value_parser = no_svg())]
    format: Format,
    #[command(flatten)]
    rules: rules::Args,
}

pub fn run(Args { job }: Args, console: &mut Console) -> Result<()> {
    match job {
        Job::Generate { endings, men, supply, rules } => {
            let supply = Tables::new(&supply, &rules)?;
            let mut endings =
                endings.iter().map(|name| rules.ending(name)).collect::<Result<Vec<_>>>()?;
            endings.extend(
                (3..=men.unwrap_or(0)).flat_map(|men| Ending::all(men.into(), &supply.variant)),
            );
            generate(&endings, supply, console)
        }
        Job::List(listing) => list(&listing, false, console),
        Job::Check(listing) => list(&listing, true, console),
    }
}

fn generate(endings: &[Ending], mut supply: Tables, console: &mut Console) -> Result<()> {
    let had_them = endings.iter().all(|&ending| supply.provider.tables.contains(ending));
    supply.work(|provider, watcher| provider.generate(endings, watcher))?;
    let place = match (&supply.watch.folder, supply.watch.unsaved) {
        (None, _) => "made in memory, and not kept".into(),
        (Some(folder), None) => format!("in {}", shown(folder)),
        (Some(folder), Some(error)) if had_them => {
            note(format_args!("warning: the smaller tables were not added: {error}"));
            format!("in {}", shown(folder))
        }
        (Some(_), Some(error)) => return Err(error.into()),
    };
    Ok(writeln!(console, "{} {place}", tables(endings.len()))?)
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

fn tables(count: usize) -> String {
    format!("{count} table{}", if count == 1 { "" } else { "s" })
}

fn list(
    Listing { folder, format, rules }: &Listing,
    whole: bool,
    console: &mut Console,
) -> Result<()> {
    let (folder, variant) = (folder.path()?, rules.variant()?);
    let paths = Tablebase::files_in(&folder)?;
    let bar = ProgressBar::new(paths.len() as u64).with_finish(ProgressFinish::AndClear);
    let mut sound = Vec::new();
    for path in &paths {
        match Tablebase::inspect(path, whole) {
            Ok(ending) => {
                sound.push((ending, path.metadata()?.len(), shown(path.strip_prefix(&folder)?)))
            }
            Err(error) => {
                console.fail_check();
                bar.suspend(|| note(error));
            }
        }
        bar.inc(1);
    }
    drop(bar);

    let promotions = |ending: Ending| -> String {
        ending
            .promotions()
            .map(|piece| variant.letter(Piece::Officer(piece)).unwrap_or('X'))
            .collect()
    };
    if *format != Format::Text {
        let records = sound.iter().map(|(ending, bytes, file)| {
            json!({"material": ending.name(&variant), "promotions": promotions(*ending), "bytes": bytes, "file": file})
        });
        return Records::print(console, *format, "material,promotions,bytes,file", records);
    }
    for (ending, bytes, file) in &sound {
        let size = HumanBytes(*bytes).to_string();
        writeln!(
            console,
            "{:6} {:5}{size:>11}  {file}",
            ending.name(&variant),
            promotions(*ending)
        )?;
    }
    let total = HumanBytes(sound.iter().map(|table| table.1).sum());
    let checked = if whole { ", sound in every block" } else { "" };
    Ok(writeln!(console, "{} of {total} in {}{checked}", tables(sound.len()), shown(&folder))?)
}
