//! What the enemy forbids: checks, pins, and the squares closed to the king.
//!
//! All of the enemy's rays grow at once, and so do the king's. Where the two meet head on, a man is
//! pinned, or an empty square would block a check. The code is generic: it takes one position with
//! a line in each lane, or several positions with one in each lane.

use crate::{
    arch::{self, Cpu, Quad, Words, dispatch},
    attacks::{king_attacks, knight_attacks, pawn_attacks},
    backend::ray_scan::sets::{leaps, rays, step},
    board::Board,
    masks::RAYS,
    types::{Bitboard, File, Rank, Side, Square},
};

/// One side's men.
#[derive(Clone, Copy)]
pub(super) struct Team<S> {
    pub(super) all: S,
    pub(super) pawns: S,
    pub(super) rooks: S,
    pub(super) bishops: S,
    pub(super) knights: S,
    pub(super) steppers: S,
}

impl<S: Words> Team<S> {
    /// Those of them that stand on some squares.
    #[cfg(feature = "alloc")]
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn within(self, squares: S) -> Self {
        Self {
            all: self.all & squares,
            pawns: self.pawns & squares,
            rooks: self.rooks & squares,
            bishops: self.bishops & squares,
            knights: self.knights & squares,
            steppers: self.steppers & squares,
        }
    }
}

/// Positions as the side to move sees them. They share that side and the square of its king.
#[derive(Clone, Copy)]
pub(super) struct View<S> {
    pub(super) side: Side,
    pub(super) king: Square,
    /// The king is only in `all`.
    pub(super) us: Team<S>,
    /// The king is among the `steppers`.
    pub(super) them: Team<S>,
}

#[derive(Clone, Copy)]
pub(super) struct Limits<S> {
    /// Where the king would be in check.
    pub(super) danger: S,
    /// Where any other man may land: on no friend, and so that no check is left.
    pub(super) targets: S,
    /// The men that must stay on their line through the king.
    pub(super) pinned: S,
}

impl Board {
    /// The men of the side to move that stand alone between their king and an enemy's ray.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || self.view(self.turn).limits(cpu.quad()).pinned
        ))
    }

    /// The board as `side` would see it on its turn.
    #[inline(always)]
    pub(super) fn view(&self, side: Side) -> View<Bitboard> {
        let (planes, [rooks, bishops, knights, steppers]) = (&self.planes, self.planes.movers());
        let team = |all: Bitboard, steppers: Bitboard| Team {
            all,
            pawns: all & planes.pawns(),
            rooks: all & rooks,
            bishops: all & bishops,
            knights: all & knights,
            steppers: all & steppers,
        };
        View {
            side,
            king: self.king(side),
            us: team(planes.side(side), steppers),
            them: team(planes.side(!side), steppers | planes.kings()),
        }
    }
}

