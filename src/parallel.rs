//! Shares work among threads, where the build has them.

use alloc::vec::Vec;

/// Fewer rows are done before another thread would wake.
#[cfg(feature = "threads")]
const WORTH_SHARING: usize = 1 << 15;

/// The threads of the current pool that can run at once. More would only keep each other waiting.
#[cfg(feature = "threads")]
pub(crate) fn threads() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    let cores = || std::thread::available_parallelism().map_or(usize::MAX, usize::from);
    rayon::current_num_threads().min(*CORES.get_or_init(cores))
}

/// How many workers there are for so many rows.
pub(crate) fn workers(_rows: usize) -> usize {
    #[cfg(feature = "threads")]
    if _rows >= WORTH_SHARING {
        return rayon::current_num_threads();
    }
    1
}

/// The result of `work` on each item, in order.
pub(crate) fn map<T: Send, R: Send>(
    _workers: usize,
    items: Vec<T>,
    work: impl Fn(T) -> R + Send + Sync,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    if _workers > 1 {
        use rayon::prelude::*;
        return items.into_par_iter().with_max_len(1).map(work).collect();
    }
    items.into_iter().map(work).collect()
}
