//! The status of every black-king square at once, and the reason for any one.

mod classification;
mod counts;
mod explanation;
mod positions;
mod rule;

pub use classification::Classification;
pub use counts::Counts;
pub use explanation::{Explanation, Neighbour};

pub(crate) use rule::{SquareSet, Terrain};
