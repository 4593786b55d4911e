//! Whole boards, as an array of 64 squares: try every move, and see whether the king can be taken.

use super::geometry::{offset, reaches, status_of, step};
use crate::{
    board::{Board, Setup},
    types::{Bitboard, Move, Movement, Piece, Side, Square, Status},
};

#[derive(Clone, Copy)]
struct Grid {
    men: [Option<(Side, Piece)>; 64],
    turn: Side,
    castling: Bitboard,
    chess960: bool,
    en_passant: Option<Square>,
}

fn forward(side: Side) -> i8 {
    if side == Side::White { 1 } else { -1 }
}

/// Where the king and the rook end when they castle.
fn castled(king: Square, rook: Square) -> [Square; 2] {
    let files = if rook > king { [6, 5] } else { [2, 3] };
    files.map(|file| Square::ALL[8 * usize::from(king.rank()) + file])
}

impl Grid {
    fn of(setup: &Setup) -> Self {
        Self {
            men: Square::ALL.map(|square| setup.man_at(square)),
            turn: setup.turn(),
            castling: setup.castling_rooks(),
            chess960: setup.castles_as_chess960(),
            en_passant: setup.en_passant(),
        }
    }

    fn at(&self, square: Square) -> Option<(Side, Piece)> {
        self.men[square.index()]
    }

    fn king(&self, side: Side) -> Option<Square> {
        Square::ALL.into_iter().find(|&square| self.at(square) == Some((side, Piece::King)))
    }

    /// Whether the man on `from` attacks `to`.
    fn attacks(&self, from: Square, to: Square) -> bool {
        match self.at(from) {
            Some((side, Piece::Pawn)) => {
                let (east, north) = offset(from, to);
                east.abs() == 1 && north == forward(side)
            }
            Some((_, piece)) => reaches(piece, from, to, |square| self.at(square).is_some()),
            None => false,
        }
    }

    fn attacked(&self, square: Square, by: Side) -> bool {
        Square::ALL.into_iter().any(|from| {
            self.at(from).is_some_and(|(side, _)| side == by) && self.attacks(from, square)
        })
    }

    fn in_check(&self, side: Side) -> bool {
        self.king(side).is_some_and(|king| self.attacked(king, !side))
    }

    /// Whether the man on `from` could go to `to`, if its king's safety did not matter.
    fn can_go(&self, from: Square, to: Square) -> bool {
        let vacant = |square| self.at(square).is_none();
        let (Some((side, piece)), ahead) = (self.at(from), forward(self.turn)) else {
            return false;
        };
        if side != self.turn || self.at(to).is_some_and(|(owner, _)| owner == side) {
            return false;
        }
        match (piece, offset(from, to)) {
            (Piece::Pawn, (0, north)) if north == ahead => vacant(to),
            (Piece::Pawn, (0, north)) if north == 2 * ahead => {
                from.rank() == if side == Side::White { 1 } else { 6 }
                    && step(from, 0, ahead).is_some_and(vacant)
                    && vacant(to)
            }
            (Piece::Pawn, _) => {
                self.attacks(from, to) && (!vacant(to) || self.en_passant == Some(to))
            }
            _ => self.attacks(from, to),
        }
    }

    /// The rook that a move would castle with, if there is that right.
    fn partner(&self, mv: Move) -> Option<Square> {
        self.castling.into_iter().find(|&rook| {
            self.at(mv.from()) == Some((self.turn, Piece::King))
                && self.at(rook).is_some_and(|(side, _)| side == self.turn)
                && mv.to() == if self.chess960 { rook } else { castled(mv.from(), rook)[0] }
        })
    }

    fn way_is_open(&self, king: Square, rook: Square) -> bool {
        let [king_end, rook_end] = castled(king, rook);
        let path = |a: Square, b: Square| &Square::ALL[a.min(b).index()..=a.max(b).index()];
        let passable = |&square| square == king || square == rook || self.at(square).is_none();
        path(king, king_end).iter().chain(path(rook, rook_end)).all(passable)
            && path(king, king_end).iter().all(|&square| !self.attacked(square, !self.turn))
    }

    fn is_legal(&self, mv: Move) -> bool {
        let possible = match self.partner(mv) {
            Some(rook) => self.way_is_open(mv.from(), rook),
            None => self.can_go(mv.from(), mv.to()),
        };
        possible && !self.after(mv).in_check(self.turn)
    }

