//! The order of seeds that finds a query's hits soonest.
//!
//! 1. The lowest 18 to 20 bits of a seed fix its attempts modulo a small power of two. Most values of them cannot give
//!    the query's [`Constellation`]; those that can are the *classes*.
//! 2. A *lift* is a class with higher bits on top, up to all that positions depend on. A few lifts are bases.
//! 3. Each shift of a base gives a *family* of sisters, which differ in their upper bits and so in their biomes.
//!
//! Up to Java 1.17 the low bits also fix much of the biome layers' luck, so most families have no hit and a few have
//! thousands. The first pass therefore *probes* a few sisters of each family, and goes through the rest only if one of
//! those is a hit. The second pass takes the sisters that the first has left.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use sha2::{Digest, Sha256};
use worldloom_model::Edition;

use super::candidate::{EvalMode, SeedCandidate};
use super::constellation::Constellation;
use super::judge::rules_out_sisters;
use super::prefilter::{MOST_SEEDS, Prefilter, SeedLattice};
use super::screen::{Condition, demand_of};
use super::seeds::has_wide_seeds;
use super::slots::{Known, SeedPool};
use super::{FindError, Finder, Seeds};

/// How many lifts are tested at once.
const LIFTS_AT_ONCE: u64 = 2048;
/// A prefilter gets as many lifts as hold about so many bases.
const PREFILTERED_BASES: f64 = 4096.0;
/// Finding the classes takes a few milliseconds, which pays only where fewer seeds are bases than this share.
const WORTH_CLASSES: f64 = 1e-4;
/// About how many lifts cost as much as the biomes of one sister, by Java's RNG and by Bedrock's.
const LIFTS_PER_SISTER: [f64; 2] = [500.0, 50.0];
/// A probe costs about this many times as much as finding its family.
const PROBE_WEIGHT: f64 = 4.0;
const SHORTEST_PROBE: u64 = 64;
/// A longer probe is not followed up in the first pass: it has had its share of the time.
const LONGEST_FOLLOWED_PROBE: u64 = 1024;

/// A query's constellation, solved as far as the lowest bits tell.
#[derive(Clone, Debug)]
pub(super) struct Solution {
    pub(super) constellation: Constellation,
    classes: Vec<i64>,
    class_bits: u32,
    /// How many low bits a family shares.
    pub(super) family_bits: u32,
    /// How many upper bits tell its sisters apart.
    sister_bits: u32,
    /// How many sisters of each family the first pass tries.
    pub(super) probe: u64,
    /// Whether the first pass tries the other sisters too, after a hit.
    pub(super) follows_up: bool,
}

/// Two passes over the families of some lifts, from one position on.
#[derive(Clone, Debug)]
pub(super) struct AnyOrder {
    pub(super) solution: Arc<Solution>,
    lifts: Range<u64>,
    pub(super) first: u128,
}

/// One turn of one family.
pub(super) struct Family {
    /// The positions of its sisters in the order.
    pub(super) positions: Range<u128>,
    pub(super) sisters: Seeds,
    pub(super) is_first_pass: bool,
    base: i64,
    shift: usize,
}

impl Finder {
    /// The seeds in the order that finds this query's hits soonest. It is the same order in every run.
    ///
    /// For clauses about structures it solves for the low bits that fix their positions, and tries the upper bits for
    /// biomes. It leaves out the few hits in a billion in which Java's RNG rejects a number while it places one of those
    /// structures. Its [length](Seeds::len) counts turns, of which a seed can have several, but no seed is a hit twice.
    pub fn any_order(&self) -> Seeds {
        match self.solution() {
            Some(solution) => AnyOrder::of(Arc::clone(solution)),
            None => Seeds::from_zero(self.game()),
        }
    }

    /// `None` if no clause asks about attempts.
    pub(super) fn solution(&self) -> Option<&Arc<Solution>> {
        self.solution.get_or_init(|| Solution::new(self).map(Arc::new)).as_ref()
    }
}

