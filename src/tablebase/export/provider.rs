//! Supplies the Syzygy files that questions need.

use super::{Statistics, parts, solved::Solved};
use crate::{
    syzygy::{FileKind, Material, SyzygyError, Tables},
    tablebase::{
        Ending, Event, Plan, Progress, TablebaseError, Watcher,
        error::go_on,
        files::format::io_error,
        provider::{USUAL_BUDGET, table_bytes},
        store::{lock::Lock, table::Table},
    },
    types::Side,
};
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// The two files of an ending are taken to be this many times smaller than its table, which most beat.
const COMPRESSION: u64 = 40;

/// Makes Syzygy files of up to five men in a folder. With the `threads` feature it runs on the current
/// rayon pool.
///
/// A file that is there is never overwritten, and is not read either: an ending is solved afresh whenever
/// a new one leads to it.
///
/// ```
/// use amazon_chess::tablebase::{Event, SyzygyProvider};
/// use std::ops::ControlFlow;
///
/// # let folder = tempfile::tempdir()?;
/// let mut provider = SyzygyProvider::new(folder.path());
/// let watcher = &mut |_: Event| ControlFlow::Continue(());
/// let board = "8/8/8/4k3/8/8/8/R3K3 w".parse()?;
/// assert_eq!(provider.ask(|tables| tables.probe_dtz(&board), watcher)?.plies(), 27);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct SyzygyProvider {
    /// The most tables of five men that a question may have to wait for. It starts at six.
    pub budget: usize,
    folder: PathBuf,
    tables: Tables,
}

impl SyzygyProvider {
    /// A provider for a folder, which is created when it is first written to.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { budget: USUAL_BUDGET, folder: folder.into(), tables: Tables::new() }
    }

    /// The tables that the questions so far have found or made.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// As [`Tables::remember_checksums`].
    pub fn remember_checksums(&mut self, list: impl Into<PathBuf>) {
        self.tables.remember_checksums(list);
    }

    /// Puts any question to the folder's tables. It is put again after each file that it turns out to need.
    ///
    /// # Errors
    /// The question fails, a table has over five men or is over the budget, a file cannot be used, or the
    /// watcher cancels the work. The files that were finished are kept.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tables) -> Result<T, SyzygyError>,
        watcher: Watcher<'_>,
    ) -> Result<T, TablebaseError> {
        let mut last = None;
        loop {
            match question(&self.tables) {
                Err(SyzygyError::Missing(material, _)) if last != Some(material) => {
                    Ending::check_size(material.count())?;
                    let ending = Ending::with(material.men(), material.promotions);
                    if !self.has(ending) {
                        self.make(&[ending], self.budget, watcher)?;
                    }
                    self.tables.add_folder(&self.folder)?;
                    last = Some(material);
                }
                Err(error @ (SyzygyError::Damaged(..) | SyzygyError::Io(..))) => {
                    // The caller may delete the file, and then the next question makes it again.
                    self.tables.clear();
                    return Err(error.into());
                }
                answer => return Ok(answer?),
            }
        }
    }

    /// Makes the files of some endings and of all that they can lead to, whatever the budget. Those that
    /// are there already are checked.
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn generate(
        &mut self,
        endings: &[Ending],
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        for ending in Ending::reachable(endings) {
            for path in FileKind::ALL.map(|kind| self.path(ending, kind)) {
                if is_there(&path) {
                    go_on(watcher(Event::Checking(ending)))?;
                    Tables::inspect(&path, true)?;
                }
            }
        }
        self.make(endings, usize::MAX, watcher)
    }

    /// The statistics of an ending with White to move, and with Black. No file holds them, so this solves
    /// the ending and all that it leads to, and writes nothing.
    ///
    /// # Errors
    /// The memory for a table cannot be had, the ending has only the kings, or the watcher cancels the work.
    pub fn statistics(
        ending: Ending,
        watcher: Watcher<'_>,
    ) -> Result<[Statistics; 2], TablebaseError> {
        let all = Ending::reachable(&[ending]);
        go_on(watcher(Event::Planned(plan(&all, &[]))))?;
        let solved = solve(&all, watcher, &mut |_, _, _| Ok(()))?;
        let [white, black] = Side::ALL.map(|turn| Statistics::new(&solved.tables, ending, turn));
        Ok([white?, black?])
    }

    fn path(&self, ending: Ending, kind: FileKind) -> PathBuf {
        self.folder.join(Material::from(ending.canonical()).file_name(kind))
    }

    fn has(&self, ending: Ending) -> bool {
        FileKind::ALL.into_iter().all(|kind| is_there(&self.path(ending, kind)))
    }

    fn make(
        &self,
        endings: &[Ending],
        budget: usize,
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        let mut missing = Ending::reachable(endings);
        missing.retain(|&ending| !self.has(ending));
        let Some(&wanted) = missing.last() else { return Ok(()) };
        let all = Ending::reachable(&missing);
        let plan = plan(&all, &missing);
        if plan.large_tables > budget {
            return Err(TablebaseError::OverBudget(wanted, plan.large_tables));
        }
        go_on(watcher(Event::Planned(plan)))?;
        solve(&all, watcher, &mut |table, fraction, watcher| self.write(table, fraction, watcher))
            .map(drop)
    }

    fn write(
        &self,
        table: &Table,
        fraction: f64,
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        let ending = table.ending;
        if self.has(ending) {
            return Ok(());
        }
        let paths = FileKind::ALL.map(|kind| self.path(ending, kind));
        let lock = paths[0].with_extension("syzygy.lock");
        let lock = Lock::take(lock, &mut || go_on(watcher(Event::Waiting(ending))))?;
        // Another process may have made them while this one waited.
        if !self.has(ending) {
            go_on(watcher(Event::Writing { ending, fraction }))?;
            let files = parts::files(table).map_err(io_error(&paths[1]))?;
            for (path, bytes) in paths.iter().zip(files).filter(|(path, _)| !is_there(path)) {
                lock.write(path, |file| file.write_all(&bytes))?;
            }
        }
        lock.remove();
        Ok(())
    }
}

