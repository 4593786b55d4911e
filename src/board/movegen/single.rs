//! Tests one move, with no list.
//!
//! The test starts from the destination: a scan from there finds every man that could arrive, and a
//! second from the king tells whether it would be left in check.

use crate::{
    attacks::{pawn_attacks, queen_attacks},
    board::{Board, Setup},
    types::{Bitboard, Move, Rank, Square},
};
use core::hint::select_unpredictable;

impl Board {
    /// Whether a move is legal. It may have any bits, as a move from a hash table may.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        if !self.men(self.turn).contains(mv.from()) {
            false
        } else if self.arrivals(mv.to()).contains(mv.from()) {
            self.promotes_rightly(mv) && self.exposing(mv).is_empty()
        } else {
            self.planes.kings().contains(mv.from()) && self.may_castle(mv)
        }
    }

    /// Whether a move names one of the variant's pieces if it must, and none if it must not.
    #[inline(always)]
    pub(crate) fn promotes_rightly(&self, mv: Move) -> bool {
        let must = self.planes.pawns().contains(mv.from()) & Bitboard::END_RANKS.contains(mv.to());
        mv.promotion().map_or(!must, |piece| must && self.promotions.contains(piece))
    }

    /// The men that would attack the mover's king after a move that does not castle.
    #[inline(always)]
    pub(crate) fn exposing(&self, mv: Move) -> Bitboard {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        let taken = if self.is_en_passant(mv) { to.forward(!self.turn) } else { to };
        let is_king = !(self.planes.kings() & from).is_empty();
        let king = select_unpredictable(is_king, mv.to(), self.king(self.turn));
        self.planes.attackers(king, !self.turn, self.occupied() & !(from | taken) | to) & !taken
    }
}

impl Setup {
    /// The men of the side to move that could go to a square if their king's safety did not matter,
    /// castling aside.
    #[inline(always)]
    pub(crate) fn arrivals(&self, to: Square) -> Bitboard {
        let (side, occupied) = (self.turn, self.occupied());
        if self.men(side).contains(to) {
            return Bitboard::EMPTY;
        }
        let behind = to.bitboard().forward(!side);
        let passed = behind & !occupied & Rank::Third.relative_to(side).bitboard();
        let captures = occupied.contains(to) | (self.en_passant == Some(to));
        let pawns =
            select_unpredictable(captures, pawn_attacks(!side, to), behind | passed.forward(!side));
        let others = self.planes.non_pawn_attackers(to, queen_attacks(to, occupied));
        self.men(side) & (others | pawns & self.planes.pawns())
    }
}
