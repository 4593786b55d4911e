//! Finds the best symbol that fits at a place.
//!
//! Many cells allow more than one value, so a trie would have to branch at each. Instead all symbols are
//! tried at once, as bits. For each offset and each kind of cell there is a *sieve*: the set of symbols
//! that have an allowed value there, or have ended. The symbols that fit are those in every sieve along
//! the way, and as the bits are in order of preference, the lowest is the answer.
//!
//! The symbols are taken in *bands* of 512, the longest first, and a band is left once no symbol of it is
//! alive. Where there are few kinds of cell, several cells make one *key*, and have one sieve.

use super::cells::{Cells, MARGIN};
use crate::{
    arch::{self, Cpu, Words, dispatch},
    masks::Aligned,
    syzygy::format::LONGEST_SYMBOL,
    types::Bitboard,
};
use alloc::{vec, vec::Vec};
use core::{array, ops::RangeInclusive};
use memmap2::MmapMut;

const WORDS: usize = 8;
const BAND: usize = 64 * WORDS;
/// So many sieves are applied between two tests of whether any symbol is left.
const BATCH: usize = 6;
/// The most cells of a key.
const WIDEST_KEY: usize = 4;

type Set = Aligned<[Bitboard; WORDS]>;

const EMPTY: Set = Aligned([Bitboard::EMPTY; WORDS]);

fn both(a: &Set, b: &Set) -> Set {
    Aligned(array::from_fn(|i| a.0[i] & b.0[i]))
}

fn either(a: &Set, b: &Set) -> Set {
    Aligned(array::from_fn(|i| a.0[i] | b.0[i]))
}

/// A part's cells, each replaced by the key that starts at its place.
pub(super) struct Keys {
    kinds: Vec<RangeInclusive<u8>>,
    /// The cells of a key. The first is its highest digit.
    width: usize,
    /// How many different keys there are.
    count: usize,
    /// There are [`MARGIN`] more of these than places.
    keys: MmapMut,
}

impl Keys {
    pub(super) fn new(Cells { kinds, bytes: mut keys }: Cells) -> Self {
        const PIECE: usize = 1 << 10;
        let width = (256_usize.ilog(kinds.len().max(2)) as usize).min(WIDEST_KEY);
        let count = keys.len() - MARGIN;
        for start in (0..count).step_by(PIECE).filter(|_| width > 1) {
            let (length, mut piece) = (PIECE.min(count - start), [0_u8; PIECE]);
            for offset in 0..width {
                for (key, &cell) in piece[..length].iter_mut().zip(&keys[start + offset..]) {
                    *key = key.wrapping_mul(kinds.len() as u8).wrapping_add(cell);
                }
            }
            keys[start..start + length].copy_from_slice(&piece[..length]);
        }
        Self { count: kinds.len().pow(width as u32), kinds, width, keys }
    }

    pub(super) fn places(&self) -> usize {
        self.keys.len() - MARGIN
    }

    /// The numbers of the sieves, within a batch, for the keys that follow one another from a place.
    #[cfg_attr(optimized, inline(always))]
    fn batch(&self, at: usize) -> [usize; BATCH] {
        let (keys, mut sieves) = (&self.keys[at..at + BATCH * WIDEST_KEY], [0; BATCH]);
        for (i, sieve) in sieves.iter_mut().enumerate() {
            *sieve = i * self.count + usize::from(keys[i * self.width.min(WIDEST_KEY)]);
        }
        sieves
    }

    /// Whether the places from `start` on allow these values.
    pub(super) fn allow(&self, start: usize, values: &[u8]) -> bool {
        let kind = |key: u8| &self.kinds[usize::from(key) / (self.count / self.kinds.len())];
        values.iter().zip(&self.keys[start..]).all(|(value, &key)| kind(key).contains(value))
    }
}

struct Band {
    /// By the offset of a key, and then by that key.
    sieves: Vec<Set>,
}

impl Band {
    fn new(keys: &Keys, symbols: &[(u16, &[u8])]) -> Self {
        let longest = symbols.iter().map(|symbol| symbol.1.len()).max().unwrap_or(0);
        let offsets = longest.next_multiple_of(BATCH * keys.width);
        let values = keys.kinds[1..].iter().map(|kind| usize::from(*kind.end()) + 1).max();
        let values = values.unwrap_or(0);
        let (mut all, mut ending) = (EMPTY, vec![EMPTY; offsets + 1]);
        let mut having = vec![EMPTY; offsets * values];
        for (i, (_, symbol)) in symbols.iter().enumerate() {
            let add = |set: &mut Set| set.0[i / 64].0 |= 1 << (i % 64);
            add(&mut all);
            add(&mut ending[symbol.len()]);
            let sets = having.chunks_mut(values).zip(*symbol);
            sets.for_each(|(sets, &value)| add(&mut sets[usize::from(value)]));
        }

        let mut sieves = Vec::with_capacity(offsets / keys.width * keys.count);
        let (mut ended, mut so_far) = (EMPTY, vec![all]);
        for (offset, having) in having.chunks(values).enumerate() {
            ended = either(&ended, &ending[offset]);
            let sieve = |kind: &RangeInclusive<u8>| {
                let allowed = having.iter().take(usize::from(*kind.end()) + 1);
                allowed.skip((*kind.start()).into()).fold(ended, |set, more| either(&set, more))
            };
            let own = Vec::from_iter(keys.kinds.iter().map(sieve));
            let mut longer = Vec::new();
            let is_whole = (offset + 1) % keys.width == 0;
            for start in &so_far {
                let keys = if is_whole { &mut sieves } else { &mut longer };
                keys.extend(own.iter().map(|sieve| both(start, sieve)));
            }
            so_far = if is_whole { vec![all] } else { longer };
        }
        Self { sieves }
    }
}

