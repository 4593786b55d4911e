//! Writes a game in the standard's export format.

use super::{Record, text};
use crate::{board::Board, types::Side};
use std::{
    fmt::{self, Write},
    string::{String, ToString},
    vec::Vec,
};

/// The tags that every game has, in their order, each with the value that means "not known".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// The most characters in a line of moves.
const WIDTH: usize = 79;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, unknown) in ROSTER {
            let value = if name == "Result" { Some(self.result()) } else { self.tag(name) };
            write_tag(f, name, value.unwrap_or(unknown))?;
        }
        let in_roster =
            |name: &str| ROSTER.iter().any(|(known, _)| known.eq_ignore_ascii_case(name));
        let fen = self.fen();
        let mut others = Vec::from_iter(self.tags().filter(|(name, _)| !in_roster(name)));
        if let Some(fen) = &fen {
            others.retain(|(name, _)| {
                !["FEN", "SetUp"].iter().any(|own| own.eq_ignore_ascii_case(name))
            });
            others.extend([("FEN", fen.as_str()), ("SetUp", "1")]);
        }
        others.sort_by_key(|&(name, _)| name);
        others.into_iter().try_for_each(|(name, value)| write_tag(f, name, value))?;

        let (mut words, mut column) = (String::new(), 0);
        let mut put = |words: &str| {
            let wraps = column == 0 || column + 1 + words.len() > WIDTH;
            column = if wraps { 0 } else { column + 1 } + words.len();
            write!(f, "{}{words}", if wraps { '\n' } else { ' ' })
        };
        for (ply, (board, mv)) in self.game.boards().zip(self.game.moves()).enumerate() {
            words.clear();
            match board.turn() {
                Side::White => write!(words, "{}. ", board.fullmove_number())?,
                Side::Black if ply == 0 => write!(words, "{}... ", board.fullmove_number())?,
                Side::Black => {}
            }
            write!(words, "{}", self.variant.san(board, mv))?;
            put(&words)?;
        }
        // Only a standard result may follow the moves, where `0-0` would be castling.
        put(text::result(self.result()).or(self.ending).unwrap_or("*"))?;
        f.write_char('\n')
    }
}

impl Record {
    /// The value of the `FEN` tag. One that was read loosely is written afresh, for other programs' sake.
    fn fen(&self) -> Option<String> {
        let (tag, start) =
            (self.tag("FEN").filter(|tag| !tag.trim().is_empty())?, self.game.start());
        let is_strict = tag.is_ascii()
            && tag.split(' ').count() == 6
            && Board::from_fen(tag, &self.variant) == Ok(*start);
        Some(if is_strict { tag.into() } else { self.variant.fen(start).to_string() })
    }
}

/// A value cannot hold a line break or another control character, so each becomes a space.
fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(f, "[{name} \"{value}\"]")
}