impl Solution {
    fn new(finder: &Finder) -> Option<Self> {
        let query = &finder.query;
        query
            .children(None)
            .into_iter()
            .find(|&root| query.nodes[root].is_scattered())
            .or_else(|| finder.screens.iter().find(|screen| screen.condition.is_of_positions()).map(|it| it.node))?;
        let fixed = Constellation::fixed((0..query.nodes.len()).filter_map(|index| demand_of(query, index)));
        let clusters = finder.screens.iter().filter_map(|screen| match &screen.condition {
            Condition::Constellation(cluster) => Some(cluster),
            _ => None,
        });
        let constellation = clusters.fold(&fixed, |best, it| if it.share() < best.share() { it } else { best }).clone();
        let usual_bits = if finder.game().edition() == Edition::Bedrock { 32 } else { 48 };
        let family_bits = constellation.seed_bits().unwrap_or(usual_bits);
        let sister_bits = if has_wide_seeds(finder.game()) { u64::BITS - family_bits } else { 0 };
        let class_bits = if constellation.chance < WORTH_CLASSES { constellation.lowest_bits() } else { 0 };
        let classes = if class_bits == 0 { vec![0] } else { classes(&constellation, class_bits) };
        let mut solution =
            Self { constellation, classes, class_bits, family_bits, sister_bits, probe: 0, follows_up: false };
        solution.probe = solution.probe_for(finder).max(SHORTEST_PROBE).min(1 << sister_bits);
        solution.follows_up = solution.probe <= LONGEST_FOLLOWED_PROBE;
        Some(solution)
    }

    pub(super) fn with_probes_alone(&self) -> Self {
        Self { follows_up: false, ..self.clone() }
    }

    /// The share of all seeds that are in a class.
    pub(super) fn class_share(&self) -> f64 {
        self.classes.len() as f64 / f64::from(1 << self.class_bits)
    }

    /// The length of a probe. No clock decides it, since checkpoints and shards rest on the order.
    fn probe_for(&self, finder: &Finder) -> u64 {
        const SAMPLE: usize = 4096;
        const ENOUGH: usize = 4;
        // Clauses that the constellation leaves out may rule out most of its families.
        let never = AtomicBool::new(false);
        let mut candidate = SeedCandidate::new(&finder.query, EvalMode::Fast, &never);
        let bases = self.bases(0..self.lift_count().min(SAMPLE as u64));
        let (mut tried, mut kept) = (0, 0);
        for base in bases.seeds {
            let sisters = self.sisters(base, 0);
            tried += 1;
            kept += usize::from(rules_out_sisters(&mut candidate, &sisters).is_ok_and(|is_out| !is_out));
            if kept == ENOUGH {
                break;
            }
        }
        let lifts = self.class_share() / self.constellation.share();
        let sisters = lifts / LIFTS_PER_SISTER[usize::from(self.family_bits == u32::BITS)] + 1.0;
        (PROBE_WEIGHT * sisters * f64::from(tried + 1) / (kept + 1) as f64) as u64
    }

    fn lift_count(&self) -> u64 {
        (self.classes.len() as u64) << (self.family_bits - self.class_bits)
    }

    fn lift(&self, number: u64) -> i64 {
        let count = self.classes.len() as u64;
        ((number / count) << self.class_bits) as i64 | self.classes[(number % count) as usize]
    }

    /// The bases among some lifts, each with its index among those.
    fn bases(&self, lifts: Range<u64>) -> SeedPool {
        let seeds = match self.class_bits {
            0 => (lifts.start as i64..lifts.end as i64).collect(),
            _ => lifts.map(|number| self.lift(number)).collect(),
        };
        let mut pool = SeedPool::of(seeds);
        self.constellation.retain_bases(&mut pool, Known::AllBits);
        pool
    }

    /// Like [`bases`](Self::bases), with a prefilter's help. `None` if it has no test for them.
    fn prefiltered_bases(&self, lifts: Range<u64>, prefilter: &dyn Prefilter) -> Result<Option<SeedPool>, FindError> {
        let (step, len) = (1 << self.class_bits, (lifts.end - lifts.start) as u32);
        let survivors = prefilter.bases(self, SeedLattice { lows: &self.classes, step, first: lifts.start, len })?;
        Ok(survivors.map(|indexes| {
            let seeds = indexes.iter().map(|&index| self.lift(lifts.start + u64::from(index))).collect();
            let mut pool = SeedPool { seeds, indexes };
            self.constellation.retain_bases(&mut pool, Known::AllBits);
            pool
        }))
    }

    /// The bases among the first few of some lifts, and how many lifts those are.
    fn first_bases(&self, lifts: Range<u64>, prefilter: Option<&dyn Prefilter>) -> Result<(SeedPool, u64), FindError> {
        let first = |count: u64| lifts.start..lifts.end.min(lifts.start + count);
        let many =
            first(((PREFILTERED_BASES * self.class_share() / self.constellation.chance) as u64).min(MOST_SEEDS.into()));
        if let Some(prefilter) = prefilter.filter(|_| many.end - many.start > 8 * LIFTS_AT_ONCE)
            && let Some(bases) = self.prefiltered_bases(many.clone(), prefilter)?
        {
            return Ok((bases, many.end - many.start));
        }
        let few = first(LIFTS_AT_ONCE);
        Ok((self.bases(few.clone()), few.end - few.start))
    }

