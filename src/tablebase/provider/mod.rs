//! Supplies the tables that questions need. The command, C, Python and JavaScript all go through it.

mod event;

pub use event::{Event, Plan, Watcher};

use super::{
    Analysis, Ending, Progress, Tablebase, TablebaseError, Value, error::go_on, probe::Source,
};
use crate::board::Board;
pub(super) use event::table_bytes;

/// The tables of five men that any ending of chess with one pawn needs.
pub(super) const USUAL_BUDGET: usize = 6;

/// A [`Tablebase`] that opens or makes each table when a question first needs it.
///
/// ```
/// use amazon_chess::tablebase::{Event, Provider, Tablebase};
/// use std::ops::ControlFlow;
///
/// let mut provider = Provider::new(Tablebase::new());
/// let watcher = &mut |_: Event| ControlFlow::Continue(());
/// let mut analysis = provider.analyse(&"8/5P1k/5K2/8/8/8/8/8 w".parse()?, watcher)?;
/// assert_eq!(analysis.value()?.plies(), Some(3));
/// assert_eq!(analysis.line()?[0].to_string(), "f7f8r");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Provider {
    /// The tables so far. Any number of threads may probe them at once.
    pub tables: Tablebase,
    /// The most tables of five men that a question may have to wait for. It starts at six, which is
    /// enough for any ending of chess with one pawn.
    pub budget: usize,
    /// The most bytes that the tables may take where there is no folder. It starts with no limit.
    pub memory_limit: u64,
}

impl Provider {
    /// A provider that adds to these tables.
    pub const fn new(tables: Tablebase) -> Self {
        Self { tables, budget: USUAL_BUDGET, memory_limit: u64::MAX }
    }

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

    /// Puts any question to the tables. It is put again after each table that it turns out to need.
    ///
    /// # Errors
    /// The question fails, a table is over the budget or the memory limit, a file cannot be used, or
    /// the watcher cancels the work. The tables that were finished are kept.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tablebase) -> Result<T, TablebaseError>,
        watcher: Watcher<'_>,
    ) -> Result<T, TablebaseError> {
        loop {
            match question(&self.tables) {
                Err(TablebaseError::NoTable(ending)) if ending.count() > 2 => {
                    self.provide(ending, watcher)?
                }
                answer => return answer,
            }
        }
    }

    fn provide(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        #[cfg(feature = "table-files")]
        if self.tables.open(ending)? {
            return Ok(());
        }
        self.make(&[ending], self.budget, watcher)
    }

    /// Makes the tables of some endings and of all that they can lead to, whatever the budget. A folder
    /// is left with a file for each, and the files that it had are checked.
    ///
    /// # Errors
    /// As for [`ask`](Self::ask).
    pub fn generate(
        &mut self,
        endings: &[Ending],
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        #[cfg(feature = "table-files")]
        for ending in Ending::reachable(endings) {
            if self.tables.open(ending)? {
                go_on(watcher(Event::Checking(ending)))?;
                self.tables.table(ending)?.check_sums()?;
            }
        }
        self.make(endings, usize::MAX, watcher)?;
        #[cfg(feature = "table-files")]
        if self.tables.has_folder() {
            for ending in Ending::reachable(endings) {
                match self.save(ending, watcher) {
                    Err(error @ TablebaseError::Io(..)) => {
                        return go_on(watcher(Event::Unsaved(&error)));
                    }
                    saved => saved?,
                }
            }
        }
        Ok(())
    }

    /// Writes one ending's table to the folder, unless it is there.
    ///
    /// # Errors
    /// As for [`ask`](Self::ask), or there is no folder.
    #[cfg(feature = "table-files")]
    pub fn save(&mut self, ending: Ending, watcher: Watcher<'_>) -> Result<(), TablebaseError> {
        self.provide(ending, watcher)?;
        self.tables.save_with(ending, &mut || go_on(watcher(Event::Waiting(ending))))
    }

    fn make(
        &mut self,
        endings: &[Ending],
        budget: usize,
        watcher: Watcher<'_>,
    ) -> Result<(), TablebaseError> {
        let (missing, has_folder) = (self.tables.missing(endings), self.tables.has_folder());
        let (plan, all) = (Plan::new(&missing, has_folder), table_bytes(missing.iter().copied()));
        if let (Some(&wanted), false) = (endings.last(), missing.is_empty()) {
            if !has_folder && all + self.tables.bytes() as u64 > self.memory_limit {
                return Err(TablebaseError::OverMemoryLimit(wanted, self.memory_limit));
            } else if plan.large_tables > budget {
                return Err(TablebaseError::OverBudget(wanted, plan.large_tables));
            }
            go_on(watcher(Event::Planned(plan)))?;
        }

        let mut before = 0;
        for ending in Ending::reachable(endings) {
            let bytes = if missing.contains(&ending) { ending.table_bytes() } else { 0 };
            self.tables.supply(ending, &mut |progress: Progress| {
                let Progress { done, total, plies, is_waiting, .. } = progress;
                let fraction =
                    (before + bytes / total as u64 * done as u64) as f64 / all.max(1) as f64;
                watcher(match is_waiting {
                    true => Event::Waiting(ending),
                    false => Event::Making { ending, plies, fraction },
                })
            })?;
            before += bytes;
        }
        Ok(())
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
