//! Reads a movement from the names that people give to pieces.

use super::{Excerpt, Movement, Piece};
use core::{fmt, str::FromStr};

/// Reads the name or the letter of a piece in either case, or a sum such as `rook+knight`.
///
/// ```
/// use amazon_chess::Movement;
///
/// assert_eq!("Queen + N".parse(), Ok(Movement::AMAZON));
/// assert!("pawn".parse::<Movement>().is_err());
/// ```
impl FromStr for Movement {
    type Err = MovementError;

    fn from_str(text: &str) -> Result<Self, MovementError> {
        text.split('+').map(str::trim).map(part).collect()
    }
}

/// The names that problemists and other variants have for the compounds.
const OTHER_NAMES: [(&str, Movement); 6] = [
    ("empress", Movement::CHANCELLOR),
    ("marshal", Movement::CHANCELLOR),
    ("marshall", Movement::CHANCELLOR),
    ("princess", Movement::ARCHBISHOP),
    ("cardinal", Movement::ARCHBISHOP),
    ("centaur", Movement::KNIGHT.union(Movement::KING)),
];

fn part(name: &str) -> Result<Movement, MovementError> {
    let letter = name.parse().ok().map(|letter: char| letter.to_ascii_uppercase());
    match letter.and_then(Piece::from_letter) {
        Some(Piece::Officer(movement)) => Ok(movement),
        Some(Piece::King) => Ok(Movement::KING),
        _ => <Movement as bitflags::Flags>::FLAGS
            .iter()
            .map(|flag| (flag.name(), *flag.value()))
            .chain(OTHER_NAMES)
            .find_map(|(known, piece)| known.eq_ignore_ascii_case(name).then_some(piece))
            .ok_or_else(|| MovementError(name.into())),
    }
}

/// A text names no movement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovementError(Excerpt);

impl fmt::Display for MovementError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = "amazon, queen, rook, bishop, knight, king, chancellor or archbishop";
        write!(f, "{} is not a piece: use {pieces}", self.0)
    }
}

impl core::error::Error for MovementError {}
