//! What is known of a slice before it is solved: its legal positions, and all that leaves it.
//!
//! A capture by an officer or a king lands in a position where two men share a square. That position
//! gets the value of the smaller ending, so the solver takes a capture as it takes any move. A pawn's
//! move leaves the slice, and so is valued here.

use super::{
    Tablebase, TablebaseError, Value,
    layout::{Layout, Placement},
    legality::Legality,
    parallel,
};
use crate::{
    attacks::pawn_attacks,
    board::{Board, Man, Planes, Promotions, Setup},
    types::{Bitboard, Piece, Rank, Side, Square},
};
use alloc::{vec, vec::Vec};

/// Positions whose value is known ahead, as rows and their squares, by the plies of that value.
#[derive(Default)]
pub(super) struct Schedule(pub(super) Vec<Vec<(u32, Bitboard)>>);

impl Schedule {
    #[inline]
    fn add(&mut self, row: usize, square: Square, value: Value) {
        let Some(plies) = value.plies().map(usize::from) else { return };
        if self.0.len() <= plies {
            self.0.resize_with(plies + 1, Vec::new);
        }
        match self.0[plies].last_mut() {
            Some((last, squares)) if *last == row as u32 => *squares |= square.bitboard(),
            _ => self.0[plies].push((row as u32, square.bitboard())),
        }
    }

    pub(super) fn take(&mut self, plies: usize) -> Vec<(u32, Bitboard)> {
        self.0.get_mut(plies).map(core::mem::take).unwrap_or_default()
    }
}

/// A block's positions with one side to move, as a set of black-king squares for each row.
#[derive(Default)]
pub(super) struct Half {
    /// Those that are legal and not yet decided.
    pub(super) open: Vec<Bitboard>,
    /// Those that the other side may move to, and that are not yet known to be won.
    pub(super) refuges: Vec<Bitboard>,
    /// Those that were found lost at the last even ply. At the start, those in check.
    pub(super) lost: Vec<Bitboard>,
    /// Whether `lost` may have any, after the first ply.
    pub(super) has_losses: bool,
    /// Those with a pawn's move that is not yet known to lose. It is empty if the side has no pawn.
    pub(super) held: Vec<Bitboard>,
    /// The positions just after a capture.
    pub(super) after_captures: Schedule,
    /// The value of the best move by a pawn.
    pub(super) pawn_moves: Schedule,
}

pub(super) struct Survey<'a> {
    pub(super) tables: &'a Tablebase,
    pub(super) layout: &'a Layout,
    pub(super) promotions: Promotions,
}

