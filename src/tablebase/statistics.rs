//! Facts about a whole ending.

use super::{
    Ending, Tablebase, TablebaseError, Value,
    legality::Legality,
    symmetry::on_diagonal,
    table::{Row, Table},
};
use crate::{
    board::{Board, Planes, Setup, Variant},
    types::{Bitboard, Side, Square},
};
use alloc::{vec, vec::Vec};

impl Tablebase {
    /// The number of legal positions with each value that occurs: the draws, and then by plies.
    ///
    /// Every orientation of the board counts, and swapping identical men makes no new position.
    /// There is no castling or en passant.
    ///
    /// # Errors
    /// The ending's table has not been made. Two bare kings have none.
    pub fn histogram(
        &self,
        ending: Ending,
        turn: Side,
    ) -> Result<Vec<(Value, u64)>, TablebaseError> {
        let mut counts = vec![0; 256];
        self.each_row(ending, turn, |row| {
            let mut decided = 0;
            for rank in row.bytes.as_chunks::<8>().0.iter().filter(|&&rank| rank != [0; 8]) {
                for &byte in rank {
                    counts[usize::from(byte)] += row.orientations * u64::from(byte != 0);
                    decided += u32::from(byte != 0);
                }
            }
            counts[0] += row.orientations * u64::from(row.legal.count().saturating_sub(decided));
            for square in row.legal.into_iter().filter(|_| !row.table.long.is_empty()) {
                let (byte, code) =
                    (usize::from(row.bytes[square.index()]), usize::from(row.value(square).0));
                counts.resize(counts.len().max(code + 1), 0);
                counts[byte] -= row.orientations;
                counts[code] += row.orientations;
            }
        })?;
        let orders = ending.orders();
        let counted = (0..).zip(counts).filter(|&(_, count)| count > 0);
        Ok(counted.map(|(code, count)| (Value(code), count / orders)).collect())
    }

    /// How many of the [`histogram`](Self::histogram)'s draws are stalemates of a lone black king.
    pub(crate) fn stalemates(&self, ending: Ending, turn: Side) -> Result<u64, TablebaseError> {
        let mut count = 0;
        self.each_row(ending, turn, |row| {
            let sets = Setup::trusting(row.planes, turn)
                .classify(Side::Black)
                .ok()
                .filter(|_| turn == Side::Black);
            count += row.orientations * sets.map_or(0, |sets| u64::from(sets.stalemate().count()));
        })?;
        Ok(count / ending.orders())
    }

    /// A position from which mate takes longest, whoever gives it, unless there is no mate.
    ///
    /// # Errors
    /// As for [`histogram`](Self::histogram).
    pub fn longest(&self, ending: Ending, turn: Side) -> Result<Option<Board>, TablebaseError> {
        let (mut most, mut found) = (1, None);
        self.each_row(ending, turn, |row| {
            let may_lead =
                row.bytes.iter().max().is_some_and(|&byte| u16::from(byte) >= most.min(255));
            for square in row.legal.into_iter().take_while(|_| may_lead) {
                if row.value(square).0 >= most {
                    (most, found) =
                        (row.value(square).0, Some(row.planes.with_king(Side::Black, square)));
                }
            }
        })?;
        // With no pawn the promotions do not matter, but a board has some.
        let promotions =
            Some(ending.promotions).filter(|set| set.0 != 0).unwrap_or(Variant::CHESS.promotions);
        let planes =
            found.map(|planes| if ending.is_swapped() { planes.swapped() } else { planes });
        Ok(planes.map(|planes| Board::trusting(Setup::trusting(planes, turn), promotions)))
    }

    /// Visits each row of an ending's table in which no men share a square.
    fn each_row(
        &self,
        ending: Ending,
        turn: Side,
        mut visit: impl FnMut(Visit<'_>),
    ) -> Result<(), TablebaseError> {
        let (table, side) =
            (self.table(ending.stored())?, if ending.is_swapped() { !turn } else { turn });
        let layout = &table.layout;
        for row in 0..layout.rows() {
            let (placement, number) = (layout.placement(row), table.number(side, row));
            let Some(planes) = layout.planes(placement, None) else { continue };
            let orientations = match (layout.pawns.is_empty(), on_diagonal(placement.king)) {
                (false, _) => 2,
                (true, true) => 4,
                (true, false) => 8,
            };
            let legal = Legality::of(&planes).legal[side as usize];
            visit(Visit { table, number, bytes: table.row(number)?, planes, legal, orientations });
        }
        Ok(())
    }
}

/// A row, in its table's colours.
struct Visit<'a> {
    table: &'a Table,
    number: usize,
    bytes: &'a Row,
    /// All men but the black king.
    planes: Planes,
    legal: Bitboard,
    /// How many placements it stands for.
    orientations: u64,
}

impl Visit<'_> {
    fn value(&self, square: Square) -> Value {
        self.table.decode(self.bytes, self.number, square)
    }
}
