//! Applies the rule to one amazon and to an army.

use super::{Classification, Terrain};
use crate::{
    arch::{self, Cpu, dispatch},
    attacks::{bishop_attacks, knight_attacks, mover_attacks, pawn_set_attacks, rook_attacks},
    backend::{Backend, RayScan, ray_scan::sets::army_attacks},
    masks::{AMAZON, KING_ZONE, shadow},
    types::{Army, Bitboard, KingAndAmazon, Side, Square},
};

#[inline(always)]
fn king_zone(king: Square) -> Bitboard {
    Bitboard(KING_ZONE[king.index()])
}

impl KingAndAmazon {
    /// The status of every square of the black king.
    #[inline]
    pub fn classify(self) -> Classification {
        // With one blocker, the scan is one step: all that the amazon sees, less what the king
        // hides.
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
        let [rooks, bishops, knights, steppers] = self.movers();
        let others = self.occupied() & !self.king().bitboard();
        // Growing all rays together costs as much as three scans.
        if !(others ^ others.lowest()).has_several() {
            let mut attacked = Bitboard::EMPTY;
            if !(steppers | self.pawns()).is_empty() {
                attacked = steppers.neighbours() | pawn_set_attacks(Side::White, self.pawns());
            }
            rooks.into_iter().for_each(|at| attacked |= rook_attacks(at, self.occupied()));
            bishops.into_iter().for_each(|at| attacked |= bishop_attacks(at, self.occupied()));
            knights.into_iter().for_each(|at| attacked |= knight_attacks(at));
            return Classification(self.terrain_given(attacked).classify());
        }
        dispatch!(arch::for_single_calls(), cpu => match cpu.has_quad() {
            true => cpu.run(
                #[inline(always)]
                move || {
                    let attacked = army_attacks(cpu, self.movers(), self.pawns(), self.occupied());
                    Classification(self.terrain_given(attacked).classify())
                }
            ),
            false => self.classify_with(&RayScan::for_single_calls()),
        })
    }

    /// The same as [`classify`](Self::classify), on the attacks of any backend.
    #[inline(always)]
    pub fn classify_with(&self, backend: &(impl Backend + ?Sized)) -> Classification {
        Classification(self.terrain(backend).classify())
    }

    #[inline(always)]
    pub(crate) fn terrain(&self, backend: &(impl Backend + ?Sized)) -> Terrain {
        self.terrain_given(
            mover_attacks(backend, self.movers(), self.occupied())
                | pawn_set_attacks(Side::White, self.pawns()),
        )
    }

    #[inline(always)]
    fn terrain_given(&self, attacked: Bitboard) -> Terrain {
        Terrain::new(king_zone(self.king()), self.occupied(), attacked)
    }
}
