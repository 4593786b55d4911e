//! Applies the rule to one amazon and to an army.

use super::{Classification, Terrain};
use crate::{
    attacks::{mover_attacks, pawn_set_attacks},
    backend::{Backend, RayScan, ray_scan::each_form},
    board::{Army, Bitboard, KingAndAmazon, Side, Square},
    tables::{AMAZON, KING_ZONE, shadow},
};

#[inline(always)]
fn king_zone(king: Square) -> Bitboard {
    Bitboard(KING_ZONE[king.index()])
}

impl KingAndAmazon {
    /// The status of every square of the black king.
    #[inline]
    pub fn classify(self) -> Classification {
        // With one blocker, the scan is one step: all that the amazon sees, less what the king hides.
        self.classify_given(
            Bitboard(AMAZON[self.amazon().index()]) & !shadow(self.amazon(), self.king()),
        )
    }

    /// The same as [`classify`](Self::classify), on the attacks of any backend.
    #[inline(always)]
    pub fn classify_with(self, backend: &(impl Backend + ?Sized)) -> Classification {
        self.classify_given(backend.amazon_attacks(self.amazon(), self.king().bitboard()))
    }

    #[inline(always)]
    fn classify_given(self, attacked: Bitboard) -> Classification {
        Classification(
            Terrain::new(king_zone(self.king()), self.amazon().bitboard(), attacked).classify(),
        )
    }
}

impl Army {
    /// The status of every square of the black king. Pieces block and defend one another, and the
    /// black king may take any that is undefended.
    #[inline]
    pub fn classify(&self) -> Classification {
        each_form!(RayScan::detect(), form => form.with_cpu_features(#[inline(always)] || self.classify_with(&form)))
    }

    /// The same as [`classify`](Self::classify), on the attacks of any backend.
    #[inline(always)]
    pub fn classify_with(&self, backend: &(impl Backend + ?Sized)) -> Classification {
        Classification(self.terrain(backend).classify())
    }

    #[inline(always)]
    pub(crate) fn terrain(&self, backend: &(impl Backend + ?Sized)) -> Terrain {
        let occupied = self.occupied();
        let attacked = mover_attacks(backend, self.movers(), occupied)
            | pawn_set_attacks(Side::White, self.pawns());
        Terrain::new(king_zone(self.king()), occupied, attacked)
    }
}
