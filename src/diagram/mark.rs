//! The signs that a diagram puts on squares. Each differs in shape, so none needs colour.

use crate::types::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Cross,
    Plus,
    Square,
    Circle,
    Equals,
    Number(i16),
}

impl Mark {
    pub(super) const fn of(status: Status) -> Self {
        match status {
            Status::Checkmate => Self::Cross,
            Status::Check => Self::Plus,
            Status::Stalemate => Self::Square,
            Status::Safe => Self::Circle,
        }
    }

    /// The colour in SVG, and the nearest of a terminal's 256.
    pub(super) const fn color(self) -> (&'static str, u8) {
        match self {
            Self::Cross => ("#d01c1c", 160),
            Self::Plus => ("#e67300", 208),
            Self::Square => ("#1c5fd0", 33),
            Self::Circle => ("#1e8a3c", 34),
            Self::Equals => ("#666666", 244),
            Self::Number(_) => ("#4a2a8a", 135),
        }
    }
}
