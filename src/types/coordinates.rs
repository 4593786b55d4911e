//! Files and ranks.

use super::{Bitboard, Side, Square};
use core::fmt;

macro_rules! coordinate {
    ($(#[$doc:meta])* $Name:ident, $of:ident, $first:literal: $($name:ident)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
        pub enum $Name {
            $(#[doc = concat!(stringify!($Name), " ", stringify!($name), ".")] $name,)*
        }

        impl $Name {
            /// All eight, in order.
            pub const ALL: [Self; 8] = [$(Self::$name),*];

            /// The one that a square is on.
            #[inline]
            pub const fn of(square: Square) -> Self {
                Self::ALL[square.$of() as usize]
            }

            /// Its number, from 0 to 7.
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The one that this character of a square's name stands for.
            #[inline]
            pub const fn from_char(name: char) -> Option<Self> {
                let index = (name as usize).wrapping_sub($first as usize);
                if index < 8 { Some(Self::ALL[index]) } else { None }
            }

            /// Its character in a square's name.
            #[inline]
            pub const fn char(self) -> char {
                ($first + self as u8) as char
            }
        }

        impl fmt::Display for $Name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.char().fmt(f)
            }
        }
    };
}

coordinate! {
    /// A column of the board. It prints as `a` to `h`.
    ///
    /// ```
    /// use amazon_chess::{File, Rank, Square};
    ///
    /// assert_eq!(Square::new(File::E, Rank::Fourth), Square::E4);
    /// assert_eq!(File::of(Square::E4).bitboard().count(), 8);
    /// ```
    File, file, b'a': A B C D E F G H
}

coordinate! {
    /// A row of the board, counted from White's side. It prints as `1` to `8`.
    Rank, rank, b'1': First Second Third Fourth Fifth Sixth Seventh Eighth
}

impl File {
    /// Its eight squares.
    #[inline]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(Bitboard::FILE_A.0 << self as u8)
    }
}

impl Rank {
    /// Its eight squares.
    #[inline]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(0xFF << (8 * self as u8))
    }

    /// The rank that has this number when counted from a side's own end.
    ///
    /// ```
    /// use amazon_chess::{Rank, Side};
    ///
    /// assert_eq!(Rank::Second.relative_to(Side::Black), Rank::Seventh);
    /// ```
    #[inline]
    pub const fn relative_to(self, side: Side) -> Self {
        Self::ALL[self as usize ^ (7 * side as usize)]
    }
}

impl Square {
    /// The square where a file and a rank meet.
    #[inline]
    pub const fn new(file: File, rank: Rank) -> Self {
        Self::wrapping(8 * rank as u8 + file as u8)
    }
}
