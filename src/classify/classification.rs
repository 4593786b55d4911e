//! The four sets.

use super::Counts;
use crate::types::{Bitboard, Square, Status};
use core::fmt;

/// The squares on which a king, with its side to move, has each [`Status`].
///
/// The four sets do not overlap. They leave out the occupied squares, and those on which the
/// other king would be in check, such as its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Classification(pub(crate) [Bitboard; 4]);

static_assertions::assert_eq_size!(Classification, [u64; 4]);
static_assertions::assert_impl_all!(Classification: Copy, Send, Sync);

impl Classification {
    /// Attacked, with no legal move.
    #[inline]
    pub const fn checkmate(&self) -> Bitboard {
        self.squares(Status::Checkmate)
    }

    /// Attacked, with a legal move.
    #[inline]
    pub const fn check(&self) -> Bitboard {
        self.squares(Status::Check)
    }

    /// Not attacked, with no legal move.
    #[inline]
    pub const fn stalemate(&self) -> Bitboard {
        self.squares(Status::Stalemate)
    }

    /// Not attacked, with a legal move.
    #[inline]
    pub const fn safe(&self) -> Bitboard {
        self.squares(Status::Safe)
    }

    /// The squares with this status.
    #[inline]
    pub const fn squares(&self, status: Status) -> Bitboard {
        self.0[status as usize]
    }

    /// A square's status, or `None` where the king cannot stand.
    #[inline]
    pub fn status(&self, square: Square) -> Option<Status> {
        Status::ALL.into_iter().find(|&status| self.squares(status).contains(square))
    }

    /// The size of each set.
    #[inline]
    pub fn counts(&self) -> Counts {
        let counts = crate::arch::count_ones(self.0.map(u64::from));
        let [checkmate, check, stalemate, safe] = counts.map(|count| count as u8);
        Counts { checkmate, check, stalemate, safe }
    }
}

/// The sets in the order of [`Status::ALL`].
impl From<Classification> for [Bitboard; 4] {
    #[inline]
    fn from(sets: Classification) -> Self {
        sets.0
    }
}

impl fmt::Debug for Classification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Classification");
        for status in Status::ALL {
            fields.field(status.name(), &self.squares(status));
        }
        fields.finish()
    }
}
