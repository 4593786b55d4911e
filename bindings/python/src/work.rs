//! Runs long work so that Ctrl-C ends it.

use crate::arguments::OrRaise;
use pyo3::prelude::*;
use std::{
    ops::ControlFlow,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

/// How long work goes on between two looks for Ctrl-C.
pub const PATIENCE: Duration = Duration::from_millis(20);

/// Takes a job's news, if it has any, and tells it whether to go on.
pub type Report<'a, News> = &'a mut dyn FnMut(Option<News>) -> ControlFlow<()>;

/// Runs a job on other threads, while this one hears its latest news and looks for Ctrl-C. The GIL must
/// be released. The threads are new each time, as a forked process would wait forever for its parent's.
pub fn watched<T: Send, News: Send>(
    job: impl FnOnce(Report<'_, News>) -> T + Send,
    hear: impl Fn(Python<'_>, News) -> PyResult<()>,
) -> PyResult<T> {
    let mut result = None;
    rayon::ThreadPoolBuilder::new().build().or_raise()?.in_place_scope(|scope| {
        // When this closure ends, the job finds that nobody listens, and stops.
        let (sender, reports) = mpsc::channel();
        let result = &mut result;
        scope.spawn(move |_| {
            *result = Some(job(&mut |news| match sender.send(news) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            }));
        });
        loop {
            let news = match reports.recv_timeout(PATIENCE) {
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
                first => first.into_iter().chain(reports.try_iter()).flatten().last(),
            };
            Python::attach(|py| {
                news.map_or(Ok(()), |news| hear(py, news)).and_then(|()| py.check_signals())
            })?;
        }
    })?;
    result.ok_or("the work did not run").or_raise()
}
