//! Where each position of an ending is in its table.
//!
//! A *row* has the 64 squares of the black king. A *slice* has the rows for one placement of the
//! pawns, and in it each officer's square and then the white king's is an *axis*. A *strip* is the 64
//! rows along the first axis, and a *sheet* is the strips along the second, if that has 64 squares.

use super::{
    ending::MOST_OTHERS,
    symmetry::{HOMES, Symmetry, home_index, on_diagonal},
};
use crate::{
    board::{Man, Planes},
    masks::Aligned,
    tablebase::Ending,
    types::{Bitboard, Movement, Piece, Side, Square},
};
use alloc::vec::Vec;

/// A byte for each square of the black king. An illegal position has that of a draw.
pub(crate) type Row = [u8; 64];

/// A set of black-king squares for each row of a strip.
pub(crate) type Strip = Aligned<[Bitboard; 64]>;

pub(crate) const EMPTY_STRIP: Strip = Aligned([Bitboard::EMPTY; 64]);

/// Where all men but the black king stand. Two may share a square.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) king: Square,
    /// In the order of the ending's men.
    pub(crate) squares: [Square; MOST_OTHERS],
}

/// How an ending's placements are numbered.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) men: Vec<(Side, Piece)>,
    /// Each officer's place among the men, its side and its moves. The first has the lowest bits.
    pub(crate) officers: Vec<(usize, Side, Movement)>,
    /// Each pawn's place among the men, and its side. The first is on files a to d.
    pub(crate) pawns: Vec<(usize, Side)>,
    /// Whether each man is the same as the next.
    twins: [bool; MOST_OTHERS - 1],
    /// With no pawn, the last man that has no twin. If the white king is on a1-h8, the board can still be
    /// reflected in that diagonal, and the table stores the image that has this man on or below it.
    arbiter: Option<usize>,
}

impl Layout {
    pub(crate) fn new(ending: Ending) -> Self {
        let men = Vec::from_iter(ending.men());
        let twins = core::array::from_fn(|i| men.get(i + 1).is_some_and(|&next| next == men[i]));
        let is_single = |&i: &usize| men.iter().filter(|&&man| man == men[i]).count() == 1;
        let arbiter =
            (0..men.len()).rfind(is_single).filter(|_| men.iter().all(|man| man.1 != Piece::Pawn));
        let mut layout = Self { men, officers: Vec::new(), pawns: Vec::new(), twins, arbiter };
        for (i, (side, piece)) in ending.men().enumerate() {
            match piece {
                Piece::Officer(movement) => layout.officers.push((i, side, movement)),
                _ => layout.pawns.push((i, side)),
            }
        }
        layout
    }

