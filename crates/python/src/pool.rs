//! Running work without the GIL, so that Ctrl-C stops it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use worldloom_world::WorldError;

/// How often Python gets to run its signal handlers.
const TICK: Duration = Duration::from_millis(50);

/// The size of new pools; 0 leaves it to `rayon`.
static THREADS: AtomicUsize = AtomicUsize::new(0);

struct Kept {
    pool: Arc<ThreadPool>,
    threads: usize,
    process: u32,
}

thread_local! {
    /// Not `rayon`'s global pool, which cannot be replaced after a fork. And one for each Python thread, or a worker
    /// could steal another caller's long job in the middle of a short one.
    static KEPT: Cell<Option<Kept>> = const { Cell::new(None) };
}

#[pyfunction]
pub(crate) fn set_threads(threads: usize) {
    THREADS.store(threads, Ordering::Relaxed);
}

pub(crate) fn new_pool() -> PyResult<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(THREADS.load(Ordering::Relaxed));
    builder.build().map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))
}

fn own_pool() -> PyResult<Arc<ThreadPool>> {
    let (threads, process) = (THREADS.load(Ordering::Relaxed), std::process::id());
    let mut kept = KEPT.take();
    // A fork copies the pool but not its threads, and to end it would take locks that they may hold.
    std::mem::forget(kept.take_if(|kept| kept.process != process));
    let pool = match kept.filter(|kept| kept.threads == threads) {
        Some(kept) => kept.pool,
        None => Arc::new(new_pool()?),
    };
    KEPT.set(Some(Kept { pool: Arc::clone(&pool), threads, process }));
    Ok(pool)
}

/// Tells a job that its caller was interrupted.
#[derive(Default)]
pub(crate) struct Stop(pub(crate) AtomicBool);

impl Stop {
    pub(crate) fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        if self.0.load(Ordering::Relaxed) { Err(WorldError::Cancelled) } else { Ok(()) }
    }
}

/// Runs `job` on a pool, without the GIL. If a signal handler raises, the job is stopped and awaited, and that exception
/// is the result.
pub(crate) fn run<T: Send>(py: Python, job: impl FnOnce(&Stop) -> PyResult<T> + Send) -> PyResult<T> {
    let (pool, stop) = (own_pool()?, &Stop::default());
    py.detach(|| {
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| _ = sender.send(job(stop)));
            wait(&receiver).inspect_err(|_| stop.set())
        })
    })
}

/// Waits for a worker's next answer, and meanwhile runs Python's signal handlers. The caller must not hold the GIL.
pub(crate) fn wait<T>(answers: &Receiver<PyResult<T>>) -> PyResult<T> {
    loop {
        match answers.recv_timeout(TICK) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?,
            Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("a worker has panicked")),
        }
    }
}
