//! Compresses one part.

use super::{
    blocks::{Blocks, Code},
    cells::Cells,
    dictionary::Dictionary,
    huffman,
    matcher::Keys,
};
use crate::{
    parallel,
    syzygy::{FileKind, format::MOST_SYMBOLS},
};
use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

/// The places that a thread spells at a time.
const PLACES_PER_TASK: usize = 1 << 22;

pub(crate) struct Compressed {
    pub(super) is_constant: bool,
    /// The part's header after its flags.
    pub(super) header: Vec<u8>,
    pub(super) sections: [Vec<u8>; 3],
}

impl Compressed {
    pub(crate) fn constant(value: u8) -> Self {
        Self { is_constant: true, header: vec![value], sections: Default::default() }
    }

    pub(crate) fn new(cells: Cells, kind: FileKind) -> Self {
        let values = cells.values();
        // Probers take a constant distance to be 0, whatever the file says, so no other distance can be
        // stored as a constant.
        let constants = if kind == FileKind::Dtz { &[0] } else { &values[..] };
        if let Some(&value) = constants.iter().find(|&&value| cells.are_all(value)) {
            return Self::constant(value);
        }

        let keys = Keys::new(cells);
        let mut dictionary = Dictionary::train(&keys, &values);
        let (matcher, places) = (dictionary.matcher(&keys), keys.places());
        let starts = Vec::from_iter((0..places).step_by(PLACES_PER_TASK));
        let texts = parallel::map(starts.len(), starts, |start| {
            matcher.spell_exactly(start, places.min(start + PLACES_PER_TASK))
        });
        let mut text = texts.concat();
        let length = |&symbol: &u16| dictionary.symbols[usize::from(symbol)].values.len();
        debug_assert_eq!(text.iter().map(length).sum::<usize>(), places);

        let lengths = arrange(&mut dictionary, &mut text);
        let (codes, code_header) = codes(&dictionary, &lengths);
        // A probe decodes half a block on average. A search probes results far more often than distances, so
        // those get blocks of only 32 or 64 bytes.
        let sizes = if kind == FileKind::Wdl { 5..=6 } else { 5..=9 };
        let Blocks { mut header, sections } = Blocks::pack(&text, &codes, sizes);
        header.extend(code_header);
        header.extend((dictionary.symbols.len() as u16).to_le_bytes());
        for symbol in &dictionary.symbols {
            let [left, right] =
                symbol.halves.unwrap_or([symbol.values[0].into(), MOST_SYMBOLS as u16]);
            header.extend(&(u32::from(right) << 12 | u32::from(left)).to_le_bytes()[..3]);
        }
        header.resize(header.len() + dictionary.symbols.len() % 2, 0);
        Self { is_constant: false, header, sections }
    }
}

/// Drops the symbols that a text does not need, numbers the others from the longest code down, and gives
/// the lengths of those that have a code.
fn arrange(dictionary: &mut Dictionary, text: &mut [u16]) -> Vec<u8> {
    let mut counts = vec![0; dictionary.symbols.len()];
    text.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
    // A code needs two symbols.
    if counts.iter().filter(|&&count| count > 0).count() < 2 {
        counts[..2].iter_mut().for_each(|count| *count += 1);
    }
    let lengths = huffman::lengths(&counts);
    for (number, symbol) in dictionary.symbols.iter().enumerate().rev() {
        for half in symbol.halves.into_iter().flatten() {
            counts[usize::from(half)] |= counts[number];
        }
    }
    let mut order = Vec::from_iter((0..counts.len()).filter(|&number| counts[number] > 0));
    order.sort_by_key(|&number| Reverse(lengths[number]));
    let numbers = dictionary.rearrange(&order);
    text.iter_mut().for_each(|symbol| *symbol = numbers[usize::from(*symbol)]);
    order.into_iter().map(|number| lengths[number]).take_while(|&length| length > 0).collect()
}

/// The canonical Huffman code for lengths that are sorted from the longest down, and the bytes of the header
/// that describe it.
fn codes(dictionary: &Dictionary, lengths: &[u8]) -> (Vec<Code>, Vec<u8>) {
    debug_assert!(lengths.is_sorted_by(|a, b| a >= b) && dictionary.symbols.len() <= MOST_SYMBOLS);
    let (longest, shortest) = (lengths[0], lengths[lengths.len() - 1]);
    let mut header = vec![longest, shortest];
    for length in shortest..=longest {
        header.extend((lengths.partition_point(|&other| other > length) as u16).to_le_bytes());
    }
    // The codes so far fill this share of the whole, in units of the longest.
    let mut filled = 0_u64;
    let codes = lengths.iter().zip(&dictionary.symbols).map(|(&length, symbol)| {
        let bits = (filled >> (longest - length)) as u32;
        filled += 1 << (longest - length);
        Code { bits, length, values: symbol.values.len() as u16 }
    });
    (codes.collect(), header)
}
