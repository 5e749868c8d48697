//! One worker's way through a stretch of seeds.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use worldloom_save::clock::Instant;

use super::any_order::{AnyOrder, Family, Solution};
use super::candidate::{EvalMode, SeedCandidate};
use super::judge::rules_out_sisters;
use super::plan::{BATCH, Order};
use super::prefilter::{MOST_SEEDS, Prefilter, SeedLattice};
use super::seeds::Sequence;
use super::{FindError, Finder, Seeds};

/// A stretch ends at about this many hits, which bounds the memory.
pub(super) const MOST_HITS: usize = 4096;
/// A batch grows while it takes less than this, and shrinks when it takes four times as long.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// The fewest seeds that are worth the way to a graphics card.
const FEWEST_FOR_CARD: u128 = 1 << 10;
/// About how many sisters go there in the probes of several families.
const PROBED_AT_ONCE: u64 = 1 << 18;
/// How many families' probes are remembered.
const MOST_PROBES: usize = 1024;

/// Whether the probe of a family had a hit, by its first seed and its length. Several workers may share a family.
pub(super) type Probes = Mutex<HashMap<(i64, u64), bool>>;

/// The outcome of [`Finder::sift`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sifted {
    /// The seeds that match, in their order.
    pub hits: Vec<i64>,
    /// How many seeds were dealt with. [Skip](Seeds::skip) so many to go on.
    pub done: u128,
    /// The position of each hit among the seeds.
    pub(super) positions: Vec<u128>,
}

/// What the probes of a search in any order have met.
#[derive(Clone, Copy, Default)]
pub(super) struct ProbeTally {
    pub(super) families: u64,
    pub(super) seeds: u128,
    pub(super) hits: usize,
}

pub(super) struct Sifter<'a> {
    finder: &'a Finder,
    order: &'a Order,
    candidate: SeedCandidate<'a>,
    pub(super) ahead: Option<&'a dyn Prefilter>,
    pub(super) tally: ProbeTally,
    batch: u128,
    /// When the present stretch began, and how long it may take.
    allowance: (Instant, Duration),
    sifted: Sifted,
}

impl Finder {
    /// Searches the first of `seeds` on this thread, for about `time` or up to a few thousand hits, and at least one
    /// seed. They must be [in the game](Seeds::in_game).
    pub fn sift(&self, seeds: &Seeds, time: Duration) -> Result<Sifted, FindError> {
        let never = AtomicBool::new(false);
        Sifter::new(self, self.order(&never)?, &never).sift(seeds, time)
    }
}

impl<'a> Sifter<'a> {
    pub(super) fn new(finder: &'a Finder, order: &'a Order, stop: &'a AtomicBool) -> Self {
        Self {
            finder,
            order,
            candidate: SeedCandidate::new(&finder.query, EvalMode::Fast, stop),
            ahead: None,
            tally: ProbeTally::default(),
            batch: 1,
            allowance: (Instant::now(), Duration::ZERO),
            sifted: Sifted::default(),
        }
    }

    pub(super) fn sift(&mut self, seeds: &Seeds, time: Duration) -> Result<Sifted, FindError> {
        (self.allowance, self.sifted) = ((Instant::now(), time), Sifted::default());
        match seeds.sequence() {
            Sequence::Solved(order) => self.in_any_order(order, seeds.len())?,
            _ if seeds.shared_bits() > 0 && rules_out_sisters(&mut self.candidate, seeds)? => {
                self.sifted.done = seeds.len();
            }
            _ => _ = self.one_by_one(seeds)?,
        }
        Ok(std::mem::take(&mut self.sifted))
    }

    fn is_due(&self) -> bool {
        let (start, time) = self.allowance;
        self.sifted.done > 0 && (self.sifted.hits.len() >= MOST_HITS || start.elapsed() >= time)
    }

