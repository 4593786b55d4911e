//! Lists the positions of an index, which only the writer needs to do.

use crate::{
    material::Material,
    syzygy::format::{
        index::Index,
        lead::{At, Lead, height, pawn_rank},
    },
    types::{Bitboard, Piece, Side},
};
use alloc::vec::Vec;

impl Index {
    /// The numbers of the men, from the one whose square changes fastest along the index to the slowest.
    pub(crate) fn men_by_speed(&self) -> Vec<usize> {
        let mut men =
            Vec::from_iter((0..self.lead.men()).rev().chain(self.lead.men()..self.men.len()));
        men.sort_by_key(|man| {
            self.groups.iter().find(|group| group.men.contains(man)).map(|group| group.weight)
        });
        men
    }

    /// The squares that a man may have in the positions that the index stores.
    ///
    /// `squares` has those of the men that are placed so far, and b1 for the others. A man is placed after
    /// the slower men of its own group, except that the second and third of three leading men may be placed
    /// in either order.
    #[inline]
    pub(crate) fn squares(&self, man: usize, squares: &[At; 8]) -> Bitboard {
        /// Ranks 2 to 7.
        const PAWN_RANKS: u64 = u64::MAX >> 16 << 8;
        /// The squares below a1-h8.
        const BELOW: u64 = 0x0080_C0E0_F0F8_FCFE;
        /// Those and the diagonal itself.
        const NOT_ABOVE: u64 = BELOW | 0x8040_2010_0804_0201;
        /// The triangle a1-d1-d4, into which the board is turned to put the first man.
        const TRIANGLE: u64 = 0x080C_0E0F;
        debug_assert!(man < self.men.len());
        let [a, b, c] = [0, 1, 2].map(|i| height(squares[i]));
        let allowed = match (self.lead, man) {
            // The first pawn is on the part's file, and each other leading pawn ranks lower than the last.
            (Lead::Pawns(_, file), 0) => (u64::MAX / 255) << file,
            (Lead::Pawns(count, _), _) if man < count => {
                let follows = |&at: &At| pawn_rank(at) < pawn_rank(squares[man - 1]);
                (8..56).filter(follows).fold(0, |set, at| set | 1 << at)
            }
            (Lead::Three | Lead::Kings, 0) => TRIANGLE,
            // The board is reflected in a1-h8 so that the first leading man off that diagonal is below it.
            (Lead::Three, 1) if a == 0 && c > 0 => BELOW,
            (Lead::Three | Lead::Kings, 1) if a == 0 => NOT_ABOVE,
            (Lead::Three, 2) if a == 0 && b == 0 => NOT_ABOVE,
            // Identical men are numbered as a set, so each is on a lower square than the next.
            _ if self.men.get(man + 1) == Some(&self.men[man]) => (1 << squares[man + 1]) - 1,
            _ => u64::MAX,
        };
        Bitboard(if self.men[man].1 == Piece::Pawn { allowed & PAWN_RANKS } else { allowed })
    }
}

impl Material {
    /// The side whose pawns lead an index: the one with fewer, if it has any.
    pub(crate) fn leading_side(self) -> Option<Side> {
        Side::ALL
            .into_iter()
            .filter(|&side| self.pawns(side) > 0)
            .min_by_key(|&side| self.pawns(side))
    }
}