    fn after(&self, mv: Move) -> Self {
        let (from, to, side) = (mv.from(), mv.to(), self.turn);
        let mut next = Self { turn: !side, en_passant: None, ..*self };
        let man = next.men[from.index()].take();
        if let Some(rook) = self.partner(mv) {
            let [king_end, rook_end] = castled(from, rook);
            next.men[rook_end.index()] = next.men[rook.index()].take();
            next.men[king_end.index()] = man;
        } else {
            next.men[to.index()] = mv.promotion().map(|new| (side, Piece::Officer(new))).or(man);
        }
        if man == Some((side, Piece::Pawn))
            && let Some(behind) = step(to, 0, -forward(side))
        {
            if self.en_passant == Some(to) {
                next.men[behind.index()] = None;
            }
            next.en_passant = (offset(from, to).1.abs() == 2).then_some(behind);
        }
        let keeps_right = |&rook: &Square| {
            let own = self.at(rook).is_some_and(|(owner, _)| owner == side);
            rook != from && rook != to && !(own && man == Some((side, Piece::King)))
        };
        next.castling = self.castling.into_iter().filter(keeps_right).collect();
        next
    }

    fn moves(
        self,
        promotions: impl Iterator<Item = Movement> + Clone,
    ) -> impl Iterator<Item = Move> {
        let ours = move |&from: &Square| self.at(from).is_some_and(|(side, _)| side == self.turn);
        let pairs = Square::ALL
            .into_iter()
            .filter(ours)
            .flat_map(|from| Square::ALL.into_iter().map(move |to| Move::new(from, to)));
        pairs.filter(move |&mv| self.is_legal(mv)).flat_map(move |mv| {
            let promotes = self.at(mv.from()) == Some((self.turn, Piece::Pawn))
                && matches!(mv.to().rank(), 0 | 7);
            let choices =
                promotions.clone().filter(move |_| promotes).map(move |new| mv.promoting(new));
            choices.chain((!promotes).then_some(mv))
        })
    }

    fn perft(self, depth: u32, promotions: &(impl Iterator<Item = Movement> + Clone)) -> u64 {
        match depth {
            0 => 1,
            _ => self
                .moves(promotions.clone())
                .map(|mv| self.after(mv).perft(depth - 1, promotions))
                .sum(),
        }
    }
}

/// Every legal move, by origin and then by destination.
pub fn legal_moves(board: &Board) -> impl Iterator<Item = Move> + use<> {
    Grid::of(board).moves(board.promotions())
}

/// What stands on each square after a legal move, in the order of [`Square::ALL`].
pub fn men_after(board: &Board, mv: Move) -> [Option<(Side, Piece)>; 64] {
    Grid::of(board).after(mv).men
}

/// As [`Board::perft`], with the same limit.
pub fn perft(board: &Board, depth: u32) -> u64 {
    if depth > Board::MAX_PERFT_DEPTH {
        u64::MAX
    } else {
        Grid::of(board).perft(depth, &board.promotions())
    }
}

/// The status of a side's king if it stood on `square` with the move, or `None` where it cannot.
pub fn king_status(setup: &Setup, side: Side, square: Square) -> Option<Status> {
    let mut grid = Grid::of(setup);
    if let Some(king) = grid.king(side) {
        grid.men[king.index()] = None;
    }
    if grid.men[square.index()].replace((side, Piece::King)).is_some() || grid.in_check(!side) {
        return None;
    }
    let en_passant = grid.en_passant.filter(|_| grid.turn == side);
    let grid = Grid { turn: side, castling: Bitboard::EMPTY, en_passant, ..grid };
    let can_move = grid.moves([Movement::QUEEN].into_iter()).next().is_some();
    Some(status_of(grid.in_check(side), can_move))
}

/// The squares of each status for a side's king, in the order of [`Status::ALL`].
pub fn classify_king(setup: &Setup, side: Side) -> [Bitboard; 4] {
    let statuses = Square::ALL.map(|square| king_status(setup, side, square));
    Status::ALL.map(|wanted| {
        Square::ALL.into_iter().filter(|square| statuses[square.index()] == Some(wanted)).collect()
    })
}
