//! The results of one workload.

use super::Workload;
use core::fmt;
use std::vec::Vec;

/// Every contender's time on one workload and one set of inputs. It prints as a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Race {
    /// What was timed.
    pub workload: Workload,
    /// The name of the inputs, or `pairs`, `games` or `kiwipete` for a workload that has its own.
    pub inputs: &'static str,
    /// The times, fastest first.
    pub timings: Vec<Timing>,
}

/// One contender's time.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Timing {
    /// The backend's name.
    pub backend: &'static str,
    /// Whether it is the form of the ray scan that the crate picks here for this workload.
    pub is_default: bool,
    /// The size of its tables.
    pub table_bytes: usize,
    /// The median time of one lookup, over all rounds.
    pub nanoseconds: f64,
    /// The rounds' interquartile range, as a fraction of the median.
    pub spread: f64,
    /// Its time over the default's, so that less than 1 is faster.
    pub ratio: f64,
    /// Whether its middle half of rounds overlaps the next faster one's, so that their order is not known.
    pub within_noise: bool,
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = std::format!("{}, {}", self.workload, self.inputs);
        write!(f, "{heading:28}{:>8}{:>8}{:>14}{:>13}", "ns", "spread", "time/default", "tables")?;
        for timing in &self.timings {
            let Timing { backend, nanoseconds, ratio, .. } = timing;
            let name =
                std::format!("{backend}{}", if timing.is_default { " (default)" } else { "" });
            let (percent, kib) = (100.0 * timing.spread, timing.table_bytes as f64 / 1024.0);
            write!(f, "\n  {name:26}{nanoseconds:8.2}{percent:7.1}%{ratio:14.2}{kib:9.1} KiB")?;
            if timing.within_noise {
                f.write_str("  within the noise of the row above")?;
            }
        }
        Ok(())
    }
}