    /// Judges the seeds, batch by batch. False if the time ran out first.
    fn one_by_one(&mut self, seeds: &Seeds) -> Result<bool, FindError> {
        let mut rest = seeds.clone();
        while !rest.is_empty() {
            if self.is_due() {
                return Ok(false);
            }
            let many = rest.take(MOST_SEEDS.into());
            let prefilter = self.ahead.filter(|_| many.len() >= FEWEST_FOR_CARD);
            let done = match prefilter.map(|prefilter| prefilter.seeds(&many)).transpose()?.flatten() {
                Some(survivors) => self.judge_survivors(&many, &survivors).map(|()| many.len())?,
                None => self.next_batch(&rest)?,
            };
            self.sifted.done += done;
            rest = rest.skip(done);
        }
        Ok(true)
    }

    /// Judges the first few of `seeds`, and tells how many.
    fn next_batch(&mut self, seeds: &Seeds) -> Result<u128, FindError> {
        let (start, seeds, mut batch) = (Instant::now(), seeds.take(self.batch), Vec::new());
        seeds.fill(&mut batch);
        self.order.retain(self.finder, &mut self.candidate, &mut batch)?;
        self.note(batch, (0..).zip(seeds.iter()));
        let took = start.elapsed();
        if took > 4 * BATCH_TIME {
            self.batch = seeds.len().div_ceil(2);
        } else if took < BATCH_TIME {
            self.batch = self.batch.max(2 * seeds.len()).min(BATCH);
        }
        Ok(seeds.len())
    }

    fn judge_survivors(&mut self, seeds: &Seeds, survivors: &[u32]) -> Result<(), FindError> {
        for indexes in survivors.chunks(BATCH as usize) {
            let numbered = indexes.iter().map(|&index| (index, seeds.sequence().nth(index.into())));
            let mut batch = numbered.clone().map(|(_, seed)| seed).collect();
            self.order.retain(self.finder, &mut self.candidate, &mut batch)?;
            self.note(batch, numbered);
        }
        Ok(())
    }

    /// Adds the hits among some seeds, which come with their distances from the present position.
    fn note(&mut self, hits: Vec<i64>, mut seeds: impl Iterator<Item = (u32, i64)>) {
        let Sifted { hits: all, done, positions } = &mut self.sifted;
        let indexes = hits.iter().filter_map(|&hit| seeds.find(|&(_, seed)| seed == hit));
        positions.extend(indexes.map(|(index, _)| *done + u128::from(index)));
        all.extend(hits);
    }

    fn in_any_order(&mut self, order: &AnyOrder, len: u128) -> Result<(), FindError> {
        let end = order.first + len;
        while self.sifted.done < len && !self.is_due() {
            self.candidate.go_on()?;
            let (mut families, stretch_end) = order.families(order.first + self.sifted.done..end, self.ahead)?;
            let at_once = if self.ahead.is_some() { PROBED_AT_ONCE.div_ceil(order.solution.probe) } else { 1 };
            let mut group = Vec::new();
            loop {
                group.extend(families.by_ref().take(at_once as usize));
                if group.is_empty() {
                    break;
                }
                let survivors = self.prefilter_probes(&order.solution, &group)?;
                for (place, family) in group.drain(..).enumerate() {
                    let start = family.positions.start.max(order.first + self.sifted.done);
                    let [from, to] = [start, family.positions.end.min(end)].map(|at| at - family.positions.start);
                    self.sifted.done = start - order.first;
                    let survivors = survivors.as_ref().map(|all| &all[place][..]);
                    if self.is_due() || !self.family(&order.solution, &family, from..to, survivors)? {
                        return Ok(());
                    }
                    self.sifted.done = family.positions.start + to - order.first;
                }
            }
            self.sifted.done = stretch_end - order.first;
        }
        Ok(())
    }

    /// Whether a family has its turn here, and its low bits allow a hit.
    fn is_open(&mut self, solution: &Solution, family: &Family) -> Result<bool, FindError> {
        self.candidate.go_on()?;
        Ok(!solution.is_repeat(family) && !rules_out_sisters(&mut self.candidate, &family.sisters)?)
    }

