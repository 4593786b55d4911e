//! What a provider tells its caller while it works.

use crate::tablebase::{Ending, Progress, TablebaseError};
use core::ops::ControlFlow;

/// Is called with each [`Event`], many times a second during long work. `Break` cancels the work.
pub type Watcher<'a> = &'a mut dyn FnMut(Event<'_>) -> ControlFlow<()>;

/// What a [`Provider`](super::Provider) is doing. A fraction runs from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// It is about to make some tables.
    Planned(Plan),
    /// It is making an ending's table.
    #[non_exhaustive]
    Making {
        /// The table's ending.
        ending: Ending,
        /// As in [`Progress::plies`](crate::tablebase::Progress::plies).
        plies: u16,
        /// The share of the whole plan that is done.
        fraction: f64,
    },
    /// It is compressing an ending's table into Syzygy files.
    #[non_exhaustive]
    Writing {
        /// The table's ending.
        ending: Ending,
        /// The share of the whole plan that is done.
        fraction: f64,
    },
    /// It is checking the file of this ending's table.
    Checking(Ending),
    /// It waits for another process, which is making this ending's table.
    Waiting(Ending),
    /// It is searching a position with a right to castle.
    #[non_exhaustive]
    Searching {
        /// The position's ending.
        ending: Ending,
        /// The share that is done of the positions found so far.
        fraction: f64,
    },
    /// A table of up to four men could not be written to the folder, for this reason. It is in memory,
    /// so the work goes on.
    Unsaved(&'a TablebaseError),
}

impl Event<'_> {
    /// The ending that is being made or searched, and the fraction that is done.
    pub fn progress(self) -> Option<(Ending, f64)> {
        match self {
            Self::Making { ending, fraction, .. }
            | Self::Writing { ending, fraction }
            | Self::Searching { ending, fraction } => Some((ending, fraction)),
            _ => None,
        }
    }
}

/// What the making of some tables will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// How many of them have five men. The others take under a second each.
    pub large_tables: usize,
    /// About the most bytes of memory that it takes at one time.
    pub memory: u64,
    /// About the bytes of its files, which is 0 with no folder.
    pub disk: u64,
}

/// Passes the progress of one table on as events. Solving is this `share` of the table's work.
pub(crate) fn reporting(
    watcher: Watcher<'_>,
    share: f64,
) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |Progress { ending, done, total, plies, is_waiting }| {
        let fraction = share * done as f64 / total as f64;
        watcher(if is_waiting {
            Event::Waiting(ending)
        } else {
            Event::Making { ending, plies, fraction }
        })
    }
}
