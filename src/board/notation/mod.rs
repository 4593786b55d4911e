//! Positions and moves as text.

mod fen;
mod san;
#[cfg(feature = "serde")]
mod serde;
mod uci;

pub use fen::FenError;
