//! What an engine is asked, and how its answer may be wrong.

use crate::{
    attacks::pawn_attacks,
    board::{Board, BoardError, Setup, Variant},
    conformance::printable,
    types::{Move, Piece},
};
use alloc::{
    collections::BTreeMap,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;

/// A fault that needs more moves than this is probably about their number.
pub(super) const MANY: u32 = 60;

/// One question for a move generator. It prints as the two commands of UCI that ask it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// The position to set up.
    pub fen: String,
    /// The moves to play from it, in UCI.
    pub moves: Vec<String>,
    /// The plies to count, at least 1.
    pub depth: u32,
    /// Whether a king castles by taking its rook.
    pub chess960: bool,
}

impl fmt::Display for Perft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "position fen {}", self.fen)?;
        if !self.moves.is_empty() {
            write!(f, " moves {}", self.moves.join(" "))?;
        }
        write!(f, "\ngo perft {}", self.depth)
    }
}

/// An engine's answer to a [`Perft`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Divide {
    /// Each legal move in UCI, with the leaves under it.
    Counts(Vec<(String, u64)>),
    /// The engine crashed, and can be asked again.
    Crash,
    /// It can be asked no more, which ends the check.
    Stop,
}

#[derive(Clone, Debug)]
pub(super) struct Question {
    /// Unlike the board, it keeps an en passant square on which no capture is legal.
    pub(super) setup: Setup,
    pub(super) start: Board,
    /// Legal moves.
    pub(super) line: Vec<Move>,
    pub(super) depth: u32,
}

/// What is wrong with an answer.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Symptom {
    Missing(Move),
    /// A move that is illegal, or text that is none.
    Extra(String),
    Twice(Move),
    /// The list is right. This is the move with the fewest leaves among those that are miscounted.
    Miscounted {
        mv: Move,
        got: u64,
    },
    Crash,
}

impl Question {
    pub(super) fn new(setup: Setup, variant: &Variant, depth: u32) -> Result<Self, BoardError> {
        Ok(Self { setup, start: Board::new(setup, variant)?, line: Vec::new(), depth })
    }

    /// The board at the end of the line.
    pub(super) fn board(&self) -> Board {
        self.line.iter().fold(self.start, |board, &mv| board.after(mv))
    }

    /// The question under one move.
    pub(super) fn under(&self, mv: Move) -> Self {
        let line = self.line.iter().copied().chain([mv]).collect();
        Self { line, depth: self.depth - 1, ..*self }
    }

    /// The same, set up with the first moves already played.
    pub(super) fn skipping(&self, played: usize) -> Self {
        let (mut setup, mut start) = (self.setup, self.start);
        for &mv in &self.line[..played] {
            let (mover, is_pawn) = (start.turn(), start.piece_at(mv.from()) == Some(Piece::Pawn));
            start = start.after(mv);
            let passed = mv.from().bitboard().forward(mover) & mv.to().bitboard().forward(!mover);
            let is_attacked = |&square: &_| {
                is_pawn
                    && !(pawn_attacks(mover, square) & start.pieces(!mover, Piece::Pawn)).is_empty()
            };
            setup = start.with_en_passant(passed.first().filter(is_attacked));
        }
        Self { setup, start, line: self.line[played..].to_vec(), depth: self.depth }
    }

    pub(super) fn perft(&self, variant: &Variant) -> Perft {
        Perft {
            fen: variant.fen(&self.setup).to_string(),
            moves: self.line.iter().map(|&mv| variant.uci(mv).to_string()).collect(),
            depth: self.depth,
            chess960: self.start.castles_as_chess960(),
        }
    }

    /// The leaves, if the counts are right.
    pub(super) fn judge(
        &self,
        variant: &Variant,
        counts: &[(String, u64)],
    ) -> Result<u64, Symptom> {
        let (board, mut given) = (self.board(), BTreeMap::new());
        let moves = board.legal_moves();
        let read =
            |text: &str| variant.parse_uci(&board, text).or(Err(Symptom::Extra(printable(text))));
        for (text, count) in counts {
            let mv = read(text)?;
            if given.insert(mv.to_bits(), *count).is_some() {
                return Err(Symptom::Twice(mv));
            }
        }
        let counted = moves
            .iter()
            .map(|&mv| Ok((mv, *given.get(&mv.to_bits()).ok_or(Symptom::Missing(mv))?)));
        let counted = counted.collect::<Result<Vec<_>, _>>()?;
        let counted = Vec::from_iter(
            counted.into_iter().map(|(mv, got)| (board.after(mv).perft(self.depth - 1), mv, got)),
        );
        match counted
            .iter()
            .filter(|(leaves, _, got)| leaves != got)
            .min_by_key(|(leaves, ..)| leaves)
        {
            Some(&(_, mv, got)) => Err(Symptom::Miscounted { mv, got }),
            None => Ok(counted.iter().fold(0, |sum, (leaves, ..)| leaves.saturating_add(sum))),
        }
    }
}
