//! Distance to mate.

pub(crate) mod symmetry;
