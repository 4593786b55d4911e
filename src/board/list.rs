//! Lists legal moves.

use super::{
    Board,
    limits::{Limits, View},
};
use crate::{
    arch::{Cpu, MoveBuffer, dispatch},
    attacks::{king_attacks, knight_attacks, line},
    backend::RayScan,
    types::{Bitboard, Move, Side, Square},
};
use core::{
    fmt,
    ops::{Deref, DerefMut},
};

/// The moves of a position, held without allocating. It derefs to `[Move]`, so it can be sorted in
/// place. It has room for any board, and its order is the same on every CPU.
#[derive(Clone)]
pub struct MoveList(MoveBuffer);

impl Board {
    /// Every legal move.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_with(RayScan::detect())
    }

    /// [`legal_moves`](Self::legal_moves) in a chosen form.
    #[inline]
    pub fn legal_moves_with(&self, form: RayScan) -> MoveList {
        self.listing::<false>(form)
    }

    /// The legal moves that capture, en passant among them.
    #[inline]
    pub fn legal_captures(&self) -> MoveList {
        self.listing::<true>(RayScan::detect())
    }

    #[inline(always)]
    fn listing<const CAPTURES: bool>(&self, form: RayScan) -> MoveList {
        let mut list = MoveList(MoveBuffer::new());
        self.list_into::<CAPTURES>(form, &mut list.0);
        list
    }

    fn list_into<const CAPTURES: bool>(&self, form: RayScan, moves: &mut MoveBuffer) {
        dispatch!(form.level(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                let view = self.view(self.turn);
                let mut limits = view.limits(cpu.quad());
                if CAPTURES {
                    limits.targets &= view.them.all;
                    limits.danger |= !view.them.all;
                }
                self.list_ordinary(cpu, &view, &limits, moves);
                self.each_special(&view, &limits, |mv| moves.push(mv));
            }
        ));
    }

    /// Lists the moves that change only their own two squares.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn list_ordinary(
        &self,
        cpu: impl Cpu,
        view: &View<Bitboard>,
        limits: &Limits<Bitboard>,
        moves: &mut MoveBuffer,
    ) {
        let (us, occupied) = (view.us, view.occupied());
        let mut add =
            |from: Square, targets| moves.extend(targets, from as u16, 1 << Move::TO_SHIFT);
        let allowed = |from: Square| match limits.pinned.contains(from) {
            true => limits.targets & line(view.king, from),
            false => limits.targets,
        };

        // A compound is met once for each way that it moves.
        for from in us.knights & !limits.pinned {
            add(from, knight_attacks(from) & limits.targets);
        }
        for from in us.bishops {
            add(from, cpu.scan::<false, true, false>(from, occupied) & allowed(from));
        }
        for from in us.rooks {
            add(from, cpu.scan::<true, false, false>(from, occupied) & allowed(from));
        }
        for from in us.steppers {
            add(from, self.steps_off_its_lines(from) & allowed(from));
        }
        add(view.king, view.king_steps(limits));

        for (targets, distance) in view.pawn_moves(limits).into_iter().zip([8_u16, 16, 9, 7]) {
            // The origin is a fixed distance from the destination, so both grow with it.
            let back = if view.side == Side::White { distance.wrapping_neg() } else { distance };
            let step = 1 + (1 << Move::TO_SHIFT);
            moves.extend(targets & !Bitboard::END_RANKS, back, step);
            if !(targets & Bitboard::END_RANKS).is_empty() {
                for piece in self.promotions.iter() {
                    let base = back.wrapping_add(u16::from(piece.bits()) << Move::PROMOTION_SHIFT);
                    moves.extend(targets & Bitboard::END_RANKS, base, step);
                }
            }
        }
    }

    /// A stepper's steps, less those that it also makes as a slider.
    #[cold]
    fn steps_off_its_lines(&self, from: Square) -> Bitboard {
        let ([rooks, bishops, ..], here) = (self.planes.movers(), from.bitboard());
        let straight = here.north() | here.south() | here.east() | here.west();
        let unless =
            |sliders: Bitboard, steps| if sliders.contains(from) { Bitboard::EMPTY } else { steps };
        unless(rooks, straight) | unless(bishops, king_attacks(from) ^ straight)
    }

    /// Calls `visit` with each legal castling and capture en passant.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn each_special(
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
        if let Some(passed) = self.en_passant {
            self.en_passant_takers().into_iter().for_each(|from| visit(Move::new(from, passed)));
        }
    }
}

impl Deref for MoveList {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        self.0.as_slice()
    }
}

impl DerefMut for MoveList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Move] {
        self.0.as_mut_slice()
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = &'a Move;
    type IntoIter = core::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
