//! Endings, and where each of their positions is in a table.

pub(super) mod ending;
pub(super) mod layout;
pub(super) mod legality;
pub(super) mod symmetry;
