//! Numbers the squares of the men that lead an index. They decide how the board is turned.

/// A square's number, from 0 for a1 to 63 for h8.
pub(crate) type At = u8;

/// The number of ways to choose `k` of `n` things.
#[inline]
pub(crate) fn choose(n: u8, k: usize) -> u64 {
    static TABLE: [[u32; 64]; 8] = {
        let (mut table, mut i) = ([[0; 64]; 8], 64);
        table[0] = [1; 64];
        while i < 8 * 64 {
            let (k, n) = (i / 64, i % 64);
            table[k][n] = if n == 0 { 0 } else { table[k][n - 1] + table[k - 1][n - 1] };
            i += 1;
        }
        table
    };
    TABLE[k % 8][usize::from(n % 64)].into()
}

/// How far a square is above a1-h8.
#[inline]
pub(crate) const fn height(at: At) -> i8 {
    (at / 8) as i8 - (at % 8) as i8
}

/// The triangle a1-d1-d4, with its squares on the diagonal last.
const TRIANGLE: [At; 10] = [1, 2, 3, 10, 11, 19, 0, 9, 18, 27];

/// The place in [`TRIANGLE`] of one of its first six squares.
#[inline]
fn in_triangle(at: At) -> u64 {
    u64::from(at % 8 + [0, 2, 3, 0][usize::from(at / 8 % 4)] - 1)
}

/// The place of a square among the 28 below the diagonal.
#[inline]
fn below_diagonal(at: At) -> u64 {
    u64::from(at - (at / 8 + 1) * (at / 8 + 2) / 2)
}

/// A pawn's place among the 48 squares, from the centre's last rank out to a2. The highest leads.
#[inline]
pub(crate) fn pawn_rank(at: At) -> u8 {
    let (file, rank) = (at % 8, (at / 8).wrapping_sub(1) % 8);
    47_u8.wrapping_sub(12 * file.min(7 - file) + 2 * rank + file / 4)
}

/// The men that lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lead {
    /// Three men that have no twin.
    Three,
    /// The kings, where no other man is single.
    Kings,
    /// So many pawns of one side, of which the first is on this file, from a to d.
    Pawns(usize, u8),
}

impl Lead {
    #[inline]
    pub(crate) fn men(self) -> usize {
        match self {
            Self::Three => 3,
            Self::Kings => 2,
            Self::Pawns(count, _) => count,
        }
    }

    /// How many numbers there are.
    pub(crate) fn size(self) -> u64 {
        match self {
            Self::Three => 31_332,
            Self::Kings => 462,
            Self::Pawns(count, file) => pawns_before(count, 56 + file),
        }
    }

    /// Turns the board so that the leading men are where the index has them.
    #[inline]
    pub(crate) fn orient(self, squares: &mut [At; 8]) {
        const EACH: u64 = u64::MAX / 255;
        let mut all = u64::from_le_bytes(*squares);
        if let Self::Pawns(count, _) = self {
            let mirror = |lead: At| u64::from(lead / 4 % 2) * 7 * EACH;
            let lead = squares[..count].iter().copied().max_by_key(|&at| pawn_rank(at));
            *squares = (all ^ lead.map_or(0, mirror)).to_le_bytes();
            // Mirroring swaps the order of two pawns that mirror each other, so the sort comes after it.
            if count > 1 {
                squares[..count].sort_unstable_by_key(|&at| !pawn_rank(at));
            }
            return;
        }
        all ^= u64::from(squares[0] / 4 % 2 * 7 + squares[0] / 32 * 56) * EACH;
        let [a, b, c] = [0, 1, 2].map(|i| i32::from(height(all.to_le_bytes()[i])));
        // The first of them that is off the diagonal goes below it.
        let is_above = 256 * a + 16 * b + if self == Self::Three { c } else { 0 } > 0;
        let transposed = (all & (7 * EACH)) << 3 | all >> 3 & (7 * EACH);
        *squares = core::hint::select_unpredictable(is_above, transposed, all).to_le_bytes();
    }

    /// The number of their squares, once the board is turned.
    #[inline]
    pub(crate) fn number(self, squares: &[At; 8]) -> u64 {
        let [a, b, c, ..] = *squares;
        match self {
            Self::Three => three(a, b, c),
            Self::Kings => KINGS[usize::from(a % 32)][usize::from(b % 64)].into(),
            Self::Pawns(count, _) => {
                let others = (1..count).map(|i| choose(pawn_rank(squares[i]), count - i));
                pawns_before(count, a) + others.sum::<u64>()
            }
        }
    }
}

/// The ways to place so many pawns with the first on this file, and on a lower rank than this square.
#[inline]
fn pawns_before(count: usize, first: At) -> u64 {
    match count {
        1 => u64::from(first / 8).wrapping_sub(1) % 8,
        _ => (1..first / 8).map(|rank| choose(pawn_rank(8 * rank + first % 8), count - 1)).sum(),
    }
}

/// The numbers run through four cases, by how many of the men start on the diagonal.
#[inline]
fn three(a: At, b: At, c: At) -> u64 {
    const STARTS: [u64; 3] =
        [6 * 63 * 62, 6 * 63 * 62 + 4 * 28 * 62, 6 * 63 * 62 + 4 * 28 * (62 + 7)];
    let (under_b, under_c) = (u8::from(a < b), u8::from(a < c) + u8::from(b < c));
    if height(a) != 0 {
        return (63 * in_triangle(a) + u64::from(b - under_b)) * 62 + u64::from(c - under_c);
    } else if height(b) != 0 {
        return STARTS[0]
            + (28 * u64::from(a / 8) + below_diagonal(b)) * 62
            + u64::from(c - under_c);
    }
    let pair = u64::from(7 * (a / 8) + b / 8 - under_b);
    match height(c) {
        0 => STARTS[2] + 6 * pair + u64::from(c / 8 - under_c),
        _ => STARTS[1] + 28 * pair + below_diagonal(c),
    }
}

/// The number of two kings that do not touch, or else one past the last. The pairs that have both on
/// the diagonal come after all others.
static KINGS: [[u16; 64]; 32] = {
    let (mut table, mut next, mut i) = ([[462; 64]; 32], 0, 0);
    while i < 2 * 10 * 64 {
        let (is_last, a, b) = (i >= 640, TRIANGLE[i / 64 % 10], (i % 64) as At);
        let touch = (a % 8).abs_diff(b % 8) < 2 && (a / 8).abs_diff(b / 8) < 2;
        let is_mirrored = height(a) == 0 && height(b) > 0;
        if !touch && !is_mirrored && is_last == (height(a) == 0 && height(b) == 0) {
            table[a as usize][b as usize] = next;
            next += 1;
        }
        i += 1;
    }
    table
};
