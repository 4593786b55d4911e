//! Lists captures and promotions.
//!
//! Most men have no capture, so this does not loop over them. All their attacks grow at once, which
//! gives the victims, and a scan from each victim then finds the men that take it.

use super::{
    MoveList,
    limits::{Limits, View},
    runs::TO,
};
use crate::{
    arch::{self, Cpu, MoveBuffer, Quad, dispatch},
    attacks::{line, pawn_attacks},
    board::Board,
    types::Bitboard,
};

impl Board {
    /// The legal moves that capture or promote, which are those of a quiescence search.
    pub fn legal_noisy_moves(&self) -> MoveList {
        self.noisy_listing(Bitboard::FULL)
    }

    /// The legal moves that capture, en passant among them.
    pub fn legal_captures(&self) -> MoveList {
        self.noisy_listing(Bitboard::EMPTY)
    }

    /// The captures, and the promotions by a step to one of `vacant_targets`.
    #[inline(always)]
    fn noisy_listing(&self, vacant_targets: Bitboard) -> MoveList {
        MoveList(MoveBuffer::collect(|moves| {
            dispatch!(arch::best(), cpu => cpu.run(
                #[cfg_attr(optimized, inline(always))]
                || self.list_noisy(cpu, vacant_targets, moves)
            ))
        }))
    }

    #[cfg_attr(optimized, inline(always))]
    fn list_noisy(&self, cpu: impl Cpu, vacant_targets: Bitboard, moves: &mut MoveBuffer) {
        let view = self.view(self.turn);
        let (limits, us) = (view.limits(cpu.quad()), view.us);
        let (by_king, king) = (view.king_steps(&limits), view.king.bitboard());
        let [single, _, diagonal, antidiagonal] = view.pawn_moves(&limits);
        let by_pawns = (diagonal | antidiagonal) & !Bitboard::END_RANKS;
        let by_others = view.officer_targets(cpu.quad(), &limits) | by_pawns;

        for victim in (by_others | by_king) & view.them.all {
            let seen = cpu.scan::<true, true, false>(victim, view.occupied());
            let mut takers = us.all & self.planes.non_pawn_attackers(victim, seen);
            takers |=
                only_if(by_pawns.contains(victim), us.pawns & pawn_attacks(!view.side, victim));
            takers &= only_if(by_others.contains(victim), !king)
                | only_if(by_king.contains(victim), king);
            if !(takers & limits.pinned).is_empty() {
                takers &= !limits.pinned | line(view.king, victim);
            }
            moves.extend_few(takers, victim as u16 * TO);
        }
        self.list_promotions(view.side, [single & vacant_targets, diagonal, antidiagonal], moves);
        self.each_en_passant(|mv| moves.push(mv));
    }
}

impl View<Bitboard> {
    /// Every square that some officer may go to.
    #[cfg_attr(optimized, inline(always))]
    fn officer_targets<Q: Quad<Set = Bitboard>>(
        &self,
        quad: Q,
        limits: &Limits<Bitboard>,
    ) -> Bitboard {
        let [rising, falling, forward, backward] = self.officer_moves(quad, limits);
        (rising | falling | forward | backward).union() & limits.targets
    }
}

#[inline(always)]
fn only_if(condition: bool, squares: Bitboard) -> Bitboard {
    if condition { squares } else { Bitboard::EMPTY }
}
