//! Where requests do their work.

use std::io;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::refusal::{Refusal, Result};

/// Short jobs, such as tiles, take turns on the global pool. Long ones have a pool of their own, so that no tile ever
/// queues behind a search.
pub(crate) struct Work {
    turns: Arc<Semaphore>,
    long: ThreadPool,
}

impl Work {
    pub(crate) fn new() -> io::Result<Self> {
        let threads = rayon::current_num_threads();
        let long = ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other)?;
        // One more turn than there are cores, so that a slow tile holds up no other even on a single core.
        Ok(Self { turns: Arc::new(Semaphore::new(threads + 1)), long })
    }

    /// Runs a short job in its turn. If the browser hangs up first, this future is dropped and the job never starts.
    pub(crate) async fn short<T: Send + 'static>(&self, job: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
        let turn = Arc::clone(&self.turns).acquire_owned().await.map_err(Refusal::failed)?;
        // Run outside the pool: a worker that waits inside a world's lazy part could steal a job that waits for it.
        tokio::task::spawn_blocking(move || (job(), turn).0).await.map_err(Refusal::failed)?
    }

    /// Runs a long job, and blocks until it is done.
    pub(crate) fn long<T: Send>(&self, job: impl FnOnce() -> T + Send) -> T {
        self.long.install(job)
    }
}

/// How many long jobs of one kind may run at once.
pub(crate) struct Limit {
    slots: Arc<Semaphore>,
    refusal: String,
}

impl Limit {
    pub(crate) fn new(most: usize, jobs: &str) -> Self {
        let refusal = format!("the limit of {jobs} at one time is {most}\nhint: stop one, or let it finish");
        Self { slots: Arc::new(Semaphore::new(most)), refusal }
    }

    pub(crate) fn take(&self) -> Result<OwnedSemaphorePermit> {
        Arc::clone(&self.slots).try_acquire_owned().map_err(|_| Refusal::busy(&self.refusal))
    }
}
