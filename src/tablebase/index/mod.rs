//! Endings, and where each of their positions is in a table.

mod ending;
mod layout;
mod legality;
mod symmetry;

pub use ending::Ending;
pub(super) use ending::MOST_OTHERS;
pub(super) use layout::{EMPTY_STRIP, Layout, Placement, Row, Strip};
pub(super) use legality::Legality;
pub(super) use symmetry::Symmetry;
