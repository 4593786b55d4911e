//! Which squares of the black king make a legal position.

use super::layout::{Layout, Placement};
use crate::{
    attacks::{between, king_attacks, pawn_attacks, piece_attacks},
    classify::Terrain,
    types::{Bitboard, Piece, Side},
};

/// Where the black king may stand, and where a side is in check, once all the other men are placed.
#[derive(Clone, Copy)]
pub(crate) struct Legality {
    terrain: Terrain,
    pub(crate) occupied: Bitboard,
}

impl Legality {
    /// The legality of a placement, less the man whose number is `absent`. It is `None` if two men share a
    /// square.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn of(layout: &Layout, placement: Placement, absent: Option<usize>) -> Option<Self> {
        let Placement { king, squares } = placement;
        let (mut occupied, mut shared) = (king.bitboard(), Bitboard::EMPTY);
        for (i, square) in squares.into_iter().enumerate() {
            if i < layout.men.len() && absent != Some(i) {
                shared |= occupied & square.bitboard();
                occupied |= square.bitboard();
            }
        }
        if !shared.is_empty() {
            return None;
        }
        let (mut attacked, mut shields) = (Bitboard::EMPTY, Bitboard::FULL);
        for (i, square) in squares.into_iter().enumerate() {
            let Some(&(side, piece)) = layout.men.get(i).filter(|_| absent != Some(i)) else {
                continue;
            };
            let attacks = match piece {
                Piece::Officer(movement) => piece_attacks(movement, square, occupied),
                _ => pawn_attacks(side, square),
            };
            if side == Side::White {
                attacked |= attacks;
            } else if attacks.contains(king) {
                shields &= between(square, king);
            }
        }
        let mut terrain = Terrain::new(king_attacks(king) | king.bitboard(), occupied, attacked);
        terrain.legal &= shields;
        Some(Self { terrain, occupied })
    }

    /// The squares of the black king for which the side that is not to move is out of check.
    #[inline(always)]
    pub(crate) fn legal(self, turn: Side) -> Bitboard {
        match turn {
            Side::White => self.terrain.free & !self.occupied,
            Side::Black => self.terrain.legal,
        }
    }

    /// The squares of the black king for which the side to move is in check.
    #[inline(always)]
    pub(crate) fn checked(self, turn: Side) -> Bitboard {
        self.legal(turn) & !self.legal(!turn)
    }

    /// Where White defends nothing, so that the king may take what stands there.
    #[inline(always)]
    pub(crate) fn undefended(self) -> Bitboard {
        self.terrain.free
    }
}
