//! The men of a table, and the names of its files.

use crate::{
    board::{Board, Promotions, Variant},
    types::{Movement, Piece, Side},
};
use alloc::{format, string::String, vec::Vec};
use core::{fmt, iter};

/// The most men that the format holds, with the kings.
pub(crate) const MOST_MEN: usize = 7;

/// What stands for each of [`Movement::BASIC`] in a name by movements.
const LETTERS: [char; Movement::BASIC.len()] = ['r', 'b', 'n', 'k'];

/// Which of a table's two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// The results, in `.rtbw`.
    Wdl,
    /// The distances to zeroing, in `.rtbz`.
    Dtz,
}

impl FileKind {
    pub(crate) const ALL: [Self; 2] = [Self::Wdl, Self::Dtz];

    fn suffix(self, is_chess: bool) -> &'static str {
        [["amzw", "amzz"], ["rtbw", "rtbz"]][usize::from(is_chess)][self as usize]
    }
}

/// Both sides' men, and the promotions if there is a pawn. It prints as Syzygy names it: `KRPvKR`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Material {
    /// By side, four bits for the number of each piece, in the order of [`strength`].
    pub(super) counts: [u64; 2],
    pub(crate) promotions: Promotions,
}

#[inline]
fn strength(piece: Piece) -> u8 {
    if let Piece::Officer(movement) = piece { movement.strength() } else { 0 }
}

impl Material {
    /// That of the kings and these men.
    #[inline]
    pub(crate) fn with(men: impl Iterator<Item = (Side, Piece)>, promotions: Promotions) -> Self {
        let mut counts = [0; 2];
        men.for_each(|(side, piece)| counts[side as usize] += 1 << (4 * strength(piece)));
        Self::counted(counts, promotions)
    }

    /// That of a board with at most [`MOST_MEN`].
    #[inline]
    pub(super) fn of_few(board: &Board) -> Self {
        let planes = &board.planes;
        let counts = Side::ALL.map(|side| {
            let men = (planes.side(side) & !planes.kings()).into_iter();
            men.map(|at| 1 << (4 * Movement::from_bits_truncate(planes.man(at).0).strength())).sum()
        });
        Self::counted(counts, board.promotions)
    }

    #[inline]
    fn counted(counts: [u64; 2], promotions: Promotions) -> Self {
        let has_pawn = !(counts[0] | counts[1]).is_multiple_of(16);
        Self { counts, promotions: if has_pawn { promotions } else { Promotions(0) } }
    }

    /// A number that is seldom the same for two materials.
    #[inline]
    pub(super) fn digest(self) -> u64 {
        crate::random::scramble(self.counts[0].wrapping_mul(0x2545_F491_4F6C_DD1D) ^ self.counts[1])
    }

    /// A side's men besides its king, the strongest first.
    fn army(self, side: Side) -> impl Iterator<Item = Piece> + Clone {
        (0..16).rev().flat_map(move |strength| {
            let officer = Piece::Officer(Movement::with_strength(strength));
            let count = self.counts[side as usize] >> (4 * strength) & 15;
            iter::repeat_n(if strength == 0 { Piece::Pawn } else { officer }, count as usize)
        })
    }

    /// The men besides the kings, in the order of the name.
    pub fn men(self) -> impl Iterator<Item = (Side, Piece)> + Clone {
        Side::ALL.into_iter().flat_map(move |side| self.army(side).map(move |piece| (side, piece)))
    }

    /// The pieces that its pawns promote to. With no pawn there are none.
    pub fn promotions(self) -> impl Iterator<Item = Movement> {
        self.promotions.iter()
    }

    /// The number of men, with the kings.
    pub fn count(self) -> usize {
        self.men().count() + 2
    }

    pub(crate) fn pawns(self, side: Side) -> usize {
        (self.counts[side as usize] % 16) as usize
    }

    pub(crate) fn has_pawn(self) -> bool {
        self.promotions.0 != 0
    }

    /// The side whose pawns lead an index: the one with fewer, if it has any.
    #[cfg(feature = "table-files")]
    pub(crate) fn leading_side(self) -> Option<Side> {
        Side::ALL
            .into_iter()
            .filter(|&side| self.pawns(side) > 0)
            .min_by_key(|&side| self.pawns(side))
    }

