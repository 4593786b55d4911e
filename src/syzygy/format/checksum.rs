//! The 16 bytes that end a file.
//!
//! They are the CityHashCrc128 of the CityHashCrc256 of each 16 MiB. Those functions are Geoff Pike and
//! Jyrki Alakuijala's, as of CityHash 1.0.3, and the constants and steps here are theirs. Later versions
//! give other values.

use alloc::vec::Vec;

/// The bytes that are hashed at a time.
pub(crate) const PIECE: usize = 1 << 24;
pub(crate) const LENGTH: usize = 16;

const K0: u64 = 0xC3A5_C85C_97CB_3127;
const K1: u64 = 0xB492_B66F_BE98_F273;
const K3: u64 = 0xC949_D7C7_509E_6557;

/// Takes a file's bytes in pieces of [`PIECE`], of which only the last may be shorter.
#[derive(Default)]
pub(crate) struct Checksum(Vec<u64>);

impl Checksum {
    /// A piece has a multiple of eight bytes.
    pub(crate) fn add(&mut self, piece: &[u8]) {
        self.0
            .extend(hash256(piece.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()));
    }

    /// At least one piece has been added.
    pub(crate) fn finish(&self) -> [u8; LENGTH] {
        self.combine(false)
    }

    /// What version 0.1 of this crate wrote. It is wrong for a file of two to four pieces.
    pub(crate) fn finish_as_version_0_1(&self) -> [u8; LENGTH] {
        self.combine(true)
    }

    fn combine(&self, repeats_last_pair: bool) -> [u8; LENGTH] {
        let [low, high] = match self.0[..] {
            [first, second, ref rest @ ..] if rest.len() < 16 => {
                short128([first ^ K3, second], rest, repeats_last_pair)
            }
            [first, second, ref rest @ ..] if 8 * self.0.len() <= 900 => {
                long128([first ^ K3, second], rest)
            }
            _ => {
                let [_, _, low, high] = hash256(self.0.clone());
                [low, high]
            }
        };
        (u128::from(high) << 64 | u128::from(low)).to_le_bytes()
    }
}

fn sum<const N: usize>(words: [u64; N]) -> u64 {
    words.into_iter().fold(0, u64::wrapping_add)
}

/// Multiplies a word, and folds its high bits into its low ones.
fn fold(word: u64, factor: u64) -> u64 {
    let product = word.wrapping_mul(factor);
    product ^ product >> 47
}

fn turn(word: u64, bits: u32, factor: u64) -> u64 {
    word.rotate_right(bits).wrapping_mul(factor)
}

/// Hashes two words into one.
fn join(low: u64, high: u64) -> u64 {
    const FACTOR: u64 = 0x9DDF_EA08_EB38_2D69;
    fold(high ^ fold(low ^ high, FACTOR), FACTOR).wrapping_mul(FACTOR)
}

/// One step of CRC-32C, over a word.
fn crc(state: u64, word: u64) -> u64 {
    /// By byte of the word, and its value: what that leaves in the state.
    static REMAINDERS: [[u32; 256]; 8] = {
        let (mut table, mut i) = ([[0; 256]; 8], 0);
        while i < 8 * 256 {
            let (mut remainder, mut bits) = (i as u32 % 256, 8 * (8 - i / 256));
            while bits > 0 {
                (remainder, bits) = (remainder >> 1 ^ (remainder % 2 * 0x82F6_3B78), bits - 1);
            }
            table[i / 256][i % 256] = remainder;
            i += 1;
        }
        table
    };
    let bytes = (state ^ word).to_le_bytes().into_iter().zip(&REMAINDERS);
    bytes.fold(0, |state, (byte, remainders)| state ^ remainders[usize::from(byte)]).into()
}

