//! The columns that hold a position, and the FEN that they make together.

use super::{
    header::{Header, Roles},
    record::{BadRow, Record},
};
use amazon_chess::{Excerpt, FenError, Setup, Variant, text::loose};
use std::borrow::Cow;

pub const KING: usize = 0;
pub const AMAZON: usize = 1;
pub const FEN: usize = 2;
/// The side to move. The FEN's other fields follow it.
const SIDE: usize = 3;
/// The columns of lichess's puzzles: the moves, the id, and any other that only they have.
pub const MOVES: usize = 8;
pub const ID: usize = 9;
pub const LICHESS: usize = 10;
pub const ROLES: Roles = &[
    &["king", "kings", "wk", "k"],
    &["amazon", "amazons", "wa", "a"],
    &["fen", "fens", "epd", "placement", "position"],
    &["sidetomove", "tomove", "turn", "stm", "activecolor", "activecolour", "active", "side"],
    &["castling", "castlingrights"],
    &["enpassant", "ep"],
    &["halfmoveclock", "halfmove", "halfmoves"],
    &["fullmovenumber", "fullmove", "fullmoves"],
    &["moves"],
    &["puzzleid"],
    &["ratingdeviation", "nbplays", "popularity", "themes", "gameurl", "openingtags"],
];

/// What an empty cell stands for, in each field after the side.
const USUAL: [&str; 4] = ["-", "-", "0", "1"];

/// Adds to a FEN the fields that it lacks and that other columns have.
#[inline]
pub fn complete(
    fen: &mut Cow<'_, str>,
    header: &Header,
    record: Record<'_>,
    variant: &Variant,
) -> Result<(), BadRow> {
    let own = memchr::memchr(b' ', fen.as_bytes())
        .map(|space| fen.get(space + 1..space + 2).unwrap_or(""));
    match (own, record.cell(SIDE)) {
        (Some(own), Some(named)) if loose::side(named).is_some_and(|side| side != own) => {
            return Err("the FEN and the side column name different sides to move".into());
        }
        (Some(_), _) => {}
        (None, Some(named)) => {
            let side = named.split(' ').next().and_then(loose::side);
            fen.to_mut().extend([" ", side.ok_or(FenError::BadSide(named.into()))?]);
        }
        // A side may follow the placement under any name, or under none.
        (None, None) => {
            if let Some(side @ ("w" | "b")) = header.column(FEN).and_then(|at| record.at(at + 1)) {
                fen.to_mut().extend([" ", side]);
            }
        }
    }
    let cell =
        |field| header.column(SIDE + field).map(|_| record.cell(SIDE + field).unwrap_or("-"));
    match (1..=4).rfind(|field| record.cell(SIDE + field).is_some()) {
        Some(last) => add_fields(fen.to_mut(), &[1, 2, 3, 4].map(cell)[..last], variant),
        None => Ok(()),
    }
}

/// Each of these fields is added unless the FEN has its own. One with no column is read as if left out.
fn add_fields(fen: &mut String, given: &[Option<&str>], variant: &Variant) -> Result<(), BadRow> {
    let had = fen.split_whitespace().count();
    if had >= 2 + given.len() {
        return Ok(());
    }
    let alone = variant.x_fen(&Setup::from_line(fen, variant)?).to_string();
    let alone = Vec::from_iter(alone.split(' '));
    // A column of a data frame that has a gap is saved with fractions.
    let fields = given.iter().zip(USUAL).zip(&alone[2..]).map(|((cell, usual), own)| match cell {
        None => own,
        Some("-") => usual,
        Some(cell) => cell.strip_suffix(".0").unwrap_or(cell),
    });
    let fields = Vec::from_iter(fields);
    // Each cell is known to be a field, so none may pass for a remark.
    _ = format!("8/8/8/8/8/8/8/8 w {}", fields.join(" ")).parse::<Setup>()?;
    if had == 1 {
        fen.extend([" ", alone[1]]);
    }
    fields.iter().skip(had.saturating_sub(2)).for_each(|field| fen.extend([" ", field]));
    Ok(())
}

/// The name of a column that holds a side, and that may have been meant for the side to move.
pub fn unread_side(header: &Header, record: Record<'_>) -> Option<Excerpt> {
    let is_side = |column| record.at(column).and_then(loose::side).is_some();
    let (_, title) = header.titles.iter().enumerate().find(|&(column, _)| is_side(column))?;
    // In the command's own output, these name the king that was classified and the side that mates.
    let is_ours = title == "winner" || header.titles.iter().any(|title| title == "checkmate_mask");
    (!is_ours).then(|| title.as_str().into())
}
