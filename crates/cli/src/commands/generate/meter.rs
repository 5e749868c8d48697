//! Progress and the time left, on a terminal or in a log.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar};

use crate::output::{note, progress};

/// The time between two lines in a log.
const INTERVAL: Duration = Duration::from_secs(10);

/// The fewest chunks from which the time left is worked out.
const LEAST_SAMPLE: usize = 100;

/// A bar on a terminal. Anywhere else, as under `nohup` or in a server's log, a line now and then.
pub(super) struct Meter {
    bar: ProgressBar,
    total: usize,
    /// The time and the count of the first report, which holds what an earlier run has done.
    first: Option<(Instant, usize)>,
    last_line: Instant,
}

impl Meter {
    pub(super) fn new(total: usize) -> Self {
        Self { bar: progress(total, "chunks"), total, first: None, last_line: Instant::now() }
    }

    /// Shows that `done` chunks are done. Gives true, to go on.
    pub(super) fn show(&mut self, done: usize) -> bool {
        self.bar.set_position(done as u64);
        let (started, done_before) = *self.first.get_or_insert_with(|| {
            self.bar.reset_eta();
            (Instant::now(), done)
        });
        if self.bar.is_hidden() && self.last_line.elapsed() >= INTERVAL && done >= done_before + LEAST_SAMPLE {
            self.last_line = Instant::now();
            let left = started.elapsed().mul_f64(self.total.saturating_sub(done) as f64 / (done - done_before) as f64);
            let percent = done * 100 / self.total.max(1);
            let [done, total] = [done, self.total].map(|count| HumanCount(count as u64));
            note!("{done} of {total} chunks ({percent}%), {} left", HumanDuration(left));
        }
        true
    }
}
