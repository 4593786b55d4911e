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

    /// The pawns that may capture en passant, found by trying each.
    #[inline(never)]
    pub(crate) fn en_passant_takers(&self) -> Bitboard {
        let Some(passed) = self.en_passant else { return Bitboard::EMPTY };
        let (side, victim) = (self.turn, passed.bitboard().forward(!self.turn));
        let pawns = pawn_attacks(!side, passed) & self.planes.pawns() & self.men(side);
        pawns
            .into_iter()
            .filter(|pawn| {
                let occupied = self.occupied() ^ pawn.bitboard() ^ victim ^ passed.bitboard();
                (self.planes.attackers(self.king(side), !side, occupied) & !victim).is_empty()
            })
            .collect()
    }
}
