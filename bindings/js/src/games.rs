//! Games, and the text of a file of them.

use crate::{
    arguments::{OrThrow, Text, Thrown, entries, field, record, text, wrong_type},
    board::{Board, Options, Position},
};
use amazon_chess_common::{self as common, MainLine, Tags};
use js_sys::{Function, Object};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Record<string, string>")]
    pub type Headers;
    #[wasm_bindgen(
        typescript_type = "{ rules?: Rules | string; onError?: (error: Error) => void }"
    )]
    pub type Reading;
}

/// The moves that were played on a board, with tags. `toString()` gives its PGN.
#[wasm_bindgen]
pub struct Game(MainLine, JsValue);

impl Game {
    fn wrap((line, tags): (MainLine, Tags)) -> Thrown<Self> {
        let fields = Vec::from_iter(tags.iter().map(|(name, value)| (name.as_str(), value.into())));
        Ok(Self(line, record(&fields)?))
    }
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Position, headers: Option<Headers>) -> Thrown<Self> {
        let game = Self::wrap(MainLine::of(&board.read()?).or_throw()?)?;
        for (name, value) in
            headers.map_or(Ok(Vec::new()), |headers| entries(&headers, "an object of tags"))?
        {
            js_sys::Reflect::set(game.1.unchecked_ref::<Object>(), &name.into(), &value)?;
        }
        Ok(game)
    }

    /// The tags, in an object that may be changed.
    #[wasm_bindgen(getter, unchecked_return_type = "Record<string, string>")]
    pub fn headers(&self) -> JsValue {
        self.1.clone()
    }

    /// A new board at the first position.
    pub fn board(&self) -> Board {
        Board(self.0.start.clone())
    }

    /// A new board at the last position, on which all the moves have been pushed.
    #[wasm_bindgen(js_name = endBoard)]
    pub fn end_board(&self) -> Thrown<Board> {
        self.0.end().map(Board).or_throw()
    }

    #[wasm_bindgen(js_name = mainlineMoves)]
    pub fn mainline_moves(&self) -> Vec<String> {
        self.0.moves.iter().map(|&mv| self.0.start.uci(mv)).collect()
    }

    #[wasm_bindgen(js_name = toString)]
    pub fn pgn(&self) -> Thrown<String> {
        let tag = |(name, value)| Ok((name, text(&value, "a tag's value as a string")?));
        let tags = entries(&self.1, "tags")?.into_iter().map(tag).collect::<Thrown<_>>()?;
        self.0.pgn(&tags).or_throw()
    }
}

/// The games in the text of a PGN file.
///
/// A bad game throws, or is passed over if `onError` is there to be called with its error. The rules are
/// for games that have no Variant tag.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(pgn: &Text, options: Option<Reading>) -> Thrown<Vec<Game>> {
    let option = |name| options.as_ref().map_or(Ok(None), |options| field(options, name));
    let rules =
        option("rules")?.map(|rules| rules.unchecked_ref::<Options>().read()).transpose()?;
    let function = |value: JsValue| {
        value.dyn_into::<Function>().map_err(|value| wrong_type(&value, "a function"))
    };
    let on_error = option("onError")?.map(function).transpose()?;
    let (pgn, mut games) = (text(pgn, "the text of a PGN file")?, Vec::new());
    for game in common::read_games(pgn.as_bytes(), rules.unwrap_or_default()).or_throw()? {
        match (game.or_throw(), &on_error) {
            (Err(error), Some(on_error)) => drop(on_error.call1(&JsValue::UNDEFINED, &error)?),
            (game, _) => games.push(Game::wrap(game?)?),
        }
    }
    Ok(games)
}
