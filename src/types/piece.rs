//! The kinds of piece with their letters and names, and the two sides.

use super::Movement;
use core::{fmt, ops};

/// What stands on a square, whichever side owns it. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Piece {
    /// The royal king.
    King,
    /// A pawn.
    Pawn,
    /// Any other piece.
    Officer(Movement),
}

/// A piece is printed with the first letter listed for it.
pub(crate) const LETTERS: [(char, Piece, &str); 10] = [
    ('K', Piece::King, "king"),
    ('P', Piece::Pawn, "pawn"),
    ('Q', Piece::Officer(Movement::QUEEN), "queen"),
    ('R', Piece::Officer(Movement::ROOK), "rook"),
    ('B', Piece::Officer(Movement::BISHOP), "bishop"),
    ('N', Piece::Officer(Movement::KNIGHT), "knight"),
    ('A', Piece::Officer(Movement::AMAZON), "amazon"),
    ('C', Piece::Officer(Movement::CHANCELLOR), "chancellor"),
    ('E', Piece::Officer(Movement::CHANCELLOR), "chancellor"),
    ('H', Piece::Officer(Movement::ARCHBISHOP), "archbishop"),
];

impl Piece {
    /// A knight.
    pub const KNIGHT: Self = Self::Officer(Movement::KNIGHT);
    /// A bishop.
    pub const BISHOP: Self = Self::Officer(Movement::BISHOP);
    /// A rook.
    pub const ROOK: Self = Self::Officer(Movement::ROOK);
    /// A queen.
    pub const QUEEN: Self = Self::Officer(Movement::QUEEN);
    /// An amazon.
    pub const AMAZON: Self = Self::Officer(Movement::AMAZON);

    /// Every piece: pawn, knight, bishop, rook, queen and king, then amazon, chancellor and archbishop,
    /// and then the eight compounds that have a king's step.
    pub const ALL: [Self; 17] = {
        let mut all = [Self::Pawn; 17];
        all[Self::King.index()] = Self::King;
        let mut bits = 1;
        while bits <= Movement::all().bits() {
            let officer = Self::Officer(Movement::from_bits_retain(bits));
            all[officer.index()] = officer;
            bits += 1;
        }
        all
    };

    /// The piece's place in [`ALL`](Self::ALL), with which to index a table. The pieces of chess are 0
    /// to 5. A movement that is no piece gives some place in that array too.
    /// [`Variant::ORTHODOX`](crate::Variant::ORTHODOX) refuses a board with any other.
    #[inline]
    pub const fn index(self) -> usize {
        const BY_MOVEMENT: [u8; 1 << Movement::BASIC.len()] =
            [0, 3, 2, 4, 1, 7, 8, 6, 9, 10, 11, 12, 13, 14, 15, 16];
        match self {
            Self::Pawn => 0,
            Self::King => 5,
            Self::Officer(moves) => BY_MOVEMENT[moves.bits() as usize % BY_MOVEMENT.len()] as usize,
        }
    }

    /// The piece with this capital FEN letter: `KQRBNP`, `A` for the amazon, `C` or `E` for the
    /// chancellor, and `H` for the archbishop. (Capablanca chess writes the archbishop as `A`.)
    pub fn from_letter(letter: char) -> Option<Self> {
        LETTERS.iter().find(|entry| entry.0 == letter).map(|entry| entry.1)
    }

    /// The capital FEN letter, or `X` for a compound that has none.
    pub fn letter(self) -> char {
        self.letter_and_name().0
    }

    fn letter_and_name(self) -> (char, &'static str) {
        LETTERS
            .iter()
            .find(|entry| entry.1 == self)
            .map_or(('X', "fairy piece"), |entry| (entry.0, entry.2))
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.letter_and_name().1)
    }
}

/// One of the two players. It prints as `white` or `black`, and `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[doc(alias = "Color", alias = "Colour")]
pub enum Side {
    /// Moves up the board, and has the [`Army`](super::Army) against a lone king.
    White,
    /// Moves down the board.
    Black,
}

impl Side {
    /// White and then Black, so that `side as usize` is a place in this array.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// `"white"` or `"black"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }

    /// The name as it stands alone in a sentence.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::White => "White",
            Self::Black => "Black",
        }
    }
}

impl ops::Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
