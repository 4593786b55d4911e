//! The ways in which a game ends.

use crate::types::Side;
use core::fmt;

/// How a game has ended. It prints as its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The side to move is in check, and has no move.
    Checkmate {
        /// The side that gave mate.
        winner: Side,
    },
    /// The side to move is not in check, and has no move.
    Stalemate,
    /// [Neither side can mate](crate::Setup::is_insufficient_material).
    InsufficientMaterial,
    /// Each side has made 75 moves with no capture or pawn's move.
    SeventyFiveMoves,
    /// The position has stood five times.
    FivefoldRepetition,
    /// Each side has made 50 moves with no capture or pawn's move. This draw must be claimed.
    FiftyMoves,
    /// The position has stood three times. This draw must be claimed.
    ThreefoldRepetition,
}

impl Outcome {
    /// The side that won, unless it is a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// `"1-0"`, `"0-1"` or `"1/2-1/2"`.
    pub const fn result(self) -> &'static str {
        match self.winner() {
            Some(Side::White) => "1-0",
            Some(Side::Black) => "0-1",
            None => "1/2-1/2",
        }
    }

    /// The reason, such as `"checkmate"` or `"fivefold-repetition"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Checkmate { .. } => "checkmate",
            Self::Stalemate => "stalemate",
            Self::InsufficientMaterial => "insufficient-material",
            Self::SeventyFiveMoves => "seventy-five-moves",
            Self::FivefoldRepetition => "fivefold-repetition",
            Self::FiftyMoves => "fifty-moves",
            Self::ThreefoldRepetition => "threefold-repetition",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
