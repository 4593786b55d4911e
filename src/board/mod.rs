//! Whole boards: both sides' men, their legal moves, and the notations for them.

mod error;
mod fen;
mod planes;
mod setup;
mod variant;

pub use error::BoardError;
pub use fen::FenError;
pub use setup::Setup;
pub use variant::{Variant, VariantError};

use static_assertions::assert_impl_all;

assert_impl_all!(Setup: Copy, Send, Sync);
