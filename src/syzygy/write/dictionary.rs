//! Chooses a part's symbols, by a form of Re-Pair (Larsson and Moffat).
//!
//! Re-Pair replaces the commonest pair of symbols with a new symbol, again and again, and so reads the whole
//! text for each. Here each round instead spells a fresh sample with the symbols so far, adds many pairs at
//! once, and drops the symbols that are hardly used. The samples grow with the dictionary, not with the part.
//! The constants were tuned on endings of chess, where six times the work gains only 3%.

use super::matcher::{Keys, Matcher};
use crate::{
    random::Random,
    syzygy::format::{LONGEST_SYMBOL, MOST_SYMBOLS},
};
use alloc::{vec, vec::Vec};
use std::collections::HashSet;

/// Training usually settles in about twenty rounds, so this is only a guard.
const MOST_ROUNDS: usize = 48;
/// The work ends after so many rounds in a row in which the dictionary hardly grows.
const STILL_ROUNDS: usize = 3;
/// A sample is made of random stretches of so many places. That is twice the longest symbol, so that any
/// symbol fits in one.
const STRETCH: usize = 512;
/// A sample has about this many symbols for each one in the dictionary, so that a useful pair is seen several
/// times.
const SAMPLE_PER_SYMBOL: usize = 24;
/// A symbol takes three bytes in the header and saves about a code of five bits at each use, so one that is
/// used less often than this costs more than it saves.
const LEAST_USES: f32 = 5.0;
/// A symbol's estimated uses are a moving average, with this weight on the earlier samples. Without it, one
/// unlucky sample would drop a good symbol.
const MEMORY: f32 = 0.4;

#[derive(Default)]
pub(super) struct Symbol {
    pub(super) values: Vec<u8>,
    /// The two symbols that it joins, unless it is a single value. During training they have lower numbers
    /// than it has.
    pub(super) halves: Option<[u16; 2]>,
    /// About how often the whole part uses it.
    uses: f32,
}

pub(super) struct Dictionary {
    pub(super) symbols: Vec<Symbol>,
}

struct Sample {
    text: Vec<u16>,
    /// How often it has each symbol.
    counts: Vec<f32>,
    /// How many times larger the whole part is.
    scale: f32,
}

impl Dictionary {
    /// Starts from a symbol for each of the single `values`, and adds pairs. Each round may grow the
    /// dictionary by half.
    pub(super) fn train(keys: &Keys, values: &[u8]) -> Self {
        let single = |&value| Symbol { values: vec![value], ..Symbol::default() };
        let mut dictionary = Self { symbols: values.iter().map(single).collect() };
        let (mut random, mut still) = (Random(0), 0);
        for _ in 0..MOST_ROUNDS {
            let (sample, before) = (dictionary.sample(keys, &mut random), dictionary.symbols.len());
            for (symbol, count) in dictionary.symbols.iter_mut().zip(&sample.counts) {
                symbol.uses = MEMORY * symbol.uses + (1.0 - MEMORY) * count * sample.scale;
            }
            if still == STILL_ROUNDS {
                break;
            }
            dictionary.add_pairs(&sample, 8 + before / 2);
            dictionary.prune();
            still = if dictionary.symbols.len() > before + before / 16 { 0 } else { still + 1 };
        }
        dictionary.prune();
        dictionary
    }

    fn sample(&self, keys: &Keys, random: &mut Random) -> Sample {
        let (matcher, places) = (self.matcher(keys), keys.places());
        let (mut text, mut covered) = (Vec::new(), 0);
        let wanted = 1024 + SAMPLE_PER_SYMBOL * self.symbols.len();
        while text.len() < wanted && covered < (places / 8).max(places.min(1 << 16)) {
            let start = (random.bits() % places as u64) as usize;
            covered += matcher.spell(start, places.min(start + STRETCH), &mut text) - start;
        }
        let mut counts = vec![0.0; self.symbols.len()];
        text.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1.0);
        Sample { text, counts, scale: places as f32 / covered as f32 }
    }

    fn add_pairs(&mut self, Sample { text, counts, scale }: &Sample, most: usize) {
        let packed = |pair: &[u16]| u32::from(pair[0]) << 16 | u32::from(pair[1]);
        let mut pairs = Vec::from_iter(text.windows(2).map(packed));
        pairs.sort_unstable();
        let mut candidates = Vec::from_iter(pairs.chunk_by(|a, b| a == b).filter_map(|run| {
            let (halves, count) = ([(run[0] >> 16) as u16, run[0] as u16], run.len() as f32);
            // The first sighting is not counted, as it may be chance. The rest are weighed by the bits that
            // the pair saves over coding its halves apart, which is its pointwise mutual information.
            let uses = Some((count - 1.0) * scale).filter(|&uses| uses > 0.0)?;
            let [left, right] = halves.map(|half| counts[usize::from(half)]);
            let surprise = (count * text.len() as f32 / (left * right)).log2();
            Some((uses * (surprise + 2.0) / 4.0, halves)).filter(|&(uses, _)| uses >= LEAST_USES)
        }));
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut known =
            HashSet::<_>::from_iter(self.symbols.iter().map(|symbol| symbol.values.clone()));
        let new = candidates.into_iter().filter_map(|(uses, halves)| {
            let values = halves.map(|half| &self.symbols[usize::from(half)].values[..]).concat();
            (values.len() <= LONGEST_SYMBOL && known.insert(values.clone())).then_some(Symbol {
                values,
                halves: Some(halves),
                uses,
            })
        });
        self.symbols.append(&mut new.take(most).collect());
    }

    /// Keeps the symbols that are used most, as far as the format has room.
    fn prune(&mut self) {
        let own = |symbol: &Symbol| if symbol.halves.is_some() { symbol.uses } else { f32::MAX };
        let mut worth = Vec::from_iter(self.symbols.iter().map(own));
        // A symbol needs its halves, so they are worth as much as it is.
        for (number, symbol) in self.symbols.iter().enumerate().rev() {
            for half in symbol.halves.into_iter().flatten().map(usize::from) {
                worth[half] = worth[half].max(worth[number]);
            }
        }
        let mut order = Vec::from_iter((0..worth.len()).filter(|&i| worth[i] >= LEAST_USES));
        order.sort_by(|&a, &b| worth[b].total_cmp(&worth[a]));
        order.truncate(MOST_SYMBOLS);
        self.rearrange(&order);
    }

    /// Keeps these symbols, in this order, and gives the new number of each. Their halves are among them.
    pub(super) fn rearrange(&mut self, order: &[usize]) -> Vec<u16> {
        debug_assert!(order.len() <= MOST_SYMBOLS);
        let mut numbers = vec![0; self.symbols.len()];
        (0..).zip(order).for_each(|(new, &old)| numbers[old] = new);
        let moved = |&old: &usize| {
            let symbol = core::mem::take(&mut self.symbols[old]);
            let halves = symbol.halves.map(|halves| halves.map(|half| numbers[usize::from(half)]));
            Symbol { halves, ..symbol }
        };
        self.symbols = order.iter().map(moved).collect();
        numbers
    }

    /// The longest symbol is preferred, and of equals the commonest.
    pub(super) fn matcher<'a>(&'a self, keys: &'a Keys) -> Matcher<'a> {
        let mut order = Vec::from_iter((0..).zip(&self.symbols));
        order.sort_by(|(_, a), (_, b)| {
            b.values.len().cmp(&a.values.len()).then(b.uses.total_cmp(&a.uses))
        });
        Matcher::new(
            keys,
            order.into_iter().map(|(number, symbol)| (number, &symbol.values[..])).collect(),
        )
    }
}
