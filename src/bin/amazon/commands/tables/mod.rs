//! `amazon tables`

mod list;
use crate::{
    output::console::{Console, note},
    rules,
    tables::{
        Syzygy, Tables, TablesArgs,
        messages::{count_of, shown},
    },
};
use amazon_chess::tablebase::Ending;
use anyhow::Result;
use std::{io::Write, path::PathBuf};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  amazon tables generate KAKRR KRPKR
  amazon tables generate --men 5
  amazon tables generate --men 5 --syzygy ~/syzygy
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
        /// Write Syzygy files to this folder, in place of distances to mate
        #[arg(long, value_name = "DIR", conflicts_with = "in_memory")]
        syzygy: Option<PathBuf>,
        #[command(flatten)]
        supply: TablesArgs,
        #[command(flatten)]
        rules: rules::Args,
    },
    /// List the table files
    List(list::Args),
    /// Read every block of the table files, and name those that are damaged
    Check(list::Args),
}

pub fn run(Args { job }: Args, console: &mut Console) -> Result<()> {
    match job {
        Job::Generate { endings, men, syzygy, supply, rules } => {
            let variant = rules.variant()?;
            let mut endings =
                endings.iter().map(|name| rules.ending(name)).collect::<Result<Vec<_>>>()?;
            endings
                .extend((3..=men.unwrap_or(0)).flat_map(|men| Ending::all(men.into(), &variant)));
            match syzygy {
                Some(folder) => {
                    let mut files = Syzygy::in_folder(folder.clone(), supply.threads, &rules)?;
                    files.watch.option = "--syzygy";
                    files.work(|provider, watcher| provider.generate(&endings, watcher))?;
                    let count = count_of(endings.len());
                    Ok(writeln!(console, "{count} in {}, as Syzygy files", shown(&folder))?)
                }
                None => generate(&endings, Tables::new(&supply, &rules)?, console),
            }
        }
        Job::List(listing) => list::run(&listing, false, console),
        Job::Check(listing) => list::run(&listing, true, console),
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
    Ok(writeln!(console, "{} {place}", count_of(endings.len()))?)
}
