//! Facts about a whole ending.

use crate::{
    board::{Board, Planes, Setup, Variant},
    tablebase::{Ending, Tablebase, TablebaseError, Value, census::Census, store::table::Table},
    types::{Side, Square},
};
use alloc::vec::Vec;

impl Tablebase {
    /// The number of legal positions with each value that occurs: the draws, and then by plies.
    ///
    /// Every orientation of the board counts, and swapping identical men makes no new position.
    /// There is no castling or en passant.
    ///
    /// # Errors
    /// The ending's table has not been made, or its file is damaged. Two bare kings have none.
    pub fn histogram(
        &self,
        ending: Ending,
        turn: Side,
    ) -> Result<Vec<(Value, u64)>, TablebaseError> {
        let census = self.census(ending, turn)?;
        Ok(census.iter().map(|(value, count)| (value, count / twin_swaps(ending))).collect())
    }

    /// A position from which mate takes longest, whoever gives it, unless there is no mate.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn longest(&self, ending: Ending, turn: Side) -> Result<Option<Board>, TablebaseError> {
        let most = self.census(ending, turn)?.iter().last().map(|(value, _)| value);
        most.map_or(Ok(None), |value| self.example(ending, turn, value))
    }

    /// A position that has one of the [`histogram`](Self::histogram)'s distances. There is none for a draw.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn example(
        &self,
        ending: Ending,
        turn: Side,
        value: Value,
    ) -> Result<Option<Board>, TablebaseError> {
        let (table, side) = self.table_and_side(ending, turn)?;
        // A table gives illegal positions the value of a draw.
        let found = if value == Value::DRAW { None } else { last_with(table, side, value)? };
        // With no pawn the promotions do not matter, but a board has some.
        let promotions =
            Some(ending.promotions).filter(|set| set.0 != 0).unwrap_or(Variant::CHESS.promotions);
        let planes =
            found.map(|planes| if ending.is_swapped() { planes.swapped() } else { planes });
        Ok(planes.map(|planes| Board::trusting(Setup::trusting(planes, turn), promotions)))
    }

    pub(crate) fn census(&self, ending: Ending, turn: Side) -> Result<&Census, TablebaseError> {
        let (table, side) = self.table_and_side(ending, turn)?;
        // A census speaks for the whole of its file.
        table.check_sums()?;
        Ok(&table.censuses[side as usize])
    }

    /// An ending's table, and the side to move in its colours.
    fn table_and_side(&self, ending: Ending, turn: Side) -> Result<(&Table, Side), TablebaseError> {
        Ok((self.table(ending.canonical())?, if ending.is_swapped() { !turn } else { turn }))
    }
}

/// The men of a table's last position that has a value.
fn last_with(table: &Table, side: Side, value: Value) -> Result<Option<Planes>, TablebaseError> {
    let (layout, byte) = (&table.layout, table.measure().byte(value));
    // Two bytes stand for that value.
    let is_reset = table.measure().is_zeroing() && value == Value::ZEROING_WIN;
    for row in (0..layout.rows()).rev() {
        let bytes = table.with_row(side, row, |bytes| *bytes)?;
        let matches = |at: &Square| table.decode(bytes[at.index()], side, row, *at) == value;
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
