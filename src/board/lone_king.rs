//! Reads and writes Forsyth-Edwards Notation.
//!
//! Only the placement and the side to move are read. Castling is never played here, and the
//! fifty-move rule is ignored.

use crate::types::{Army, Bitboard, Error, Piece, Position, Side, Square};
use core::{fmt, str::FromStr};

/// Calls `place` with each piece of the placement, which is the first field.
fn read_placement(
    fen: &str,
    mut place: impl FnMut(Square, Side, Piece) -> Result<(), Error>,
) -> Result<(), Error> {
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let ranks = placement.split('/').count();
    if ranks != 8 {
        return Err(Error::RankCount(ranks));
    }
    for (rank, text) in (0..8).rev().zip(placement.split('/')) {
        let mut length = 0_usize;
        for letter in text.chars() {
            if let '1'..='9' = letter {
                length = length.saturating_add(letter as usize - '0' as usize);
                continue;
            }
            let piece = Piece::from_letter(letter.to_ascii_uppercase())
                .ok_or(Error::UnknownLetter(letter))?;
            let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
            if let Some(square) = Square::from_coords(length.min(8) as u8, rank) {
                place(square, side, piece)?;
            }
            length = length.saturating_add(1);
        }
        if length != 8 {
            return Err(Error::RankLength(rank + 1, length));
        }
    }
    Ok(())
}

fn read_side(fen: &str) -> Result<Side, Error> {
    match fen.split_whitespace().nth(1) {
        Some("w" | "W") => Ok(Side::White),
        Some("b" | "B") | None => Ok(Side::Black),
        Some(other) => Err(Error::BadSide(other.into())),
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        let (mut kings, mut pawns, mut black_king) = (Bitboard::EMPTY, Bitboard::EMPTY, None);
        let mut officers = [None; 64];
        read_placement(fen, |square, side, piece| {
            match (side, piece) {
                (Side::White, Piece::King) => kings |= square.bitboard(),
                (Side::White, Piece::Pawn) => pawns |= square.bitboard(),
                (Side::White, Piece::Officer(movement)) => {
                    officers[square.index()] = Some(movement)
                }
                (Side::Black, Piece::King) if black_king.is_none() => black_king = Some(square),
                (Side::Black, Piece::King) => return Err(Error::SeveralBlackKings),
                (Side::Black, _) => return Err(Error::BlackPiece(piece, square)),
            }
            Ok(())
        })?;

        let mut army = Army::from_bitboards(kings, pawns, &[])?;
        for (square, officer) in Square::ALL.into_iter().zip(officers) {
            if let Some(movement) = officer {
                army = army.with_piece(movement, square)?;
            }
        }
        let side = read_side(fen)?;
        match black_king {
            Some(square) => Self::new(army, square, side),
            None => Ok(Self::without_black_king(army, side)),
        }
    }
}

/// Reads a FEN as [`Position`] does, and keeps White's pieces.
impl FromStr for Army {
    type Err = Error;

    fn from_str(fen: &str) -> Result<Self, Error> {
        fen.parse().map(|position: Position| *position.army())
    }
}

impl Bitboard {
    /// The occupied squares of any FEN, whoever's pieces they hold.
    ///
    /// # Errors
    /// The placement has an unknown letter, or is not eight ranks of eight squares.
    pub fn from_fen(fen: &str) -> Result<Self, Error> {
        let mut occupied = Self::EMPTY;
        read_placement(fen, |square, _, _| {
            occupied |= square.bitboard();
            Ok(())
        })?;
        Ok(occupied)
    }
}

fn write_placement(
    army: &Army,
    black_king: Option<Square>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let letter = |&square: &Square| match army.piece_at(square) {
        None if black_king == Some(square) => Some('k'),
        piece => piece.map(Piece::letter),
    };
    for (rank, squares) in Square::ALL.chunks(8).enumerate().rev() {
        for run in squares.chunk_by(|a, b| letter(a).is_none() && letter(b).is_none()) {
            match letter(&run[0]) {
                Some(letter) => write!(f, "{letter}")?,
                None => write!(f, "{}", run.len())?,
            }
        }
        f.write_str(if rank > 0 { "/" } else { "" })?;
    }
    Ok(())
}

/// Prints the FEN placement.
impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_placement(self, None, f)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_placement(self.army(), self.black_king(), f)?;
        let side = if self.side() == Side::White { 'w' } else { 'b' };
        write!(f, " {side} - - 0 1")
    }
}