/// CityHashCrc256. Five lanes each take every fifth word, and each lane feeds a CRC.
fn hash256(mut words: Vec<u64>) -> [u64; 4] {
    const ROUND: usize = 30;
    let seed = if words.len() < ROUND { u64::from(!(8 * words.len() as u32)) } else { 0 };
    words.resize(words.len().max(ROUND), 0);
    let length = 8 * words.len() as u64;
    let first = join(sum([words[12], K0]), length);
    let second = sum([words[15].wrapping_mul(K0), length]);
    let mut lanes =
        [sum([words[7], K0]), sum([words[12], K0]), first, second, sum([words[23], seed])];
    let (mut spare, mut crcs) = (sum([first, second]), [seed, 0, 0, 0, 0]);

    // The last five words may overlap those before them.
    let (fives, rest) = words.as_chunks::<5>();
    let last = words.last_chunk().filter(|_| !rest.is_empty());
    for (step, five) in fives.iter().chain(last).enumerate() {
        let is_light = step % 2 == 0 && step < words.len() / ROUND * 6;
        let (factor, less) = if is_light { (1, 1) } else { (K0, 0) };
        let sources = [lanes[1], lanes[2], lanes[3], lanes[4], spare];
        spare = lanes[0];
        for (i, bits) in [41, 27, 41, 33, 25].into_iter().enumerate() {
            lanes[i] = sum([turn(sources[i], bits - less, factor), five[i]]);
            crcs[i] = crc(crcs[i], lanes[i]);
        }
    }

    let (upper, lower) = (crcs[3] << 32 | crcs[4], crcs[1] << 32 | crcs[2]);
    let a = join(lanes[0], upper);
    let b = sum([lanes[1], lower]);
    let c = sum([join(lanes[2], crcs[0]), crcs[3]]);
    let d = join(lanes[3], sum([lanes[4], first]));
    let carried = sum([upper, lanes[4]]);
    let e = sum([join(a, d), carried]);
    let g = sum([join(carried, sum([crcs[3], join(lower, spare)])), c]);
    let stir = |word: u64| fold(word, K0).wrapping_mul(K0);
    let mut hash = [sum([e, join(b, c), a, g, lower]), 0, 0, 0];
    let once = sum([stir(sum([a, g])), b]);
    let twice = sum([stir(once), c]);
    hash[1] = sum([second, once, hash[0]]);
    hash[2] = sum([twice, hash[1]]);
    hash[3] = sum([stir(sum([twice, e])), hash[2]]);
    hash
}

/// CityHash128 with a seed, of an even number of words under 16. The last pair of words starts the
/// state, and the others are then mixed in.
fn short128([mut a, mut b]: [u64; 2], words: &[u64], repeats_last_pair: bool) -> [u64; 2] {
    let stir = |word: u64| fold(word, K1).wrapping_mul(K1);
    let (pairs, length) = (words.as_chunks::<2>().0, 8 * words.len() as u64);
    let [before, last] = pairs.last().copied().unwrap_or_default();
    let (mut c, mut d);
    if pairs.len() == 1 {
        a = stir(a);
        c = sum([b.wrapping_mul(K1), join(before, sum([last, length]).rotate_right(16)) ^ last]);
        d = fold(sum([a, before]), 1);
    } else {
        c = join(sum([last, K1]), a);
        d = join(sum([b, length]), sum([c, before]));
        a = sum([a, d]);
        for &[left, right] in &pairs[..pairs.len() - usize::from(!repeats_last_pair)] {
            (a, c) = ((a ^ stir(left)).wrapping_mul(K1), (c ^ stir(right)).wrapping_mul(K1));
            (b, d) = (b ^ a, d ^ c);
        }
    }
    let (a, b) = (join(a, c), join(d, b));
    [a ^ b, join(b, a)]
}

/// The same for 16 words or more.
fn long128([mut x, mut y]: [u64; 2], words: &[u64]) -> [u64; 2] {
    let absorb = |four: &[u64], a: u64, b: u64| {
        let (start, end) = (sum([a, four[0]]), sum([a, four[0], four[1], four[2]]));
        [
            sum([end, four[3]]),
            sum([sum([b, start, four[3]]).rotate_right(21), end.rotate_right(44), start]),
        ]
    };
    let mut z = (8 * words.len() as u64).wrapping_mul(K1);
    let start = sum([turn(y ^ K1, 49, K1), words[0]]);
    let mut v = [start, sum([turn(start, 42, K1), words[1]])];
    let mut w = [sum([turn(sum([y, z]), 35, K1), x]), turn(sum([x, words[11]]), 53, K1)];

    let whole = words.len() / 16 * 16;
    for eight in words[..whole].chunks(8) {
        let next = turn(sum([x, y, v[0], eight[1]]), 37, K1) ^ w[1];
        y = sum([turn(sum([y, v[1], eight[6]]), 42, K1), v[0], eight[5]]);
        (x, z) = (turn(sum([z, w[0]]), 33, K1), next);
        v = absorb(eight, v[1].wrapping_mul(K1), sum([z, w[0]]));
        w = absorb(&eight[4..], sum([x, w[1]]), sum([y, eight[2]]));
    }
    x = sum([x, turn(sum([v[0], z]), 49, K0)]);
    z = sum([z, turn(w[0], 37, K0)]);
    for four in words.rchunks(4).take((words.len() - whole).div_ceil(4)) {
        y = sum([turn(sum([x, y]), 42, K0), v[1]]);
        z = sum([z, w[1], four[0]]);
        w = [sum([w[0], four[2]]), sum([w[1], v[0]])];
        x = sum([x.wrapping_mul(K0), w[0]]);
        v = absorb(four, sum([v[0], z]), v[1]);
    }
    let (x, y) = (join(x, v[0]), join(sum([y, z]), w[0]));
    [sum([join(sum([x, v[1]]), w[1]), y]), join(sum([x, w[1]]), sum([y, v[1]]))]
}
