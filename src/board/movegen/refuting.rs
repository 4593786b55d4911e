//! Tries one defence against many moves at once, one in each lane of a vector.

use super::{
    checks_and_pins::{Team, View},
    mating::{if_any, origins},
};
use crate::{
    arch::{Cpu, Four, Words, align_stack},
    attacks::{between, king_attacks, pawn_attacks},
    board::{Board, Man},
    types::{Bitboard, Move, Piece, Rank},
};

/// What a move needs of the squares besides its own.
struct Needs {
    vacant: Bitboard,
    /// A pawn's capture needs an enemy.
    enemy: Bitboard,
    /// An enemy pawn here could take en passant.
    takers: Bitboard,
    /// What its man then attacks on an empty board.
    attacks: Bitboard,
}

impl Board {
    /// Keeps the legal moves that a defence may fail to refute. It refutes one if it is then legal, and
    /// leaves no mate in one. Any bits will do for the defence. It gives the number of moves that are kept.
    #[inline(never)]
    pub(crate) fn keep_unrefuted<C: Cpu>(
        &self,
        cpu: C,
        moves: &mut [Move],
        defence: Move,
    ) -> usize {
        cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                align_stack();
                let (start, zero) = (self.view(!self.turn), cpu.words());
                let king = if defence.from() == start.king { defence.to() } else { start.king };
                let Some(needs) = self.needs(defence).filter(|_| !self.castles_toward(king)) else {
                    return moves.len();
                };
                // The lanes cannot castle or take en passant.
                let castlers = if self.rights().next().is_some() {
                    self.planes.kings()
                } else {
                    Bitboard::EMPTY
                };
                let odd = castlers
                    | self.en_passant.map_or(Bitboard::EMPTY, |at| pawn_attacks(!self.turn, at));
                let (from, to) =
                    (zero.set(defence.from().bitboard()), zero.set(defence.to().bitboard()));

                let own = self.king(self.turn);
                let (own_king, path) =
                    (zero.set(own.bitboard()), zero.set(between(defence.to(), own)));
                let quiet = zero.set(if needs.attacks.contains(own) {
                    Bitboard::EMPTY
                } else {
                    Bitboard::FULL
                });

                let mut kept = 0;
                for first in (0..moves.len()).step_by(C::Words::COUNT) {
                    let mut chunk = [moves[first]; 8];
                    for (i, slot) in chunk.iter_mut().take(C::Words::COUNT).enumerate() {
                        *slot = moves[(first + i).min(moves.len() - 1)];
                    }
                    let lanes = zero.load(&chunk);
                    let View { side, us, them, .. } = start.after(lanes);
                    let doubts = (lanes & zero.constant(63)).bit() & zero.set(odd)
                        | from & !us.all
                        | to & us.all
                        | (us.all | them.all) & zero.set(needs.vacant)
                        | !them.all & zero.set(needs.enemy)
                        | them.pawns & zero.set(needs.takers);
                    let (rest, landing) = (us.within(!from), us.within(from));
                    let us = Team {
                        all: us.all ^ (from ^ to),
                        pawns: rest.pawns | if_any(landing.pawns, to),
                        rooks: rest.rooks | if_any(landing.rooks, to),
                        bishops: rest.bishops | if_any(landing.bishops, to),
                        knights: rest.knights | if_any(landing.knights, to),
                        steppers: rest.steppers | if_any(landing.steppers, to),
                    };
                    let threats =
                        View { side, king, us, them: them.within(!to) }.threats(Four([zero; 4]));
                    // If the defence checks, a mate must parry that.
                    let unchecked =
                        (us.all | them.all) & path | (lanes & zero.constant(63)).bit() & own_king;
                    let direct = threats.direct & (path | to | !unchecked.where_empty() | quiet);
                    let open = (doubts | direct | threats.uncovered | threats.checked).filled();
                    for (i, &mv) in
                        chunk.iter().take(C::Words::COUNT.min(moves.len() - first)).enumerate()
                    {
                        moves[kept] = mv;
                        kept += (open >> i & 1) as usize;
                    }
                }
                kept
            },
        )
    }

    /// What the waiting side needs to play a move that does not castle or take en passant, unless it has no
    /// man that moves so.
    #[inline(always)]
    fn needs(&self, mv: Move) -> Option<Needs> {
        let (side, from, to) = (!self.turn, mv.from(), mv.to().bitboard());
        let mut needs = Needs {
            vacant: between(from, mv.to()),
            enemy: Bitboard::EMPTY,
            takers: Bitboard::EMPTY,
            attacks: Bitboard::EMPTY,
        };
        let Man(planes) = self.planes.man(from);
        let reach = match Man(planes).get().filter(|man| man.0 == side)?.1 {
            Piece::Pawn => {
                let single = from.bitboard().forward(side);
                let double = (single & Rank::Third.relative_to(side).bitboard()).forward(side) & to;
                needs.enemy = pawn_attacks(side, from) & to;
                needs.vacant |= to ^ needs.enemy;
                needs.takers = double.east() | double.west();
                needs.attacks = pawn_attacks(side, mv.to());
                single | double | needs.enemy
            }
            Piece::King => king_attacks(from),
            Piece::Officer(_) => {
                let reach = |at| {
                    let [rook, bishop, knight, ..] = origins(at);
                    let ways = [rook, bishop, knight, king_attacks(at)].into_iter().enumerate();
                    ways.fold(Bitboard::EMPTY, |reach, (i, way)| {
                        reach | Bitboard(way.0 * u64::from(planes >> i & 1))
                    })
                };
                needs.attacks = reach(mv.to());
                reach(from)
            }
        };
        (!(reach & to).is_empty()).then_some(needs)
    }
}
