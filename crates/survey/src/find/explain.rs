//! A search's plan, measured for its user.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use worldloom_world::WorldError;

use super::candidate::{EvalMode, SeedCandidate};
use super::forecast::Trial;
use super::plan::{Dear, Order, SearchStep, StepTally, family};
use super::{FindError, Finder, Wait};

/// How long the whole plan is timed.
const EXPLAIN_TIME: Duration = Duration::from_millis(300);

/// The steps of a search in their order, as measured on random seeds with one thread. It prints as a table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SearchPlan {
    /// The steps in order. Each takes the seeds that the one before has passed.
    pub steps: Vec<PlanStep>,
    /// How many seeds were tried.
    pub sampled: usize,
    /// How many of the sampled seeds matched.
    pub hits: usize,
    /// The mean time for one seed, over all steps.
    pub seconds_per_seed: f64,
    /// The time to the next hit among seeds in their usual order, or at random.
    pub next_hit: Wait,
    /// The time to the next hit in [any order](Finder::any_order); `None` if the query has nothing to solve for.
    pub next_hit_in_any_order: Option<Wait>,
}

/// One step of a [`SearchPlan`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlanStep {
    /// The clause that the step tests, and then its child clauses, in the order in which they are tried.
    pub clauses: Vec<String>,
    /// The step's method of testing, in words.
    pub method: String,
    /// How many sampled seeds reached this step.
    pub entered: usize,
    /// How many seeds passed this step.
    pub passed: usize,
    /// The total time that this step took.
    pub seconds: f64,
}

impl SearchPlan {
    /// Whether [any order](Finder::any_order) finds hits so much sooner that it is worth a word.
    pub fn any_order_helps(&self) -> bool {
        const NOTICED: f64 = 0.2;
        let usual = self.next_hit.seconds;
        self.next_hit_in_any_order.is_some_and(|any| usual > NOTICED && usual > 4.0 * any.seconds)
    }

    pub(super) fn measure(finder: &Finder) -> Result<Self, FindError> {
        let never = AtomicBool::new(false);
        let order = finder.order(&never)?;
        let tallies = order.measure_steps(
            finder,
            &mut SeedCandidate::new(&finder.query, EvalMode::Fast, &never),
            EXPLAIN_TIME,
        )?;
        let step = |(step, tally): (&SearchStep, &StepTally)| {
            let (nodes, method) = match *step {
                SearchStep::Screen(at) => (vec![finder.screens[at].node], finder.screens[at].to_string()),
                SearchStep::NearSpawn => (finder.query.near_spawn.roots(), "wherever the spawn can lie".to_owned()),
                SearchStep::Check(root) => (family(&order.children, root), "in full".to_owned()),
                SearchStep::OnLand(root) => {
                    let method = match Dear::of(&finder.query, root) {
                        Some(Dear::Blocks) => "in the blocks",
                        Some(Dear::Variants) => "with its filters",
                        _ => "on the land",
                    };
                    (family(&order.children, root), method.to_owned())
                }
            };
            let clauses = nodes.into_iter().map(|node| finder.query.nodes[node].text.clone()).collect();
            PlanStep { clauses, method, entered: tally.entered, passed: tally.passed, seconds: tally.seconds }
        };
        let (sampled, hits) = (tallies[0].entered, tallies[tallies.len() - 1].passed);
        let seconds_per_seed = tallies.iter().map(|tally| tally.seconds).sum::<f64>() / sampled as f64;
        let trial = Trial::run(finder)?;
        let mut seeds_per_hit = Wait::after(sampled as f64, hits as f64);
        if hits == 0 {
            let solved = trial.as_ref().map_or(seeds_per_hit, |trial| trial.seeds_per_hit);
            seeds_per_hit = seeds_per_hit.or_longer(solved).or_longer(order.clause_by_clause(finder)?);
        }
        Ok(Self {
            steps: order.steps.iter().zip(&tallies).map(step).collect(),
            sampled,
            hits,
            seconds_per_seed,
            next_hit: seeds_per_hit.times(seconds_per_seed),
            next_hit_in_any_order: trial.map(|trial| trial.wait(seeds_per_hit)),
        })
    }
}

impl Order {
    /// How many seeds there are to one hit, if the root clauses are met independently of each other.
    fn clause_by_clause(&self, finder: &Finder) -> Result<Wait, WorldError> {
        let (never, roots) = (AtomicBool::new(false), finder.query.children(None));
        let mut candidate = SeedCandidate::new(&finder.query, EvalMode::Fast, &never);
        let mut seeds = Wait::after(1.0, 1.0);
        for &root in roots.iter().filter(|_| roots.len() > 1) {
            let is_own = |step: &SearchStep| match *step {
                SearchStep::Screen(at) => family(&self.children, root).contains(&finder.screens[at].node),
                SearchStep::Check(node) | SearchStep::OnLand(node) => node == root,
                SearchStep::NearSpawn => false,
            };
            let alone =
                Self { steps: self.steps.iter().copied().filter(is_own).collect(), children: self.children.clone() };
            let tallies = alone.measure_steps(finder, &mut candidate, EXPLAIN_TIME / roots.len() as u32)?;
            let own = Wait::after(tallies[0].entered as f64, tallies[tallies.len() - 1].passed as f64);
            seeds = Wait { is_lower_bound: seeds.is_lower_bound || own.is_lower_bound, ..seeds.times(own.seconds) };
        }
        Ok(seeds)
    }
}

impl fmt::Display for SearchPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step   µs a seed    passes  test")?;
        for (number, PlanStep { clauses, method, entered, passed, seconds }) in (1..).zip(&self.steps) {
            let mean = |sum: f64| sum / *entered as f64;
            let (cost, passes) = match entered {
                0 => ("?".to_owned(), "?".to_owned()),
                _ => (format!("{:.3}", mean(seconds * 1e6)), format!("{:.3}%", mean(*passed as f64 * 100.0))),
            };
            write!(f, "\n{number:>4} {cost:>11} {passes:>9}  {} ({method})", clauses[0])?;
            clauses[1..].iter().try_for_each(|clause| write!(f, "\n{:28}  then {clause}", ""))?;
        }
        Ok(())
    }
}
