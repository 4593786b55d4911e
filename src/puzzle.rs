//! The three classic puzzles, on squares given as text.

use crate::types::{Error, KingAndAmazon, Square};

/// How many squares of the black king are checkmate, check, stalemate and safe.
///
/// ```
/// assert_eq!(amazon_chess::amazon_checkmate("d3", "e4"), Ok([5, 21, 0, 29]));
/// ```
///
/// # Errors
/// A text is not a square, or both name the same one.
pub fn amazon_checkmate(king: &str, amazon: &str) -> Result<[u8; 4], Error> {
    Ok(KingAndAmazon::new(king.parse()?, amazon.parse()?)?.classify().counts().into())
}

/// Whether a square is white; a1 is black.
///
/// ```
/// assert_eq!(amazon_chess::square_is_white("h3"), Ok(true));
/// ```
///
/// # Errors
/// The text is not a square.
pub fn square_is_white(square: &str) -> Result<bool, Error> {
    Ok(square.parse::<Square>()?.color().is_white())
}

/// Whether two squares have the same colour.
///
/// ```
/// assert_eq!(amazon_chess::same_color("a1", "c3"), Ok(true));
/// ```
///
/// # Errors
/// A text is not a square.
pub fn same_color(first: &str, second: &str) -> Result<bool, Error> {
    Ok(square_is_white(first)? == square_is_white(second)?)
}
