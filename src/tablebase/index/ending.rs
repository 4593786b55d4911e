//! The men that an ending is played with.

use crate::{
    board::{Board, Planes, Promotions, Variant},
    material::{Material, strength},
    tablebase::TablebaseError,
    types::{Piece, Side, Square},
};
use alloc::vec::Vec;
use core::{fmt, ops::Deref, str::FromStr};

/// The most men besides the kings.
pub(crate) const MOST_OTHERS: usize = 3;

/// The [`Material`] of a table that can be made here, which has five men at most with the kings.
///
/// It is written as White's men and then Black's: `KAKQ`, or `KAvKQ`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ending(Material);

/// A number that orders men as names do: White's first, the strongest first, and pawns last. Its
/// low four bits are the strength, and the side is above them.
#[inline]
fn weight(side: Side, piece: Piece) -> u8 {
    [64, 32][side as usize] | strength(piece)
}

#[cfg(feature = "table-files")]
fn man(weight: u8) -> (Side, Piece) {
    let movement = crate::Movement::with_strength(weight);
    let piece = if movement.is_empty() { Piece::Pawn } else { Piece::Officer(movement) };
    (if weight >= 64 { Side::White } else { Side::Black }, piece)
}

impl Ending {
    /// The ending that a board is in.
    ///
    /// # Errors
    /// It has more than five men.
    pub fn of(board: &Board) -> Result<Self, TablebaseError> {
        Self::check_size(board.occupied().count() as usize)?;
        Ok(Self::locate(&board.planes, board.promotions).0)
    }

    /// Reads a name in a variant's letters, and with its promotions.
    ///
    /// # Errors
    /// The text is no such name, has more than five men, or needs promotions that are not named.
    pub fn parse(name: &str, variant: &Variant) -> Result<Self, TablebaseError> {
        let capitals = name.trim().to_ascii_uppercase();
        let read = || {
            let (white, black) = capitals.strip_prefix('K')?.split_once('K')?;
            let white =
                white.strip_suffix('V').filter(|_| variant.piece('V').is_none()).unwrap_or(white);
            let letters = white
                .chars()
                .map(|c| (Side::White, c))
                .chain(black.chars().map(|c| (Side::Black, c)));
            let man = |(side, letter)| {
                Some((side, variant.piece(letter).filter(|&piece| piece != Piece::King)?))
            };
            letters.map(man).collect::<Option<Vec<_>>>()
        };
        let men = read().ok_or_else(|| TablebaseError::NotAnEnding(name.into()))?;
        Self::check_size(men.len() + 2)?;
        variant
            .check_promotions(men.iter().map(|man| man.1))
            .map_err(TablebaseError::Impossible)?;
        Ok(Self::with(men, variant.promotions))
    }

    #[inline]
    pub(crate) fn check_size(men: usize) -> Result<(), TablebaseError> {
        if men > MOST_OTHERS + 2 { Err(TablebaseError::TooManyMen(men)) } else { Ok(()) }
    }

    /// The ending of the kings and up to three of these men.
    pub(crate) fn with(
        men: impl IntoIterator<Item = (Side, Piece)>,
        promotions: Promotions,
    ) -> Self {
        Self::arranging(men.into_iter().enumerate(), promotions).0
    }

    /// The same for numbered men. It also gives their numbers, in the order of [`men`](Material::men).
    pub(crate) fn arranging(
        men: impl Iterator<Item = (usize, (Side, Piece))>,
        promotions: Promotions,
    ) -> (Self, [usize; MOST_OTHERS]) {
        let mut keys = [0; MOST_OTHERS];
        for (key, (number, (side, piece))) in keys.iter_mut().zip(men) {
            *key = u16::from(weight(side, piece)) << 8 | number as u16;
        }
        let (ending, numbers) = Self::sorting(keys, promotions);
        (ending, numbers.map(Square::index))
    }

    /// The ending of a position, and the squares of its men in the order of [`men`](Material::men).
    #[inline]
    pub(crate) fn locate(planes: &Planes, promotions: Promotions) -> (Self, [Square; MOST_OTHERS]) {
        let mut men = [0; MOST_OTHERS];
        for (slot, square) in men.iter_mut().zip(planes.occupied() & !planes.kings()) {
            let weight = planes.man(square).get().map_or(0, |(side, piece)| weight(side, piece));
            *slot = u16::from(weight) << 8 | square as u16;
        }
        Self::sorting(men, promotions)
    }

