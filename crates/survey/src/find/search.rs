//! Many seeds on many threads, with the hits in order.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Barrier, Mutex};
use std::time::{Duration, Instant};

use worldloom_world::WorldError;

use super::candidate::{EvalMode, SeedCandidate};
use super::plan::{BATCH, Order};
use super::{FindError, Finder, Seeds};

/// How often progress is reported to the caller.
const TICK: Duration = Duration::from_millis(100);
/// A worker sizes its portions of seeds to take about this long, or to give about this many hits.
const PORTION_TIME: Duration = Duration::from_millis(10);
const PORTION_HITS: usize = 4096;
/// Workers queue for a graphics card, and that wait must not shrink their portions to nothing.
const GPU_PORTION_TIME: Duration = Duration::from_millis(100);
/// How many portions for each thread may wait behind an unfinished one. This bounds the memory.
const LEAD: usize = 32;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many seeds, from the first on, have been judged and their hits handed over.
    pub done: u64,
    /// How many seeds the search has, or `u64::MAX` if more.
    pub total: u64,
    /// How many hits have been handed over.
    pub hits: u64,
    /// The time since the search began or was resumed.
    pub elapsed: Duration,
    limit: Option<u64>,
    resumed_at: u64,
}

impl Progress {
    /// The speed of the search, in seeds a second.
    pub fn rate(&self) -> f64 {
        (self.done - self.resumed_at) as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    /// The time to the last seed, or to the limit if hits keep coming as they have. `None` until a seed is done.
    pub fn time_left(&self) -> Option<Duration> {
        let to_limit = |limit: u64| limit.saturating_sub(self.hits) as f64 * self.done as f64 / self.hits as f64;
        let seeds = ((self.total - self.done) as f64).min(self.limit.map_or(f64::INFINITY, to_limit));
        Duration::try_from_secs_f64(seeds / self.rate()).ok()
    }

    /// Whether the last seed or the limit has been reached.
    pub fn is_finished(&self) -> bool {
        self.done == self.total || self.limit.is_some_and(|limit| self.hits >= limit)
    }
}

/// A search that is about to run.
#[must_use]
pub struct Search<'a> {
    finder: &'a Finder,
    seeds: Seeds,
    /// Why the search cannot run, if the seeds are not its game's.
    refusal: Option<FindError>,
    progress: Progress,
    threads: usize,
    cancel: Option<&'a AtomicBool>,
    /// A prefilter that drops seeds before the plan runs: the GPU, if one is used.
    ahead: Option<Box<Survivors<'a>>>,
}

type PortionHits = Result<Vec<i64>, FindError>;
type Survivors<'a> = dyn Fn(&Seeds) -> PortionHits + Send + Sync + 'a;

/// Some seeds that a worker has taken, and where their hits will arrive.
struct Portion {
    seeds: Seeds,
    hits: Receiver<PortionHits>,
}

/// The seeds that nobody has taken. Portions join the queue under the same lock, and so in order.
type SeedQueue = Mutex<(Seeds, Option<SyncSender<Portion>>)>;

impl<'a> Search<'a> {
    pub(super) fn new(finder: &'a Finder, seeds: Seeds) -> Self {
        let (seeds, refusal) = match seeds.in_game(finder.game()) {
            Ok(fitted) => (fitted, None),
            Err(refusal) => (seeds, Some(refusal)),
        };
        let total = seeds.len().try_into().unwrap_or(u64::MAX);
        let progress = Progress { done: 0, total, hits: 0, elapsed: Duration::ZERO, limit: None, resumed_at: 0 };
        Self { finder, seeds, refusal, progress, threads: rayon::current_num_threads(), cancel: None, ahead: None }
    }

    /// Stops at this many hits, which are the first in the order of the seeds.
    pub fn limit(mut self, hits: u64) -> Self {
        self.progress.limit = Some(hits);
        self
    }

    /// Resumes after the `done` seeds and `hits` of an earlier search's [`Progress`].
    pub fn resume(mut self, done: u64, hits: u64) -> Self {
        let done = done.min(self.progress.total);
        self.progress = Progress { done, hits, resumed_at: done, ..self.progress };
        self
    }

