//! How long a search will take to find a hit.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;

use worldloom_save::clock::Instant;

use super::any_order::{AnyOrder, Solution};
use super::sifter::Sifter;
use super::{FindError, Finder};

/// How long a search in any order is tried, once with probes alone and once as it would run.
const TRIAL: Duration = Duration::from_millis(150);

/// The expected time to the next hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wait {
    /// The mean time between two hits.
    pub seconds: f64,
    /// Whether no hit has been seen that could give a mean, so that the true one may be far longer.
    pub is_lower_bound: bool,
}

impl Wait {
    /// The wait that follows from so many hits in so much time.
    pub(super) fn after(seconds: f64, hits: f64) -> Self {
        Self { seconds: seconds / hits.max(1.0), is_lower_bound: hits == 0.0 }
    }

    /// This wait on so many threads.
    #[must_use]
    pub fn on_threads(self, threads: usize) -> Self {
        self.times((threads.max(1) as f64).recip())
    }

    /// The wait for so many hits.
    #[must_use]
    pub fn times(self, factor: f64) -> Self {
        Self { seconds: self.seconds * factor, ..self }
    }

    /// The better of two estimates of one wait: the longer, since each leaves something out.
    pub(super) fn or_longer(self, other: Self) -> Self {
        if other.seconds > self.seconds { other } else { self }
    }
}

/// What a short search in any order tells.
pub(super) struct Trial {
    wait: Wait,
    /// How many seeds there are to one hit in the usual order, in place of the seconds of a [`Wait`].
    pub(super) seeds_per_hit: Wait,
    /// The time that this order takes for the candidates that one seed of the usual order holds.
    seconds_per_seed: f64,
}

impl Trial {
    /// The time to a hit in any order. Where the trial saw none, the odds of the usual order tell more.
    pub(super) fn wait(&self, seeds_per_hit: Wait) -> Wait {
        if self.wait.is_lower_bound {
            self.wait.or_longer(seeds_per_hit.times(self.seconds_per_seed))
        } else {
            self.wait
        }
    }

    /// `None` if the query has no structures to solve for.
    pub(super) fn run(finder: &Finder) -> Result<Option<Self>, FindError> {
        let (never, Some(solution)) = (AtomicBool::new(false), finder.solution()) else { return Ok(None) };
        let order = finder.order(&never)?;
        let run = |solution: Arc<Solution>| {
            let (start, mut sifter) = (Instant::now(), Sifter::new(finder, order, &never));
            let sifted = sifter.sift(&AnyOrder::of(solution), TRIAL)?;
            Ok::<_, FindError>((sifted, sifter.tally, start.elapsed().as_secs_f64()))
        };
        // Probes alone are a fair sample of all sisters.
        let (probed, tally, seconds) = run(Arc::new(solution.with_probes_alone()))?;
        let constellation = &solution.constellation;
        let turns = probed.done as f64 / solution.span() as f64 * constellation.shifts.len() as f64;
        let families_per_turn = match tally.families {
            0 => (constellation.chance / solution.class_share()).min(turns.max(1.0).recip()),
            families => (families as f64 / turns).min(1.0),
        };
        let family_share = (families_per_turn * solution.class_share() * constellation.shifts.len() as f64).min(1.0);
        let sisters_per_hit = Wait::after(tally.seeds.max(1) as f64, tally.hits as f64);
        let wait = match (tally.families, tally.hits) {
            (0, _) => Wait::after(seconds / (families_per_turn * turns.max(1.0)), 0.0),
            (_, 0) => Wait::after(seconds, 0.0),
            _ => {
                let (sifted, _, seconds) = run(Arc::clone(solution))?;
                Wait::after(seconds, sifted.hits.len() as f64)
            }
        };
        let seeds_per_hit = sisters_per_hit.times(family_share.recip());
        let candidates =
            if tally.families == 0 { families_per_turn * turns.max(1.0) } else { tally.seeds.max(1) as f64 };
        let seconds_per_seed = family_share * seconds / candidates;
        Ok(Some(Self { wait, seeds_per_hit, seconds_per_seed }).filter(|it| it.wait.seconds.is_finite()))
    }
}
