//! Many seeds on many threads, with the hits in order.

use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use worldloom_save::clock::Instant;
use worldloom_world::WorldError;

use super::board::{Board, Closing};
use super::plan::Order;
use super::prefilter::Prefilter;
use super::sifter::{MOST_HITS, Sifted, Sifter};
use super::{FindError, Finder, Seeds, Wait};

/// How often progress is reported to the caller.
const TICK: Duration = Duration::from_millis(100);
/// A worker sizes its stretches of seeds to take about this long.
const STRETCH_TIME: Duration = Duration::from_millis(10);
/// Workers queue for a graphics card, and that wait must not shrink their stretches to nothing.
const GPU_STRETCH_TIME: Duration = Duration::from_millis(100);
/// How many stretches for each thread may wait behind an unfinished one.
const LEAD: usize = 32;
/// The most hits in the first report.
const FIRST_QUOTA: usize = 16;

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How many seeds, from the first on, have been judged and their hits handed over.
    pub position: u128,
    /// The `position`, or `u64::MAX` if it is more. Only [`Finder::any_order`] gets so far.
    pub done: u64,
    /// How many seeds the search has, or `u64::MAX` if more.
    pub total: u64,
    /// How many hits have been handed over.
    pub hits: u64,
    /// The time since the search began or was resumed.
    pub elapsed: Duration,
    len: u128,
    limit: Option<u64>,
    resumed_at: u128,
}

impl Progress {
    /// The speed of the search, in seeds a second.
    pub fn rate(&self) -> f64 {
        (self.position - self.resumed_at) as f64 / self.elapsed.as_secs_f64().max(1e-9)
    }

    /// The time to the next hit, if hits keep coming as they have. `None` until a seed is done.
    pub fn next_hit(&self) -> Option<Wait> {
        (self.position > self.resumed_at).then(|| Wait::after(self.position as f64 / self.rate(), self.hits as f64))
    }

    /// The time to the last seed, or to the limit if hits keep coming as they have. `None` until a seed is done.
    pub fn time_left(&self) -> Option<Duration> {
        let to_limit = |limit: u64| limit.saturating_sub(self.hits) as f64 * self.position as f64 / self.hits as f64;
        let seeds = ((self.len - self.position) as f64).min(self.limit.map_or(f64::INFINITY, to_limit));
        Duration::try_from_secs_f64(seeds / self.rate()).ok()
    }

    /// Whether the last seed or the limit has been reached.
    pub fn is_finished(&self) -> bool {
        !self.has_seeds_left() || self.limit.is_some_and(|limit| self.hits >= limit)
    }

    /// Whether a search could go on from here.
    pub fn has_seeds_left(&self) -> bool {
        self.position < self.len
    }

    fn move_to(&mut self, position: u128) {
        (self.position, self.done) = (position, position.try_into().unwrap_or(u64::MAX));
    }

    /// Takes at most `most` hits from the next stretch, and leaves the rest of it. It stops just after the last hit that
    /// it may take, so that a search with a higher limit can resume from there.
    fn admit(&mut self, stretch: &mut Sifted, most: usize) -> Vec<i64> {
        let room = self.limit.map_or(u64::MAX, |limit| limit - self.hits).min(most as u64) as usize;
        let done = stretch.positions.get(room - 1).map_or(stretch.done, |last| last + 1);
        let hits = Vec::from_iter(stretch.hits.drain(..room.min(stretch.hits.len())));
        stretch.positions = stretch.positions[hits.len()..].iter().map(|position| position - done).collect();
        stretch.done -= done;
        self.move_to(self.position + done);
        self.hits += hits.len() as u64;
        hits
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
    ahead: Option<&'a dyn Prefilter>,
}

impl<'a> Search<'a> {
    pub(super) fn new(finder: &'a Finder, seeds: Seeds) -> Self {
        let (seeds, refusal) = match seeds.in_game(finder.game()) {
            Ok(fitted) => (fitted, None),
            Err(refusal) => (seeds, Some(refusal)),
        };
        let total = seeds.len().try_into().unwrap_or(u64::MAX);
        let (len, elapsed) = (seeds.len(), Duration::ZERO);
        let progress = Progress { position: 0, done: 0, total, hits: 0, elapsed, len, limit: None, resumed_at: 0 };
        Self { finder, seeds, refusal, progress, threads: rayon::current_num_threads(), cancel: None, ahead: None }
    }

