//! One of the 64 squares.

use super::{Bitboard, Error, SquareColor};
use core::{fmt, str::FromStr};

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square. Its number is its bit in a [`Bitboard`]: a1 is 0, h1 is 7 and h8 is 63.
        ///
        /// ```
        /// use amazon_chess::Square;
        ///
        /// assert_eq!("E4".parse(), Ok(Square::E4));
        /// assert_eq!(Square::E4.to_string(), "e4");
        /// assert_eq!(Square::from_coords(4, 3), Some(Square::E4));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Square {
            $(#[doc = concat!("The square ", stringify!($name), ".")] $name,)*
        }

        impl Square {
            /// Every square, from a1 along each rank to h8.
            pub const ALL: [Self; 64] = [$(Self::$name),*];

            /// The square with this number, from 0 to 63.
            #[inline]
            pub const fn from_index(index: u8) -> Option<Self> {
                // A match compiles to a range check alone, where `ALL[index]` would be a load.
                $(const $name: u8 = Square::$name as u8;)*
                match index {
                    $($name => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// The square on this file and rank, each from 0 to 7.
    #[inline]
    pub const fn from_coords(file: u8, rank: u8) -> Option<Self> {
        if file < 8 && rank < 8 { Self::from_index(8 * rank + file) } else { None }
    }

    /// The square's number, from 0 to 63.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The file, from 0 for a to 7 for h.
    #[inline]
    pub const fn file(self) -> u8 {
        self as u8 % 8
    }

    /// The rank, from 0 for the first to 7 for the eighth.
    #[inline]
    pub const fn rank(self) -> u8 {
        self as u8 / 8
    }

    /// The square's colour; a1 is black.
    #[inline]
    pub const fn color(self) -> SquareColor {
        SquareColor::at(self.file() as u64, self.rank() as u64)
    }

    /// The square on the same file, counted from the other end.
    #[inline]
    pub const fn flip_vertical(self) -> Self {
        Self::wrapping(self as u8 ^ 56)
    }

    /// The square with this number, modulo 64.
    #[inline]
    pub(crate) const fn wrapping(index: u8) -> Self {
        match Self::from_index(index % 64) {
            Some(square) => square,
            None => Self::A1,
        }
    }

    /// The set of this square alone.
    #[inline]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self as u8)
    }

    /// The name in lower case, such as `e4`.
    #[inline]
    pub fn name(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        &NAMES[2 * self.index()..][..2]
    }

    #[inline]
    pub(crate) const fn name_bytes(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }
}

impl FromStr for Square {
    type Err = Error;

    #[inline]
    fn from_str(text: &str) -> Result<Self, Error> {
        let square = match *text.as_bytes() {
            [file, rank] => Self::from_coords(
                file.to_ascii_lowercase().wrapping_sub(b'a'),
                rank.wrapping_sub(b'1'),
            ),
            _ => None,
        };
        square.ok_or_else(|| not_a_square(text))
    }
}

#[cold]
fn not_a_square(text: &str) -> Error {
    match text.as_bytes() {
        [file, rank @ ..]
            if file.is_ascii_alphabetic()
                && !rank.is_empty()
                && rank.iter().all(u8::is_ascii_digit) =>
        {
            match file.to_ascii_lowercase() {
                b'a'..=b'h' => Error::BadRank(text.into()),
                _ => Error::BadFile(text.into()),
            }
        }
        _ => Error::NotASquare(text.into()),
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
