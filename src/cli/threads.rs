//! Stacks large enough for any term that the parser accepts, and time limits.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::syntax::limits::STACK_BYTES;

/// A pool has a thread for each core, and never works on a user's terms.
pub(super) fn pool() -> rayon::ThreadPoolBuilder {
    rayon::ThreadPoolBuilder::new().stack_size(16 << 20)
}

pub(super) fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<T> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread")
}

pub(super) fn join<T>(worker: JoinHandle<T>) -> T {
    worker.join().unwrap_or_else(|panic| resume_unwind(panic))
}

pub(super) fn with_large_stacks<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    pool().build_global().expect("the first thread pool");
    join(spawn(work))
}

/// The result of `work`, or `None` once `limit` has passed. The work then runs on until the process ends.
pub fn within<T: Send + 'static>(limit: Duration, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (running, ended) = mpsc::channel::<()>();
    let worker = spawn(move || {
        let _running = running;
        work()
    });
    (ended.recv_timeout(limit) != Err(RecvTimeoutError::Timeout)).then(|| join(worker))
}

/// The same for work that may fail, where running out of time is one more way to be undecided.
pub fn in_time<T: Send + 'static>(
    limit: Duration,
    work: impl FnOnce() -> super::Result<T> + Send + 'static,
) -> super::Result<T> {
    within(limit, work)
        .unwrap_or_else(|| Err(super::Error::undecided("the time ran out: ask for less, or raise --timeout")))
}

/// Reads the value of `--timeout`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    let limit = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    limit.ok_or_else(|| "expected a positive number of seconds".into())
}
