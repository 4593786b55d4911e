//! Lists captures and promotions.
//!
//! Most men have no capture, so this does not loop over them. All their attacks grow at once, which
//! gives the victims, and a scan from each victim then finds the men that take it. Few captures could
//! expose the king, and only those are tested.

use super::{MoveList, runs::TO};
use crate::{
    arch::{self, Cpu, MoveBuffer, dispatch},
    attacks::{pawn_attacks, pawn_set_attacks},
    backend::ray_scan::sets::army_attacks,
    board::Board,
    types::{Bitboard, Move, Rank, Square},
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
        let (side, occupied, view) = (self.turn, self.occupied(), self.view(self.turn));
        let (us, king) = (view.us, view.king.bitboard());
        let promoting = us.pawns & Rank::Seventh.relative_to(side).bitboard();
        let movers = [us.rooks, us.bishops, us.knights, us.steppers | king];
        let attacked = army_attacks(cpu, movers, Bitboard::EMPTY, occupied)
            | pawn_set_attacks(side, us.pawns ^ promoting);

        let suspects = self.suspects(cpu, view.king) | king;
        for victim in attacked & view.them.all {
            let seen = cpu.scan::<true, true, false>(victim, occupied);
            let pawns = (us.pawns ^ promoting) & pawn_attacks(!side, victim);
            let mut takers = us.all & self.planes.non_pawn_attackers(victim, seen) | pawns;
            for from in takers & suspects {
                if !self.exposing(Move::new(from, victim)).is_empty() {
                    takers ^= from.bitboard();
                }
            }
            moves.extend_few(takers, victim as u16 * TO);
        }
        if !promoting.is_empty() {
            let [single, _, diagonal, antidiagonal] = view.pawn_moves(&view.limits(cpu.quad()));
            self.list_promotions(side, [single & vacant_targets, diagonal, antidiagonal], moves);
        }
        self.each_en_passant(|mv| moves.push(mv));
    }

    /// The squares from which a move might leave the king in check: all of them if it is in check now,
    /// those that it sees if some man is pinned, and otherwise none.
    #[cfg_attr(optimized, inline(always))]
    fn suspects(&self, cpu: impl Cpu, king: Square) -> Bitboard {
        let (us, them) = (self.men(self.turn), self.men(!self.turn));
        let seen = cpu.scan::<true, true, false>(king, us | them);
        let beyond = cpu.scan::<true, true, false>(king, us & !seen | them);
        let pawns = pawn_attacks(self.turn, king) & self.planes.pawns();
        let if_any = |men: Bitboard, squares| {
            if (men & them).is_empty() { Bitboard::EMPTY } else { squares }
        };
        if_any(self.planes.non_pawn_attackers(king, seen) | pawns, Bitboard::FULL)
            | if_any(self.planes.non_pawn_attackers(king, beyond), seen)
    }
}
