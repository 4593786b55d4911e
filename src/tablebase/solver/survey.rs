//! What is known of a slice before it is solved: its legal positions, and all that leaves it.
//!
//! A capture by an officer or a king lands in a position where two men share a square. That position
//! gets the value of the smaller ending, so the solver takes a capture as it takes any move.

use super::{
    known::Known,
    pawns::PawnMoves,
    route::Route,
    sheet::{Entry, Schedule, Sheet},
};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    parallel,
    tablebase::{
        TablebaseError,
        index::{EMPTY_STRIP, Layout, Legality, Placement},
    },
    types::{Piece, Side, Square},
};
use alloc::{vec, vec::Vec};

/// By side to move, each sheet of a slice.
pub(super) type Sheets = [Vec<Sheet>; 2];

pub(super) fn survey(
    tables: &Known<'_>,
    layout: &Layout,
    slice: usize,
) -> Result<Sheets, TablebaseError> {
    let (promotions, measure) = (tables.own.table.ending.promotions, tables.own.table.measure);
    let (first, rows) = (slice * layout.slice_rows(), layout.slice_rows());
    let without = |victim| {
        let men = layout.men.iter().copied().enumerate().filter(move |man| man.0 != victim);
        Route::new(tables, men, promotions)
    };
    let survey = Survey {
        layout,
        keeps_draws: measure.is_zeroing(),
        captures: (0..layout.men.len()).map(without).collect::<Result<_, _>>()?,
        pawn_moves: PawnMoves::new(tables, layout, promotions, layout.placement(first))?,
    };
    let starts = (first..first + rows).step_by(layout.sheet_rows()).collect();
    let pairs = parallel::map(parallel::workers(rows), starts, |start| {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || survey.sheet(cpu.words(), start)
        ))
    });
    let sheets = pairs.into_iter().map(|pair| pair.map(<(Sheet, Sheet)>::from));
    sheets.collect::<Result<(Vec<_>, Vec<_>), _>>().map(Into::into)
}

struct Survey<'a> {
    layout: &'a Layout,
    keeps_draws: bool,
    /// By the man that is taken.
    captures: Vec<Route<'a>>,
    pawn_moves: PawnMoves<'a>,
}

impl Survey<'_> {
    /// The two sheets that start at a row, with no positions yet.
    #[inline(never)]
    fn blank(&self, start: usize) -> [Sheet; 2] {
        let (layout, strips) = (self.layout, self.layout.sheet_rows() / 64);
        Side::ALL.map(|side| {
            let (fixed, crossings) = layout.crossings(start, side);
            let has_pawn = layout.pawns.iter().any(|pawn| pawn.1 == side);
            Sheet {
                fixed,
                crossings,
                orientations: layout.orientations(start),
                stored: (0..strips).map(|strip| layout.stored(start + 64 * strip)).collect(),
                undecided: vec![EMPTY_STRIP; strips],
                not_won: vec![EMPTY_STRIP; strips],
                pawn_pending: vec![EMPTY_STRIP; if has_pawn { strips } else { 0 }],
                pending: Schedule::new(self.keeps_draws),
                pawn_captures: Schedule::new(self.keeps_draws),
                ..Sheet::default()
            }
        })
    }

    #[cfg_attr(optimized, inline(always))]
    fn sheet(&self, zero: impl Words, start: usize) -> Result<[Sheet; 2], TablebaseError> {
        let (layout, strips) = (self.layout, self.layout.sheet_rows() / 64);
        let mut sheets = self.blank(start);
        for strip in 0..strips {
            let placements = layout.strip(start + 64 * strip);
            for square in Square::ALL {
                let (row, placement) = (64 * strip + square.index(), placements(square));
                match Legality::of(layout, placement, None) {
                    Some(legality) => {
                        self.plain_row(zero, row, placement, legality, &mut sheets)?
                    }
                    None => self.row_after_capture(zero, row, placement, &mut sheets)?,
                }
            }
        }
        Ok(sheets)
    }

    #[cfg_attr(optimized, inline(always))]
    fn plain_row(
        &self,
        zero: impl Words,
        row: usize,
        placement: Placement,
        legality: Legality,
        sheets: &mut [Sheet; 2],
    ) -> Result<(), TablebaseError> {
        for (side, sheet) in Side::ALL.into_iter().zip(&mut *sheets) {
            let entry = Entry::new(row, legality.legal(side));
            (*entry.of(&mut sheet.undecided), *entry.of(&mut sheet.not_won)) =
                (entry.squares, entry.squares);
            if !sheet.pawn_pending.is_empty() && !legality.legal(side).is_empty() {
                self.pawn_moves.schedule(zero, entry, placement, legality.occupied, side, sheet)?;
            }
        }

        // The black king shares the square of a man that it has just taken.
        let white = &mut sheets[Side::White as usize];
        for (i, square) in placement.squares.into_iter().enumerate() {
            if self.layout.men.get(i).is_some_and(|man| man.0 == Side::White)
                && legality.undefended().contains(square)
            {
                let entry = Entry::new(row, square.bitboard());
                *entry.of(&mut white.not_won) |= entry.squares;
                white.pending.add(entry, self.captures[i].value(placement, square, Side::White)?);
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
        sheets: &mut [Sheet; 2],
    ) -> Result<(), TablebaseError> {
        for (victim, &(side, _)) in self.layout.men.iter().enumerate() {
            let men = self.layout.men.iter().copied().zip(placement.squares);
            let is_taken = men.chain([((Side::White, Piece::King), placement.king)]).any(
                |((owner, piece), square)| {
                    owner != side && piece != Piece::Pawn && square == placement.squares[victim]
                },
            );
            if is_taken && let Some(legality) = Legality::of(self.layout, placement, Some(victim)) {
                let (sheet, legal) = (&mut sheets[side as usize], legality.legal(side));
                *Entry::new(row, legal).of(&mut sheet.not_won) = legal;
                sheet.pending.add_all(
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
