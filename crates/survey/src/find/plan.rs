//! The order of the work, chosen by trying each step on sample seeds. No answer depends on it.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use worldloom_save::clock::Instant;
use worldloom_world::WorldError;

use super::candidate::{EvalMode, SeedCandidate};
use super::judge::Judge;
use super::kinds::Kind;
use super::query::{Place, Query};
use super::{Finder, Seeds};

/// How long the steps of one clause are timed.
const TRIAL: Duration = Duration::from_millis(12);
/// The least that one of the last steps takes for a seed. They are not timed, since one seed can take seconds.
const LAST_STEP_SECONDS: f64 = 1e-4;
/// The most seeds that go through a step at once. They fit the first-level cache.
pub(super) const BATCH: u128 = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SearchStep {
    Screen(usize),
    /// A check of the clauses about the spawn, for all the places where it can lie.
    NearSpawn,
    /// A check of a clause and its children, in all but blocks, variants and the land's tests of structures.
    Check(usize),
    /// The same check with those tests, which cost the most.
    OnLand(usize),
}

impl SearchStep {
    /// Whether two steps run together on each seed, so that they share its worlds and its spawn.
    fn joins(&self, next: &Self) -> bool {
        !matches!(self, Self::Screen(_)) && !matches!(next, Self::Screen(_))
    }
}

/// The dearest thing that a clause or one of its descendants reads, if that is left to the last steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dear {
    Land,
    Variants,
    Blocks,
}

impl Dear {
    pub(super) fn of(query: &Query, root: usize) -> Option<Self> {
        let of_kind = |kind: &Kind| match kind {
            _ if kind.needs_blocks => Some(Self::Blocks),
            _ if kind.is_filtered() => Some(Self::Variants),
            _ => kind.reads_ground().then_some(Self::Land),
        };
        family(&query.descent, root).into_iter().flat_map(|node| &query.nodes[node].kinds).filter_map(of_kind).max()
    }
}

/// The steps that a search runs on each batch of seeds, in order.
pub(super) struct Order {
    pub(super) steps: Vec<SearchStep>,
    pub(super) children: Vec<Vec<usize>>,
}

/// The measurements of one step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StepTally {
    pub(super) entered: usize,
    pub(super) passed: usize,
    pub(super) seconds: f64,
}

impl StepTally {
    /// The time that the step takes to drop one seed. Running the cheapest steps first minimises the total time.
    fn price(&self) -> f64 {
        if self.entered == 0 { f64::INFINITY } else { self.seconds / ((self.entered - self.passed) as f64 + 0.1) }
    }
}

impl Finder {
    pub(super) fn order(&self, stop: &AtomicBool) -> Result<&Order, WorldError> {
        if let Some(order) = self.order.get() {
            return Ok(order);
        }
        let order = Order::choose(self, &mut SeedCandidate::new(&self.query, EvalMode::Fast, stop))?;
        Ok(self.order.get_or_init(|| order))
    }
}

impl Order {
    fn choose(finder: &Finder, candidate: &mut SeedCandidate) -> Result<Self, WorldError> {
        let query = &finder.query;
        let mut children = query.descent.clone();
        let screens = || (0..finder.screens.len()).filter(|&at| !finder.screens[at].widened);
        let screens_of = |node| screens().filter(move |&at| finder.screens[at].node == node);
        let steps_of = |root: usize| {
            let settled = screens_of(root).any(|at| finder.screens[at].settles) || query.nodes[root].needs_blocks();
            screens_of(root)
                .map(SearchStep::Screen)
                .chain((!settled).then_some(SearchStep::Check(root)))
                .collect::<Vec<_>>()
        };
        let mut dear =
            Vec::from_iter(query.children(None).into_iter().filter_map(|root| Some((Dear::of(query, root)?, root))));
        dear.sort();
        let last_steps = Vec::from_iter(dear.into_iter().map(|(_, root)| SearchStep::OnLand(root)));
        let near_spawn = Vec::from_iter((!query.near_spawn.roots().is_empty()).then_some(SearchStep::NearSpawn));
        if query.nodes.len() == 1 && screens().count() == finder.screens.len() {
            return Ok(Self { steps: [near_spawn, steps_of(0), last_steps].concat(), children });
        }
        let mut trial = |steps: Vec<SearchStep>, children: &[Vec<usize>]| {
            if steps.is_empty() {
                return Ok(Vec::new());
            }
            Self { steps, children: children.to_vec() }.measure_steps(finder, candidate, TRIAL)
        };
        for parent in 0..children.len() {
            if children[parent].len() > 1 {
                let price = |&child: &usize| Ok((trial(vec![SearchStep::Check(child)], &children)?[0].price(), child));
                children[parent] =
                    cheapest_first(children[parent].iter().map(price).collect::<Result<_, WorldError>>()?);
            }
        }
        let (mut priced, mut dearest) = (Vec::new(), if last_steps.is_empty() { 0.0 } else { LAST_STEP_SECONDS });
        for root in query.children(None) {
            // A check is timed after its screens, so it must stay after them in the order.
            let mut price = 0.0_f64;
            for (step, tally) in steps_of(root).into_iter().zip(trial(steps_of(root), &children)?) {
                price = price.max(tally.price());
                priced.push((price, step));
            }
            dearest = dearest.max(price);
        }
        if !near_spawn.is_empty() {
            // It must come before the first check that works out the spawn.
            let needs_spawn =
                |step| matches!(step, SearchStep::Check(root) if !matches!(query.nodes[root].place, Place::Fixed(_)));
            let checks = priced.iter().filter(|(_, step)| needs_spawn(*step)).map(|&(price, _)| price);
            let price = checks.fold(trial(near_spawn, &children)?[0].price(), f64::min);
            priced.insert(0, (price, SearchStep::NearSpawn));
        }
        for (at, _) in finder.screens.iter().enumerate().filter(|(_, screen)| screen.widened) {
            let tally = trial(vec![SearchStep::Screen(at)], &children)?[0];
            // A widened screen only repeats what a check will find, so it is used only if it saves time.
            if tally.passed < tally.entered && tally.price() < dearest {
                priced.push((tally.price(), SearchStep::Screen(at)));
            }
        }
        Ok(Self { steps: [cheapest_first(priced), last_steps].concat(), children })
    }

