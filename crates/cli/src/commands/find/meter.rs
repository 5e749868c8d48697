//! Reporting a search's progress, rate and expected time.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Value, json};
use worldloom_survey::find::{Finder, Progress, SearchPlan, Wait};

use crate::output::note;

/// How often a log gets a line, in place of a terminal's bar.
const LOG_EVERY: Duration = Duration::from_secs(30);
/// A search that has no hit after this time and so many seeds gets a forecast from its plan. With fewer seeds, that
/// would take too long.
const PATIENCE: (Duration, u128) = (Duration::from_secs(3), 300);

pub(super) struct Meter<'a> {
    finder: &'a Finder,
    bar: ProgressBar,
    start: Instant,
    last_logged: Instant,
    resumed_at: u128,
    /// Whether more seeds may come than a search's progress knows of.
    open_ended: bool,
    in_any_order: bool,
    /// The seeds and the hits of the portions that are closed.
    earlier: (u128, u64),
    /// The plan's time to a hit, once it has been asked for.
    planned: Option<Option<Wait>>,
}

impl<'a> Meter<'a> {
    pub(super) fn new(finder: &'a Finder, resumed_at: u128, open_ended: bool, in_any_order: bool) -> Self {
        let has_bar = !open_ended && !in_any_order;
        let style = ProgressStyle::with_template(if has_bar { "{bar:16} {wide_msg}" } else { "{wide_msg}" });
        let bar = ProgressBar::new(1).with_style(style.expect("the template is valid"));
        let (bar, start) = (bar.with_finish(ProgressFinish::AndClear), Instant::now());
        let (earlier, planned) = ((0, 0), None);
        Self { finder, bar, start, last_logged: start, resumed_at, open_ended, in_any_order, earlier, planned }
    }

    /// The seeds and the hits so far.
    pub(super) fn earlier(&self) -> (u128, u64) {
        self.earlier
    }

