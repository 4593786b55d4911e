//! A folder of Syzygy files, as a provider fills it.

use super::{Statistics, earlier::Earlier, parts};
use crate::{
    syzygy::{FileKind, SyzygyError, Tables},
    tablebase::{
        Ending, Event, IntoStore, Plan, Provider, Store, TablebaseError, Watcher,
        error::go_on,
        files::{format::io_error, lock::write_once},
        provider::{Job, reporting, table_bytes},
        table::Table,
    },
    types::Side,
};
use core::fmt;
use std::{
    io::Write,
    path::{Path, PathBuf},
};

/// The two files of an ending are taken to be this many times smaller than its table, which most beat.
const COMPRESSION: u64 = 40;

/// Makes Syzygy files of up to five men in a folder, which is created when it is first written to. Given
/// [`Tables`] in place of a folder, it only reads those.
///
/// A file that is there is never overwritten, and the solver does not read it either: an ending is solved
/// afresh whenever a new one leads to it.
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
pub type SyzygyProvider = Provider<SyzygyStore>;

/// The files of a [`SyzygyProvider`].
#[derive(Default)]
pub struct SyzygyStore {
    /// Those that the questions so far have found or made.
    pub files: Tables,
    folder: Option<PathBuf>,
    earlier: Earlier,
    /// With no folder to write to, the last table of a job is kept.
    last: Option<Table>,
}

impl<P: Into<PathBuf>> IntoStore for P {
    type Store = SyzygyStore;

    fn into_store(self) -> SyzygyStore {
        SyzygyStore { folder: Some(self.into()), ..SyzygyStore::default() }
    }
}

impl IntoStore for Tables {
    type Store = SyzygyStore;

    fn into_store(self) -> SyzygyStore {
        SyzygyStore { files: self, ..SyzygyStore::default() }
    }
}

impl SyzygyProvider {
    /// The statistics of an ending with White to move, and with Black. No file holds them, so this solves
    /// the ending and all that it leads to, and writes nothing.
    ///
    /// # Errors
    /// The memory for a table cannot be had, the ending has only the kings, or the watcher cancels the work.
    pub fn statistics(
        ending: Ending,
        watcher: Watcher<'_>,
    ) -> Result<[Statistics; 2], TablebaseError> {
        let mut provider = Self::new(Tables::new());
        provider.generate(&[ending], watcher)?;
        let table = provider.tables.last.ok_or(TablebaseError::NoTable(ending))?;
        let [white, black] = Side::ALL.map(|turn| Statistics::new(&table, ending, turn));
        Ok([white?, black?])
    }
}

impl SyzygyStore {
    fn paths(&self, ending: Ending) -> Option<[PathBuf; 2]> {
        let folder = self.folder.as_ref()?;
        Some(FileKind::ALL.map(|kind| folder.join(ending.canonical().file_name(kind))))
    }

    fn has(&self, ending: Ending) -> bool {
        self.paths(ending).is_some_and(|paths| paths.iter().all(|path| is_there(path)))
    }

    fn write(&self, table: &Table, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        let ending = table.ending;
        let Some(paths) = self.paths(ending).filter(|_| !self.has(ending)) else { return Ok(()) };
        go_on(watcher(Event::Writing { ending, fraction: SOLVING }))?;
        let (lock, report) = (paths[0].with_extension("syzygy.lock"), &mut reporting(watcher, 1.0));
        write_once(
            ending,
            lock,
            || self.has(ending),
            report,
            |lock, _| {
                let files = parts::files(table).map_err(io_error(&paths[1]))?;
                let mut new = paths.iter().zip(files).filter(|(path, _)| !is_there(path));
                new.try_for_each(|(path, bytes)| lock.write(path, |file| file.write_all(&bytes)))
            },
        )
    }
}

/// Solving is about this share of a table's work, and compressing is the rest.
const SOLVING: f64 = 0.5;

impl Store for SyzygyStore {
    type Tables = Tables;
    type Error = SyzygyError;

    fn as_tables(&self) -> &Tables {
        &self.files
    }

    fn wanted(&mut self, error: &TablebaseError) -> Result<Option<Ending>, TablebaseError> {
        match error {
            _ if self.folder.is_none() => {}
            TablebaseError::Syzygy(SyzygyError::Missing(material, _)) => {
                Ending::check_size(material.count())?;
                return Ok(Some(Ending::with(material.men(), material.promotions)));
            }
            // The caller may delete the file, and then the next question makes it again.
            TablebaseError::Syzygy(SyzygyError::Damaged(..) | SyzygyError::Io(..)) => {
                self.files.clear()
            }
            _ => {}
        }
        Ok(None)
    }

    fn load(&mut self, ending: Ending) -> Result<bool, TablebaseError> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.has(ending)) else {
            return Ok(false);
        };
        Ok(self.files.add_folder(folder).map(|_| true)?)
    }

    fn check(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        for path in self.paths(ending).iter().flatten().filter(|path| is_there(path)) {
            go_on(watcher(Event::Checking(ending)))?;
            Tables::inspect(path, true)?;
        }
        Ok(())
    }

    fn job(&self, endings: &[Ending]) -> Job {
        let mut missing = Ending::reachable(endings);
        missing.retain(|&ending| !self.has(ending));
        let solved = Ending::reachable(&missing);
        let working = |&ending: &Ending| {
            // Results take a quarter of a table, and the cells of all its parts a little more than it does.
            let results = table_bytes(ending.successors().into_iter().chain([ending])) / 4;
            results + ending.table_bytes() * 9 / 4
        };
        let packed = table_bytes(solved.iter().copied()) / 100;
        let plan = Plan {
            large_tables: solved.iter().filter(|ending| ending.is_large()).count(),
            memory: packed + solved.iter().map(working).max().unwrap_or(0),
            disk: self
                .folder
                .as_ref()
                .map_or(0, |_| table_bytes(missing.into_iter()) / COMPRESSION),
        };
        Job { solved, plan, resident: 0 }
    }

    fn make(
        &mut self,
        ending: Ending,
        later: &[Ending],
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        // After an error, nothing of the job is left in memory.
        let mut earlier = core::mem::take(&mut self.earlier);
        let solved = earlier.solve(ending, &mut reporting(watcher, SOLVING))?;
        self.write(&solved.table, watcher)?;
        if later.is_empty() {
            self.last = self.folder.is_none().then_some(solved.table);
            return Ok(());
        }
        earlier.keep(solved, later).map(|()| self.earlier = earlier)
    }
}

/// A link that leads nowhere counts too, so that it is not replaced.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

impl fmt::Debug for SyzygyStore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.files.fmt(f)
    }
}
