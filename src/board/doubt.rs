//! Signs that a position is not meant for the rules that it was read under.

use super::{Setup, Variant};
use crate::types::{Movement, Piece, Square};
use core::fmt;

/// A sign that a FEN is meant for other rules than those of chess. It prints as a sentence, to which
/// a program can add how its user names the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// There is a pawn, and also this piece, which no pawn of chess becomes.
    Promotions(Movement),
    /// The right to castle with the rook on this square was dropped, and Chess960 would keep it.
    Castling(Square),
}

impl Doubt {
    /// The doubt about what pawns become among these pieces, where nobody has said.
    pub fn about_promotions(pieces: impl IntoIterator<Item = Piece>) -> Option<Self> {
        let (mut has_pawn, mut fairy) = (false, None);
        for piece in pieces {
            has_pawn |= piece == Piece::Pawn;
            if let Piece::Officer(piece) = piece
                && Variant::CHESS.promotions().all(|usual| usual != piece)
            {
                fairy = fairy.or(Some(piece));
            }
        }
        fairy.filter(|_| has_pawn).map(Self::Promotions)
    }

    /// The doubt about the castling rights of the FEN that a text starts with.
    pub fn about_castling(fen: &str, variant: &Variant) -> Option<Self> {
        let rights =
            |variant: &Variant| Some(Setup::from_fen_prefix(fen, variant).ok()?.0.castling_rooks());
        // Most FENs have no right to drop, and are not read again.
        fen.split_whitespace().nth(2).filter(|&field| field != "-")?;
        (rights(&variant.with_chess960(true))? & !rights(variant)?).first().map(Self::Castling)
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Promotions(piece) => {
                let piece = Piece::Officer(piece);
                write!(f, "with a pawn and the {piece} on the board, the promotions are not known")
            }
            Self::Castling(rook) => write!(
                f,
                "the right to castle with the rook on {rook} was dropped, as that rook or its king \
                 is not on its usual square"
            ),
        }
    }
}
