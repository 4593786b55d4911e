//! The four states of a king.

use core::fmt;

/// The state of a king on a square, with its side to move. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Status {
    /// Attacked, with no legal move.
    Checkmate,
    /// Attacked, with a legal move.
    Check,
    /// Not attacked, with no legal move.
    Stalemate,
    /// Not attacked, with a legal move.
    Safe,
}

impl Status {
    /// The four, in the order in which counts and sets always come.
    pub const ALL: [Self; 4] = [Self::Checkmate, Self::Check, Self::Stalemate, Self::Safe];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Check => "check",
            Self::Stalemate => "stalemate",
            Self::Safe => "safe",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
