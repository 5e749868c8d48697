//! Ruling out a seed by its clauses about the spawn, before the spawn is known.
//!
//! The spawn lies in a known rectangle. Each structure that could meet a clause narrows that rectangle to its own
//! surroundings, in which the next clause must be met too.

use worldloom_model::{Area, Dimension};
use worldloom_world::WorldError;

use super::clause_hit::ClauseHit;
use super::judge::{ClauseCase, Judge};
use super::kinds::Kind;
use super::query::{Place, Query};
use super::syntax::Amount;

/// The most clauses that narrow the spawn, and the densest kind that does, in chunks for each attempt. More would make
/// too many combinations.
const MOST_NARROWING: usize = 4;
const DENSEST: u32 = 100;

/// The root clauses about the spawn that can be tested without it.
#[derive(Default)]
pub(super) struct NearSpawn {
    /// Those about structures, the sparsest first, each with its radius and its count.
    structures: Vec<(usize, u32, usize)>,
    /// Those that need a biome, each with its radius.
    biomes: Vec<(usize, u32)>,
}

impl NearSpawn {
    pub(super) fn of(query: &Query) -> Self {
        let sparseness = |kind: &Kind| Some(kind.placement.as_ref()?.chunks_per_attempt().unwrap_or(u32::MAX));
        let sparseness = |index: usize| query.nodes[index].kinds.iter().map(sparseness).min().flatten();
        let (mut structures, mut biomes) = (Vec::new(), Vec::new());
        for (index, node) in query.nodes.iter().enumerate() {
            match (node.place, node.amount, &node.cells) {
                (Place::AboutSpawn(radius), Amount::AtLeast(count), None) if sparseness(index) >= Some(DENSEST) => {
                    structures.push((index, radius, count));
                }
                (Place::AboutSpawn(radius), Amount::AtLeast(_) | Amount::Over(_), Some(cells))
                    if node.kinds.is_empty() && cells.has_shortcuts() =>
                {
                    biomes.push((index, radius));
                }
                _ => {}
            }
        }
        structures.sort_by_key(|&(index, radius, _)| (std::cmp::Reverse(sparseness(index)), radius));
        structures.truncate(MOST_NARROWING);
        Self { structures, biomes }
    }

    /// The clauses that are tested, in order.
    pub(super) fn roots(&self) -> Vec<usize> {
        self.biomes.iter().map(|it| it.0).chain(self.structures.iter().map(|it| it.0)).collect()
    }

    /// Cheap check that the seed's spawn meets the clauses. May give false positives.
    pub(super) fn may_hold(&self, judge: &Judge) -> Result<bool, WorldError> {
        let of_seed = judge.candidate.spawn_bounds()?;
        let Some(spawn) = of_seed.or(judge.candidate.query.spawn_bounds()) else { return Ok(true) };
        if !narrow_by_attempts(judge, &self.structures, spawn)? {
            return Ok(false);
        }
        // Where the spawn takes no land, it costs less than the biomes of all its bounds.
        for &(index, radius) in self.biomes.iter().filter(|_| of_seed.is_some()) {
            if !judge.has_cell(widened(judge, index, radius, spawn))? {
                return Ok(false);
            }
        }
        narrow_by_structures(judge, &self.structures, spawn)
    }

    /// The like check from so many of the seed's low bits alone.
    pub(super) fn attempts_allow(&self, judge: &Judge, known_bits: u32) -> Result<bool, WorldError> {
        let query = judge.candidate.query;
        let is_known = |clause: &(usize, u32, usize)| query.seed_bits(clause.0) <= known_bits;
        let structures = Vec::from_iter(self.structures.iter().copied().filter(is_known));
        query.spawn_bounds().map_or(Ok(true), |spawn| narrow_by_attempts(judge, &structures, spawn))
    }
}

/// A clause whose place is all that lies within `radius` of some spawn in a rectangle.
fn widened<'q>(judge: &Judge<'_, 'q>, index: usize, radius: u32, spawn: Area) -> ClauseCase<'q> {
    let (query, node) = (judge.candidate.query, &judge.candidate.query.nodes[index]);
    let shape = query.surroundings(Dimension::Overworld, spawn, node.dimension, radius);
    ClauseCase { index, node, shape, anchor: None }
}

/// The part of `spawn` from which a hit lies within `radius`, or a little more.
fn narrowed(query: &Query, spawn: Area, hit: ClauseHit, radius: u32) -> Option<Area> {
    let centres = query.carry(Dimension::Overworld, spawn, hit.dimension);
    let place = query.circle(hit.dimension, (hit.x, hit.z), hit.dimension, radius);
    let is_near = place.squared_distance_to(centres) <= i64::from(radius).pow(2);
    let square = Area::new(hit.x, hit.z, 1, 1).grow(radius);
    is_near.then(|| query.carry(hit.dimension, square, Dimension::Overworld).intersection(spawn))
}

fn narrow_by_attempts(judge: &Judge, clauses: &[(usize, u32, usize)], spawn: Area) -> Result<bool, WorldError> {
    let Some((&(index, radius, count), rest)) = clauses.split_first() else { return Ok(true) };
    let case = widened(judge, index, radius, spawn);
    let Some(attempts) = judge.sites(case).attempts() else { return narrow_by_attempts(judge, rest, spawn) };
    let query = judge.candidate.query;
    for &(_, _, attempt) in &attempts {
        let Some(spawn) = narrowed(query, spawn, attempt, radius) else { continue };
        let near = attempts.iter().filter(|other| narrowed(query, spawn, other.2, radius).is_some());
        if (count == 1 || near.count() >= count)
            && judge.children_may_meet(case, attempt)?
            && narrow_by_attempts(judge, rest, spawn)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

fn narrow_by_structures(judge: &Judge, clauses: &[(usize, u32, usize)], spawn: Area) -> Result<bool, WorldError> {
    let Some((&(index, radius, count), rest)) = clauses.split_first() else { return Ok(true) };
    let case = widened(judge, index, radius, spawn);
    let narrowed = |hit| narrowed(judge.candidate.query, spawn, hit, radius);
    let mut may_suit = |hit| match narrowed(hit) {
        Some(spawn) => Ok(judge.children_may_meet(case, hit)? && narrow_by_attempts(judge, rest, spawn)?),
        None => Ok(false),
    };
    judge.any_hit(case, 1, &mut may_suit, &mut |hit| {
        let Some(spawn) = narrowed(hit) else { return Ok(false) };
        let mut seen = 0;
        let mut tally = |_| {
            seen += 1;
            Ok(seen == count)
        };
        Ok((count == 1 || judge.any_hit(widened(judge, index, radius, spawn), count, &mut |_| Ok(true), &mut tally)?)
            && narrow_by_structures(judge, rest, spawn)?)
    })
}
