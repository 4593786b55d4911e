//! A tablebase that makes the tables that a question needs, within a limit.

use crate::Result;
use amazon_chess::{
    Side,
    tablebase::{Ending, Progress, Tablebase, TablebaseError, Value},
};
use std::ops::ControlFlow;

/// The most that a tablebase with no folder holds, and that one question sets off. It is six tables of
/// five men, and leaves the solver room within WebAssembly's 4 GiB.
const MOST_BYTES: u64 = 2 << 30;

/// Is told the table that is being made, and the share of the whole job that is done.
pub type Report<'a> = &'a mut dyn FnMut(Ending, f64) -> ControlFlow<()>;

#[derive(Default)]
pub struct Tables {
    pub base: Tablebase,
    has_folder: bool,
}

impl Tables {
    #[cfg(feature = "table-files")]
    pub fn in_folder(folder: std::path::PathBuf) -> Self {
        Self { base: Tablebase::in_folder(folder), has_folder: true }
    }

    /// Puts a question to the tables, and has `provide` supply each one that it turns out to need.
    pub fn ask<T>(
        &mut self,
        question: impl Fn(&Tablebase) -> std::result::Result<T, TablebaseError>,
        mut provide: impl FnMut(&mut Self, Ending) -> Result<()>,
    ) -> Result<T> {
        loop {
            match question(&self.base) {
                Err(TablebaseError::NoTable(ending)) if ending.count() > 2 => {
                    provide(self, ending)?
                }
                answer => return Ok(answer?),
            }
        }
    }

    /// Opens or makes a table that was not asked for by name.
    pub fn provide(&mut self, ending: Ending, report: Report<'_>) -> Result<()> {
        #[cfg(feature = "table-files")]
        if self.base.open(ending)? {
            return Ok(());
        }
        if self.has_folder && self.missing_bytes(ending) > MOST_BYTES {
            return Err(
                format!("{ending} needs many tables that are not made yet: call generate").into()
            );
        }
        self.generate(ending, report)
    }

    pub fn generate(&mut self, ending: Ending, report: Report<'_>) -> Result<()> {
        let all = self.missing_bytes(ending);
        if !self.has_folder && all + self.base.bytes() as u64 > MOST_BYTES {
            let mend =
                if cfg!(feature = "table-files") { ": give the tablebase a directory" } else { "" };
            return Err(
                format!("with {ending}, the tables would take over 2 GiB of memory{mend}").into()
            );
        }
        let (mut current, mut before) = (None::<Ending>, 0);
        Ok(self.base.generate_with(ending, |Progress { ending, done, total, .. }| {
            before += current
                .replace(ending)
                .filter(|&last| last != ending)
                .map_or(0, Ending::table_bytes);
            report(
                ending,
                (before + ending.table_bytes() / total as u64 * done as u64) as f64 / all as f64,
            )
        })?)
    }

    fn missing_bytes(&self, ending: Ending) -> u64 {
        self.base.missing(&[ending]).into_iter().map(Ending::table_bytes).sum()
    }
}

/// A value that names the winner, and so needs no point of view.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub plies: Option<u16>,
    pub winner: Option<Side>,
}

impl Verdict {
    pub fn new(value: Value, mover: Side) -> Self {
        let winner = value.plies().map(|_| if value.is_win() { mover } else { !mover });
        Self { plies: value.plies(), winner }
    }
}
