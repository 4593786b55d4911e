//! What the benchmarks share. The peers are built only on request.

#[cfg(peers)]
pub mod peers;

use criterion::Criterion;
use std::time::Duration;

/// Short runs, as there are many.
pub fn criterion() -> Criterion {
    if cfg!(not(peers)) {
        eprintln!(
            "cozy-chess and shakmaty are left out: to time them, set RUSTFLAGS=\"--cfg peers\""
        );
    }
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
}