/// A link that leads nowhere counts too, so that it is not replaced.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// What it takes to solve `all`, and to write the files of some.
fn plan(all: &[Ending], written: &[Ending]) -> Plan {
    let working = |&ending: &Ending| {
        // Results take a quarter of a table, and the cells of all its parts a little more than it does.
        let results = table_bytes(ending.successors().into_iter().chain([ending])) / 4;
        results + ending.table_bytes() * 9 / 4
    };
    // The other results are kept compressed.
    let kept = table_bytes(all.iter().copied()) / 100;
    Plan {
        large_tables: all.iter().filter(|ending| ending.is_large()).count(),
        memory: kept + all.iter().map(working).max().unwrap_or(0),
        disk: table_bytes(written.iter().copied()) / COMPRESSION,
    }
}

type Visit<'a> = &'a mut dyn FnMut(&Table, f64, Watcher<'_>) -> Result<(), TablebaseError>;

/// Solves endings in turn, and visits each table with the share of the work that is done. The last is kept.
fn solve(all: &[Ending], watcher: Watcher<'_>, visit: Visit<'_>) -> Result<Solved, TablebaseError> {
    let (mut solved, total) = (Solved::new(), table_bytes(all.iter().copied()) as f64);
    for (number, &ending) in all.iter().enumerate() {
        let before = table_bytes(all[..number].iter().copied()) as f64;
        // Solving is about half of a table's work.
        let fraction = |done: f64| (before + done / 2.0 * ending.table_bytes() as f64) / total;
        let table = solved.solve(ending, &mut |Progress { done, total, plies, .. }| {
            watcher(Event::Making { ending, plies, fraction: fraction(done as f64 / total as f64) })
        })?;
        visit(table, fraction(1.0), watcher)?;
        if number + 1 < all.len() {
            solved.retire(ending, &all[number + 1..])?;
        }
    }
    Ok(solved)
}
