//! Games in Portable Game Notation.

mod error;
mod record;
mod tags;
mod text;
mod variants;
mod write;

pub use error::{PgnError, Problem};
pub use record::Record;

/// The most text in one game, with its comments and variations: 4 MiB.
pub const MAX_GAME_BYTES: usize = 4 << 20;

/// The most plies in a main line. The rules end any game before that.
pub const MAX_PLIES: usize = 20_000;

/// The most tags in one game.
pub const MAX_TAGS: usize = 1000;