impl<S: Words> View<S> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn occupied(&self) -> S {
        self.us.all | self.them.all
    }

    /// The king's rays on an empty board: toward higher bits, and toward lower.
    #[inline(always)]
    pub(super) fn king_rays(&self) -> [[u64; 4]; 2] {
        let [a, b, c, d, e, f, g, h] = RAYS.0[self.king.index()];
        [[a, b, c, d], [e, f, g, h]]
    }

    /// The same rays, each as far as its first blocker.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn sight<Q: Quad<Set = S>>(&self, quad: Q, blockers: Q) -> [Q; 2] {
        let [above, below] = self.king_rays();
        let (above, below) = (quad.constants(above), quad.constants(below));
        // Subtracting one flips every bit up to the first blocker.
        [above & ((above & blockers).less_one() ^ blockers), below & !shadows(below & blockers)]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn limits<Q: Quad<Set = S>>(&self, quad: Q) -> Limits<S> {
        let Self { side, king, us, them } = *self;
        let any = us.all;
        let (occupied, none) = (quad.repeat(self.occupied()), quad.constants([0; 4]));
        let sliders = quad.pair(them.rooks, them.bishops);
        let (rising, falling) =
            (rays::<Q, true>(sliders, none, occupied), rays::<Q, false>(sliders, none, occupied));

        let [above, below] = self.king_rays();
        let (above, below) = (quad.constants(above), quad.constants(below));
        let [seen_above, seen_below] = self.sight(quad, occupied);
        let meeting = (seen_above & falling | seen_below & rising).union();

        let [forward, backward] = leaps(quad.repeat(them.knights));
        let [diagonal, antidiagonal] = pawn_captures(them.pawns, !side);
        let danger = (rising | falling | forward | backward).union()
            | diagonal
            | antidiagonal
            | them.steppers.neighbours();
        let mut limits = Limits { danger, targets: !us.all, pinned: meeting & us.all };

        let checked = danger & any.set(king.bitboard());
        if checked.any() {
            let checkers = ((seen_above | seen_below) & sliders).union()
                | them.knights & any.set(knight_attacks(king))
                | them.steppers & any.set(king_attacks(king))
                | them.pawns & any.set(pawn_attacks(side, king));
            let single = (checkers & checkers.less_one()).where_empty();
            limits.targets = limits.targets
                & (checked.where_empty() | single & (checkers | meeting & !self.occupied()));
            // The king cannot hide behind itself.
            let king = quad.repeat(checked);
            let behind = step::<Q, true>(rising & king, 1) & above
                | step::<Q, false>(falling & king, 1) & below;
            limits.danger = danger | behind.union();
        }
        limits
    }

    /// Where the king may step.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn king_steps(&self, limits: &Limits<S>) -> S {
        self.us.all.set(king_attacks(self.king)) & !(self.us.all | limits.danger)
    }

    /// Where pawns land: by a step, by a double step, and by a capture along the diagonal and along
    /// the antidiagonal. En passant is left out.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pawn_moves(&self, limits: &Limits<S>) -> [S; 4] {
        let (Self { side, us, them, .. }, [above, below]) = (*self, self.king_rays());
        let free = us.pawns & !limits.pinned;
        let along_file = free | us.pawns & free.constant(above[0] | below[0]);
        let along_diagonal = free | us.pawns & free.constant(above[2] | below[2]);
        let along_antidiagonal = free | us.pawns & free.constant(above[3] | below[3]);

        let (vacant, prey) = (!self.occupied(), them.all & limits.targets);
        let single = advance(along_file, side, 8) & vacant;
        let double = advance(single & free.set(Rank::Third.relative_to(side).bitboard()), side, 8);
        [
            single & limits.targets,
            double & vacant & limits.targets,
            pawn_captures(along_diagonal, side)[0] & prey,
            pawn_captures(along_antidiagonal, side)[1] & prey,
        ]
    }
}

/// All that lies beyond some blockers, toward lower bits. What wraps round an edge lands past the
/// end of the blockers' ray, where it does no harm.
#[cfg_attr(optimized, inline(always))]
fn shadows<Q: Quad>(blockers: Q) -> Q {
    let mut hidden = step::<Q, false>(blockers, 1);
    for steps in [1, 2, 4] {
        hidden = hidden | step::<Q, false>(hidden, steps);
    }
    hidden
}

/// Shifts the way that a side's pawns go.
#[cfg_attr(optimized, inline(always))]
pub(super) fn advance<S: Words>(pawns: S, side: Side, bits: u32) -> S {
    if side == Side::White { pawns << bits } else { pawns >> bits }
}

/// The squares that pawns attack along the diagonal, and along the antidiagonal.
#[cfg_attr(optimized, inline(always))]
pub(super) fn pawn_captures<S: Words>(pawns: S, side: Side) -> [S; 2] {
    let (not_a, not_h) = (!File::A.bitboard(), !File::H.bitboard());
    let (diagonal, antidiagonal) =
        if side == Side::White { (not_a, not_h) } else { (not_h, not_a) };
    [
        advance(pawns, side, 9) & pawns.set(diagonal),
        advance(pawns, side, 7) & pawns.set(antidiagonal),
    ]
}
