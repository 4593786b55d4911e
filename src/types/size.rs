//! Rectangular boards of any size, for square colours.

use super::{Error, SquareColor};
use core::{fmt, str::FromStr};

/// The size of a rectangular board, written `FILESxRANKS`. After file z come aa, ab and so on.
///
/// ```
/// use amazon_chess::{BoardSize, SquareColor};
///
/// let board: BoardSize = "10x10".parse()?;
/// assert_eq!(board.color("j10")?, SquareColor::Black);
/// assert!(board.color("k1").is_err());
/// # Ok::<(), amazon_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoardSize {
    files: u64,
    ranks: u64,
}

impl BoardSize {
    /// Eight files by eight ranks.
    pub const STANDARD: Self = Self { files: 8, ranks: 8 };

    /// A board of this size, unless a side is zero.
    pub const fn new(files: u64, ranks: u64) -> Option<Self> {
        if files > 0 && ranks > 0 { Some(Self { files, ranks }) } else { None }
    }

    /// The number of files.
    pub const fn files(self) -> u64 {
        self.files
    }

    /// The number of ranks.
    pub const fn ranks(self) -> u64 {
        self.ranks
    }

    /// The colour of the named square; a1 is black.
    ///
    /// # Errors
    /// The text is not letters and then digits, or the square is off the board.
    pub fn color(self, square: &str) -> Result<SquareColor, Error> {
        let digits = square.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let letters = &square[..square.len() - digits.len()];
        if letters.is_empty() || digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return Err(Error::NotASquare(square.into()));
        }
        let file = letters.bytes().try_fold(0_u64, |file, letter| {
            file.checked_mul(26)?.checked_add(u64::from(letter.to_ascii_lowercase() - b'a') + 1)
        });
        match (file, digits.parse::<u64>()) {
            (Some(file), Ok(rank @ 1..)) if file <= self.files && rank <= self.ranks => {
                Ok(SquareColor::at(file - 1, rank - 1))
            }
            _ => Err(Error::OffBoard(square.into(), self)),
        }
    }

    /// Writes the name of the far corner, such as `h8`.
    pub(super) fn write_last_square(self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn write_file(file: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            if file > 26 {
                write_file((file - 1) / 26, f)?;
            }
            write!(f, "{}", char::from(b'a' + ((file - 1) % 26) as u8))
        }
        write_file(self.files, f)?;
        write!(f, "{}", self.ranks)
    }
}

impl FromStr for BoardSize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split_once(['x', 'X', '×'])
            .and_then(|(files, ranks)| {
                Self::new(files.trim().parse().ok()?, ranks.trim().parse().ok()?)
            })
            .ok_or_else(|| Error::BadBoardSize(text.into()))
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
