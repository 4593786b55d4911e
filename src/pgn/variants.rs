//! The names of variants in the `Variant` tag.

use crate::board::{Board, Variant};
use std::{format, string::String};

const NAMES: [(&str, Variant); 3] =
    [("Chess", Variant::CHESS), ("Amazon", Variant::AMAZON), ("Almost", Variant::ALMOST)];

/// The variant of a tag. Some tags say only that there is a FEN, and those keep the `usual` one.
pub(super) fn parse(tag: &str, usual: &Variant) -> Option<Variant> {
    let name = tag
        .to_ascii_lowercase()
        .replace(|sign: char| sign.is_ascii_punctuation() || sign == ' ', "");
    let name = name.replace("chess", "");
    let (name, chess960) =
        name.strip_suffix("960").map_or((name.as_str(), false), |name| (name, true));
    let mut variant = match name {
        "" | "fromposition" if !chess960 => return Some(*usual),
        "" | "standard" | "normal" | "classical" => Variant::CHESS,
        // On the chess servers, these are chess from another position.
        "wild0" | "wild1" | "wild2" | "wild3" | "wild4" | "wild5" | "wild6" | "wild7" | "wild8"
        | "wild8a" => Variant::CHESS,
        "fischerandom" | "fischerrandom" | "frc" | "wildfr" | "wild22" => {
            Variant::CHESS.with_chess960(true)
        }
        _ => name.parse().ok()?,
    };
    variant.chess960 |= chess960 || usual.chess960;
    (variant.is_for_problems, variant.is_orthodox) = (usual.is_for_problems, usual.is_orthodox);
    Board::start(&variant).check_rules(&variant).ok().map(|()| variant)
}

/// The variant that has a board's promotions, or else chess with those, and its tag if it needs one.
pub(super) fn of(board: &Board) -> (Variant, Option<String>) {
    let named = NAMES.into_iter().find(|(_, variant)| variant.promotions == board.promotions);
    let (name, mut variant) = named.unwrap_or(("", Variant::CHESS));
    (variant.promotions, variant.chess960) = (board.promotions, board.castles_as_chess960());
    let tag = match (name, variant.chess960) {
        ("Chess", false) => board.check_rules(&Variant::UNNAMED).err().map(|_| "Standard".into()),
        ("", _) => None,
        (_, true) => Some(format!("{name}960")),
        (_, false) => Some(name.into()),
    };
    (variant, tag)
}
