//! Lists legal moves.

use super::{
    checks_and_pins::{Limits, View},
    runs::{self, TO},
};
use crate::{
    arch::{Cpu, MoveBuffer, dispatch},
    attacks::{king_attacks, knight_attacks, line},
    backend::RayScan,
    board::Board,
    types::{Bitboard, Move, Side, Square},
};
use core::{
    fmt,
    ops::{Deref, DerefMut},
};

/// The moves of a position, held without allocating. It derefs to `[Move]`, so it can be sorted in
/// place. It has room for any board, and its order is the same on every CPU.
#[derive(Clone)]
pub struct MoveList(pub(super) MoveBuffer);

impl Board {
    /// Every legal move, in a list on the stack.
    ///
    /// ```
    /// let board: amazon_chess::Board = "7k/8/8/8/8/8/1r6/K7 w".parse()?;
    /// assert_eq!(board.legal_moves()[..], ["a1b2".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "generate_moves", alias = "movegen")]
    pub fn legal_moves(&self) -> MoveList {
        self.legal_moves_with(RayScan::detect())
    }

    /// [`legal_moves`](Self::legal_moves) in a chosen form.
    pub fn legal_moves_with(&self, form: RayScan) -> MoveList {
        self.listing::<false>(form)
    }

    /// The legal moves that neither capture nor promote. The others are the
    /// [noisy moves](Self::legal_noisy_moves).
    pub fn legal_quiet_moves(&self) -> MoveList {
        self.listing::<true>(RayScan::detect())
    }

    #[inline(always)]
    fn listing<const QUIET: bool>(&self, form: RayScan) -> MoveList {
        MoveList(MoveBuffer::collect(|moves| self.list_into::<QUIET>(form, moves)))
    }

    #[inline(always)]
    fn list_into<const QUIET: bool>(&self, form: RayScan, moves: &mut MoveBuffer) {
        dispatch!(form.level(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                let view = self.view(self.turn);
                let mut limits = view.limits(cpu.quad());
                if QUIET {
                    limits.targets &= !view.them.all;
                    limits.danger |= view.them.all;
                }
                self.list_ordinary::<QUIET>(cpu, &view, &limits, moves);
                self.each_castling(&view, &limits, |mv| moves.push(mv));
                if !QUIET {
                    self.each_en_passant(|mv| moves.push(mv));
                }
            }
        ));
    }

    /// Lists the moves that change only their own two squares. With `QUIET`, pawns neither capture nor
    /// promote.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn list_ordinary<const QUIET: bool>(
        &self,
        cpu: impl Cpu,
        view: &View<Bitboard>,
        limits: &Limits<Bitboard>,
        moves: &mut MoveBuffer,
    ) {
        let (us, occupied) = (view.us, view.occupied());
        let allowed = |from: Square| match limits.pinned.contains(from) {
            true => limits.targets & line(view.king, from),
            false => limits.targets,
        };

        // A compound is met once for each way that it moves.
        for from in us.knights & !limits.pinned {
            moves.extend_runs(runs::by_rank(
                from,
                knight_attacks(from) & limits.targets,
                [-2, -1, 1, 2],
            ));
        }
        for from in us.bishops {
            let targets = cpu.scan::<false, true, false>(from, occupied) & allowed(from);
            moves.extend_runs(runs::diagonal(from, targets));
        }
        for from in us.rooks {
            let targets = cpu.scan::<true, false, false>(from, occupied) & allowed(from);
            moves.extend_runs(runs::straight(from, targets));
        }
        for from in us.steppers {
            moves.extend(self.steps_off_its_lines(from) & allowed(from), from as u16, TO);
        }
        moves.extend_runs(runs::by_rank(view.king, view.king_steps(limits), [-1, 0, 1]));

        let white = view.side == Side::White;
        let back = |distance| runs::back(view.side, distance);
        let [single, double, diagonal, antidiagonal] = view.pawn_moves(limits);
        moves.extend_runs(runs::pawns::<5>(single, if white { 2 } else { 1 }, back(8)));
        moves.extend_runs(runs::pawns::<1>(double, if white { 3 } else { 4 }, back(16)));
        if !QUIET {
            moves.extend(diagonal & !Bitboard::END_RANKS, back(9), 1 + TO);
            moves.extend(antidiagonal & !Bitboard::END_RANKS, back(7), 1 + TO);
            self.list_promotions(view.side, [single, diagonal, antidiagonal], moves);
        }
    }

    /// Lists the promotions among the pawns' steps, and their captures along the diagonal and along the
    /// antidiagonal.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn list_promotions(
        &self,
        side: Side,
        targets: [Bitboard; 3],
        moves: &mut MoveBuffer,
    ) {
        if ((targets[0] | targets[1] | targets[2]) & Bitboard::END_RANKS).is_empty() {
            return;
        }
        let last_rank = if side == Side::White { 7 } else { 0 };
        for piece in self.promotions.iter() {
            let promotion = u16::from(piece.bits()) << Move::PROMOTION_SHIFT;
            for (targets, distance) in targets.into_iter().zip([8, 9, 7]) {
                let base = runs::back(side, distance).wrapping_add(promotion);
                moves.extend_runs(runs::pawns::<1>(targets, last_rank, base));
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
