//! Reporting a search's progress, rate and expected time.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};
use worldloom_survey::find::{Progress, SearchPlan};

use crate::output::note;

/// How often a log gets a line, in place of a terminal's bar.
const LOG_EVERY: Duration = Duration::from_secs(30);

pub(super) struct Meter {
    bar: ProgressBar,
    start: Instant,
    last_logged: Instant,
    resumed_at: u64,
    /// Whether more seeds may come than a search's progress knows of.
    open_ended: bool,
    /// The seeds and the hits of the portions that are closed.
    earlier: (u64, u64),
}

impl Meter {
    pub(super) fn new((resumed_at, _): (u64, u64), open_ended: bool) -> Self {
        let style = ProgressStyle::with_template(if open_ended { "{wide_msg}" } else { "{bar:16} {wide_msg}" });
        let bar = ProgressBar::new(1).with_style(style.expect("the template is valid"));
        let (bar, start) = (bar.with_finish(ProgressFinish::AndClear), Instant::now());
        Self { bar, start, last_logged: start, resumed_at, open_ended, earlier: (0, 0) }
    }

    pub(super) fn earlier_hits(&self) -> u64 {
        self.earlier.1
    }

    /// Shows the progress, and calls `deliver`. If that `prints`, the bar is hidden meanwhile.
    pub(super) fn show<T>(&mut self, progress: &Progress, prints: bool, deliver: impl FnOnce() -> T) -> T {
        let mut line = self.line(self.earlier.0 + progress.done, self.earlier.1 + progress.hits);
        if let Some(left) = progress.time_left().filter(|_| !self.open_ended) {
            line += &format!(", {} left", rough(left.as_secs_f64()));
        }
        if self.last_logged.elapsed() >= LOG_EVERY && !io::stderr().is_terminal() {
            self.last_logged = Instant::now();
            note!("{line}");
        }
        self.bar.set_length(progress.total);
        self.bar.set_position(progress.done);
        self.bar.set_message(line);
        if prints && io::stdout().is_terminal() { self.bar.suspend(deliver) } else { deliver() }
    }

    pub(super) fn close_portion(&mut self, end: &Progress) {
        self.earlier = (self.earlier.0 + end.done, self.earlier.1 + end.hits);
    }

    pub(super) fn finish(self) {
        self.bar.finish_and_clear();
        note!("{}", self.line(self.earlier.0, self.earlier.1));
    }

    fn line(&self, done: u64, hits: u64) -> String {
        let rate = done.saturating_sub(self.resumed_at) as f64 / self.start.elapsed().as_secs_f64();
        format!("{} in {}, {}", counted(hits, "hit"), counted(done, "seed"), per_second(rate))
    }
}

fn per_second(rate: f64) -> String {
    if rate < 10.0 { format!("{rate:.2} seeds/s") } else { format!("{} seeds/s", HumanCount(rate as u64)) }
}

fn rough(seconds: f64) -> String {
    const CENTURY: f64 = 100.0 * 365.25 * 86_400.0;
    match seconds {
        ..1.0 => "under a second".to_owned(),
        ..CENTURY => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => "over a century".to_owned(),
    }
}

fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The expected rate and time of a search with this plan, in words and as JSON.
pub(super) fn forecast(plan: &SearchPlan, seeds: u128, limit: Option<u64>) -> (String, Value) {
    let (threads, share) = (rayon::current_num_threads(), plan.hits as f64 / plan.sampled as f64);
    let to_limit = limit.map_or(f64::INFINITY, |limit| limit as f64 / share);
    let (seeds, rate) = ((seeds as f64).min(to_limit), threads as f64 / plan.seconds_per_seed);
    let time = rough(seeds / rate);
    let words = format!(
        "sample: {} in {}\nexpected time: {time} for {}, at {} on {}",
        counted(plan.hits as u64, "hit"),
        counted(plan.sampled as u64, "random seed"),
        counted(seeds as u64, "seed"),
        per_second(rate),
        counted(threads as u64, "thread"),
    );
    (words, json!({ "seeds": seeds.round(), "threads": threads, "seeds_per_second": rate, "seconds": seeds / rate }))
}
