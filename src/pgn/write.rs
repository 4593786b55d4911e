//! Writes a game in the standard's export format.

use super::Record;
use crate::{board::Board, types::Side};
use std::{
    fmt::{self, Write},
    string::{String, ToString},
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
        for (name, value) in self.tags().filter(|(name, _)| !in_roster(name)) {
            // Other programs would not take a FEN that was read loosely.
            let start = self.game.start();
            match name.eq_ignore_ascii_case("FEN")
                && Board::from_fen(value, &self.variant) != Ok(*start)
            {
                true => write_tag(f, name, &self.variant.fen(start).to_string())?,
                false => write_tag(f, name, value)?,
            }
        }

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
        put(self.result())?;
        f.write_char('\n')
    }
}

/// A value cannot hold a line break or another control character, so each becomes a space.
fn write_tag(f: &mut fmt::Formatter<'_>, name: &str, value: &str) -> fmt::Result {
    let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
    writeln!(f, "[{name} \"{value}\"]")
}