    fn sisters(&self, base: i64, shift: usize) -> Seeds {
        let low = base.wrapping_sub(self.constellation.shifts[shift]) & ((1 << self.family_bits) - 1);
        let first = if self.sister_bits == 0 { i64::from(low as i32) } else { low };
        Seeds::stepped(first, 1 << self.family_bits, 1 << self.sister_bits)
    }

    /// How many positions one lift has in one pass.
    pub(super) fn span(&self) -> u128 {
        (self.constellation.shifts.len() as u128) << self.sister_bits
    }

    /// Whether a family has the constellation at an earlier shift too, under which it has its turn.
    pub(super) fn is_repeat(&self, family: &Family) -> bool {
        let shifts = &self.constellation.shifts;
        self.constellation.occurs(&[family.base.wrapping_sub(shifts[family.shift])], &shifts[..family.shift])[0]
    }
}

fn classes(constellation: &Constellation, bits: u32) -> Vec<i64> {
    const AT_ONCE: i64 = 1 << 14;
    let of_some = |first: i64| {
        let mut pool = SeedPool::of((first..first + AT_ONCE).collect());
        constellation.retain_bases(&mut pool, Known::LowestBits);
        pool.seeds
    };
    (0..1 << bits).step_by(AT_ONCE as usize).flat_map(of_some).collect()
}

impl AnyOrder {
    pub(super) fn of(solution: Arc<Solution>) -> Seeds {
        Seeds::solved(Self { lifts: 0..solution.lift_count(), solution, first: 0 })
    }

    fn pass_len(&self) -> u128 {
        u128::from(self.lifts.end - self.lifts.start) * self.solution.span()
    }

    /// How many positions there are, from the start of the first pass to the end of the last.
    pub(super) fn whole_len(&self) -> u128 {
        let is_all_probed = self.solution.probe == 1 << self.solution.sister_bits;
        self.pass_len() * if is_all_probed { 1 } else { 2 }
    }

    /// Both passes over part `number` of the lifts, counted from 1. The second pass alone would be a poor share.
    pub(super) fn shard(&self, number: u32, parts: u32) -> Seeds {
        let count = u128::from(self.lifts.end - self.lifts.start);
        let edge = |number: u32| self.lifts.start + (count * u128::from(number) / u128::from(parts)) as u64;
        Seeds::solved(Self { lifts: edge(number - 1)..edge(number), ..self.clone() })
    }

    /// The number of the lift at a position.
    fn lift_at(&self, position: u128) -> u64 {
        self.lifts.start + (position % self.pass_len() / self.solution.span()) as u64
    }

    /// The seed whose turn is at `position`, whether or not it is tried then.
    pub(super) fn seed_at(&self, position: u128) -> i64 {
        let Solution { sister_bits, .. } = *self.solution;
        let shift = (position % self.solution.span()) >> sister_bits;
        let sisters = self.solution.sisters(self.solution.lift(self.lift_at(position)), shift as usize);
        sisters.sequence().nth((position % (1 << sister_bits)) as u64)
    }

    /// The families that have turns in the first stretch of `positions`, and where that stretch ends.
    pub(super) fn families(
        &self,
        positions: Range<u128>,
        prefilter: Option<&dyn Prefilter>,
    ) -> Result<(impl Iterator<Item = Family> + use<'_>, u128), FindError> {
        let (solution, span) = (&*self.solution, self.solution.span());
        let (first_lift, start) = (self.lift_at(positions.start), positions.start - positions.start % span);
        let lifts = (positions.end - start).div_ceil(span).min((self.lifts.end - first_lift).into());
        let (bases, lifts) = solution.first_bases(first_lift..first_lift + lifts as u64, prefilter)?;
        let (is_first_pass, size) = (start < self.pass_len(), 1 << solution.sister_bits);
        let Range { start: from, end: to } = positions;
        let of_base = move |(base, index): (i64, u32)| {
            let start = start + u128::from(index) * span;
            (from.saturating_sub(start) / size..(to - start).min(span).div_ceil(size)).map(move |shift| Family {
                positions: start + shift * size..start + (shift + 1) * size,
                sisters: solution.sisters(base, shift as usize),
                is_first_pass,
                base,
                shift: shift as usize,
            })
        };
        Ok((bases.seeds.into_iter().zip(bases.indexes).flat_map(of_base), to.min(start + u128::from(lifts) * span)))
    }

