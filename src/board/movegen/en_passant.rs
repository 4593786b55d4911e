//! En passant. It clears two squares at once, so pins do not tell whether it is legal.

use crate::{
    attacks::pawn_attacks,
    board::Board,
    types::{Bitboard, Move},
};

impl Board {
    /// Whether a legal move captures en passant.
    #[inline]
    pub fn is_en_passant(&self, mv: Move) -> bool {
        self.en_passant == Some(mv.to()) && self.planes.pawns().contains(mv.from())
    }

    /// Calls `visit` with each legal capture en passant.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn each_en_passant(&self, mut visit: impl FnMut(Move)) {
        if let Some(passed) = self.en_passant {
            self.en_passant_takers().into_iter().for_each(|from| visit(Move::new(from, passed)));
        }
    }

    /// The pawns that may capture en passant, found by trying each.
    #[inline(never)]
    pub(crate) fn en_passant_takers(&self) -> Bitboard {
        let Some(passed) = self.en_passant else { return Bitboard::EMPTY };
        let pawns = pawn_attacks(!self.turn, passed) & self.planes.pawns() & self.men(self.turn);
        pawns
            .into_iter()
            .filter(|&pawn| self.exposing(Move::new(pawn, passed)).is_empty())
            .collect()
    }
}