pub(super) struct Matcher<'a> {
    keys: &'a Keys,
    /// Each symbol's number and values, the best first.
    symbols: Vec<(u16, &'a [u8])>,
    bands: Vec<Band>,
}

impl<'a> Matcher<'a> {
    /// Each kind of cell must allow one of the symbols that have a single value.
    pub(super) fn new(keys: &'a Keys, symbols: Vec<(u16, &'a [u8])>) -> Self {
        let bands = symbols.chunks(BAND).map(|symbols| Band::new(keys, symbols)).collect();
        Self { keys, symbols, bands }
    }

    /// Adds the symbols that spell the places from `start` to `end`, and gives the place that they reach,
    /// which may be past the end.
    pub(super) fn spell(&self, start: usize, end: usize, text: &mut Vec<u16>) -> usize {
        dispatch!(arch::best(), cpu => cpu.run(
            #[cfg_attr(optimized, inline(always))]
            || {
                let mut at = start;
                while at < end {
                    let (number, values) = self.symbols[self.best(cpu.words(), at)];
                    text.push(number);
                    at += values.len();
                }
                at
            }
        ))
    }

    /// The symbols that spell those places and no more.
    pub(super) fn spell_exactly(&self, start: usize, end: usize) -> Vec<u16> {
        let mut text = Vec::new();
        let mut at = self.spell(start, end.saturating_sub(LONGEST_SYMBOL), &mut text);
        while let Some((number, values)) = self.best_by_trial(at, end) {
            text.push(number);
            at += values.len();
        }
        text
    }

    fn best_by_trial(&self, at: usize, end: usize) -> Option<(u16, &'a [u8])> {
        let fits = |values: &[u8]| at + values.len() <= end && self.keys.allow(at, values);
        self.symbols.iter().copied().find(|(_, values)| fits(values))
    }

    /// The rank, in order of preference, of the best symbol that fits at a place.
    #[cfg_attr(optimized, inline(always))]
    fn best<W: Words>(&self, zero: W, at: usize) -> usize {
        let count = self.keys.count;
        // The first batch ends most bands. With no branch between them, their loads overlap.
        let (first, mut open) = (self.keys.batch(at), 0_u32);
        for (number, band) in self.bands.iter().enumerate() {
            open |= u32::from(is_any(sift([!zero; WORDS], &band.sieves, first))) << number;
        }
        while open != 0 {
            let number = open.trailing_zeros() as usize;
            open &= open - 1;
            let sieves = &self.bands[number].sieves;
            let (mut alive, mut done) = (sift([!zero; WORDS], sieves, first), 1);
            while done * BATCH * count < sieves.len() && is_any(alive) {
                alive = sift(
                    alive,
                    &sieves[done * BATCH * count..],
                    self.keys.batch(at + done * BATCH * self.keys.width),
                );
                done += 1;
            }
            if is_any(alive) {
                let (mut words, mut filled) = (EMPTY, 0);
                for (i, vector) in alive.into_iter().take(WORDS / W::COUNT).enumerate() {
                    vector.write(&mut words.0[i * W::COUNT..]);
                    filled |= vector.filled() << (i * W::COUNT);
                }
                let word = filled.trailing_zeros() as usize % WORDS;
                return BAND * number + 64 * word + words.0[word].0.trailing_zeros() as usize;
            }
        }
        self.symbols.len() - 1
    }
}

/// Keeps the symbols that pass some sieves. A set has [`WORDS`] words, so with wide vectors only the first
/// few of these are used.
#[cfg_attr(optimized, inline(always))]
fn sift<W: Words>(mut alive: [W; WORDS], sieves: &[Set], numbers: [usize; BATCH]) -> [W; WORDS] {
    for number in numbers {
        for (vector, words) in alive.iter_mut().zip(sieves[number].0.chunks_exact(W::COUNT)) {
            *vector = *vector & vector.read(words);
        }
    }
    alive
}

#[cfg_attr(optimized, inline(always))]
fn is_any<W: Words>(alive: [W; WORDS]) -> bool {
    let mut all = alive[0];
    for &vector in &alive[1..WORDS / W::COUNT] {
        all = all | vector;
    }
    all.any()
}
