//! Cross-checks another implementation on every case, and says what is wrong with it.
//!
//! Give a closure to the function for its suite. To check a program's output, use a [`Checker`].
//!
//! ```
//! use amazon_chess::conformance;
//!
//! let report = conformance::color(|square| (square.file() + square.rank()) % 2 == 1);
//! assert!(report.passed(), "{report}");
//!
//! let report = conformance::color(|square| (square.file() + square.rank()) % 2 == 0);
//! assert_eq!(report.mistakes[0].id, "reversed-colors");
//! ```

mod checker;
mod closures;
mod diagnosis;
mod differences;
mod faults;
mod misjudged;
mod mistakes;
mod moves;
mod patterns;
mod query;
mod reply;
mod report;
mod shrink;
mod suite;
mod wrapping;

pub use checker::Checker;
pub use closures::{attacks, backend, checkmate, classification, color, piece_attacks, same_color};
pub use mistakes::Mistake;
pub use moves::{Divide, MoveFault, MoveReport, MoveSuite, Perft, moves};
pub use query::{Answer, Query};
pub use reply::printable;
pub use report::{Failure, Report};
pub use suite::Suite;
