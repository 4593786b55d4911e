//! Many answers at once, in typed arrays.

use crate::arguments::{OrThrow, Thrown, wrong_type};
use amazon_chess_common::batch;
use js_sys::{BigUint64Array, Uint8Array};
use wasm_bindgen::prelude::*;

/// With its answers and their copies, it fits in WebAssembly's memory.
const MOST_ITEMS: u32 = 1 << 24;

#[wasm_bindgen]
extern "C" {
    type TypedArray;

    /// It throws if the array's buffer was given away, as to a worker.
    #[wasm_bindgen(method, catch)]
    fn at(this: &TypedArray, index: u32) -> Thrown<JsValue>;
}

fn checked<T: JsCast>(array: &T, wanted: &str, length: fn(&T) -> u32) -> Thrown<()> {
    match array.has_type::<T>().then(|| length(array)) {
        None => Err(wrong_type(array.as_ref(), wanted)),
        Some(0) => array.unchecked_ref::<TypedArray>().at(0).map(drop),
        Some(..=MOST_ITEMS) => Ok(()),
        Some(_) => Err(format!("a batch has at most {MOST_ITEMS} items: split it")).or_throw(),
    }
}

fn bytes(array: &Uint8Array) -> Thrown<Vec<u8>> {
    checked(array, "a Uint8Array of squares", Uint8Array::length).map(|()| array.to_vec())
}

/// An amazon's attacks, for each square and mask of blockers.
#[wasm_bindgen(js_name = batchAmazonAttacks)]
pub fn amazon_attacks(squares: &Uint8Array, occupied: &BigUint64Array) -> Thrown<Vec<u64>> {
    checked(occupied, "a BigUint64Array of masks", BigUint64Array::length)?;
    batch::amazon_attacks(&bytes(squares)?, occupied.to_vec().into_iter()).or_throw()
}

/// Four numbers for each pair: of checkmate, check, stalemate and safe squares.
#[wasm_bindgen(js_name = batchCounts)]
pub fn counts(kings: &Uint8Array, amazons: &Uint8Array) -> Thrown<Vec<u8>> {
    batch::counts(&bytes(kings)?, &bytes(amazons)?).or_throw()
}

/// Four masks for each pair: of checkmate, check, stalemate and safe squares.
#[wasm_bindgen(js_name = batchClassify)]
pub fn classify(kings: &Uint8Array, amazons: &Uint8Array) -> Thrown<Vec<u64>> {
    batch::classify(&bytes(kings)?, &bytes(amazons)?).or_throw()
}
