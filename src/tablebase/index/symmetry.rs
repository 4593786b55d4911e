//! The board's eight symmetries. With no pawns they change no outcome, so a table holds only the
//! placements whose white king is *at home*, in the triangle a1-d1-d4.

use crate::types::{Bitboard, Square};

/// The ten squares of the triangle.
pub(crate) const HOMES: [Square; 10] = {
    use Square::*;
    [A1, B1, B2, C1, C2, C3, D1, D2, D3, D4]
};

/// The place in [`HOMES`] of a king that is at home.
#[inline]
pub(crate) fn home_index(king: Square) -> usize {
    usize::from(king.file() * (king.file() + 1) / 2 + king.rank())
}

/// Whether a square is on a1-h8, where a transposition leaves it.
#[inline]
pub(crate) fn on_diagonal(square: Square) -> bool {
    square.file() == square.rank()
}

/// A reflection of the files, of the ranks or of both, and then perhaps a transposition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Symmetry {
    /// What a square's number is xored with: 7 reflects the files, and 56 the ranks.
    reflection: u8,
    transposes: bool,
}

impl Symmetry {
    pub(crate) const IDENTITY: Self = Self { reflection: 0, transposes: false };

    /// The one symmetry that pawns allow, if it is needed to take this one to files a to d.
    #[inline]
    pub(crate) fn westward(pawn: Square) -> Self {
        Self { reflection: pawn.file() / 4 * 7, transposes: false }
    }

    /// A symmetry that takes a king home. If two do, it takes the `arbiter` on or below a1-h8.
    #[inline]
    pub(crate) fn homeward(king: Square, arbiter: Square) -> Self {
        let reflection = king.file() / 4 * 7 + king.rank() / 4 * 56;
        let height = |square: Square| {
            let reflected = (square as u8 ^ reflection) as i8;
            reflected / 8 - reflected % 8
        };
        Self { reflection, transposes: 8 * height(king) + height(arbiter) > 0 }
    }

    #[inline]
    pub(crate) const fn square(self, square: Square) -> Square {
        let reflected = square.index() ^ self.reflection as usize;
        let transposed = reflected << 3 | reflected >> 3;
        Square::ALL[if self.transposes { transposed } else { reflected } % 64]
    }

    /// The image of every square.
    #[inline]
    pub(crate) fn images(self) -> &'static [Square; 64] {
        static IMAGES: [[Square; 64]; 8] = {
            let (mut images, mut i) = ([Square::ALL; 8], 0);
            while i < 8 * 64 {
                let kind = (i / 64) as u8;
                let symmetry =
                    Symmetry { reflection: kind % 2 * 7 + kind / 2 % 2 * 56, transposes: kind > 3 };
                images[i / 64][i % 64] = symmetry.square(Square::ALL[i % 64]);
                i += 1;
            }
            images
        };
        &IMAGES[usize::from(
            self.reflection % 2 + self.reflection / 32 % 2 * 2 + 4 * u8::from(self.transposes),
        )]
    }

    #[inline]
    pub(crate) fn inverse(self) -> Self {
        let transposed = (self.reflection << 3 | self.reflection >> 3) % 64;
        Self { reflection: if self.transposes { transposed } else { self.reflection }, ..self }
    }

    /// Turns each set into that of its images.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn sets(self, sets: &mut [Bitboard]) {
        if self.reflection & 7 != 0 {
            sets.iter_mut().for_each(|set| *set = set.flip_horizontal());
        }
        if self.reflection & 56 != 0 {
            sets.iter_mut().for_each(|set| *set = set.flip_vertical());
        }
        if self.transposes {
            sets.iter_mut().for_each(|set| *set = set.flip_diagonal());
        }
    }
}
