//! Castling, as Chess960 has it. That of chess is a case of it.

use super::checks_and_pins::{Limits, View};
use crate::{
    arch::Words,
    board::Board,
    types::{Bitboard, File, Move, Rank, Square},
};

/// One right to castle.
#[derive(Clone, Copy)]
pub(crate) struct Castling {
    pub(crate) king: Square,
    pub(crate) rook: Square,
}

impl Castling {
    #[inline(always)]
    pub(crate) fn is_short(self) -> bool {
        self.rook > self.king
    }

    /// Where the king and the rook end.
    #[inline(always)]
    pub(crate) fn ends(self) -> [Square; 2] {
        let files = if self.is_short() { [File::G, File::F] } else { [File::C, File::D] };
        files.map(|file| Square::new(file, Rank::of(self.king)))
    }

    #[inline(always)]
    pub(crate) fn as_move(self, chess960: bool) -> Move {
        Move::new(self.king, if chess960 { self.rook } else { self.ends()[0] })
    }

    /// The squares that must be vacant, and those that must not be attacked.
    #[inline(always)]
    pub(crate) fn paths(self) -> [Bitboard; 2] {
        let [king_end, rook_end] = self.ends();
        let safe = span(self.king, king_end);
        [(safe | span(self.rook, rook_end)) & !(self.king.bitboard() | self.rook.bitboard()), safe]
    }

    /// The rook's square, in each position where it may castle now.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn allowed<S: Words>(self, view: &View<S>, limits: &Limits<S>) -> S {
        let ([vacant, safe], any) = (self.paths(), view.us.all);
        let rook = any.set(self.rook.bitboard());
        // A pinned rook would uncover a check along the rank.
        let obstacles = view.occupied() & any.set(vacant)
            | limits.danger & any.set(safe)
            | limits.pinned & rook;
        view.us.all & rook & obstacles.where_empty()
    }
}

/// Two squares of one rank, and those between them.
#[inline(always)]
fn span(a: Square, b: Square) -> Bitboard {
    let (low, high) = (a.min(b).bitboard().0, a.max(b).bitboard().0);
    Bitboard((high - low) | high)
}

impl Board {
    /// Whether a legal move castles.
    #[inline]
    pub fn is_castling(&self, mv: Move) -> bool {
        self.castling_of(mv).is_some()
    }

    /// The right that a move uses, if the side to move has it.
    #[inline]
    pub(crate) fn castling_of(&self, mv: Move) -> Option<Castling> {
        self.rights().find(|right| right.as_move(self.chess960) == mv)
    }

    /// Calls `visit` with each legal castling.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn each_castling(
        &self,
        view: &View<Bitboard>,
        limits: &Limits<Bitboard>,
        mut visit: impl FnMut(Move),
    ) {
        for right in self.rights() {
            if !right.allowed(view, limits).is_empty() {
                visit(right.as_move(self.chess960));
            }
        }
    }

    /// Whether a move is a legal castling.
    #[inline(never)]
    pub(super) fn may_castle(&self, mv: Move) -> bool {
        self.castling_of(mv).is_some_and(|right| {
            let ([vacant, safe], enemy) = (right.paths(), !self.turn);
            // In Chess960 the rook may be all that shields the king's path.
            let occupied = self.occupied() & !right.rook.bitboard();
            (vacant & occupied).is_empty()
                && safe.into_iter().all(|at| self.planes.attackers(at, enemy, occupied).is_empty())
        })
    }

    /// The rights of the side to move.
    #[inline(always)]
    pub(crate) fn rights(&self) -> impl Iterator<Item = Castling> + use<> {
        let king = self.king(self.turn);
        (self.castling & self.men(self.turn)).into_iter().map(move |rook| Castling { king, rook })
    }
}
