//! A table's histogram and example positions. A table serves an ending in either colours.

use super::{Ending, TablebaseError, code::Code, table::Table};
use crate::{
    board::{Board, Planes, Setup, Variant},
    types::{Side, Square},
};
use alloc::vec::Vec;

impl Table {
    /// The number of legal positions with each code that occurs, in the order of the codes' numbers.
    pub(crate) fn histogram(
        &self,
        ending: Ending,
        turn: Side,
    ) -> Result<Vec<(Code, u64)>, TablebaseError> {
        // The counts are in a file's header, but they speak for the whole of it.
        self.check_sums()?;
        let stats = &self.stats[in_table(ending, turn) as usize];
        Ok(stats.iter().map(|(code, count)| (code, count / twin_swaps(ending))).collect())
    }

    /// A position that has a code. There is none for a draw, which illegal positions have too.
    pub(crate) fn example(
        &self,
        ending: Ending,
        turn: Side,
        code: Code,
    ) -> Result<Option<Board>, TablebaseError> {
        let found =
            if code == Code::DRAW { None } else { last_with(self, in_table(ending, turn), code)? };
        // With no pawn the promotions do not matter, but a board has some.
        let promotions =
            Some(ending.promotions).filter(|set| set.0 != 0).unwrap_or(Variant::CHESS.promotions);
        let planes =
            found.map(|planes| if ending.is_swapped() { planes.swapped() } else { planes });
        Ok(planes.map(|planes| Board::trusting(Setup::trusting(planes, turn), promotions)))
    }
}

/// The side to move in the colours of an ending's table.
fn in_table(ending: Ending, turn: Side) -> Side {
    if ending.is_swapped() { !turn } else { turn }
}

/// The men of the last position in a table that has a code.
fn last_with(table: &Table, side: Side, code: Code) -> Result<Option<Planes>, TablebaseError> {
    let (layout, byte) = (&table.layout, table.measure.byte(code));
    // A win by a capture and a win by a pawn's push have this same code, but different bytes.
    let is_reset = table.measure.is_zeroing() && code == Code::ZEROING_WIN;
    for row in (0..layout.rows()).rev() {
        let bytes = table.with_row(side, row, |bytes| *bytes)?;
        let matches = |at: &Square| table.decode(bytes[at.index()], side, row, *at) == code;
        if (bytes.contains(&byte) || is_reset)
            && let Some(square) = Square::ALL.into_iter().rfind(matches)
        {
            return Ok(Some(layout.planes(layout.placement(row)).with_king(Side::Black, square)));
        }
    }
    Ok(None)
}

/// The number of ways to swap identical men.
fn twin_swaps(ending: Ending) -> u64 {
    let twins = |(i, man)| ending.men().take(i + 1).filter(|&other| other == man).count() as u64;
    ending.men().enumerate().map(twins).product()
}