    #[cfg(feature = "gpu")]
    pub(super) fn screens<'a>(&self, finder: &'a Finder) -> impl Iterator<Item = &'a super::Screen> {
        self.steps
            .iter()
            .filter_map(|&step| if let SearchStep::Screen(at) = step { Some(&finder.screens[at]) } else { None })
    }

    /// Keeps the seeds that match, in their order.
    pub(super) fn retain(
        &self,
        finder: &Finder,
        candidate: &mut SeedCandidate,
        seeds: &mut Vec<i64>,
    ) -> Result<(), WorldError> {
        let mut runs = self.steps.chunk_by(SearchStep::joins);
        runs.try_for_each(|run| self.run(finder, candidate, run, seeds, |_, _| {}))
    }

    /// Runs one screen or some checks. After each test, `note` gets the step's index and how many seeds passed.
    fn run(
        &self,
        finder: &Finder,
        candidate: &mut SeedCandidate,
        steps: &[SearchStep],
        seeds: &mut Vec<i64>,
        mut note: impl FnMut(usize, usize),
    ) -> Result<(), WorldError> {
        candidate.go_on()?;
        if let [SearchStep::Screen(at)] = steps {
            finder.screens[*at].retain(seeds);
            note(0, seeds.len());
            return Ok(());
        }
        let mut kept = 0;
        'seeds: for at in 0..seeds.len() {
            candidate.reseed(seeds[at]);
            for (number, step) in steps.iter().enumerate() {
                let reads_ground = matches!(step, SearchStep::OnLand(_));
                let judge =
                    Judge { candidate, children: &self.children, exact_only: finder.query.exact_only, reads_ground };
                let met = match *step {
                    SearchStep::Check(node) | SearchStep::OnLand(node) => judge.meets(node, None, &mut Vec::new())?,
                    SearchStep::NearSpawn => finder.query.near_spawn.may_hold(&judge)?,
                    SearchStep::Screen(_) => continue,
                };
                note(number, met.into());
                if !met {
                    continue 'seeds;
                }
            }
            (seeds[kept], kept) = (seeds[at], kept + 1);
        }
        seeds.truncate(kept);
        Ok(())
    }

    /// Times the steps on ever larger batches of random seeds, for about `time` in all.
    pub(super) fn measure_steps(
        &self,
        finder: &Finder,
        candidate: &mut SeedCandidate,
        time: Duration,
    ) -> Result<Vec<StepTally>, WorldError> {
        let (start, mut tallies) = (Instant::now(), vec![StepTally::default(); self.steps.len()]);
        let mut sample = Seeds::random(0).at_random_in(finder.game());
        let (mut seeds, mut size) = (Vec::new(), 1);
        while size == 1 || start.elapsed() < time {
            sample.take(size).fill(&mut seeds);
            (sample, size) = (sample.skip(size), (size + size.div_ceil(2)).min(BATCH));
            let mut first = 0;
            for run in self.steps.chunk_by(SearchStep::joins) {
                let (mut entered, mut last) = (seeds.len(), Instant::now());
                self.run(finder, candidate, run, &mut seeds, |number, passed| {
                    let (tally, now) = (&mut tallies[first + number], Instant::now());
                    tally.entered +=
                        if matches!(run[0], SearchStep::Screen(_)) { std::mem::take(&mut entered) } else { 1 };
                    tally.passed += passed;
                    tally.seconds += (now - std::mem::replace(&mut last, now)).as_secs_f64();
                })?;
                first += run.len();
            }
        }
        Ok(tallies)
    }
}

fn cheapest_first<T>(mut priced: Vec<(f64, T)>) -> Vec<T> {
    priced.sort_by(|a, b| a.0.total_cmp(&b.0));
    priced.into_iter().map(|(_, it)| it).collect()
}

pub(super) fn family(children: &[Vec<usize>], root: usize) -> Vec<usize> {
    std::iter::once(root).chain(children[root].iter().flat_map(|&child| family(children, child))).collect()
}
