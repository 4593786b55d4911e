//! A classification as a row of CSV or JSON, or as a line of text.

use crate::output::records::{Field, names, object};
use amazon_chess::{
    Bitboard, BoardError, Classification, Explanation, KingAndAmazon, Neighbour, Piece, Setup,
    Side, Square, Status,
};
use serde_json::{Value, json};
use std::fmt;

pub const PAIR_COLUMNS: &str = "king,amazon,checkmate,check,stalemate,safe,\
    checkmate_mask,check_mask,stalemate_mask,safe_mask";
const FEN_COLUMNS: &str = "placement,checkmate_mask,check_mask,stalemate_mask,safe_mask,\
    checkmate,check,stalemate,safe,black_king,status";
const KING_COLUMNS: &str = "fen,color,checkmate_mask,check_mask,stalemate_mask,safe_mask,\
    checkmate,check,stalemate,safe,square,status";

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum King {
    Black,
    White,
    ToMove,
}

/// The columns for FENs, which depend on whether `--king` was given.
pub fn fen_columns(king: Option<King>) -> &'static str {
    if king.is_some() { KING_COLUMNS } else { FEN_COLUMNS }
}

#[inline]
fn counts(sets: Classification) -> [Field<'static>; 4] {
    <[u8; 4]>::from(sets.counts()).map(Field::Count)
}

#[inline]
fn masks(sets: Classification) -> [Field<'static>; 4] {
    Status::ALL.map(|status| Field::Mask(sets.squares(status)))
}

#[inline]
pub fn pair_fields(pair: KingAndAmazon, sets: Classification) -> [Field<'static>; 10] {
    let ([a, b, c, d], [e, f, g, h]) = (counts(sets), masks(sets));
    [Field::Square(pair.king()), Field::Square(pair.amazon()), a, b, c, d, e, f, g, h]
}

pub fn pair_record(pair: KingAndAmazon, sets: Classification) -> Value {
    object(PAIR_COLUMNS, &pair_fields(pair, sets))
}

/// One king's squares in a whole position. It prints as the counts, and the king's own status.
pub struct Answer<'a> {
    /// As [`Fen`](crate::fen::Fen) has it, so it is safe to print.
    fen: &'a str,
    king: Option<King>,
    pub side: Side,
    square: Option<Square>,
    sets: Classification,
    /// Whether the side's men check the other king, which leaves its own few squares.
    pub gives_check: bool,
}

impl<'a> Answer<'a> {
    pub fn new(fen: &'a str, setup: &Setup, king: Option<King>) -> Result<Self, BoardError> {
        let side = match king {
            None | Some(King::Black) => Side::Black,
            Some(King::White) => Side::White,
            Some(King::ToMove) => setup.turn(),
        };
        let (sets, square) = (setup.classify(side)?, setup.king(side));
        // Only a check on the other king leaves out a vacant square that is not next to it.
        let taken = setup.occupied() & !setup.pieces(side, Piece::King);
        let counted = <[Bitboard; 4]>::from(sets).into_iter().fold(taken, |all, set| all | set);
        let gives_check = counted | setup.pieces(!side, Piece::King).neighbours() != Bitboard::FULL;
        Ok(Self { fen, king, side, square, sets, gives_check })
    }

    /// What stands for the position in the output.
    pub fn label(&self) -> &'a str {
        let space = memchr::memchr(b' ', self.fen.as_bytes()).filter(|_| self.king.is_none());
        &self.fen[..space.unwrap_or(self.fen.len())]
    }

    /// Calls `write` with the fields of [`fen_columns`].
    #[inline]
    pub fn with_fields<R>(&self, write: impl FnOnce(&[Field<'_>]) -> R) -> R {
        let ([a, b, c, d], [e, f, g, h]) = (masks(self.sets), counts(self.sets));
        let square = self.square.map_or(Field::Null, Field::Square);
        let status = self.status().map_or(Field::Null, |status| Field::Plain(status.name()));
        let label = Field::Plain(self.label());
        match self.king {
            Some(_) => write(&[
                label,
                Field::Plain(self.side.name()),
                a,
                b,
                c,
                d,
                e,
                f,
                g,
                h,
                square,
                status,
            ]),
            None => write(&[label, a, b, c, d, e, f, g, h, square, status]),
        }
    }

    fn status(&self) -> Option<Status> {
        self.sets.status(self.square?)
    }
}

impl fmt::Display for Answer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.sets.counts())?;
        let Some(square) = self.square else { return Ok(()) };
        write!(f, " {} king on {square}: ", self.side)?;
        match self.status() {
            Some(status) => write!(f, "{status}"),
            None => write!(f, "not counted, as the {} king is in check", !self.side),
        }
    }
}

/// Says why a king has so few squares.
pub fn few_squares(side: Side) -> String {
    let other = !side;
    format!(
        "the {other} king is in check once the {side} king is lifted, which leaves that one only the \
         squares that block the check, if any: --king {other} classifies the other king"
    )
}

pub fn explanation_record(explanation: &Explanation) -> Value {
    let closed = explanation.neighbours().filter_map(|(square, state)| match state {
        Neighbour::NextToKing => Some(json!({"square": square.name(), "reason": "next-to-king"})),
        Neighbour::OwnMan => Some(json!({"square": square.name(), "reason": "own-man"})),
        Neighbour::Attacked(by) => {
            Some(json!({"square": square.name(), "reason": "attacked", "by": names(by)}))
        }
        Neighbour::Defended(by) => {
            Some(json!({"square": square.name(), "reason": "defended", "by": names(by)}))
        }
        _ => None,
    });
    let mut record = json!({
        "square": explanation.square().name(),
        "status": explanation.status().map(Status::name),
        "attackers": names(explanation.attackers()),
        "moves": names(explanation.moves()),
        "closed": closed.collect::<Value>(),
        "text": explanation.to_string(),
    });
    let defences = explanation.defences().map(|mv| json!(mv.to_string()));
    let pins = explanation.pins().map(|(man, by)| json!({"square": man.name(), "by": by.name()}));
    for (key, list) in [("defences", Vec::from_iter(defences)), ("pins", pins.collect())] {
        if !list.is_empty() {
            record[key] = list.into();
        }
    }
    record
}
