//! Squares, moves and positions for `serde`, as the text that people know them by.

use crate::{
    board::{Board, Setup, Variant},
    types::{Move, Movement, Piece, Square},
};
use core::fmt::{self, Display, Write};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The usual letters, and one for each piece that steps as a king, so that no position is lost.
fn alphabet() -> Variant {
    static_assertions::const_assert!(Movement::BASIC.len() == 4);
    (8..16).zip("MDOUTVWY".chars()).fold(Variant::CHESS, |variant, (bits, letter)| {
        variant.with_letter(letter, Movement::from_bits_retain(bits)).unwrap_or(variant)
    })
}

/// Reads a string without allocating.
struct Text<F>(&'static str, F);

impl<T, E: Display, F: FnOnce(&str) -> Result<T, E>> de::Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<D: de::Error>(self, text: &str) -> Result<T, D> {
        self.1(text).map_err(D::custom)
    }
}

macro_rules! as_text {
    ($Type:ty, $expected:literal, |$value:ident| $write:expr, $read:expr) => {
        impl Serialize for $Type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                serializer.collect_str(&$write)
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Text($expected, $read))
            }
        }
    };
}

as_text!(Square, "a square such as e4", |square| square, str::parse::<Square>);
as_text!(Move, "a move in UCI", |mv| alphabet().uci(*mv), |text: &str| alphabet().read_uci(text));
as_text!(Setup, "a FEN", |setup| alphabet().fen(setup), |fen: &str| Setup::from_fen(
    fen,
    &alphabet()
));
as_text!(Letters, "the letters of pieces", |letters| letters, Letters::read);

/// A variant's promotions.
struct Letters(Variant);

impl Letters {
    fn read(text: &str) -> Result<Self, crate::board::VariantError> {
        alphabet().with_promotion_letters(text).map(Self)
    }
}

impl Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .promotions()
            .try_for_each(|piece| f.write_char(self.0.capital(Piece::Officer(piece))))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board")]
struct Stored {
    fen: Setup,
    promotions: Letters,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut variant = alphabet();
        variant.promotions = self.promotions;
        Stored { fen: self.setup, promotions: Letters(variant) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { fen, promotions } = Stored::deserialize(deserializer)?;
        Self::new(fen, &promotions.0).map_err(de::Error::custom)
    }
}