    /// For each of some families of one pass, the sisters of its probe that the prefilter keeps, by their numbers.
    fn prefilter_probes(
        &mut self,
        solution: &Solution,
        families: &[Family],
    ) -> Result<Option<Vec<Vec<u32>>>, FindError> {
        let is_worth_it =
            (FEWEST_FOR_CARD..=MOST_SEEDS.into()).contains(&(families.len() as u128 * u128::from(solution.probe)));
        let Some(prefilter) = self.ahead.filter(|it| is_worth_it && families[0].is_first_pass && it.tests_biomes())
        else {
            return Ok(None);
        };
        let (mut places, mut lows) = (Vec::new(), Vec::new());
        for (place, family) in families.iter().enumerate() {
            if self.is_open(solution, family)? {
                places.push(place);
                lows.push(family.sisters.sequence().nth(0));
            }
        }
        let (step, len) = (1 << solution.family_bits, lows.len() as u32 * solution.probe as u32);
        let mut survivors = vec![Vec::new(); families.len()];
        let Some(numbers) = prefilter.sisters(SeedLattice { lows: &lows, step, first: 0, len })? else {
            return Ok(None);
        };
        for number in numbers {
            survivors[places[number as usize % places.len()]].push(number / places.len() as u32);
        }
        Ok(Some(survivors))
    }

    /// Judges those of the sisters with these numbers that this pass takes. False if the time ran out first.
    ///
    /// `survivors` are all that can be hits in the family's probe, where a prefilter has told.
    fn family(
        &mut self,
        solution: &Solution,
        family: &Family,
        Range { start: from, end: to }: Range<u128>,
        survivors: Option<&[u32]>,
    ) -> Result<bool, FindError> {
        if survivors.is_some_and(<[u32]>::is_empty) || survivors.is_none() && !self.is_open(solution, family)? {
            return Ok(true);
        }
        let (probe, before) = (u128::from(solution.probe), (self.sifted.done, self.sifted.hits.len()));
        let probed = family.sisters.take(probe.min(to)).skip(from);
        let mut had_hit = None;
        if family.is_first_pass {
            let is_whole = match survivors {
                Some(survivors) => {
                    let inside = survivors.iter().filter(|&&number| (from..to).contains(&number.into()));
                    self.judge_survivors(&probed, &Vec::from_iter(inside.map(|number| number - from as u32)))?;
                    self.sifted.done += probed.len();
                    true
                }
                None => self.one_by_one(&probed)?,
            };
            let hits = self.sifted.hits.len() - before.1;
            self.tally.families += 1;
            self.tally.seeds += self.sifted.done - before.0;
            self.tally.hits += hits;
            if !is_whole {
                return Ok(false);
            }
            had_hit = (hits > 0 || probed.len() == probe).then_some(hits > 0);
        }
        self.sifted.done = before.0 + probed.len();
        let others = family.sisters.take(to).skip(from.max(probe));
        if others.is_empty() {
            return Ok(true);
        }
        let is_followed_up = match had_hit {
            _ if !solution.follows_up => false,
            Some(had_hit) => had_hit,
            None => self.has_hit(&family.sisters.take(probe))?,
        };
        if is_followed_up == family.is_first_pass { self.one_by_one(&others) } else { Ok(true) }
    }

    /// Whether a probe has a hit, where an earlier stretch has run it.
    fn has_hit(&mut self, probe: &Seeds) -> Result<bool, FindError> {
        const AT_ONCE: usize = 16;
        let probes = || self.finder.probes.lock().unwrap_or_else(PoisonError::into_inner);
        let seeds = Vec::from_iter(probe.iter());
        let key = (seeds[0], seeds.len() as u64);
        if let Some(&known) = probes().get(&key) {
            return Ok(known);
        }
        let mut hits = Vec::new();
        for some in seeds.chunks(AT_ONCE) {
            if hits.is_empty() {
                hits.extend(some);
                self.order.retain(self.finder, &mut self.candidate, &mut hits)?;
            }
        }
        let mut probes = probes();
        if probes.len() == MOST_PROBES {
            probes.clear();
        }
        probes.insert(key, !hits.is_empty());
        Ok(!hits.is_empty())
    }
}
