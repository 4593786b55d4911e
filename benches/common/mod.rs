//! What the benchmarks share. The peers are dev-dependencies only on x86-64.

#[cfg(target_arch = "x86_64")]
pub mod peers;

use criterion::Criterion;
use std::time::Duration;

/// Short runs, as there are many.
pub fn criterion() -> Criterion {
    if cfg!(not(target_arch = "x86_64")) {
        eprintln!("cozy-chess and shakmaty are left out: they are timed only on x86-64");
    }
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
}
