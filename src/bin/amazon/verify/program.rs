//! Puts a suite to a program, and asks again about its failures.

use super::{
    process::{self, Ending, Fault},
    verdict::Verdict,
};
use amazon_chess::conformance::{Checker, Query, Suite};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::{
    ffi::OsString,
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

/// A run that takes longer than this shows its progress.
const SLOW: Duration = Duration::from_millis(500);

pub struct Program {
    pub command: Vec<OsString>,
    /// What starts each line that is meant for the checker. Other lines are dropped.
    pub reply_tag: &'static str,
}

impl Program {
    /// Checks the program. `overhear` sees each tagged line first, and returns true to keep it.
    pub fn verify(
        &self,
        suite: Suite,
        timeout: Duration,
        mut overhear: impl FnMut(&str) -> bool,
    ) -> Result<Verdict> {
        let mut checker = Checker::new(suite);
        let queries = checker.queries().to_vec();
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} answers, {elapsed}")?;
        let progress =
            ProgressBar::with_draw_target(Some(queries.len() as u64), ProgressDrawTarget::hidden());
        let progress = progress.with_style(style).with_finish(ProgressFinish::AndClear);

        let (done, waiting) = mpsc::channel::<()>();
        let ending = thread::scope(|scope| {
            let shown = progress.clone();
            scope.spawn(move || {
                if waiting.recv_timeout(SLOW) == Err(RecvTimeoutError::Timeout) {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                    shown.enable_steady_tick(Duration::from_millis(100));
                }
            });
            let ending = self.ask(&queries, timeout, |line| {
                let before = checker.answered();
                if !overhear(line) {
                    checker.read_line(line);
                }
                if checker.answered() > before {
                    progress.inc(1);
                }
            });
            drop(done);
            ending
        });
        drop(progress);
        let Ending { fault, stderr } =
            ending.with_context(|| format!("cannot run {}", self.command[0].display()))?;

        let report = if matches!(fault, None | Some(Fault::Crash(_))) {
            // All retries together get as long again as the run itself.
            let began = Instant::now();
            checker.finish_with_retries(|queries| {
                let mut replies = Vec::new();
                let take = |line: &str| {
                    if let Some((query, Some(answer))) = suite.read_reply(line)
                        && queries.contains(&query)
                        && replies.len() < 2 * queries.len()
                    {
                        replies.push((query, answer));
                    }
                };
                // A retry that cannot start has no replies, which leaves the report as it was.
                let _ = self.ask(queries, timeout.saturating_sub(began.elapsed()), take);
                replies
            })
        } else {
            checker.finish()
        };
        Ok(Verdict { report, fault, stderr })
    }

    fn ask(
        &self,
        queries: &[Query],
        timeout: Duration,
        mut take: impl FnMut(&str),
    ) -> io::Result<Ending> {
        let input = queries.iter().map(|query| format!("{query}\n")).collect();
        process::run(&self.command, input, timeout, |line| {
            line.strip_prefix(self.reply_tag).into_iter().for_each(&mut take)
        })
    }
}