    /// Sorts three men into the order of a name. Each has its [`weight`] in the high byte and its square in
    /// the low one, or is 0 if there is no such man.
    #[inline]
    fn sorting(
        [a, b, c]: [u16; MOST_OTHERS],
        promotions: Promotions,
    ) -> (Self, [Square; MOST_OTHERS]) {
        let men = [a.max(b).max(c), a.min(b).max(a.max(b).min(c)), a.min(b).min(c)];
        let counts = [14, 13].map(|side_bit| {
            men.iter().map(|man| u64::from(man >> side_bit & 1) << (4 * (man >> 8 & 15))).sum()
        });
        (Self(Material::counted(counts, promotions)), men.map(|man| Square::wrapping(man as u8)))
    }

    /// The ending whose table serves this one.
    pub(crate) fn canonical(self) -> Self {
        Self(self.0.canonical())
    }

    /// Every table's ending with so many men, from the pieces that a variant's pawns promote to and
    /// the pawn. It is empty unless there are three to five.
    pub fn all(men: usize, variant: &Variant) -> Vec<Self> {
        let pieces = variant.promotions().map(Piece::Officer).chain([Piece::Pawn]);
        let kinds = Vec::from_iter(pieces.flat_map(|piece| Side::ALL.map(|side| (side, piece))));
        let others =
            if (3..=MOST_OTHERS + 2).contains(&men) { men as u32 - 2 } else { return Vec::new() };
        let ending = |choice: usize| {
            Self::with(
                (0..others).map(|i| kinds[choice / kinds.len().pow(i) % kinds.len()]),
                variant.promotions,
            )
        };
        let mut endings =
            Vec::from_iter((0..kinds.len().pow(others)).map(|choice| ending(choice).canonical()));
        endings.sort_by_key(|ending| ending.key());
        endings.dedup();
        endings
    }

    /// The endings that one capture or one promotion leads to.
    pub(crate) fn successors(self) -> Vec<Self> {
        let mut endings = Vec::new();
        for (i, (side, piece)) in self.men().enumerate() {
            let others = self.men().enumerate().filter(move |&(j, _)| j != i).map(|(_, man)| man);
            endings.push(Self::with(others.clone(), self.promotions));
            if piece == Piece::Pawn {
                let promoted = |new| {
                    Self::with(others.clone().chain([(side, Piece::Officer(new))]), self.promotions)
                };
                endings.extend(self.promotions.iter().map(promoted));
            }
        }
        endings
    }

    /// The tables of some endings and of all that they can lead to, each after those that it needs.
    pub(crate) fn reachable(endings: &[Self]) -> Vec<Self> {
        fn gather(ending: Ending, list: &mut Vec<Ending>) {
            let ending = ending.canonical();
            if ending.count() > 2 && !list.contains(&ending) {
                ending.successors().into_iter().for_each(|smaller| gather(smaller, list));
                list.push(ending);
            }
        }
        let mut list = Vec::new();
        endings.iter().for_each(|&ending| gather(ending, &mut list));
        list
    }

    /// The number that stands for it in a `.dtm` file.
    pub(crate) fn key(self) -> u64 {
        let mut weights = self.men().map(|(side, piece)| weight(side, piece));
        let [a, b, c] = [(); MOST_OTHERS].map(|()| weights.next().unwrap_or(0));
        u64::from(u32::from_le_bytes([a, b, c, 0])) << 16 | u64::from(self.promotions.0)
    }

    /// The ending that has this [`key`](Self::key), if any has.
    #[cfg(feature = "table-files")]
    pub(crate) fn from_key(key: u64) -> Option<Self> {
        let [a, b, c, ..] = (key >> 16).to_le_bytes();
        let ending = Self::with(
            [a, b, c].into_iter().filter(|&weight| weight != 0).map(man),
            Promotions(key as u16),
        );
        let has_pawn = ending.men().any(|man| man.1 == Piece::Pawn);
        (ending.key() == key && a != 0 && has_pawn == (key as u16 != 0) && key & 0x8000 == 0)
            .then_some(ending)
    }
}

impl Deref for Ending {
    type Target = Material;

    #[inline(always)]
    fn deref(&self) -> &Material {
        &self.0
    }
}

impl From<Ending> for Material {
    fn from(ending: Ending) -> Self {
        ending.0
    }
}

/// Reads a name with the [unnamed variant](Variant::UNNAMED).
impl FromStr for Ending {
    type Err = TablebaseError;

    fn from_str(name: &str) -> Result<Self, TablebaseError> {
        Self::parse(name, &Variant::UNNAMED)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name(&Variant::CHESS))
    }
}

impl fmt::Debug for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ending({self})")
    }
}
