//! Why a square has its status.

use super::Lifted;
use crate::{
    attacks::{between, king_attacks},
    backend::RayScan,
    board::{Board, BoardError, Setup},
    types::{Army, Bitboard, KingAndAmazon, Move, Side, Square, Status},
};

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
    pub(super) lifted: Lifted,
    pub(super) square: Square,
}

/// Whether the king may step to a neighbouring square, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbour {
    /// It may, capturing any piece that stands there.
    Open,
    /// The square is empty, and next to the other king.
    NextToKing,
    /// The square is empty, and these pieces attack it.
    Attacked(Bitboard),
    /// The square holds a piece, and these pieces defend it.
    Defended(Bitboard),
    /// The square holds one of the king's own men.
    OwnMan,
}

impl Setup {
    /// Why a side's king on `square` has the status that [`classify`](Self::classify) gives it.
    ///
    /// # Errors
    /// The other side has no king.
    pub fn explain(&self, side: Side, square: Square) -> Result<Explanation, BoardError> {
        Ok(Explanation { lifted: Lifted::new(self, side)?, square })
    }
}

impl Army {
    /// Why a black king on `square` has its status.
    pub fn explain(&self, square: Square) -> Explanation {
        Explanation { lifted: Lifted { setup: (*self).into(), enemy_king: self.king() }, square }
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

    /// Its status, or `None` where the king cannot stand.
    pub fn status(&self) -> Option<Status> {
        self.lifted.classify(RayScan::detect()).status(self.square)
    }

    /// The squares of the enemy's men that attack it.
    pub fn attackers(&self) -> Bitboard {
        self.guards(self.square)
    }

    /// The squares to which the king can go.
    pub fn moves(&self) -> Bitboard {
        king_attacks(self.square) & self.lifted.terrain(RayScan::detect()).free
    }

    /// Each neighbouring square, with the reason if it is closed.
    pub fn neighbours(&self) -> impl Iterator<Item = (Square, Neighbour)> + use<> {
        let (this, moves) = (*self, self.moves());
        king_attacks(self.square).into_iter().map(move |square| {
            let guards = this.guards(square);
            let state = match this.lifted.setup.man_at(square) {
                _ if moves.contains(square) => Neighbour::Open,
                Some((side, _)) if side == this.side() => Neighbour::OwnMan,
                Some(_) => Neighbour::Defended(guards),
                None if guards.contains(this.lifted.enemy_king) => Neighbour::NextToKing,
                None => Neighbour::Attacked(guards),
            };
            (square, state)
        })
    }

    /// The legal moves of the king's men, where they bear on the status: in check, the captures of
    /// the checker and the interpositions; otherwise all of them, if the king itself has no move.
    /// A pawn's promotions come as one move, with no piece named.
    pub fn defences(&self) -> impl Iterator<Item = Move> + use<> {
        let king = self.square;
        self.board().into_iter().flat_map(move |board| {
            let moves = board.legal_moves();
            (board.men(board.turn()) & !king.bitboard()).into_iter().flat_map(move |from| {
                let own = moves.iter().filter(|mv| mv.from() == from);
                own.map(|mv| mv.to())
                    .collect::<Bitboard>()
                    .into_iter()
                    .map(move |to| Move::new(from, to))
            })
        })
    }

    /// Each man that a pin keeps from making any of the [`defences`](Self::defences), with the
    /// square of the pinner.
    pub fn pins(&self) -> impl Iterator<Item = (Square, Square)> + use<> {
        let this = *self;
        self.board().into_iter().flat_map(move |board| {
            let stopped = move |&man: &Square| {
                !this.answers_of(&board, man).is_empty()
                    && this.defences().all(|mv| mv.from() != man)
            };
            let men = board.men(board.turn()) & !this.square.bitboard();
            men.into_iter().filter(stopped).filter_map(move |man| {
                // The check that is left after the move is the pin, even where en passant uncovers it.
                let after = board.after(Move::new(man, this.answers_of(&board, man).first()?));
                Some((man, after.attackers(this.square, !this.side()).first()?))
            })
        })
    }

    /// Where a man could go to answer the check, or anywhere if there is none, pins aside.
    pub(super) fn answers_of(&self, board: &Board, man: Square) -> Bitboard {
        let answers = |&to: &Square| {
            let en_passant = board.is_en_passant(Move::new(man, to));
            let taken =
                if en_passant { to.bitboard().forward(!self.side()) } else { to.bitboard() };
            self.attackers().into_iter().all(|checker| {
                taken.contains(checker) || between(checker, self.square).contains(to)
            })
        };
        let reached = Square::ALL.into_iter().filter(|&to| board.arrivals(to).contains(man));
        reached.filter(answers).collect()
    }

    /// The board with the king on its square, if its men bear on the status.
    pub(super) fn board(&self) -> Option<Board> {
        let matters = !self.attackers().is_empty() || self.moves().is_empty();
        (matters && self.status().is_some()).then(|| self.lifted.setup.placing_king(self.square))
    }

    pub(super) const fn side(&self) -> Side {
        self.lifted.setup.turn()
    }

    fn guards(&self, square: Square) -> Bitboard {
        self.lifted.setup.attackers(square, !self.side())
    }
}
