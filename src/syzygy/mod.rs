//! Syzygy tables, which give the true result of an ending under the fifty-move rule.
//!
//! [`Tables`] reads Ronald de Man's files of up to seven men, and those that this crate makes, with
//! fairy pieces too. It answers three questions, for the side to move:
//!
//! - [`Wdl`]: is the position won, drawn or lost, if its clock is at zero?
//! - [`Dtz`]: how many plies are there until the next capture, pawn move or mate?
//! - [`Verdict`]: what is the result with the position's own clock?
//!
//! ```no_run
//! use amazon_chess::{Board, syzygy::{Tables, Verdict, Wdl}};
//!
//! let tables = Tables::open("syzygy")?;
//! let board: Board = "8/8/6k1/3B4/3K4/4N3/8/8 w - - 60 106".parse()?;
//! assert_eq!(tables.probe_wdl(&board)?, Wdl::Win);
//! assert_eq!(tables.probe_result(&board)?, Verdict::Draw);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each group of modules uses only those above it.
mod names;
pub(crate) mod shared_file;
mod value;

mod error;

pub(crate) mod format;

mod read;
#[cfg(feature = "table-files")]
pub(crate) mod write;

pub use crate::material::Material;
pub use error::SyzygyError;
pub use names::FileKind;
pub use read::{RankedMove, Tables};
pub use value::{Dtz, Verdict, Wdl};

static_assertions::assert_impl_all!(Tables: Send, Sync);
