//! An explanation in English.

use super::{Explanation, Neighbour};
use crate::{
    attacks::king_attacks,
    types::{Bitboard, Move, Square},
};
use core::fmt::{self, Formatter};

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(status) = self.status() else { return self.write_barred(f) };
        let attackers = self.attackers();
        let attacked = if attackers.is_empty() { "not attacked" } else { "attacked by " };
        write!(f, "{} is {status}: {attacked}", self.square)?;
        self.write_men(attackers, f)?;
        f.write_str("\n  ")?;
        self.write_moves(f)?;
        self.write_closed(f)?;
        self.write_defences(f)
    }
}

/// Writes squares with commas between them, and `start` before the first.
fn write_squares(start: &str, squares: Bitboard, f: &mut Formatter<'_>) -> fmt::Result {
    let mut squares = squares.into_iter().enumerate();
    squares.try_for_each(|(i, square)| write!(f, "{}{square}", if i > 0 { ", " } else { start }))
}

impl Explanation {
    /// Writes, for example, "the king on d3 and the amazon on e4".
    fn write_men(&self, squares: Bitboard, f: &mut Formatter<'_>) -> fmt::Result {
        let men = squares.into_iter().filter_map(|at| Some((self.lifted.setup.piece_at(at)?, at)));
        for (i, (piece, square)) in men.enumerate() {
            write!(f, "{}the {piece} on {square}", if i > 0 { " and " } else { "" })?;
        }
        Ok(())
    }

    fn write_barred(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (square, side, enemy_king) = (self.square, self.side(), self.lifted.enemy_king);
        write!(f, "the {side} king cannot stand on {square}: ")?;
        if let Some((owner, piece)) = self.lifted.setup.man_at(square) {
            write!(f, "the {owner} {piece} is there")
        } else if king_attacks(enemy_king).contains(square) {
            write!(f, "it is next to the {} king on {enemy_king}", !side)
        } else {
            write!(f, "the {} king on {enemy_king} would be in check from ", !side)?;
            self.write_men(self.lifted.setup.placing_king(square).attackers(enemy_king, side), f)
        }
    }

    fn write_moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.moves().is_empty() {
            return f.write_str("the king has no move");
        }
        for (i, square) in self.moves().into_iter().enumerate() {
            write!(f, "{}{square}", if i > 0 { ", " } else { "the king can go to " })?;
            if let Some(piece) = self.lifted.setup.piece_at(square) {
                write!(f, " (taking the undefended {piece})")?;
            }
        }
        Ok(())
    }

    /// Neighbours that are closed for the same reason share a line.
    fn write_closed(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (first, state) in self.neighbours() {
            let alike: Bitboard = self
                .neighbours()
                .filter(|&(_, other)| other == state)
                .map(|(square, _)| square)
                .collect();
            let (reason, men) = match state {
                Neighbour::Open => continue,
                _ if alike.first() != Some(first) => continue,
                Neighbour::NextToKing => ("next to ", self.lifted.enemy_king.bitboard()),
                Neighbour::Attacked(by) => ("attacked by ", by),
                Neighbour::Defended(by) => ("defended by ", by),
                Neighbour::OwnMan => ("held by its own side", Bitboard::EMPTY),
            };
            write_squares("\n  ", alike, f)?;
            write!(f, " {} {reason}", if alike.count() > 1 { "are" } else { "is" })?;
            self.write_men(men, f)?;
        }
        Ok(())
    }

    fn write_defences(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let men = self.lifted.setup.men(self.side());
        let Some(board) = self.board().filter(|_| !men.is_empty()) else { return Ok(()) };
        let checks = self.attackers().count();
        let able: Bitboard = self.defences().map(Move::from).collect();
        if checks == 0 && !able.is_empty() {
            write_squares("\n  its side can move from ", able, f)?;
        }
        for man in able.into_iter().filter(|_| checks > 0) {
            let targets: Bitboard =
                self.defences().filter(|mv| mv.from() == man).map(Move::to).collect();
            f.write_str("\n  ")?;
            self.write_men(man.bitboard(), f)?;
            let captures = |&to: &Square| board.captured(Move::new(man, to)).is_some();
            let capture = targets.into_iter().find(captures);
            if let Some(to) = capture {
                let manner =
                    if board.is_en_passant(Move::new(man, to)) { " en passant" } else { "" };
                write!(f, " can capture on {to}{manner}")?;
            }
            let start = if capture.is_some() { ", or interpose on " } else { " can interpose on " };
            write_squares(start, targets & !Bitboard::from_iter(capture), f)?;
        }
        for (man, pinner) in self.pins() {
            f.write_str("\n  ")?;
            self.write_men(man.bitboard(), f)?;
            let wanted = if checks > 0 { self.answers_of(&board, man) } else { Bitboard::EMPTY };
            write_squares(" cannot go to ", wanted, f)?;
            f.write_str(if checks > 0 { ": it is pinned by " } else { " is pinned by " })?;
            self.write_men(pinner.bitboard(), f)?;
        }
        f.write_str(match checks {
            _ if !able.is_empty() => "",
            0 => "\n  no other man can move",
            1 => "\n  no man can capture or interpose",
            _ => "\n  no other man can answer two checks",
        })
    }
}
