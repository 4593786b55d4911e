//! Distance to mate, for any men on both sides, five at most with the kings.
//!
//! Distances are in plies, with best play. The fifty-move rule is left out. The same solver also makes
//! Syzygy files, which do follow that rule: see `SyzygyProvider`.
//!
//! ```
//! use amazon_chess::{Board, tablebase::{Ending, Tablebase}};
//!
//! let board: Board = "8/5P1k/5K2/8/8/8/8/8 w".parse()?;
//! let mut tables = Tablebase::new();
//! tables.generate(Ending::of(&board)?)?;
//! assert_eq!(tables.probe(&board)?.plies(), Some(3));
//! assert_eq!(tables.line(&board)?[0].to_string(), "f7f8r");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Without the files, nothing asks for distance to zeroing.
#![cfg_attr(not(feature = "table-files"), allow(dead_code))]

// Each group of modules uses only those above it.
mod code;
mod error;
mod index;

mod measure;
mod progress;
mod stats;
mod value;

#[cfg_attr(not(feature = "table-files"), path = "files/absent.rs")]
mod files;

mod table;

mod examples;
mod results;

mod lookup;

mod solver;

mod store;

mod probe;

mod provider;

#[cfg(feature = "table-files")]
mod export;

pub use crate::material::Material;
pub use error::TablebaseError;
#[cfg(feature = "table-files")]
pub use export::{Statistics, SyzygyProvider, SyzygyStore};
pub use index::Ending;
pub use probe::Analysis;
pub use progress::Progress;
pub use provider::{Event, IntoStore, Plan, Provider, Store, Watcher};
pub use store::Tablebase;
pub use value::Value;

static_assertions::assert_impl_all!(Tablebase: Send, Sync);
