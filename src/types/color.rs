//! The colour of a square.

use core::fmt;

/// The colour of a square. It prints as `black` or `white`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum SquareColor {
    /// The colour of a1.
    Black,
    /// The colour of h1.
    White,
}

impl SquareColor {
    /// The colour at a file and rank counted from zero, on a board of any size.
    #[inline]
    pub(crate) const fn at(file: u64, rank: u64) -> Self {
        Self::from_is_white(file % 2 != rank % 2)
    }

    #[inline]
    pub(crate) const fn from_is_white(is_white: bool) -> Self {
        if is_white { Self::White } else { Self::Black }
    }

    /// Whether this is [`White`](Self::White).
    #[inline]
    pub const fn is_white(self) -> bool {
        matches!(self, Self::White)
    }

    /// `"black"` or `"white"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl fmt::Display for SquareColor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
