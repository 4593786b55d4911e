//! A progress bar that only a slow check shows.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

const SLOW: Duration = Duration::from_millis(500);

pub fn with_progress<T>(
    total: usize,
    unit: &str,
    work: impl FnOnce(&ProgressBar) -> T,
) -> Result<T> {
    let style =
        ProgressStyle::with_template(&format!("{{bar:40}} {{pos}}/{{len}} {unit}, {{elapsed}}"))?;
    let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
    let bar = &bar.with_style(style).with_finish(ProgressFinish::AndClear);
    let (done, waiting) = mpsc::channel::<()>();
    Ok(thread::scope(|scope| {
        scope.spawn(move || {
            if waiting.recv_timeout(SLOW) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        let result = work(bar);
        drop(done);
        result
    }))
}
