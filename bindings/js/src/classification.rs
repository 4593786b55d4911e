//! Every square of a king, and the reason for one.

use crate::{
    arguments::{OrThrow, Place, Thrown, or_null, record},
    functions::numbers,
};
use amazon_chess::{Square, Status};
use amazon_chess_common::Map;
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** The reason for one square's status. */
export interface Explanation {
    /** A few lines of English. */
    text: string;
    /** It is null where the king cannot stand. */
    status: Status | null;
    /** The enemy's men that attack the square. */
    attackers: bigint;
    /** The squares to which the king can go. */
    moves: bigint;
    /** The moves of the king's men, where they bear on the status. They name no promotion. */
    defences: string[];
    /** Each man that a pin keeps from defending, with its pinner. */
    pins: [number, number][];
}
"#;

/// The squares on which a king, with its side to move, has each status.
#[wasm_bindgen]
pub struct Classification(pub(crate) Map);

#[wasm_bindgen]
impl Classification {
    /// Attacked, with no legal move.
    #[wasm_bindgen(getter)]
    pub fn checkmate(&self) -> u64 {
        self.0.sets.checkmate().0
    }

    /// Attacked, with a legal move.
    #[wasm_bindgen(getter)]
    pub fn check(&self) -> u64 {
        self.0.sets.check().0
    }

    /// Not attacked, with no legal move.
    #[wasm_bindgen(getter)]
    pub fn stalemate(&self) -> u64 {
        self.0.sets.stalemate().0
    }

    /// Not attacked, with a legal move.
    #[wasm_bindgen(getter)]
    pub fn safe(&self) -> u64 {
        self.0.sets.safe().0
    }

    /// How many squares are checkmate, check, stalemate and safe.
    #[wasm_bindgen(unchecked_return_type = "[number, number, number, number]")]
    pub fn counts(&self) -> Vec<JsValue> {
        numbers(self.0.sets.counts())
    }

    /// A square's status, or null where the king cannot stand.
    #[wasm_bindgen(unchecked_return_type = "Status | null")]
    pub fn status(&self, square: &Place) -> Thrown<JsValue> {
        Ok(or_null(self.0.sets.status(square.read()?).map(Status::name)))
    }

    /// Why a square has its status.
    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(&self, square: &Place) -> Thrown<JsValue> {
        let why = self.0.explain(square.read()?).or_throw()?;
        let pair = |(man, pinner): (Square, Square)| {
            Array::of2(&man.index().into(), &pinner.index().into())
        };
        record(&[
            ("text", why.to_string().into()),
            ("status", or_null(why.status().map(Status::name))),
            ("attackers", why.attackers().0.into()),
            ("moves", why.moves().0.into()),
            (
                "defences",
                Array::from_iter(why.defences().map(|mv| JsValue::from(mv.to_string()))).into(),
            ),
            ("pins", Array::from_iter(why.pins().map(pair)).into()),
        ])
    }

    pub fn svg(&self) -> Thrown<String> {
        Ok(self.0.diagram().or_throw()?.svg())
    }

    #[wasm_bindgen(js_name = toString)]
    pub fn text(&self) -> Thrown<String> {
        Ok(self.0.diagram().or_throw()?.to_string())
    }
}
