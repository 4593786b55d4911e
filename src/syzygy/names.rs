//! The names of a table's files.

use crate::{
    board::{Promotions, Variant},
    material::{MOST_MEN, Material},
    types::{Movement, Piece, Side},
};
use alloc::{format, string::String, vec::Vec};
use core::iter;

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

impl Material {
    /// Whether its pieces and its promotions are those of chess, so that other programs read its files.
    pub(crate) fn is_chess(self) -> bool {
        self.men().all(|(_, piece)| piece.index() < Piece::King.index())
            && (!self.has_pawn() || self.promotions == Variant::CHESS.promotions)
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
