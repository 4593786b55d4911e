//! Looks up the position after a capture or a pawn's move, in the table that it leads to. That table may have
//! the men in another order, and the colours swapped.

use crate::{
    board::Promotions,
    tablebase::{
        Ending, TablebaseError,
        code::Code,
        index::{MOST_OTHERS, Placement},
        lookup::{Lookup, Successors},
    },
    types::{Bitboard, Piece, Side, Square},
};

pub(super) struct Route<'a> {
    /// It is `None` if only the kings are left.
    table: Option<Lookup<'a>>,
    /// Whether the table has the colours swapped.
    swaps: bool,
    /// For each man of that table, its number in the ending before the move.
    order: [usize; MOST_OTHERS],
}

impl<'a> Route<'a> {
    /// `men` are those that are left after the move, each with its number before it.
    pub(super) fn new(
        tables: &'a impl Successors,
        men: impl Iterator<Item = (usize, (Side, Piece))> + Clone,
        promotions: Promotions,
    ) -> Result<Self, TablebaseError> {
        let swaps = Ending::with(men.clone().map(|(_, man)| man), promotions).is_swapped();
        let men = men.map(|(i, (side, piece))| (i, (if swaps { !side } else { side }, piece)));
        let (ending, order) = Ending::arranging(men, promotions);
        let table = (ending.count() > 2).then(|| tables.lookup(ending)).transpose()?;
        Ok(Self { table, swaps, order })
    }

    #[inline(always)]
    pub(super) fn value(
        &self,
        old: Placement,
        black_king: Square,
        turn: Side,
    ) -> Result<Code, TablebaseError> {
        let Some(table) = self.table else { return Ok(Code::DRAW) };
        let squares = self.order.map(|i| old.squares[i]);
        if !self.swaps {
            return table.code(Placement { squares, ..old }, black_king, turn);
        }
        table.code(
            Placement {
                king: black_king.flip_vertical(),
                squares: squares.map(Square::flip_vertical),
            },
            old.king.flip_vertical(),
            !turn,
        )
    }

    /// The values with the black king on each of the `wanted` squares. The others mean nothing.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn values(
        &self,
        old: Placement,
        wanted: Bitboard,
        turn: Side,
    ) -> Result<[Code; 64], TablebaseError> {
        if let Some(table) = self.table.filter(|_| !self.swaps) {
            return table
                .codes(Placement { squares: self.order.map(|i| old.squares[i]), ..old }, turn);
        }
        self.values_one_by_one(old, wanted, turn)
    }

    /// With the colours swapped, the black king's squares are in 64 different rows.
    #[inline(never)]
    fn values_one_by_one(
        &self,
        old: Placement,
        wanted: Bitboard,
        turn: Side,
    ) -> Result<[Code; 64], TablebaseError> {
        let mut values = [Code::DRAW; 64];
        for square in wanted {
            values[square.index()] = self.value(old, square, turn)?;
        }
        Ok(values)
    }
}
