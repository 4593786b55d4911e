//! The tables of one run: where they are kept, and whether the missing ones are made.

use crate::{console::note, options::Threads, rules};
use amazon_chess::{
    Variant,
    conformance::printable,
    tablebase::{Ending, Progress, Tablebase, TablebaseError},
};
use anyhow::{Context, Result, ensure};
use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};
use sysinfo::{Disks, System};

/// The most five-man tables that a question may set off.
const MOST_UNASKED: usize = 6;
/// Files are taken to be this many times smaller than their tables, which most beat.
const COMPRESSION: u64 = 7;
/// The blocks of files are kept until the tables take this much memory.
const MOST_KEPT: usize = 1 << 30;

#[derive(clap::Args)]
pub struct Folder {
    /// The folder of the table files [default: amazon-chess in your cache folder]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Folder {
    pub fn path(&self) -> Result<PathBuf> {
        let usual = || Some(dirs::cache_dir()?.join("amazon-chess"));
        self.tables.clone().or_else(usual).context("you have no cache folder: give --tables DIR")
    }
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

pub struct Store {
    pub tables: Tablebase,
    pub variant: Variant,
    /// `None` in memory.
    pub folder: Option<PathBuf>,
    /// The options that `tables generate` needs to make the same tables.
    options: String,
    /// The threads, until they are started.
    threads: Option<Threads>,
    questions: u64,
}

impl Store {
    pub fn new(args: &Args, rules: &rules::Args) -> Result<Self> {
        let folder = args.folder.path().ok().filter(|_| !args.in_memory);
        let quoted = |path: &PathBuf| format!(" --tables '{}'", shown(path).replace('\'', r"'\''"));
        let variant = rules.variant()?;
        Ok(Self {
            tables: folder.as_ref().map_or_else(Tablebase::new, Tablebase::in_folder),
            options: rules.options(&variant)
                + &args.folder.tables.as_ref().map(quoted).unwrap_or_default(),
            variant,
            folder,
            threads: Some(args.threads),
            questions: 0,
        })
    }

    /// Puts a question to the tables, and opens or makes each one that it turns out to need.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tablebase) -> Result<T, TablebaseError>,
    ) -> Result<T> {
        self.questions += 1;
        if self.questions.is_multiple_of(1024) && self.tables.bytes() > MOST_KEPT {
            self.tables.forget_blocks();
        }
        loop {
            match question(&self.tables) {
                Err(TablebaseError::NoTable(ending)) if ending.count() > 2 => {
                    self.provide(ending)?
                }
                answer => return Ok(answer?),
            }
        }
    }

    /// Opens or makes a table.
    pub fn provide(&mut self, ending: Ending) -> Result<()> {
        if self.tables.open(ending)? {
            return Ok(());
        }
        let (count, name) =
            (large(&self.tables.missing(&[ending])).count(), ending.name(&self.variant));
        ensure!(
            count <= MOST_UNASKED,
            "{name} needs {count} five-man tables that are not made yet. Make them with:\n  \
             amazon tables generate {name}{}",
            self.options
        );
        self.generate(&[ending])
    }

    pub fn generate(&mut self, endings: &[Ending]) -> Result<()> {
        let missing = self.tables.missing(endings);
        self.announce(&missing)?;
        self.threads.take().as_ref().map_or(Ok(()), Threads::apply)?;
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed:>4}  {msg}")?;
        let total = missing.iter().map(|ending| ending.table_bytes()).sum();
        let bar = ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear);
        let (variant, mut current, mut before) = (self.variant, None::<Ending>, 0);
        let mut report = |Progress { ending, done, total, plies, .. }| {
            before += current
                .replace(ending)
                .filter(|&last| last != ending)
                .map_or(0, Ending::table_bytes);
            // Slices with several pawns are many and tiny.
            if !bar.is_hidden() && (total < 100 || plies == 0) {
                bar.set_position(before + ending.table_bytes() / total as u64 * done as u64);
                bar.set_message(format!("{}, ply {plies}", ending.name(&variant)));
            }
            ControlFlow::Continue(())
        };
        Ok(endings.iter().try_for_each(|&ending| self.tables.generate_with(ending, &mut report))?)
    }

    /// Says what a long job will take, and refuses one that cannot fit.
    fn announce(&self, missing: &[Ending]) -> Result<()> {
        let Some(largest) = large(missing).map(Ending::memory_to_generate).max() else {
            return Ok(());
        };
        let size: u64 = large(missing).map(Ending::table_bytes).sum();
        let small = missing.iter().map(|ending| ending.table_bytes()).sum::<u64>() - size;
        let (count, disk) = (large(missing).count(), size / COMPRESSION);
        let memory = small + largest + if self.folder.is_none() && count > 1 { size } else { 0 };

        let mut system = System::new();
        system.refresh_memory();
        let limit = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        // A system that does not tell gives 0.
        let free =
            Some(system.available_memory().min(limit)).filter(|&free| free > 0).unwrap_or(u64::MAX);
        ensure!(
            memory <= free,
            "the tables need about {} of memory, and {} is free",
            HumanBytes(memory),
            HumanBytes(free)
        );
        let place = match &self.folder {
            Some(folder) => {
                let (free, name) = (free_space(folder)?, shown(folder));
                ensure!(
                    disk <= free,
                    "the tables need about {} in {name}, which has {} free: give another folder with --tables",
                    HumanBytes(disk),
                    HumanBytes(free)
                );
                format!("about {} on disk in {name}", HumanBytes(disk))
            }
            None => "no files".into(),
        };
        let plural = if count > 1 { "s" } else { "" };
        note(format_args!(
            "making {count} five-man table{plural}: up to {} of memory, and {place}",
            HumanBytes(memory)
        ));
        Ok(())
    }
}

fn large(endings: &[Ending]) -> impl Iterator<Item = Ending> {
    endings.iter().copied().filter(|ending| ending.count() == 5)
}

pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// The room in a folder, which is created. It has no limit if the system lists no disk for it.
fn free_space(folder: &Path) -> Result<u64> {
    let folder = fs::create_dir_all(folder)
        .and_then(|()| folder.canonicalize())
        .with_context(|| format!("cannot create {}", shown(folder)))?;
    let disks = Disks::new_with_refreshed_list();
    let holders = disks.iter().filter(|disk| folder.starts_with(disk.mount_point()));
    Ok(holders
        .max_by_key(|disk| disk.mount_point())
        .map_or(u64::MAX, |disk| disk.available_space()))
}
