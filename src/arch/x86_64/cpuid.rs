//! Asks the CPU for its features, with no need of `std`.

use core::arch::x86_64::{__cpuid_count, _xgetbv, CpuidResult};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub(super) const BMI2: u8 = 1;
pub(super) const AVX2: u8 = 2;
pub(super) const AVX512: u8 = 4;
const ASKED: u8 = 8;

/// Whether the CPU has a level. It is asked once, as a virtual machine takes microseconds to say.
pub(super) fn has(level: u8) -> bool {
    static LEVELS: AtomicU8 = AtomicU8::new(0);
    if LEVELS.load(Relaxed) == 0 {
        LEVELS.store(ask() | ASKED, Relaxed);
    }
    LEVELS.load(Relaxed) & level != 0
}

#[cold]
fn ask() -> u8 {
    if leaf(0).eax < 7 {
        return 0;
    }
    let all = |register: u32, bits: &[u32]| bits.iter().all(|bit| register >> bit & 1 != 0);
    let (basic, newer, extended) = (leaf(1).ecx, leaf(7).ebx, leaf(0x8000_0001).ecx);
    // The registers that the operating system saves. Vectors that it does not save are unusable.
    // SAFETY: bit 27, OSXSAVE, says that XGETBV may run.
    let saved = if all(basic, &[27]) { unsafe { _xgetbv(0) as u32 } } else { 0 };

    let bmi2 = all(newer, &[8]);
    let avx2 = bmi2
        && all(basic, &[0, 9, 19, 20, 23, 28]) // SSE3, SSSE3, SSE4.1, SSE4.2, POPCNT, AVX
        && all(newer, &[3, 5]) // BMI1, AVX2
        && all(extended, &[5]) // LZCNT
        && all(saved, &[1, 2]);
    let avx512 = avx2
        && all(basic, &[12, 29]) // FMA, F16C
        && all(newer, &[16, 28, 30, 31]) // F, CD, BW, VL
        && all(saved, &[5, 6, 7]);
    u8::from(bmi2) * BMI2 + u8::from(avx2) * AVX2 + u8::from(avx512) * AVX512
}

#[allow(unused_unsafe, reason = "older compilers need it")]
fn leaf(number: u32) -> CpuidResult {
    // SAFETY: every x86-64 CPU has CPUID.
    unsafe { __cpuid_count(number, 0) }
}
