//! PEXT bitboards: one instruction packs the blockers into an index.

use super::{Backend, Unsupported};
use crate::{
    arch::Bmi2,
    masks::{Aligned, generated},
    types::{Bitboard, Square},
};

/// PEXT bitboards, for x86-64 with BMI2.
///
/// It is never picked for you: PEXT is slow on AMD before Zen 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pext(Bmi2);

impl Pext {
    /// Checks the CPU.
    ///
    /// # Errors
    /// It lacks BMI2.
    pub fn new() -> Result<Self, Unsupported> {
        Bmi2::detect().map(Self).ok_or(Unsupported::PEXT)
    }
}

/// By square: the rook's mask and offset, and the bishop's.
static KEYS: Aligned<[[[u64; 2]; 2]; 64]> = Aligned(generated!("pext_keys"));
static ATTACKS: [u64; 107_648] = generated!("pext_attacks");

impl Pext {
    #[inline(always)]
    fn look_up(&self, [mask, offset]: [u64; 2], occupied: Bitboard) -> Bitboard {
        let index = self.0.extract(occupied.0, mask);
        Bitboard(ATTACKS[(offset + index) as usize])
    }
}

impl Backend for Pext {
    #[inline(always)]
    fn rook_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(KEYS.0[square.index()][0], occupied)
    }

    #[inline(always)]
    fn bishop_attacks(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.look_up(KEYS.0[square.index()][1], occupied)
    }

    #[inline]
    fn with_cpu_features<R>(&self, work: impl FnOnce() -> R) -> R {
        self.0.enable(work)
    }

    fn name(&self) -> &'static str {
        Unsupported::PEXT.backend
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&KEYS) + size_of_val(&ATTACKS)
    }
}
