//! Supplies tables of distance to mate.

use super::{Event, IntoStore, Job, Plan, Provider, Store, Watcher, reporting, table_bytes};
use crate::{
    board::Board,
    tablebase::{Analysis, Ending, Tablebase, TablebaseError, Value, error::go_on, probe::Source},
};

/// Files are taken to be this many times smaller than their tables, which most beat.
const COMPRESSION: u64 = 7;

impl IntoStore for Tablebase {
    type Store = Self;

    fn into_store(self) -> Self {
        self
    }
}

impl Store for Tablebase {
    type Tables = Self;
    type Error = TablebaseError;

    fn as_tables(&self) -> &Self {
        self
    }

    fn wanted(&mut self, error: &TablebaseError) -> Result<Option<Ending>, TablebaseError> {
        Ok(match *error {
            TablebaseError::NoTable(ending) if ending.count() > 2 => Some(ending),
            _ => None,
        })
    }

    fn load(&mut self, ending: Ending) -> Result<bool, TablebaseError> {
        self.open(ending)
    }

    fn check(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        if self.has_folder() && self.open(ending)? {
            go_on(watcher(Event::Checking(ending)))?;
            self.table(ending)?.check_sums()?;
        }
        Ok(())
    }

    fn job(&self, endings: &[Ending]) -> Job {
        let (solved, has_folder) = (self.missing(endings), self.has_folder());
        let large = solved.iter().copied().filter(|ending| ending.is_large());
        let (all, large_tables) = (table_bytes(solved.iter().copied()), large.clone().count());
        let working = large.clone().map(Ending::memory_to_generate).max().unwrap_or(0);
        // A large table leaves memory once it is in its file. If there is only one, `working` counts it.
        let uncounted = if has_folder || large_tables == 1 { table_bytes(large) } else { 0 };
        let (disk, resident) =
            if has_folder { (all / COMPRESSION, 0) } else { (0, all + self.bytes() as u64) };
        Job {
            solved,
            plan: Plan { large_tables, memory: all - uncounted + working, disk },
            resident,
        }
    }

    fn make(
        &mut self,
        ending: Ending,
        _: &[Ending],
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        let report = &mut reporting(watcher, 1.0);
        Ending::reachable(&[ending]).into_iter().try_for_each(|ending| self.supply(ending, report))
    }

    fn persist(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        self.keep(ending, &mut reporting(watcher, 1.0))
    }
}

impl Provider {
    /// Prepares to give a position's value, its moves and its line.
    ///
    /// # Errors
    /// As for [`ask`](Self::ask), or there are more than five men.
    pub fn analyse<'a>(
        &'a mut self,
        board: &Board,
        watcher: Watcher<'a>,
    ) -> Result<Analysis<'a>, TablebaseError> {
        Analysis::new(board, OnDemand { provider: self, watcher, ending: Ending::of(board)? })
    }

    /// Writes one ending's table to the folder, unless it is there.
    ///
    /// # Errors
    /// As for [`ask`](Self::ask), or there is no folder.
    #[cfg(feature = "table-files")]
    pub fn save(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        self.provide(ending, watcher)?;
        self.tables.require_folder()?;
        self.tables.persist(ending, watcher)
    }
}

struct OnDemand<'a> {
    provider: &'a mut Provider,
    watcher: Watcher<'a>,
    /// That of the position that is analysed.
    ending: Ending,
}

impl Source for OnDemand<'_> {
    fn value(&mut self, board: &Board) -> Result<Value, TablebaseError> {
        self.provider.ask(|tables| tables.probe(board), self.watcher)
    }

    fn searching(&mut self, fraction: f64) -> Result<(), TablebaseError> {
        go_on((self.watcher)(Event::Searching { ending: self.ending, fraction }))
    }
}
