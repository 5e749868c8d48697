//! Where requests do their work.

use std::io;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use worldloom_api::Refusal;

type Result<T> = std::result::Result<T, Refusal>;

/// Short jobs, such as tiles, take turns on the global pool. Searches and other long jobs each have a pool of
/// their own, so that no tile queues behind a search, and no search behind a table.
pub(crate) struct Work {
    turns: Arc<Semaphore>,
    pub(crate) searches: ThreadPool,
    pub(crate) long: ThreadPool,
}

impl Work {
    pub(crate) fn new() -> io::Result<Self> {
        let threads = rayon::current_num_threads();
        let pool = || ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other);
        // One more turn than there are cores, so that a slow tile holds up no other even on a single core.
        Ok(Self { turns: Arc::new(Semaphore::new(threads + 1)), searches: pool()?, long: pool()? })
    }

    /// Waits for a short job's turn. If the browser hangs up first, this future is dropped and the job never starts.
    pub(crate) async fn turn(&self) -> Result<OwnedSemaphorePermit> {
        Arc::clone(&self.turns).acquire_owned().await.map_err(|cause| Refusal::new(500, cause))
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
        Arc::clone(&self.slots).try_acquire_owned().map_err(|_| Refusal::new(429, &self.refusal))
    }
}
