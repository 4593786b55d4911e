//! Distance to mate for a king and one or two pieces against the lone king.
//!
//! This is a convenience. [`tablebase`](crate::tablebase) does the work, and takes any men.
//! Tables are generated in memory, in milliseconds. The fifty-move rule is ignored.
//!
//! ```
//! use amazon_chess::{Movement, Position, mate::{Outcome, Table}};
//!
//! let table = Table::generate(&[Movement::AMAZON])?;
//! let position: Position = "8/8/8/4k3/8/8/8/KA6 w".parse()?;
//! assert_eq!(table.probe(&position)?, Outcome::MateIn(7));
//! assert_eq!(table.line(&position)?.len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod material;
mod outcome;
mod play;
mod statistics;
mod table;

pub use error::MateError;
pub use material::Material;
pub use outcome::Outcome;
pub use play::Move;
pub use table::Table;

static_assertions::assert_impl_all!(Table: Send, Sync);