    /// The same with the colours swapped.
    pub(crate) fn swapped(self) -> Self {
        Self { counts: [self.counts[1], self.counts[0]], ..self }
    }

    /// The colours that its files are named in: White has more men, or else is no weaker.
    pub(crate) fn canonical(self) -> Self {
        let [white, black] =
            Side::ALL.map(|side| (self.army(side).count(), self.counts[side as usize]));
        if white < black { self.swapped() } else { self }
    }

    /// Whether its pieces and its promotions are those of chess, so that other programs read its files.
    pub(crate) fn is_chess(self) -> bool {
        self.men().all(|(_, piece)| piece.index() < Piece::King.index())
            && (!self.has_pawn() || self.promotions == Variant::CHESS.promotions)
    }

    /// Its name in a variant's letters, as in `KRPKR`.
    pub fn name(self, variant: &Variant) -> String {
        self.armies(variant).concat()
    }

    fn armies(self, variant: &Variant) -> [String; 2] {
        Side::ALL.map(|side| {
            iter::once('K').chain(self.army(side).map(|piece| variant.capital(piece))).collect()
        })
    }

    /// A name that no choice of letters changes, such as `k_rbn_p-k_r=rbn_r_b_n`.
    pub(crate) fn name_by_movements(self) -> String {
        let word = |piece: Piece| match piece {
            Piece::Officer(movement) => {
                let parts = Movement::BASIC.into_iter().zip(LETTERS);
                parts.filter(|&(basic, _)| movement.contains(basic)).map(|part| part.1).collect()
            }
            _ => String::from("p"),
        };
        let army = |side| Vec::from_iter(iter::once("k".into()).chain(self.army(side).map(word)));
        let name = Side::ALL.map(|side| army(side).join("_")).join("-");
        let promotions = Vec::from_iter(self.promotions().map(Piece::Officer).map(word)).join("_");
        if self.has_pawn() { format!("{name}={promotions}") } else { name }
    }

    /// The name of one of its files.
    pub fn file_name(self, kind: FileKind) -> String {
        match self.is_chess() {
            true => format!("{self}.{}", kind.suffix(true)),
            false => format!("{}.{}", self.name_by_movements(), kind.suffix(false)),
        }
    }

    /// Whether a file's name has one of the suffixes of tables.
    pub(super) fn has_suffix(name: &str) -> bool {
        let mut suffixes = FileKind::ALL
            .into_iter()
            .flat_map(|kind| [true, false].map(|chess| kind.suffix(chess)));
        name.rsplit_once('.')
            .is_some_and(|(_, end)| suffixes.any(|suffix| suffix.eq_ignore_ascii_case(end)))
    }

    /// What a file holds, by its name. Some disks change the case of names, so that does not count.
    pub(super) fn of_file(name: &str) -> Option<(Self, FileKind)> {
        let lower = name.to_ascii_lowercase();
        let (stem, _) = lower.rsplit_once('.')?;
        let (armies, promotions) = stem.split_once('=').unwrap_or((stem, "rb_r_b_n"));
        let movement = |word: &str| {
            let parts = Movement::BASIC.into_iter().zip(LETTERS);
            parts
                .filter(|&(_, letter)| word.contains(letter))
                .map(|part| part.0)
                .collect::<Movement>()
        };
        let (white, black) = armies.split_once(['v', '-'])?;
        let mut men = Vec::new();
        for (side, army) in Side::ALL.into_iter().zip([white, black]) {
            let pieces = match armies.contains('-') {
                true => {
                    Vec::from_iter(army.split('_').map(|word| Some(Piece::Officer(movement(word)))))
                }
                false => Vec::from_iter(
                    army.chars().map(|letter| Piece::from_letter(letter.to_ascii_uppercase())),
                ),
            };
            men.extend(pieces.into_iter().skip(1).flatten().map(|piece| (side, piece)));
        }
        let promotions = promotions.split('_').map(movement).fold(Promotions(0), Promotions::with);
        let material = (1..=MOST_MEN - 2)
            .contains(&men.len())
            .then(|| Self::with(men.into_iter(), promotions))?;
        // The reading above is loose, so the name must come out the same again.
        let kind = FileKind::ALL
            .into_iter()
            .find(|&kind| material.file_name(kind).eq_ignore_ascii_case(name))?;
        Some((material, kind))
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.armies(&Variant::CHESS).join("v"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Material({self})")
    }
}
