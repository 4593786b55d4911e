//! How deep and how long to search, and the bar that shows it.

use crate::options;
use amazon_chess::problem::{Progress, Solver};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::{
    ops::ControlFlow,
    time::{Duration, Instant},
};

/// The time between two updates of the bar. A search that is shorter shows none.
const FRAME: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct Limits {
    /// Look for no longer mate, and also list the slower first moves that mate in time
    #[arg(long, value_name = "N", value_parser = options::moves())]
    pub moves: Option<u32>,
    /// The time for each position [default: 10, or no limit with --moves]
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<Duration>,
}

impl Limits {
    /// The clock of the search for the keys.
    pub fn clock(&self) -> Clock {
        Clock::new(self.seconds.unwrap_or(Solver::usual_time(self.moves)))
    }

    /// That of what is shown beside the keys, which must not keep the answer back for long.
    pub fn side_clock(&self) -> Clock {
        Clock::new(self.seconds.unwrap_or(Solver::usual_time(None)))
    }
}

pub struct Clock {
    start: Instant,
    limit: Duration,
    bar: Option<ProgressBar>,
    drawn: Duration,
}

impl Clock {
    fn new(limit: Duration) -> Self {
        Self { start: Instant::now(), limit, bar: None, drawn: Duration::ZERO }
    }

    pub fn tick(&mut self, Progress { moves, done, total, .. }: Progress) -> ControlFlow<()> {
        let now = self.start.elapsed();
        if now >= self.drawn + FRAME {
            self.drawn = now;
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{bar:30} {elapsed:>4}  {msg}");
                let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
                ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
            });
            bar.set_length(total as u64);
            bar.set_position(done as u64);
            bar.set_message(format!("mate in {moves}: {done} of {total} first moves"));
        }
        if now >= self.limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
