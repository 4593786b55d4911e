//! Whole boards: both sides' men, their legal moves, and the notations for them.

mod castling;
mod checked;
mod count;
mod en_passant;
mod error;
mod fen;
mod illegal;
mod key;
mod lifting;
mod limits;
mod list;
mod perft;
mod planes;
mod play;
mod runs;
mod san;
#[cfg(feature = "serde")]
mod serde;
mod setup;
mod uci;
mod variant;

pub use checked::Board;
pub use error::BoardError;
pub use fen::FenError;
pub use illegal::MoveError;
pub use list::MoveList;
pub use setup::Setup;
pub use variant::{Variant, VariantError};
#[cfg(feature = "alloc")]
pub(crate) use {
    planes::{Man, Planes},
    variant::Promotions,
};

use static_assertions::{assert_impl_all, const_assert};

assert_impl_all!(Board: Copy, Send, Sync);
assert_impl_all!(Setup: Copy, Send, Sync);
const_assert!(size_of::<Board>() <= 96);
