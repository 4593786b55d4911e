//! The value of a position.

use core::fmt;

/// What best play by both sides leads to. Outcomes sort from White's best to White's worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Black is checkmated now.
    Checkmated,
    /// White mates after this many plies: an odd number with White to move, and even with Black.
    MateIn(u8),
    /// White cannot force mate.
    Draw,
    /// Black is stalemated now.
    Stalemate,
}

impl Outcome {
    /// No lone king lasts the 255 plies that a byte holds; a test tries every ending.
    pub(super) const fn mate(plies: u16) -> Self {
        if plies == 0 { Self::Checkmated } else { Self::MateIn(plies as u8) }
    }

    /// The plies until mate: 0 if Black is checkmated, and `None` for a draw or a stalemate.
    #[inline]
    pub const fn plies(self) -> Option<u8> {
        match self {
            Self::Checkmated => Some(0),
            Self::MateIn(plies) => Some(plies),
            Self::Draw | Self::Stalemate => None,
        }
    }

    /// The same distance, counted in White's moves.
    #[inline]
    pub fn moves(self) -> Option<u8> {
        self.plies().map(|plies| plies.div_ceil(2))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Checkmated => f.write_str("Black is checkmated"),
            Self::MateIn(1) => f.write_str("White mates in 1 (1 ply)"),
            Self::MateIn(plies) => {
                write!(f, "White mates in {} ({plies} plies)", plies.div_ceil(2))
            }
            Self::Draw => f.write_str("draw: White cannot force mate"),
            Self::Stalemate => f.write_str("draw: Black is stalemated"),
        }
    }
}
