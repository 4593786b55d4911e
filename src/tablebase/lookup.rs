//! Looks positions up in solved tables. This is all that the solver knows of the endings that its own
//! leads to.

use super::{Ending, TablebaseError, code::Code, index::Placement, results::Results, table::Table};
use crate::{
    board::{Board, Planes, Promotions},
    types::{Side, Square},
};

/// Some solved tables.
pub(crate) trait Successors: Sync {
    /// The table of an ending, which is in its canonical colours.
    fn lookup(&self, ending: Ending) -> Result<Lookup<'_>, TablebaseError>;

    /// Is called now and then, when the solver holds no lookup. It may free what those have loaded.
    fn release(&mut self) {}
}

/// One solved table.
#[derive(Clone, Copy)]
pub(crate) enum Lookup<'a> {
    /// For distance to mate, a move into a table carries on with the distance that it finds there.
    Distances(&'a Table),
    /// For distance to zeroing, such a move resets the clock, so only the result counts.
    Results(&'a Results),
}

impl Lookup<'_> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn code(
        self,
        placement: Placement,
        black_king: Square,
        side: Side,
    ) -> Result<Code, TablebaseError> {
        match self {
            Self::Distances(table) => table.code(placement, black_king, side),
            Self::Results(results) => Ok(results.code(placement, black_king, side)),
        }
    }

    /// The code for each square of the black king.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn codes(
        self,
        placement: Placement,
        side: Side,
    ) -> Result<[Code; 64], TablebaseError> {
        match self {
            Self::Distances(table) => table.codes(placement, side),
            Self::Results(results) => Ok(results.codes(placement, side)),
        }
    }
}

/// The code of a board of up to five men, with no right to castle.
#[inline]
pub(crate) fn code_of(tables: &impl Successors, board: &Board) -> Result<Code, TablebaseError> {
    let code = stored(tables, &board.planes, board.promotions, board.turn())?;
    if board.en_passant().is_some() { with_en_passant(tables, board, code) } else { Ok(code) }
}

#[inline]
fn stored(
    tables: &impl Successors,
    planes: &Planes,
    promotions: Promotions,
    side: Side,
) -> Result<Code, TablebaseError> {
    let (ending, squares) = Ending::locate(planes, promotions);
    if ending.is_swapped() {
        return stored(tables, &planes.swapped(), promotions, !side);
    } else if planes.occupied() == planes.kings() {
        return Ok(Code::DRAW);
    }
    let [king, black_king] = Side::ALL.map(|side| planes.king(side));
    tables.lookup(ending)?.code(Placement { king, squares }, black_king, side)
}

/// A table has no en passant, so what it stores is the best of the other moves, if there are any.
#[cold]
fn with_en_passant(
    tables: &impl Successors,
    board: &Board,
    others: Code,
) -> Result<Code, TablebaseError> {
    let mut best = None;
    for &mv in &board.legal_moves() {
        let is_passing = board.is_en_passant(mv);
        best = best.max(Some(if is_passing {
            code_of(tables, &board.after(mv))?.before()
        } else {
            others
        }));
    }
    Ok(best.unwrap_or(others))
}
