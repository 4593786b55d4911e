//! The Syzygy files of one run: those that the options name, or those that it makes as it needs them.

use super::{
    supply::{Folder, cache},
    watch::Watch,
    words::{explained, quoted, shown},
};
use crate::{console::note, options::Threads, rules};
use amazon_chess::{
    Board, Variant,
    syzygy::{Material, SyzygyError, Tables},
    tablebase::{Ending, Statistics, SyzygyProvider, TablebaseError},
};
use anyhow::{Result, anyhow};
use std::{mem, path::PathBuf};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Tables")]
pub struct Args {
    /// A folder of Syzygy files, which is only read; may be repeated [default: make them in --tables]
    #[arg(long, value_name = "DIR")]
    syzygy: Vec<PathBuf>,
    #[command(flatten)]
    folder: Folder,
    #[command(flatten)]
    pub threads: Threads,
}

enum Source {
    Given(Tables),
    Made(SyzygyProvider),
}

pub struct Syzygy {
    variant: Variant,
    source: Source,
    watch: Watch,
    /// The options that `tables generate` needs to make the same files.
    options: String,
}

impl Syzygy {
    pub fn new(args: &Args, rules: &rules::Args) -> Result<Self> {
        let (variant, mut tables) = (rules.variant()?, Tables::new());
        for folder in &args.syzygy {
            if tables.add_folder(folder)? == 0 {
                note(format_args!("warning: there is no Syzygy file in {}", shown(folder)));
            }
        }
        let (mut source, folder) = match args.syzygy.first() {
            Some(first) => (Source::Given(tables), first.clone()),
            None => (Source::Made(SyzygyProvider::new(args.folder.path()?)), args.folder.path()?),
        };
        match (&mut source, cache().map(|cache| cache.join("checked-syzygy-files.txt"))) {
            (Source::Given(tables), Some(list)) => tables.remember_checksums(list),
            (Source::Made(provider), Some(list)) => provider.remember_checksums(list),
            (_, None) => {}
        }
        let options = format!("{} --syzygy {}", rules.options(&variant), quoted(&folder));
        Ok(Self {
            variant,
            source,
            watch: Watch::new(variant, Some(folder), args.threads),
            options,
        })
    }

    /// The tables for some positions. Those of up to four men are made, and others used if they are there.
    pub fn small_tables<'a>(&mut self, boards: impl Iterator<Item = &'a Board>) -> Result<&Tables> {
        if let Source::Made(provider) = &mut self.source {
            provider.budget = 0;
            let mut last = None;
            for board in boards {
                let material = Material::of(board).ok();
                if material.is_some() && mem::replace(&mut last, material) != material {
                    match self.put(|tables| tables.moves(board))? {
                        Err(TablebaseError::TooManyMen(_) | TablebaseError::OverBudget(..)) => {}
                        answer => drop(answer?),
                    }
                }
            }
        }
        Ok(match &self.source {
            Source::Given(tables) => tables,
            Source::Made(provider) => provider.tables(),
        })
    }

    /// The command that makes the files of some endings, in the same folder.
    pub fn command(&self, endings: &str, promotions: &str) -> String {
        let is_said = promotions == "QRBN" || self.options.contains("--promotions");
        let promotions =
            if is_said { String::new() } else { format!(" --promotions {promotions}") };
        format!("amazon tables generate {endings}{promotions}{}", self.options)
    }

    fn put<T>(
        &mut self,
        question: impl Fn(&Tables) -> Result<T, SyzygyError>,
    ) -> Result<Result<T, TablebaseError>> {
        let answer = match &mut self.source {
            Source::Given(tables) => question(tables).map_err(Into::into),
            Source::Made(provider) => provider.ask(question, &mut |event| self.watch.show(event)),
        };
        self.watch.finish().map(|()| answer)
    }

    /// The inner error says why this question has no answer, and the outer why no other will.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tables) -> Result<T, SyzygyError>,
    ) -> Result<Result<T>> {
        Ok(match self.put(question)? {
            Ok(answer) => Ok(answer),
            Err(TablebaseError::TooManyMen(count)) => Err(anyhow!(
                "there are {count} men, and tables are made for five at most: give downloaded ones with --syzygy DIR"
            )),
            Err(TablebaseError::Syzygy(
                error @ (SyzygyError::Missing(..)
                | SyzygyError::TooManyMen(_)
                | SyzygyError::Castling),
            )) => Err(error.into()),
            Err(error) => return Err(explained(error, &self.variant, &self.options)),
        })
    }
}

impl Args {
    /// Solves an ending, which needs no folder.
    pub fn statistics(&self, ending: Ending, variant: Variant) -> Result<[Statistics; 2]> {
        let mut watch = Watch::new(variant, None, self.threads);
        let statistics = SyzygyProvider::statistics(ending, &mut |event| watch.show(event));
        watch.finish()?;
        Ok(statistics?)
    }
}
