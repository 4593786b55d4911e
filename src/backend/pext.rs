//! PEXT bitboards: one instruction packs the blockers into an index.
#![allow(unsafe_code)]

use super::{Backend, Unsupported, interface::kernel_methods};
use crate::{
    arch::Bmi2,
    tables::{self, Aligned, generated},
    types::{Bitboard, Square},
};
use core::arch::x86_64::_pext_u64;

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

#[inline]
#[target_feature(enable = "bmi2")]
fn attacks<const ROOK: bool, const BISHOP: bool, const KNIGHT: bool>(
    square: Square,
    occupied: u64,
) -> u64 {
    let look_up = |[mask, offset]: [u64; 2]| ATTACKS[(offset + _pext_u64(occupied, mask)) as usize];
    let [rook, bishop] = KEYS.0[square.index()];
    (if ROOK { look_up(rook) } else { 0 })
        | (if BISHOP { look_up(bishop) } else { 0 })
        | (if KNIGHT { tables::KNIGHT[square.index()] } else { 0 })
}

impl Backend for Pext {
    kernel_methods!(attacks);

    fn name(&self) -> &'static str {
        Unsupported::PEXT.backend
    }

    fn table_bytes(&self) -> usize {
        size_of_val(&KEYS) + size_of_val(&ATTACKS)
    }
}