    /// The squares of the white king's axis.
    #[inline]
    pub(crate) fn kings(&self) -> &'static [Square] {
        if self.pawns.is_empty() { &HOMES } else { &Square::ALL }
    }

    /// The side and the moves of the one or two men whose axes are a sheet's.
    pub(crate) fn axes(&self) -> impl Iterator<Item = (Side, Movement)> {
        let king = self.pawns.first().map(|_| (Side::White, Movement::KING));
        self.officers.iter().map(|&(_, side, movement)| (side, movement)).chain(king).take(2)
    }

    pub(crate) fn sheet_rows(&self) -> usize {
        1 << (6 * self.axes().count())
    }

    #[inline]
    pub(crate) fn slice_rows(&self) -> usize {
        self.kings().len() << (6 * self.officers.len())
    }

    /// The rows for one side to move.
    pub(crate) fn rows(&self) -> usize {
        self.slices() * self.slice_rows()
    }

    pub(crate) fn slices(&self) -> usize {
        48_usize.pow(self.pawns.len() as u32).div_ceil(2)
    }

    /// The row that holds a placement, and the symmetry that takes it there.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn row(&self, Placement { king, mut squares }: Placement) -> (usize, Symmetry) {
        let has_twins = self.twins != [false; 2];
        let symmetry = match self.pawns.first() {
            None => Symmetry::homeward(king, self.arbiter.map_or(king, |i| squares[i])),
            Some(&(lead, _)) => {
                if has_twins {
                    self.choose_lead(lead, &mut squares);
                }
                Symmetry::westward(squares[lead])
            }
        };
        let (king, mut squares) = (symmetry.square(king), squares.map(|at| symmetry.square(at)));
        // These three exchanges sort three men.
        const { assert!(MOST_OTHERS == 3) };
        for i in [0, 1, 0].into_iter().filter(|&i| has_twins && self.is_ordered(i)) {
            (squares[i], squares[i + 1]) =
                (squares[i].min(squares[i + 1]), squares[i].max(squares[i + 1]));
        }
        (self.number(Placement { king, squares }), symmetry)
    }

    /// Of identical first pawns, the one nearest to a corner leads.
    fn choose_lead(&self, lead: usize, squares: &mut [Square; MOST_OTHERS]) {
        let west = |pawn: Square| Symmetry::westward(pawn).square(pawn);
        for twin in (lead + 1..MOST_OTHERS).take_while(|&i| self.twins[i - 1]) {
            if west(squares[twin]) < west(squares[lead]) {
                squares.swap(lead, twin);
            }
        }
    }

    /// Whether a table holds only the placements with this man on a lower square than the next.
    #[inline]
    fn is_ordered(&self, man: usize) -> bool {
        self.twins[man] && self.pawns.first().is_none_or(|&(lead, _)| lead != man)
    }

    /// The inverse of [`placement`](Self::placement).
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn number(&self, Placement { king, squares }: Placement) -> usize {
        let outer = match self.pawns.split_first() {
            None => home_index(king),
            Some((&(first, _), others)) => {
                let place = |i: usize| squares[i].index().wrapping_sub(8) % 48;
                let lead = place(first) / 8 * 4 + place(first) % 8;
                64 * others.iter().fold(lead, |slice, &(i, _)| 48 * slice + place(i)) + king.index()
            }
        };
        self.officers.iter().rfold(outer, |row, &(i, ..)| 64 * row + squares[i].index())
    }

    #[inline]
    pub(crate) fn placement(&self, mut row: usize) -> Placement {
        let mut squares = [Square::A1; MOST_OTHERS];
        for &(i, ..) in &self.officers {
            (squares[i], row) = (Square::wrapping(row as u8), row / 64);
        }
        let Some((&(first, _), others)) = self.pawns.split_first() else {
            return Placement { king: HOMES[row], squares };
        };
        let (king, mut slice) = (Square::wrapping(row as u8), row / 64);
        for &(i, _) in others.iter().rev() {
            (squares[i], slice) = (Square::ALL[8 + slice % 48], slice / 48);
        }
        squares[first] = Square::ALL[8 + slice / 4 * 8 + slice % 4];
        Placement { king, squares }
    }

    /// How many orientations of the board a row stands for.
    pub(crate) fn orientations(&self, row: usize) -> u64 {
        match (self.pawns.is_empty(), on_diagonal(self.placement(row).king)) {
            (false, _) => 2,
            (true, true) => 4,
            (true, false) => 8,
        }
    }

    /// The placements of the strip that starts at a row.
    #[inline]
    pub(crate) fn strip(&self, start: usize) -> impl Fn(Square) -> Placement + use<> {
        let (first, officer) =
            (self.placement(start), self.officers.first().map(|officer| officer.0));
        move |square| Placement {
            king: if officer.is_none() { square } else { first.king },
            squares: core::array::from_fn(|i| {
                if officer == Some(i) { square } else { first.squares[i] }
            }),
        }
    }

    /// The rows of that strip which the table holds. The others are images of these, or have
    /// identical men out of order.
    pub(crate) fn stored(&self, start: usize) -> Bitboard {
        const NOT_ABOVE: Bitboard = Bitboard(0x80C0_E0F0_F8FC_FEFF);
        let Placement { king, squares } = self.placement(start);
        let mut rows = match self.arbiter.filter(|_| on_diagonal(king)) {
            Some(0) => NOT_ABOVE,
            Some(i) if !NOT_ABOVE.contains(squares[i]) => Bitboard::EMPTY,
            _ => Bitboard::FULL,
        };
        if let Some(&(lead, _)) = self.pawns.first() {
            let mut chosen = squares;
            self.choose_lead(lead, &mut chosen);
            rows = if chosen == squares { rows } else { Bitboard::EMPTY };
        }
        for i in (0..MOST_OTHERS - 1).filter(|&i| self.is_ordered(i)) {
            if self.officers.first().is_some_and(|officer| officer.0 == i) {
                rows &= Bitboard(squares[i + 1].bitboard().0 - 1);
            } else if squares[i] >= squares[i + 1] {
                rows = Bitboard::EMPTY;
            }
        }
        rows
    }

    /// The men of a placement in which no two share a square.
    pub(crate) fn planes(&self, placement: Placement) -> Planes {
        let mut planes = Planes::default().with_king(Side::White, placement.king);
        for (&(side, piece), square) in self.men.iter().zip(placement.squares) {
            planes.place(Man::new(side, piece), square.bitboard());
        }
        planes
    }
}