    /// Stops at this many hits, which are the first in the order of the seeds.
    pub fn limit(mut self, hits: u64) -> Self {
        self.progress.limit = Some(hits);
        self
    }

    /// Resumes after the `done` seeds and `hits` of an earlier search's [`Progress`].
    pub fn resume(self, done: u64, hits: u64) -> Self {
        self.resume_at(done.into(), hits)
    }

    /// Like [`resume`](Self::resume), from a [`Progress::position`].
    pub fn resume_at(mut self, position: u128, hits: u64) -> Self {
        self.progress.move_to(position.min(self.progress.len));
        self.progress = Progress { hits, resumed_at: self.progress.position, ..self.progress };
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
        self.ahead = Some(gpu);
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
        let board = Board::new(self.progress.position..self.progress.len, LEAD * pool.current_num_threads());
        // Start all workers at once: one that began its loop inside another's parallel job would block it for good.
        let begun = Barrier::new(pool.current_num_threads());
        pool.in_place_scope(|scope| {
            let _closing = Closing(&board);
            scope.spawn_broadcast(|_, _| {
                begun.wait();
                self.work(order, &board, &stop);
            });
            let result = self.gather(&board, report);
            stop.store(true, Ordering::Relaxed);
            result
        })
    }

    fn work(&self, order: &Order, board: &Board, stop: &AtomicBool) {
        let (_closing, mut sifter) = (Closing(board), Sifter::new(self.finder, order, stop));
        sifter.ahead = self.ahead;
        let (mut len, time) = (1, if self.ahead.is_some() { GPU_STRETCH_TIME } else { STRETCH_TIME });
        while let Some(stretch) = board.take(len) {
            let start = Instant::now();
            let outcome = sifter.sift(&self.seeds.take(stretch.end).skip(stretch.start), 2 * time);
            let done = outcome.as_ref().map_or(0, |sifted| sifted.done);
            let load = start.elapsed().div_duration_f64(time).clamp(0.25, 4.0);
            len = ((done as f64 / load).round() as u128).max(1);
            board.finish(stretch, outcome);
        }
    }

    fn gather<E: From<FindError>>(
        &self,
        board: &Board,
        mut report: impl FnMut(&[i64], &Progress) -> Result<(), E>,
    ) -> Result<Progress, E> {
        let (start, mut progress) = (Instant::now(), self.progress);
        let (mut stretch, mut quota) = (Sifted::default(), FIRST_QUOTA);
        loop {
            let (tick, mut hits, mut failure) = (Instant::now() + TICK, Vec::new(), None);
            while !progress.is_finished() && failure.is_none() && hits.len() < quota {
                if stretch.done > 0 {
                    hits.extend(progress.admit(&mut stretch, quota - hits.len()));
                    continue;
                }
                let time = Some(tick.saturating_duration_since(Instant::now())).filter(|time| !time.is_zero());
                match time.and_then(|time| board.collect(time)) {
                    Some(Ok(sifted)) => stretch = sifted,
                    Some(Err(cause)) => failure = Some(cause),
                    None => break,
                }
            }
            // What came before a failure is reported, so that a checkpoint can go on from there.
            progress.elapsed = start.elapsed();
            report(&hits, &progress)?;
            failure.map_or(Ok(()), Err)?;
            // A caller that is slow over each hit gets few at a time, so that the search can stop soon.
            let is_slow = start.elapsed() - progress.elapsed > 4 * TICK;
            quota = if is_slow { hits.len().div_ceil(2).max(1) } else { quota.max(2 * hits.len()).min(MOST_HITS) };
            // The board closes early only if a worker has panicked, and the scope passes the panic on.
            if progress.is_finished() || board.is_closed() || self.cancel.is_some_and(|it| it.load(Ordering::Relaxed)) {
                return Ok(progress);
            }
        }
    }
}
