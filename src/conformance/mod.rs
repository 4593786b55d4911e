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
mod mistakes;
mod patterns;
mod query;
mod reply;
mod report;
mod shrink;
mod suite;

pub use checker::Checker;
pub use closures::{attacks, backend, checkmate, classification, color, same_color};
pub use mistakes::Mistake;
pub use query::{Answer, Query};
pub use reply::printable;
pub use report::{Failure, Report};
pub use suite::Suite;
