//! The puzzles, attacks, and the signs of diagrams.

use crate::arguments::{Color, Mask, OrThrow, Place, Text, Thrown, blockers, text};
use amazon_chess::{Counts, Excerpt, KingAndAmazon, Piece, Side, Status, attacks, diagram};
use wasm_bindgen::prelude::*;

pub fn numbers(counts: Counts) -> Vec<JsValue> {
    <[u8; 4]>::from(counts).map(JsValue::from).into()
}

/// How many squares of the black king are checkmate, check, stalemate and safe.
#[wasm_bindgen(js_name = amazonCheckmate, unchecked_return_type = "[number, number, number, number]")]
pub fn amazon_checkmate(king: &Place, amazon: &Place) -> Thrown<Vec<JsValue>> {
    Ok(numbers(KingAndAmazon::new(king.read()?, amazon.read()?).or_throw()?.classify().counts()))
}

/// Whether a square is white; a1 is black.
#[wasm_bindgen(js_name = squareIsWhite)]
pub fn square_is_white(square: &Place) -> Thrown<bool> {
    Ok(square.read()?.color().is_white())
}

/// Whether two squares have the same colour.
#[wasm_bindgen(js_name = sameColor)]
pub fn same_color(first: &Place, second: &Place) -> Thrown<bool> {
    Ok(first.read()?.color() == second.read()?.color())
}

/// A square's number, from 0 for a1 to 63 for h8.
#[wasm_bindgen(js_name = parseSquare)]
pub fn parse_square(name: &Place) -> Thrown<usize> {
    Ok(name.read()?.index())
}

/// A square's name, such as "e4".
#[wasm_bindgen(js_name = squareName)]
pub fn square_name(square: &Place) -> Thrown<String> {
    Ok(square.read()?.name().into())
}

/// An amazon's attacks, with the first blocker on each ray.
#[wasm_bindgen(js_name = amazonAttacks)]
pub fn amazon_attacks(square: &Place, occupied: Option<Mask>) -> Thrown<u64> {
    Ok(attacks::amazon_attacks(square.read()?, blockers(occupied)?).0)
}

/// The attacks of a piece, given by its name, its letter or a sum such as "rook+knight".
#[wasm_bindgen(js_name = attacks)]
pub fn piece_attacks(piece: &Text, square: &Place, occupied: Option<Mask>) -> Thrown<u64> {
    let piece = text(piece, "a piece's name")?.parse().or_throw()?;
    Ok(attacks::piece_attacks(piece, square.read()?, blockers(occupied)?).0)
}

/// The squares on which a pawn captures.
#[wasm_bindgen(js_name = pawnAttacks)]
pub fn pawn_attacks(color: &Color, square: &Place) -> Thrown<u64> {
    Ok(attacks::pawn_attacks(color.read()?, square.read()?).0)
}

/// The man with a letter of a FEN, as an SVG image of one square.
#[wasm_bindgen(js_name = pieceSvg)]
pub fn piece_svg(letter: &Text) -> Thrown<String> {
    let letter = text(letter, "a piece's letter")?;
    let capital = letter.to_ascii_uppercase();
    let piece = capital.parse().ok().and_then(Piece::from_letter);
    let piece = piece.ok_or_else(|| format!("{} is no piece's letter", Excerpt::from(&*letter)));
    let side = if letter == capital { Side::White } else { Side::Black };
    Ok(diagram::piece_svg(side, piece.or_throw()?))
}

/// The sign of a status, as an SVG image of one square.
#[wasm_bindgen(js_name = statusSvg)]
pub fn status_svg(
    #[wasm_bindgen(unchecked_param_type = "Status")] status: &Text,
) -> Thrown<String> {
    let name = text(status, "a status")?;
    let status = Status::ALL.into_iter().find(|status| status.name() == name);
    status
        .map(diagram::status_svg)
        .ok_or_else(|| format!("{} is not a status", Excerpt::from(&*name)))
        .or_throw()
}
