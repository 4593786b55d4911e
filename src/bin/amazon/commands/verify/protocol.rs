//! What an adapter is told, and what it says.
//!
//! Its arguments are the [`TAG`] and a function's name, and for Python and JavaScript then those of any
//! functions to call first. It calls the function on the words of each
//! line of its input, and prints the tag and the result, or the tag, `error:` and why.

use amazon_chess::{
    Square,
    conformance::{Query, Suite},
};

/// Starts each of an adapter's lines, so that nothing the solution prints can pass for one.
pub const TAG: &str = "@amazon-verify@ ";

/// How a function takes its squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Name,
    Capitals,
    Index,
    /// An index that JavaScript holds as a `BigInt`, as it does every number in hex.
    HexIndex,
}

/// Where the occupancy stands among a function's arguments.
#[derive(Clone, Copy)]
pub enum Occupancy {
    Absent,
    First,
    Second,
}

/// How a function takes its arguments.
#[derive(Clone, Copy)]
pub struct Form {
    pub notation: Notation,
    pub occupancy: Occupancy,
}

impl Form {
    pub fn arguments(self, query: Query) -> String {
        let square = |square: Square| match self.notation {
            Notation::Name => square.name().into(),
            Notation::Capitals => square.name().to_uppercase(),
            Notation::Index => square.index().to_string(),
            Notation::HexIndex => format!("{:#x}", square.index()),
        };
        match query.attacker() {
            Some((_, from, occupied)) => match self.occupancy {
                Occupancy::Absent => square(from),
                Occupancy::First => format!("{occupied} {}", square(from)),
                Occupancy::Second => format!("{} {occupied}", square(from)),
            },
            None if self.notation == Notation::Capitals => query.to_string().to_uppercase(),
            None => query.to_string(),
        }
    }
}

/// The answer in one of an adapter's lines. A result of the wrong shape is an error.
pub fn answer(suite: Suite, line: &str) -> Option<String> {
    let result = line.strip_prefix(TAG)?;
    let wanted = match suite {
        _ if suite.read_answer(result).is_some() => return Some(result.into()),
        Suite::Checkmate => "four integers",
        Suite::Color | Suite::SameColor => "a boolean",
        _ => "an integer of 64 bits",
    };
    Some(format!("error: returned {result}, not {wanted}"))
}
