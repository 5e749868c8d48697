//! Jobs that run side by side, and whose results are taken in order.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};

use rayon::{ScopeFifo, Yield};

/// A queue of jobs on the current `rayon` pool. Only a few run ahead of their reader, so memory is flat.
///
/// Iterating over it gives the results that [`push`](Self::push) has not yet given.
///
/// ```
/// let squares = worldloom_world::OrderedJobs::scope(4, |mut jobs| {
///     let mut squares: Vec<_> = (0..100).filter_map(|n| jobs.push(move || n * n)).collect();
///     squares.extend(jobs);
///     squares
/// });
/// assert!(squares.into_iter().eq((0..100).map(|n| n * n)));
/// ```
pub struct OrderedJobs<'a, 'scope, R> {
    /// `None` if each job runs as it is pushed.
    scope: Option<&'a ScopeFifo<'scope>>,
    pending: VecDeque<Receiver<R>>,
    ahead: usize,
}

impl<'scope, R: Send + 'scope> OrderedJobs<'_, 'scope, R> {
    /// Lends a queue to `work`, on this thread. Up to `ahead` jobs go on while a result is being used; on a pool of one
    /// thread, none do.
    pub fn scope<T>(ahead: usize, work: impl FnOnce(OrderedJobs<'_, 'scope, R>) -> T) -> T {
        let is_parallel = ahead > 0 && rayon::current_num_threads() > 1;
        rayon::in_place_scope_fifo(|scope| {
            work(OrderedJobs { scope: is_parallel.then_some(scope), pending: VecDeque::new(), ahead })
        })
    }

    /// Starts a job. If the queue is then too long, waits for the result of its first job and gives that.
    pub fn push(&mut self, job: impl FnOnce() -> R + Send + 'scope) -> Option<R> {
        let Some(scope) = self.scope else { return Some(job()) };
        let (send, result) = mpsc::sync_channel(1);
        // The receiver is gone once the reader has failed.
        scope.spawn_fifo(move |_| _ = send.send(job()));
        self.pending.push_back(result);
        if self.pending.len() > self.ahead { self.next() } else { None }
    }

    /// Runs `make` on each item, and hands the results to `consume` on this thread, up to its first error.
    pub fn run<T: Send + 'scope, E>(
        ahead: usize,
        items: impl IntoIterator<Item = T>,
        make: &'scope (impl Fn(T) -> R + Sync),
        mut consume: impl FnMut(R) -> Result<(), E>,
    ) -> Result<(), E> {
        OrderedJobs::scope(ahead, |mut jobs| {
            items.into_iter().filter_map(|item| jobs.push(move || make(item))).try_for_each(&mut consume)?;
            jobs.try_for_each(consume)
        })
    }
}

impl<R> Iterator for OrderedJobs<'_, '_, R> {
    type Item = R;

    /// A thread of the pool runs its jobs while it waits. `None` too if the job panicked; the scope passes the panic on.
    fn next(&mut self) -> Option<R> {
        let made = self.pending.pop_front()?;
        loop {
            if let Ok(result) = made.try_recv() {
                return Some(result);
            }
            if rayon::yield_now() != Some(Yield::Executed) {
                return made.recv().ok();
            }
        }
    }
}