    /// Shows the progress, and calls `deliver`. If that `prints`, the bar is hidden meanwhile.
    pub(super) fn show<T>(&mut self, progress: &Progress, prints: bool, deliver: impl FnOnce() -> T) -> T {
        let is_slow = progress.elapsed >= PATIENCE.0 && progress.position - self.resumed_at >= PATIENCE.1;
        if is_slow && progress.hits == 0 && self.planned.is_none() && !progress.is_finished() {
            self.planned = Some(self.consult_plan());
        }
        let mut line = self.line(self.earlier.0 + progress.position, self.earlier.1 + progress.hits);
        line.extend(self.next_hit(progress));
        if let Some(left) = progress.time_left().filter(|left| !self.open_ended && left.as_secs_f64() < CENTURY) {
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

    fn consult_plan(&self) -> Option<Wait> {
        let plan = self.finder.explain().ok()?;
        if let Some(advice) = advice(&plan).filter(|_| !self.in_any_order) {
            self.bar.suspend(|| note!("{advice}"));
        }
        Some(wait_of(&plan, self.in_any_order))
    }

    fn next_hit(&self, progress: &Progress) -> Option<String> {
        let seen = progress.next_hit().filter(|_| !self.open_ended)?;
        let planned = self.planned.flatten().filter(|planned| seen.is_lower_bound && planned.seconds > seen.seconds);
        Some(format!(", next hit in {}", worded(planned.unwrap_or(seen))))
    }

    pub(super) fn close_portion(&mut self, end: &Progress) {
        self.earlier = (self.earlier.0 + end.position, self.earlier.1 + end.hits);
    }

    /// Prints the last line, with the time to the next hit if the search was `cut_short` at that progress.
    pub(super) fn finish(self, cut_short: Option<Progress>) {
        self.bar.finish_and_clear();
        let next_hit = cut_short.and_then(|progress| self.next_hit(&progress)).unwrap_or_default();
        note!("{}{next_hit}", self.line(self.earlier.0, self.earlier.1));
    }

    fn line(&self, done: u128, hits: u64) -> String {
        let rate = done.saturating_sub(self.resumed_at) as f64 / self.start.elapsed().as_secs_f64();
        format!("{} in {}, {}", counted(hits as f64, "hit"), counted(done as f64, "seed"), per_second(rate))
    }
}

const CENTURY: f64 = 100.0 * 365.25 * 86_400.0;

fn per_second(rate: f64) -> String {
    if rate < 10.0 { format!("{rate:.2} seeds/s") } else { format!("{} seeds/s", number(rate)) }
}

fn rough(seconds: f64) -> String {
    match seconds {
        ..1.0 => "under a second".to_owned(),
        ..CENTURY => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        _ => "over a century".to_owned(),
    }
}

fn worded(Wait { seconds, is_lower_bound, .. }: Wait) -> String {
    match seconds {
        ..1.0 if is_lower_bound => format!("over {:.0} ms", 1000.0 * seconds),
        1.0..CENTURY => format!("{} {}", if is_lower_bound { "over" } else { "about" }, rough(seconds)),
        _ => rough(seconds),
    }
}

fn number(count: f64) -> String {
    if count < 1e15 { HumanCount(count as u64).to_string() } else { format!("{count:.1e}") }
}

fn counted(count: f64, thing: &str) -> String {
    format!("{} {thing}{}", number(count), if count as u64 == 1 { "" } else { "s" })
}

/// The time to the next hit, on all threads.
fn wait_of(plan: &SearchPlan, in_any_order: bool) -> Wait {
    let wait = plan.next_hit_in_any_order.filter(|_| in_any_order).unwrap_or(plan.next_hit);
    wait.on_threads(rayon::current_num_threads())
}

fn advice(plan: &SearchPlan) -> Option<String> {
    let wait = wait_of(plan, true);
    let gain = if wait.is_lower_bound { "far sooner".to_owned() } else { format!("in {}", worded(wait)) };
    plan.any_order_helps()
        .then(|| format!("hint: --any solves for the structures' positions, and expects a hit {gain}"))
}

/// The expected rate and time of a search with this plan, in words and as JSON. It has `seeds` unless it runs in any
/// order.
pub(super) fn forecast(plan: &SearchPlan, seeds: Option<u128>, limit: Option<u64>) -> (String, Value) {
    let (threads, wait) = (rayon::current_num_threads(), wait_of(plan, seeds.is_none()));
    let on_threads = counted(threads as f64, "thread");
    let mut lines = vec![
        format!("sample: {} in {}", counted(plan.hits as f64, "hit"), counted(plan.sampled as f64, "random seed")),
        format!("next hit: in {}, on {on_threads}", worded(wait)),
    ];
    let mut figures = json!({ "threads": threads, "next_hit": wait, "any_helps": plan.any_order_helps() });
    let to_limit = limit.map(|limit| wait.times(limit as f64));
    if let Some(seeds) = seeds {
        let rate = threads as f64 / plan.seconds_per_seed;
        let known = to_limit.filter(|wait| !wait.is_lower_bound);
        let seeds = (seeds as f64).min(known.map_or(f64::INFINITY, |wait| (wait.seconds * rate).ceil()));
        let (time, count) = (rough(seeds / rate), counted(seeds, "seed"));
        lines.push(format!("expected time: {time} for {count}, at {} on {on_threads}", per_second(rate)));
        lines.extend(advice(plan));
        (figures["seeds"], figures["seeds_per_second"]) = (json!(seeds), json!(rate));
        figures["seconds"] = json!(seeds / rate);
    } else if let Some((wait, limit)) = to_limit.zip(limit) {
        lines.push(format!("expected time: {} for {}", worded(wait), counted(limit as f64, "hit")));
        figures["seconds"] = json!(wait.seconds);
    }
    (lines.join("\n"), figures)
}
