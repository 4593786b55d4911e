//! The status of every square of a king at once, and the reason for any one.

mod boards;
mod classification;
mod counts;
mod explanation;
mod positions;
mod rule;
mod wording;

pub use classification::Classification;
pub use counts::Counts;
pub use explanation::{Explanation, Neighbour};

pub(crate) use boards::Lifted;
pub(crate) use rule::{SquareSet, Terrain};
