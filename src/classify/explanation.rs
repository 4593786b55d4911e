//! Why a square has its status.

use crate::{
    attacks::{king_attacks, pawn_attacks, piece_attacks},
    backend::RayScan,
    types::{Army, Bitboard, KingAndAmazon, Piece, Side, Square, Status},
};
use core::fmt;

/// The reason for one square's status. It prints as a few lines of English.
///
/// ```
/// use amazon_chess::{KingAndAmazon, Square};
///
/// let why = KingAndAmazon::new(Square::D3, Square::E4)?.explain(Square::H7);
/// assert_eq!(why.to_string(), "\
/// h7 is check: attacked by the amazon on e4
///   the king can go to h6, g7, g8, h8
///   g6 is attacked by the amazon on e4");
/// # Ok::<(), amazon_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Explanation {
    army: Army,
    square: Square,
}

/// Whether the black king may step to a neighbouring square, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbour {
    /// It may, capturing any piece that stands there.
    Open,
    /// The square is empty, and next to the white king.
    NextToKing,
    /// The square is empty, and these pieces attack it.
    Attacked(Bitboard),
    /// The square holds a piece, and these pieces defend it.
    Defended(Bitboard),
}

impl Army {
    /// Why a black king on `square` has its status.
    pub fn explain(&self, square: Square) -> Explanation {
        Explanation { army: *self, square }
    }

    /// The squares of the pieces that attack or defend `target`.
    fn attackers_of(&self, target: Square) -> Bitboard {
        let attacks = |from: Square| match self.piece_at(from) {
            Some(Piece::King) => king_attacks(from),
            Some(Piece::Pawn) => pawn_attacks(Side::White, from),
            _ => piece_attacks(self.movement_at(from), from, self.occupied()),
        };
        self.occupied().into_iter().filter(|&from| attacks(from).contains(target)).collect()
    }
}

impl KingAndAmazon {
    /// Why a black king on `square` has its status.
    pub fn explain(self, square: Square) -> Explanation {
        Army::from(self).explain(square)
    }
}

impl Explanation {
    /// The square that is explained.
    pub const fn square(&self) -> Square {
        self.square
    }

    /// Its status, or `None` where the black king cannot stand.
    pub fn status(&self) -> Option<Status> {
        self.army.classify().status(self.square)
    }

    /// The squares of the white pieces that attack it.
    pub fn attackers(&self) -> Bitboard {
        self.army.attackers_of(self.square)
    }

    /// The squares to which the black king can go.
    pub fn moves(&self) -> Bitboard {
        king_attacks(self.square) & self.army.terrain(&RayScan::detect()).free
    }

    /// Each neighbouring square, with the reason if it is closed.
    pub fn neighbours(&self) -> impl Iterator<Item = (Square, Neighbour)> + use<> {
        let (army, moves) = (self.army, self.moves());
        king_attacks(self.square).into_iter().map(move |square| {
            let guards = army.attackers_of(square);
            let state = if moves.contains(square) {
                Neighbour::Open
            } else if army.occupied().contains(square) {
                Neighbour::Defended(guards)
            } else if guards.contains(army.king()) {
                Neighbour::NextToKing
            } else {
                Neighbour::Attacked(guards)
            };
            (square, state)
        })
    }

    /// Writes, for example, "the king on d3 and the amazon on e4".
    fn write_pieces(&self, squares: Bitboard, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces =
            squares.into_iter().filter_map(|square| Some((self.army.piece_at(square)?, square)));
        for (i, (piece, square)) in pieces.enumerate() {
            write!(f, "{}the {piece} on {square}", if i > 0 { " and " } else { "" })?;
        }
        Ok(())
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.moves().is_empty() {
            return f.write_str("the king has no move");
        }
        for (i, square) in self.moves().into_iter().enumerate() {
            write!(f, "{}{square}", if i > 0 { ", " } else { "the king can go to " })?;
            if let Some(piece) = self.army.piece_at(square) {
                write!(f, " (taking the undefended {piece})")?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let square = self.square;
        let Some(status) = self.status() else {
            write!(f, "the black king cannot stand on {square}: ")?;
            return match self.army.piece_at(square) {
                Some(piece) => write!(f, "the white {piece} is there"),
                None => write!(f, "it is next to the white king on {}", self.army.king()),
            };
        };

        let attackers = self.attackers();
        write!(
            f,
            "{square} is {status}: {}",
            if attackers.is_empty() { "not attacked" } else { "attacked by " }
        )?;
        self.write_pieces(attackers, f)?;
        f.write_str("\n  ")?;
        self.write_moves(f)?;

        // Neighbours that are closed for the same reason share a line.
        for (first, state) in self.neighbours() {
            let alike: Bitboard = self
                .neighbours()
                .filter(|&(_, other)| other == state)
                .map(|(square, _)| square)
                .collect();
            let (reason, pieces) = match state {
                Neighbour::Open => continue,
                _ if alike.first() != Some(first) => continue,
                Neighbour::NextToKing => ("next to", self.army.king().bitboard()),
                Neighbour::Attacked(by) => ("attacked by", by),
                Neighbour::Defended(by) => ("defended by", by),
            };
            for (i, square) in alike.into_iter().enumerate() {
                write!(f, "{}{square}", if i > 0 { ", " } else { "\n  " })?;
            }
            write!(f, " {} {reason} ", if alike.count() > 1 { "are" } else { "is" })?;
            self.write_pieces(pieces, f)?;
        }
        Ok(())
    }
}
