//! Screens: prefilters that every matching seed passes, and that are cheap to run on many seeds at once.

use std::fmt;

use worldloom_model::{Area, ChunkPos};

use super::attempts::Attempts;
use super::cells::{CellRule, Shortcut};
use super::constellation::Constellation;
use super::query::{ClauseNode, Place, Query};
use super::shape::Shape;
use super::slots::Demand;
use super::syntax::Amount;

/// Limits on a screen's size: it reads all of its place for a seed that fails, and cannot be stopped meanwhile.
const MOST_CELLS: usize = 1 << 18;
const MOST_REGIONS: usize = 256;

/// A prefilter that follows from one clause.
pub(super) struct Screen {
    pub(super) condition: Condition,
    pub(super) node: usize,
    /// Whether the screen tests all that its clause asks, so that the clause needs no other check.
    pub(super) settles: bool,
    /// Whether the screen tests everywhere that the clause's place can lie, and not the place itself.
    pub(super) widened: bool,
}

/// The test that a [`Screen`] applies to a seed.
pub(super) enum Condition {
    /// Some of these 1:4 cells have a wanted biome.
    Biomes(Shortcut, Area),
    Attempts(Attempts),
    Constellation(Constellation),
}

impl Condition {
    pub(super) fn is_of_positions(&self) -> bool {
        !matches!(self, Self::Biomes(..))
    }
}

impl Screen {
    pub(super) fn all(query: &Query) -> Vec<Self> {
        let mut screens = Vec::new();
        for (index, node) in query.nodes.iter().enumerate() {
            let (Some(shape), Amount::AtLeast(_) | Amount::Over(_)) = (query.reach(index), node.amount) else {
                continue;
            };
            let widened = !matches!(node.place, Place::Fixed(_));
            let mut add = |condition, settles, widened| screens.push(Self { condition, node: index, settles, widened });
            if !node.kinds.is_empty() {
                let slots = Some(Constellation::fixed(demand_of(query, index))).filter(Constellation::is_telling);
                let cluster = Constellation::cluster_of(query, index, shape).filter(Constellation::is_telling);
                let own = on_one_grid(node, shape).or(slots.map(Condition::Constellation));
                own.into_iter().for_each(|condition| add(condition, false, widened));
                cluster.into_iter().for_each(|cluster| add(Condition::Constellation(cluster), false, true));
                continue;
            }
            let is_simple = node.amount == Amount::AtLeast(1)
                && (node.beside.is_none() && node.patch.is_none() && query.descent[index].is_empty());
            let conditions = node.cells.iter().chain(&node.beside);
            let conditions = conditions.filter_map(|biomes| of_biomes(biomes, shape.cells()));
            conditions.for_each(|condition| add(condition, is_simple && !widened && shape.fills_its_cells(), widened));
        }
        screens
    }

    /// Keeps the seeds that pass, in their order.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        match self.condition {
            Condition::Attempts(attempts) => attempts.retain(seeds),
            Condition::Constellation(ref constellation) => constellation.retain(seeds),
            Condition::Biomes(Shortcut::Sieve(ref sieve), cells) => sieve.retain(seeds, cells),
            Condition::Biomes(Shortcut::Filter(ref filter), cells) => match cells.len() {
                1 => filter.retain(seeds, cells.x, cells.z),
                _ => seeds.retain(|&seed| filter.cells(&filter.world(seed), cells).next().is_some()),
            },
        }
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.condition {
            Condition::Biomes(Shortcut::Sieve(_), _) => "coarse layers first",
            Condition::Biomes(Shortcut::Filter(_), _) => "bounds on the noises",
            Condition::Constellation(ref it) if it.seed_bits() == Some(32) => "positions, from the low 32 bits",
            Condition::Attempts(_) | Condition::Constellation(_) => "positions, from the low 48 bits",
        })?;
        f.write_str(if self.widened { ", anywhere in reach" } else { "" })
    }
}

fn of_biomes(biomes: &CellRule, cells: Area) -> Option<Condition> {
    let [storey] = &biomes.by_height[..] else { return None };
    Some(Condition::Biomes(storey.shortcut.clone().filter(|_| cells.len() <= MOST_CELLS)?, cells))
}

/// The condition for one kind on one of Java's plain grids, which runs in SIMD lanes and on a graphics card.
fn on_one_grid(node: &ClauseNode, shape: Shape) -> Option<Condition> {
    let ([kind], None, Amount::AtLeast(count)) = (&node.kinds[..], &node.cells, node.amount) else { return None };
    let placement = kind.placement.as_ref()?;
    let (grid, false) = placement.scatter()?.java_grid()? else { return None };
    let (offset, _) = placement.position(ChunkPos::new(0, 0));
    let place = Shape { blocks: shape.blocks.chunks().blocks(), ..shape };
    let attempts = Attempts { grid, offset, place, count };
    (attempts.regions().len() <= MOST_REGIONS).then_some(Condition::Attempts(attempts))
}

/// The attempts that a clause needs in all of its reach. A clause inside another needs them too: that has a hit.
pub(super) fn demand_of(query: &Query, index: usize) -> Option<Demand> {
    let node = Some(&query.nodes[index]).filter(|node| node.is_scattered())?;
    let Amount::AtLeast(count) = node.amount else { return None };
    Demand::new(&node.kinds, query.reach(index)?, count)
}
