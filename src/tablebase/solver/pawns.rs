//! The pawns' moves. Each leaves its slice for one that is solved, so its value is known ahead.

use super::{
    known::Known,
    route::Route,
    sheet::{Entry, Sheet},
};
use crate::{
    arch::Words,
    attacks::pawn_attacks,
    board::{Board, Promotions, Setup},
    tablebase::{
        TablebaseError,
        code::Code,
        index::{Layout, Legality, Placement},
        lookup::code_of,
        measure::Measure,
    },
    types::{Bitboard, Piece, Rank, Side, Square},
};
use alloc::{vec, vec::Vec};

/// Each move that some position of a slice may have.
pub(super) struct PawnMoves<'a> {
    tables: &'a Known<'a>,
    layout: &'a Layout,
    promotions: Promotions,
    moves: [Vec<PawnMove<'a>>; 2],
}

struct PawnMove<'a> {
    /// The pawn's number among the ending's men.
    pawn: usize,
    to: Square,
    /// The number of the man that it takes, who must then stand on `to`.
    victim: Option<usize>,
    /// The squares that must be vacant.
    path: Bitboard,
    /// The square on which another pawn might take it en passant.
    exposed: Option<Square>,
    /// One for each promotion, if it promotes.
    routes: Vec<Route<'a>>,
}

impl<'a> PawnMoves<'a> {
    pub(super) fn new(
        tables: &'a Known<'a>,
        layout: &'a Layout,
        promotions: Promotions,
        Placement { squares, .. }: Placement,
    ) -> Result<Self, TablebaseError> {
        let mut moves = [Vec::new(), Vec::new()];
        for &(pawn, side) in &layout.pawns {
            let enemies = layout.pawns.iter().filter(|other| other.1 != side);
            let takers =
                Bitboard::from_iter(enemies.flat_map(|&(i, _)| pawn_attacks(!side, squares[i])));
            let single = squares[pawn].bitboard().forward(side);
            let double = (single & Rank::Third.relative_to(side).bitboard()).forward(side);
            let pushes = (single | double).into_iter().map(|to| (to, None, single | to.bitboard()));
            let victims = (0..layout.men.len()).filter(|&i| layout.men[i].0 != side);
            let captures = victims.flat_map(|i| {
                pawn_attacks(side, squares[pawn])
                    .into_iter()
                    .map(move |to| (to, Some(i), Bitboard::EMPTY))
            });
            for (to, victim, path) in pushes.chain(captures) {
                let becomes = match Bitboard::END_RANKS.contains(to) {
                    true => promotions.iter().map(Piece::Officer).collect(),
                    false => vec![Piece::Pawn],
                };
                let route = |piece| {
                    let men = layout.men.iter().enumerate().filter(|man| Some(man.0) != victim);
                    Route::new(
                        tables,
                        men.map(|(i, &man)| (i, if i == pawn { (side, piece) } else { man })),
                        promotions,
                    )
                };
                let routes = becomes.into_iter().map(route).collect::<Result<_, _>>()?;
                let exposed = (single & takers).first().filter(|_| double.contains(to));
                moves[side as usize].push(PawnMove { pawn, to, victim, path, exposed, routes });
            }
        }
        Ok(Self { tables, layout, promotions, moves })
    }

    /// Finds the best pawn move of each legal position in a row, and schedules the position for the step at
    /// which that move comes to matter.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn schedule(
        &self,
        zero: impl Words,
        legal: Entry,
        placement: Placement,
        occupied: Bitboard,
        side: Side,
        sheet: &mut Sheet,
    ) -> Result<(), TablebaseError> {
        let (mut best, mut can_move) = ([Code::CHECKMATED; 64], Bitboard::EMPTY);
        for mv in &self.moves[side as usize] {
            if !(mv.path & occupied).is_empty()
                || mv.victim.is_some_and(|i| placement.squares[i] != mv.to)
            {
                continue;
            }
            let mut after = placement;
            after.squares[mv.pawn] = mv.to;
            let Some(legality) = Legality::of(self.layout, after, mv.victim) else { continue };
            let squares = legal.squares & legality.legal(!side) & !mv.path;
            for route in mv.routes.iter().filter(|_| !squares.is_empty()) {
                let mut values = route.values(after, squares, !side)?;
                if mv.exposed.is_some() {
                    self.allow_en_passant(after, !side, mv.exposed, squares, &mut values)?;
                }
                if mv.victim.is_some() && self.measure().is_zeroing() {
                    sheet.pawn_captures.add_all(zero, legal.row.into(), squares, &values);
                }
                improve(&mut best, &values, squares);
            }
            can_move |= squares;
        }
        *legal.of(&mut sheet.pawn_pending) = can_move;
        sheet.pawn_moves.add_all(zero, legal.row.into(), can_move, &best);
        Ok(())
    }

    fn measure(&self) -> Measure {
        self.tables.own.table.measure
    }

    /// A table has no en passant, so these positions are probed one by one.
    #[cold]
    fn allow_en_passant(
        &self,
        placement: Placement,
        turn: Side,
        passed: Option<Square>,
        squares: Bitboard,
        values: &mut [Code; 64],
    ) -> Result<(), TablebaseError> {
        let planes = self.layout.planes(placement);
        for square in squares {
            let setup = Setup::trusting(planes.with_king(Side::Black, square), turn)
                .with_en_passant(passed);
            let value = code_of(self.tables, &Board::trusting(setup, self.promotions))?;
            values[square.index()] = self.measure().after_reset(value);
        }
        Ok(())
    }
}

/// For each of some squares, raises `best` to the code of a move that leads to the code in `after`.
#[cfg_attr(optimized, inline(always))]
fn improve(best: &mut [Code; 64], after: &[Code; 64], squares: Bitboard) {
    for quarter in 0..4 {
        let chosen = (squares.0 >> (16 * quarter)) as u16;
        for i in 0..16 {
            let (best, value) = (&mut best[16 * quarter + i], after[16 * quarter + i].before());
            *best = if (chosen & 1 << i != 0) & (value > *best) { value } else { *best };
        }
    }
}