    /// Sets how many threads the search starts. By default, as many as the current `rayon` pool has.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// Ends the search early, without an error, once `flag` is set.
    pub fn cancel(mut self, flag: &'a AtomicBool) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Sends the seeds through a graphics card first. The hits are the same.
    ///
    /// # Panics
    /// If the card was set up for another finder.
    #[cfg(feature = "gpu")]
    pub fn gpu(mut self, gpu: &'a super::Gpu<'a>) -> Self {
        assert!(std::ptr::eq(gpu.finder, self.finder), "the card was set up for another finder");
        self.ahead = Some(Box::new(|seeds| gpu.survivors(seeds)));
        self
    }

    /// Runs the search. `report` gets the new hits, in the order of the seeds, and can stop the search with an error.
    ///
    /// `report` is called on this thread, at least ten times a second even with no hit, and last with the final counts.
    pub fn run<E: From<FindError>>(
        self,
        report: impl FnMut(&[i64], &Progress) -> Result<(), E>,
    ) -> Result<Progress, E> {
        if let Some(refusal) = self.refusal {
            return Err(refusal.into());
        }
        let stop = AtomicBool::new(false);
        let order = match self.finder.order(self.cancel.unwrap_or(&stop)) {
            Err(WorldError::Cancelled) => return Ok(self.progress),
            order => order.map_err(FindError::from)?,
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|cause| FindError::Machine(cause.into()))?;
        let (queue, portions) = sync_channel(LEAD * pool.current_num_threads());
        let supply = Mutex::new((self.seeds.skip(self.progress.done.into()), Some(queue)));
        // Start all workers at once: one that began its loop inside another's parallel job would block it for good.
        let begun = Barrier::new(pool.current_num_threads());
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| {
                begun.wait();
                self.work(order, &supply, &stop);
            });
            let result = self.gather(portions, report);
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn work(&self, order: &Order, supply: &SeedQueue, stop: &AtomicBool) {
        let mut candidate = SeedCandidate::new(&self.finder.query, EvalMode::Fast, stop);
        let (mut size, time) = (1, if self.ahead.is_some() { GPU_PORTION_TIME } else { PORTION_TIME });
        while let Some((seeds, answer)) = take(supply, size) {
            let start = Instant::now();
            let hits = self.sift(order, &mut candidate, &seeds);
            let crowding = hits.as_ref().map_or(0, Vec::len) as f64 / PORTION_HITS as f64;
            let load = start.elapsed().div_duration_f64(time).max(crowding);
            size = ((size as f64 / load.clamp(0.25, 4.0)).round() as u128).clamp(1, u32::MAX.into());
            // The receiver is gone once the search has ended.
            _ = answer.send(hits);
        }
    }

    fn sift(&self, order: &Order, candidate: &mut SeedCandidate, seeds: &Seeds) -> Result<Vec<i64>, FindError> {
        if seeds.shared_bits() > 0 && order.rules_out_all(self.finder, candidate, seeds)? {
            return Ok(Vec::new());
        }
        let mut seeds = match &self.ahead {
            Some(survivors) => Seeds::list(survivors(seeds)?),
            None => seeds.clone(),
        };
        let (mut hits, mut batch) = (Vec::new(), Vec::new());
        while !seeds.is_empty() {
            seeds.take(BATCH).fill(&mut batch);
            seeds = seeds.skip(BATCH);
            order.retain(self.finder, candidate, &mut batch)?;
            hits.extend_from_slice(&batch);
        }
        Ok(hits)
    }

    fn gather<E: From<FindError>>(
        &self,
        portions: Receiver<Portion>,
        mut report: impl FnMut(&[i64], &Progress) -> Result<(), E>,
    ) -> Result<Progress, E> {
        let (start, mut progress, mut hits) = (Instant::now(), self.progress, Vec::new());
        let (mut awaited, mut tick) = (None, start + TICK);
        let mut ended = progress.is_finished();
        loop {
            while !ended && hits.len() < PORTION_HITS && Instant::now() < tick {
                let Some(portion) = awaited.take().or_else(|| portions.recv().ok()) else { return Ok(progress) };
                match portion.hits.recv_timeout(tick.saturating_duration_since(Instant::now())) {
                    Ok(found) => hits.extend(admit(&mut progress, &portion.seeds, found?)),
                    Err(RecvTimeoutError::Timeout) => awaited = Some(portion),
                    // The portion's worker has panicked, and the scope passes the panic on.
                    Err(RecvTimeoutError::Disconnected) => return Ok(progress),
                }
                ended = progress.is_finished();
            }
            progress.elapsed = start.elapsed();
            report(&hits, &progress)?;
            if ended || self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return Ok(progress);
            }
            (hits, tick) = (Vec::new(), Instant::now() + TICK);
        }
    }
}

/// The next seeds, and where to send their hits; `None` when there are no more or the search has ended.
fn take(supply: &SeedQueue, count: u128) -> Option<(Seeds, SyncSender<PortionHits>)> {
    let (rest, queue) = &mut *supply.lock().ok()?;
    let (seeds, (answer, hits)) = (rest.take(count), sync_channel(1));
    *rest = rest.skip(count);
    queue.take_if(|_| seeds.is_empty());
    queue.as_ref()?.send(Portion { seeds: seeds.clone(), hits }).ok()?;
    Some((seeds, answer))
}

/// Adds a portion to `progress`. At the limit it stops just after the last hit, so that a search with a higher limit
/// can resume from there.
fn admit(progress: &mut Progress, seeds: &Seeds, mut hits: Vec<i64>) -> Vec<i64> {
    let room = progress.limit.map_or(u64::MAX, |limit| limit - progress.hits);
    let mut done = seeds.len() as usize;
    if hits.len() as u64 >= room {
        hits.truncate(room as usize);
        let mut rest = seeds.iter();
        done = hits.iter().filter_map(|&hit| rest.position(|seed| seed == hit)).map(|skipped| skipped + 1).sum();
    }
    (progress.done, progress.hits) = (progress.done + done as u64, progress.hits + hits.len() as u64);
    hits
}
