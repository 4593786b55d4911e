//! A classification as a row of CSV or JSON, or as a line of text.

use crate::records::names;
use amazon_chess::{
    Classification, Explanation, KingAndAmazon, Neighbour, Position, Square, Status,
};
use serde_json::{Value, json};

pub const PAIR_COLUMNS: &str = "king,amazon,checkmate,check,stalemate,safe,\
    checkmate_mask,check_mask,stalemate_mask,safe_mask";
pub const FEN_COLUMNS: &str = "placement,checkmate_mask,check_mask,stalemate_mask,safe_mask,\
    checkmate,check,stalemate,safe,black_king,status";

fn counts(sets: Classification) -> [(String, Value); 4] {
    Status::ALL.map(|status| (status.to_string(), sets.squares(status).count().into()))
}

fn masks(sets: Classification) -> [(String, Value); 4] {
    Status::ALL.map(|status| (format!("{status}_mask"), sets.squares(status).to_string().into()))
}

pub fn pair_record(pair: KingAndAmazon, sets: Classification) -> Value {
    let squares = [("king", pair.king()), ("amazon", pair.amazon())]
        .map(|(key, square)| (key.into(), square.name().into()));
    squares.into_iter().chain(counts(sets)).chain(masks(sets)).collect()
}

/// Appends the CSV row of [`pair_record`], without its cost, for files of millions of rows.
pub fn push_pair_row(row: &mut Vec<u8>, pair: KingAndAmazon, sets: Classification) {
    row.extend_from_slice(pair.king().name().as_bytes());
    row.push(b',');
    row.extend_from_slice(pair.amazon().name().as_bytes());
    for count in <[u8; 4]>::from(sets.counts()) {
        row.push(b',');
        row.extend((count >= 10).then_some(b'0' + count / 10));
        row.push(b'0' + count % 10);
    }
    for status in Status::ALL {
        let mask = sets.squares(status).0;
        row.extend_from_slice(b",0x");
        row.extend(
            (0..16).rev().map(|digit| b"0123456789abcdef"[(mask >> (4 * digit)) as usize % 16]),
        );
    }
    row.push(b'\n');
}

/// The placement is given back as the user wrote it.
pub fn fen_record(fen: &str, position: &Position) -> Value {
    let sets = position.army().classify();
    let placement = ("placement".into(), fen.split_whitespace().next().into());
    let mut record: Value =
        [placement].into_iter().chain(masks(sets)).chain(counts(sets)).collect();
    record["black_king"] = position.black_king().map(Square::name).into();
    record["status"] =
        position.black_king().and_then(|square| sets.status(square)).map(Status::name).into();
    record
}

/// The counts, and the black king's own status if it is placed.
pub fn summary(position: &Position) -> String {
    let sets = position.army().classify();
    match position.black_king().and_then(|square| Some((square, sets.status(square)?))) {
        Some((square, status)) => format!("{} black king on {square}: {status}", sets.counts()),
        None => sets.counts().to_string(),
    }
}

pub fn explanation_record(explanation: &Explanation) -> Value {
    let closed = explanation.neighbours().filter_map(|(square, state)| match state {
        Neighbour::NextToKing => Some(json!({"square": square.name(), "reason": "next-to-king"})),
        Neighbour::Attacked(by) => {
            Some(json!({"square": square.name(), "reason": "attacked", "by": names(by)}))
        }
        Neighbour::Defended(by) => {
            Some(json!({"square": square.name(), "reason": "defended", "by": names(by)}))
        }
        _ => None,
    });
    json!({
        "square": explanation.square().name(),
        "status": explanation.status().map(Status::name),
        "attackers": names(explanation.attackers()),
        "moves": names(explanation.moves()),
        "closed": closed.collect::<Value>(),
        "text": explanation.to_string(),
    })
}
