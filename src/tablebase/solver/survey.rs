//! What is known of a slice before it is solved: its legal positions, and all that leaves it.
//!
//! A capture by an officer or a king lands in a position where two men share a square. That position
//! gets the value of the smaller ending, so the solver takes a capture as it takes any move.

use super::{
    pawns::PawnMoves,
    route::Route,
    sheet::{Entry, Half},
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    board::Promotions,
    tablebase::{
        Tablebase, TablebaseError,
        index::{EMPTY_LINE, Layout, Legality, Placement},
        parallel,
    },
    types::{Piece, Side, Square},
};
use alloc::{vec, vec::Vec};

/// By side to move, each sheet of a slice.
pub(super) type Halves = [Vec<Half>; 2];

pub(super) fn survey(
    tables: &Tablebase,
    layout: &Layout,
    promotions: Promotions,
    slice: usize,
) -> Result<Halves, TablebaseError> {
    let (first, rows) = (slice * layout.slice_rows(), layout.slice_rows());
    let without = |victim| {
        let men = layout.men.iter().copied().enumerate().filter(move |man| man.0 != victim);
        Route::new(tables, men, promotions)
    };
    let survey = Survey {
        layout,
        captures: (0..layout.men.len()).map(without).collect::<Result<_, _>>()?,
        pawn_moves: PawnMoves::new(tables, layout, promotions, layout.placement(first))?,
    };
    let starts = (first..first + rows).step_by(layout.sheet_rows()).collect();
    let sheets = parallel::map(parallel::workers(rows), starts, |start| {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || survey.sheet(cpu.words(), start)
        ))
    });
    let halves = sheets.into_iter().map(|sheet| sheet.map(<(Half, Half)>::from));
    halves.collect::<Result<(Vec<_>, Vec<_>), _>>().map(Into::into)
}

struct Survey<'a> {
    layout: &'a Layout,
    /// By the man that is taken.
    captures: Vec<Route<'a>>,
    pawn_moves: PawnMoves<'a>,
}

impl Survey<'_> {
    #[cfg_attr(optimized, inline(always))]
    fn sheet(&self, zero: impl Words, start: usize) -> Result<[Half; 2], TablebaseError> {
        let (layout, lines) = (self.layout, self.layout.sheet_rows() / 64);
        let mut halves = Side::ALL.map(|side| {
            let (fixed, steps) = layout.steps(start, side);
            let has_pawn = layout.pawns.iter().any(|pawn| pawn.1 == side);
            Half {
                fixed,
                steps,
                orientations: layout.orientations(start),
                held: (0..lines).map(|line| layout.held(start + 64 * line)).collect(),
                open: vec![EMPTY_LINE; lines],
                refuges: vec![EMPTY_LINE; lines],
                waiting: vec![EMPTY_LINE; if has_pawn { lines } else { 0 }],
                ..Half::default()
            }
        });
        for line in 0..lines {
            let placements = layout.line(start + 64 * line);
            for square in Square::ALL {
                let (row, placement) = (64 * line + square.index(), placements(square));
                match Legality::of(layout, placement, None) {
                    Some(legality) => {
                        self.plain_row(zero, row, placement, legality, &mut halves)?
                    }
                    None => self.row_after_capture(zero, row, placement, &mut halves)?,
                }
            }
        }
        Ok(halves)
    }

    #[cfg_attr(optimized, inline(always))]
    fn plain_row(
        &self,
        zero: impl Words,
        row: usize,
        placement: Placement,
        legality: Legality,
        halves: &mut [Half; 2],
    ) -> Result<(), TablebaseError> {
        for (side, half) in Side::ALL.into_iter().zip(&mut *halves) {
            let entry = Entry::new(row, legality.legal(side));
            (*entry.of(&mut half.open), *entry.of(&mut half.refuges)) =
                (entry.squares, entry.squares);
            if !half.waiting.is_empty() && !legality.legal(side).is_empty() {
                self.pawn_moves.schedule(zero, entry, placement, legality.occupied, side, half)?;
            }
        }

        // The black king shares the square of a man that it has just taken.
        let white = &mut halves[Side::White as usize];
        for (i, square) in placement.squares.into_iter().enumerate() {
            if self.layout.men.get(i).is_some_and(|man| man.0 == Side::White)
                && legality.undefended().contains(square)
            {
                let entry = Entry::new(row, square.bitboard());
                *entry.of(&mut white.refuges) |= entry.squares;
                white
                    .after_captures
                    .add(entry, self.captures[i].value(placement, square, Side::White)?);
            }
        }
        Ok(())
    }

    #[cfg_attr(optimized, inline(always))]
    fn row_after_capture(
        &self,
        zero: impl Words,
        row: usize,
        placement: Placement,
        halves: &mut [Half; 2],
    ) -> Result<(), TablebaseError> {
        for (victim, &(side, _)) in self.layout.men.iter().enumerate() {
            let men = self.layout.men.iter().copied().zip(placement.squares);
            let is_taken = men.chain([((Side::White, Piece::King), placement.king)]).any(
                |((owner, piece), square)| {
                    owner != side && piece != Piece::Pawn && square == placement.squares[victim]
                },
            );
            if is_taken && let Some(legality) = Legality::of(self.layout, placement, Some(victim)) {
                let (half, legal) = (&mut halves[side as usize], legality.legal(side));
                *Entry::new(row, legal).of(&mut half.refuges) = legal;
                half.after_captures.add_all(
                    zero,
                    row,
                    legal,
                    &self.captures[victim].values(placement, legal, side)?,
                );
            }
        }
        Ok(())
    }
}
