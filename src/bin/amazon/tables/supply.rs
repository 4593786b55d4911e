//! The tables of one run: the library's provider, set up by the options, with its errors and its
//! progress put in the command's words.

use super::{
    watch::Watch,
    words::{explained, quoted},
};
use crate::{options::Threads, rules};
use amazon_chess::{
    Variant,
    tablebase::{Provider, Tablebase, TablebaseError, Watcher},
};
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Folder {
    /// The folder of the table files [default: amazon-chess in your cache folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Folder {
    pub fn is_given(&self) -> bool {
        self.tables.is_some()
    }

    pub fn path(&self) -> Result<PathBuf> {
        self.tables.clone().or_else(cache).context("you have no cache folder: give --tables DIR")
    }
}

pub fn cache() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join("amazon-chess"))
}

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Tables")]
pub struct Args {
    #[command(flatten)]
    folder: Folder,
    /// Read and write no files
    #[arg(long)]
    in_memory: bool,
    #[command(flatten)]
    threads: Threads,
}

pub struct Tables {
    pub variant: Variant,
    pub(super) provider: Provider,
    pub(super) watch: Watch,
    /// The options that `tables generate` needs to make the same tables.
    options: String,
}

impl Tables {
    pub fn new(args: &Args, rules: &rules::Args) -> Result<Self> {
        let folder = args.folder.path().ok().filter(|_| !args.in_memory);
        let option = |path: &PathBuf| format!(" --tables {}", quoted(path));
        let variant = rules.variant()?;
        Ok(Self {
            variant,
            provider: Provider::new(
                folder.as_ref().map_or_else(Tablebase::new, Tablebase::in_folder),
            ),
            watch: Watch::new(variant, folder, args.threads),
            options: rules.options(&variant)
                + &args.folder.tables.as_ref().map(option).unwrap_or_default(),
        })
    }

    /// Does some work with the provider, and shows its progress.
    pub fn work<T>(
        &mut self,
        work: impl FnOnce(&mut Provider, Watcher<'_>) -> Result<T, TablebaseError>,
    ) -> Result<T> {
        let result = work(&mut self.provider, &mut |event| self.watch.show(event));
        self.watch.finish()?;
        result.map_err(|error| explained(error, &self.variant, &self.options))
    }

    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tablebase) -> Result<T, TablebaseError>,
    ) -> Result<T> {
        self.work(|provider, watcher| provider.ask(question, watcher))
    }
}
