//! Finds the moves of a game that changed its result or missed a mate.
//!
//! A result is that of best play from the position as it stood in the game. So the fifty-move clock counts,
//! and so do the earlier positions: a third repetition is a draw.
//!
//! ```
//! use amazon_chess::{game::Game, review::Reviewer, syzygy::Tables};
//!
//! let mut game = Game::default();
//! for san in ["f3", "e5", "g4", "d5"] {
//!     game.play(game.board().parse_san(san)?)?;
//! }
//! let blunder = Reviewer::new().review(&game, &Tables::new())?.blunders[0];
//! assert_eq!((blunder.ply, blunder.mate, blunder.better.to_string()), (4, Some(1), "d8h4".into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module uses only those above it.
mod proof;

mod mates;
mod results;

mod reviewer;

pub use reviewer::{Blunder, Gap, Review, Reviewer};