    /// A short text that differs between two orders that differ.
    pub(super) fn fingerprint(&self) -> String {
        let Solution { constellation, classes, class_bits, family_bits, probe, .. } = &*self.solution;
        let numbers = classes.iter().chain(&constellation.shifts);
        let digest = numbers.fold(Sha256::new(), |digest, number| digest.chain_update(number.to_le_bytes()));
        format!(
            "from {} in lifts {:?} of {class_bits} to {family_bits} bits, with probes of {probe} and SHA-256 {:x}",
            self.first,
            self.lifts,
            digest.finalize()
        )
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use worldloom_noise::JavaRandom;
    use worldloom_world::World;

    use super::*;

    fn finder(game: &str, clauses: &[impl AsRef<str>]) -> Option<Finder> {
        Finder::builder(World::builder().game(game.parse().unwrap())).build(clauses).ok()
    }

    #[test]
    fn every_seed_with_the_attempts_has_the_constellation_and_a_class() {
        const KINDS: [&str; 8] =
            ["swamp_hut", "village", "monument", "shipwreck", "igloo|desert_pyramid", "outpost", "bastion", "slime"];
        let (mut random, never, mut telling) = (JavaRandom::new(5), AtomicBool::new(false), 0);
        for round in 0..60 {
            let mut number = |from: i32, to: i32| from + random.next_int(to - from);
            let [kind, other] = [(); 2].map(|()| KINDS[number(0, 8) as usize]);
            let (other, scale) = (if round % 4 == 0 { other } else { kind }, if kind == "slime" { 10 } else { 1 });
            let (x, z, radius) = (number(-900, 900), number(-900, 900), number(150, 450) / scale);
            let place = format!("within {radius} of {x},{z}");
            let clauses = match round % 2 {
                0 => [
                    format!("{kind} {place} as a"),
                    format!("{} {other} within {} of a", number(1, 3), number(200, 400) / scale),
                ],
                _ => [format!("{} {kind} {place}", number(1, 4)), format!("{other} in {z},{x},{radius},300")],
            };
            let Some(finder) = finder(["java-1.16", "java-1.21", "bedrock-1.21"][round % 3], &clauses) else {
                continue;
            };
            let mut candidate = SeedCandidate::new(&finder.query, EvalMode::Fast, &never);
            let mut has_attempts = |seed: &i64| !rules_out_sisters(&mut candidate, &Seeds::sisters(*seed)).unwrap();
            let seeds = Vec::from_iter(Seeds::random(round as u64).take(300).iter().filter(&mut has_attempts));
            let constellation = &finder.solution().unwrap().constellation;
            for seed in &seeds {
                let mut bases =
                    SeedPool::of(constellation.shifts.iter().map(|shift| seed.wrapping_add(*shift)).collect());
                constellation.retain_bases(&mut bases, Known::AllBits);
                let mut classes = bases.clone();
                classes.seeds.iter_mut().for_each(|base| *base &= (1 << constellation.lowest_bits()) - 1);
                constellation.retain_bases(&mut classes, Known::LowestBits);
                assert!(!bases.seeds.is_empty() && classes.indexes == bases.indexes, "{clauses:?} {seed}");
            }
            telling += usize::from(!seeds.is_empty() && constellation.is_telling());
        }
        assert!(telling >= 20, "only {telling} queries tell seeds apart");
    }

    #[test]
    fn the_two_passes_have_every_hit_of_their_families_once() {
        let finder = finder("java-1.12", &["swamp_hut within 600 as a", "swamp_hut within 150 of a"]).unwrap();
        let hits = |mut seeds: Seeds| {
            let mut hits = Vec::new();
            while !seeds.is_empty() {
                let sifted = finder.sift(&seeds, Duration::from_millis(1)).unwrap();
                seeds = seeds.skip(sifted.done);
                hits.extend(sifted.hits);
            }
            hits.sort_unstable();
            hits
        };
        // Fewer sisters keep the test short.
        let solution = Arc::new(Solution { sister_bits: 9, probe: 16, ..Solution::clone(finder.solution().unwrap()) });
        let (constellation, mut expected) = (&solution.constellation, Vec::new());
        for base in solution.bases(0..4000).seeds {
            for (number, shift) in constellation.shifts.iter().enumerate() {
                // A family with the cluster in a nearer cell too has its turn under that cell's base.
                if !constellation.occurs(&[base - shift], &constellation.shifts[..number])[0] {
                    expected.extend(hits(solution.sisters(base, number)));
                }
            }
        }
        expected.sort_unstable();
        let order = Seeds::solved(AnyOrder { solution, lifts: 0..4000, first: 0 });
        assert_eq!(hits(order.clone()), expected);
        assert!((1..expected.len()).contains(&hits(order.take(order.len() / 2)).len()), "both passes have hits");
    }
}
