//! The FENs of White against a lone king. They keep only White's men.

use super::{FenError, placement};
use crate::{
    board::{BoardError, Setup, Variant},
    types::{Army, Bitboard, Error, Movement, Piece, Side},
};
use core::{fmt, str::FromStr};

/// Keeps White's men, if Black has at most a king.
impl TryFrom<Setup> for Army {
    type Error = Error;

    fn try_from(setup: Setup) -> Result<Self, Error> {
        let planes = &setup.planes;
        let others = setup.men(Side::Black) & !planes.kings();
        if let Some(square) = others.flip_vertical().first().map(|square| square.flip_vertical())
            && let Some(piece) = setup.piece_at(square)
        {
            return Err(Error::BlackPiece(piece, square));
        }
        let mut army =
            Army::from_bitboards(setup.pieces(Side::White, Piece::King), planes.pawns(), &[])?;
        for (basic, movers) in Movement::BASIC.into_iter().zip(planes.movers()) {
            army = army.placing(basic, movers);
        }
        match setup.king(Side::Black) {
            Some(square) if army.king().bitboard().neighbours().contains(square) => {
                Err(Error::AdjacentKings(army.king(), square))
            }
            _ => Ok(army),
        }
    }
}

/// Reads a FEN in which Black has at most a king, and keeps White's men.
impl FromStr for Army {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        Setup::from_fen_prefix(fen, &Variant::CHESS).map_err(narrow)?.0.try_into()
    }
}

impl Bitboard {
    /// The occupied squares of any FEN, whoever's pieces they hold.
    ///
    /// # Errors
    /// The placement has an unknown letter, or is not eight ranks of eight squares.
    pub fn from_fen(fen: &str) -> Result<Self, Error> {
        placement::read(fen, &Variant::CHESS).map(|(planes, _)| planes.occupied()).map_err(narrow)
    }
}

/// The same fault as an [`Error`], for those that a FEN's first two fields can have.
fn narrow(error: FenError) -> Error {
    match error {
        FenError::UnknownLetter(letter) => Error::UnknownLetter(letter),
        FenError::RankCount(count) => Error::RankCount(count),
        FenError::RankLength(rank, length) => Error::RankLength(rank, length),
        FenError::Pocket(text) => Error::Pocket(text),
        FenError::BadSide(text)
        | FenError::BadCastling(text)
        | FenError::BadEnPassant(text)
        | FenError::BadClock(text)
        | FenError::Trailing(text) => Error::BadSide(text),
        FenError::Impossible(BoardError::PawnOnEndRank(square)) => Error::PawnOnEndRank(square),
        FenError::Impossible(BoardError::SeveralKings(Side::Black)) => Error::SeveralBlackKings,
        _ => Error::SeveralWhiteKings,
    }
}

/// Prints the FEN placement.
impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Variant::CHESS.placement(&Setup::from(*self)).fmt(f)
    }
}