impl Survey<'_> {
    /// By side to move, each block of a slice.
    pub(super) fn slice(&self, slice: usize) -> Result<[Vec<Half>; 2], TablebaseError> {
        let rows = self.layout.block_rows();
        let starts = (0..self.layout.slice_rows())
            .step_by(rows)
            .map(|row| slice * self.layout.slice_rows() + row);
        let blocks =
            parallel::map(parallel::workers(rows), starts.collect(), |start| self.block(start));
        let halves = blocks.into_iter().map(|block| block.map(<(Half, Half)>::from));
        halves.collect::<Result<(Vec<_>, Vec<_>), _>>().map(Into::into)
    }

    fn block(&self, start: usize) -> Result<[Half; 2], TablebaseError> {
        let rows = self.layout.block_rows();
        let plane = |rows| vec![Bitboard::EMPTY; rows];
        let mut halves = Side::ALL.map(|side| Half {
            open: plane(rows),
            refuges: plane(rows),
            lost: plane(rows),
            held: plane(if self.layout.pawns.iter().any(|pawn| pawn.1 == side) { rows } else { 0 }),
            ..Half::default()
        });
        for row in 0..rows {
            let placement = self.layout.placement(start + row);
            match self.layout.planes(placement, None) {
                Some(planes) => self.plain_row(row, &planes, &mut halves)?,
                None => self.row_after_capture(row, placement, &mut halves)?,
            }
        }
        Ok(halves)
    }

    fn plain_row(
        &self,
        row: usize,
        planes: &Planes,
        halves: &mut [Half; 2],
    ) -> Result<(), TablebaseError> {
        let Legality { legal, checked } = Legality::of(planes);
        for (side, half) in Side::ALL.into_iter().zip(&mut *halves) {
            let legal = legal[side as usize];
            (half.open[row], half.refuges[row], half.lost[row]) =
                (legal, legal, checked[side as usize]);
            if !half.held.is_empty() && !legal.is_empty() {
                self.pawn_moves(row, planes, side, half)?;
            }
        }

        // The black king shares the square of a man that it has just taken.
        let white = &mut halves[Side::White as usize];
        for square in planes.side(Side::White) & !planes.kings() {
            if planes.attackers(square, Side::White, planes.occupied()).is_empty() {
                let mut after = *planes;
                after.clear(square.bitboard());
                let value = self.tables.value(
                    &after.with_king(Side::Black, square),
                    self.promotions,
                    Side::White,
                )?;
                white.refuges[row] |= square.bitboard();
                white.after_captures.add(row, square, value);
            }
        }
        Ok(())
    }

    fn row_after_capture(
        &self,
        row: usize,
        placement: Placement,
        halves: &mut [Half; 2],
    ) -> Result<(), TablebaseError> {
        for (victim, man) in self.layout.men.iter().enumerate() {
            let Some(((side, _), planes)) =
                man.get().zip(self.layout.planes(placement, Some(victim)))
            else {
                continue;
            };
            if (planes.side(!side) & !planes.pawns()).contains(placement.squares[victim]) {
                let (half, legal) =
                    (&mut halves[side as usize], Legality::of(&planes).legal[side as usize]);
                let values = self.tables.values(&planes, self.promotions, side, legal)?;
                half.refuges[row] = legal;
                legal.into_iter().for_each(|square| {
                    half.after_captures.add(row, square, values[square.index()])
                });
            }
        }
        Ok(())
    }

    fn pawn_moves(
        &self,
        row: usize,
        planes: &Planes,
        side: Side,
        half: &mut Half,
    ) -> Result<(), TablebaseError> {
        // No move is worse than being checkmated already.
        let mut best = [Value(1); 64];
        let (vacant, prey) = (!planes.occupied(), planes.side(!side) & !planes.kings());
        for from in planes.pawns() & planes.side(side) {
            let single = from.bitboard().forward(side) & vacant;
            let double = (single & Rank::Third.relative_to(side).bitboard()).forward(side) & vacant;
            for to in single | double | pawn_attacks(side, from) & prey {
                let passed = single.first().filter(|_| double.contains(to));
                let after = planes.moving(from, to);
                let squares = half.open[row]
                    & Legality::of(&after).legal[!side as usize]
                    & !Bitboard::from_iter(passed);
                half.held[row] |= squares;
                let mut consider = |after: &Planes| {
                    let values = self.values_after(after, !side, passed, squares)?;
                    best.iter_mut().zip(values).enumerate().for_each(|(i, (best, value))| {
                        *best =
                            if squares.0 >> i & 1 != 0 { value.before().max(*best) } else { *best };
                    });
                    Ok(())
                };
                if Bitboard::END_RANKS.contains(to) {
                    for piece in self.promotions.iter() {
                        let mut promoted = after;
                        promoted.clear(to.bitboard());
                        promoted.place(Man::new(side, Piece::Officer(piece)), to.bitboard());
                        consider(&promoted)?;
                    }
                } else {
                    consider(&after)?;
                }
            }
        }
        half.held[row]
            .into_iter()
            .for_each(|square| half.pawn_moves.add(row, square, best[square.index()]));
        Ok(())
    }

    /// The values after a pawn's move. A table has no en passant, so that is tried where it may be.
    fn values_after(
        &self,
        planes: &Planes,
        side: Side,
        passed: Option<Square>,
        squares: Bitboard,
    ) -> Result<[Value; 64], TablebaseError> {
        let mut values = self.tables.values(planes, self.promotions, side, squares)?;
        let takers =
            passed.map(|passed| pawn_attacks(!side, passed) & planes.pawns() & planes.side(side));
        for square in
            squares.into_iter().filter(|_| takers.is_some_and(|takers| !takers.is_empty()))
        {
            let setup = Setup::trusting(planes.with_king(Side::Black, square), side)
                .with_en_passant(passed);
            values[square.index()] = self.tables.probe(&Board::trusting(setup, self.promotions))?;
        }
        Ok(values)
    }
}
