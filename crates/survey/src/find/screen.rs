//! Screens: prefilters that every matching seed passes, and that are cheap to run on many seeds at once.

use std::fmt;

use worldloom_model::{Area, ChunkPos};

use super::attempts::Attempts;
use super::cells::{Biomes, Shortcut};
use super::query::{ClauseNode, Place, Query};
use super::shape::Shape;
use super::syntax::Amount;
use super::twister_attempts::TwisterAttempts;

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
    TwisterAttempts(TwisterAttempts),
}

impl Screen {
    pub(super) fn all(query: &Query) -> Vec<Self> {
        let mut screens = Vec::new();
        for (index, node) in query.nodes.iter().enumerate() {
            let (Some(shape), Amount::AtLeast(_) | Amount::Over(_)) = (reach(query, index), node.amount) else {
                continue;
            };
            let widened = node.parent().is_some();
            let mut add = |condition, settles| screens.push(Self { condition, node: index, settles, widened });
            if !node.kinds.is_empty() {
                of_attempts(node, shape).into_iter().for_each(|condition| add(condition, false));
                continue;
            }
            let is_simple =
                node.amount == Amount::AtLeast(1) && node.beside.is_none() && query.children(Some(index)).is_empty();
            let conditions = node.biomes.iter().chain(&node.beside);
            let conditions = conditions.filter_map(|biomes| of_biomes(biomes, shape.cells()));
            conditions.for_each(|condition| add(condition, is_simple && !widened && shape.fills_its_cells()));
        }
        screens
    }

    /// Keeps the seeds that pass, in their order.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        match self.condition {
            Condition::Attempts(attempts) => attempts.retain(seeds),
            Condition::TwisterAttempts(attempts) => attempts.retain(seeds),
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
            Condition::Attempts(_) => "positions, from the low 48 bits",
            Condition::TwisterAttempts(_) => "positions, from the low 32 bits",
        })?;
        f.write_str(if self.widened { ", anywhere in reach" } else { "" })
    }
}

fn of_biomes(biomes: &Biomes, cells: Area) -> Option<Condition> {
    let [storey] = &biomes.by_height[..] else { return None };
    Some(Condition::Biomes(storey.shortcut.clone().filter(|_| cells.len() <= MOST_CELLS)?, cells))
}

fn of_attempts(node: &ClauseNode, shape: Shape) -> Option<Condition> {
    let ([kind], None, Amount::AtLeast(count)) = (&node.kinds[..], &node.biomes, node.amount) else { return None };
    let placement = kind.placement.as_ref()?;
    let scatter = *placement.scatter()?;
    let (offset, _) = placement.position(ChunkPos::new(0, 0));
    let place = Shape { blocks: shape.blocks.chunks().blocks(), ..shape };
    if place.blocks.coarsen(16 * scatter.cell_width()?).len() > MOST_REGIONS {
        return None;
    }
    if scatter.seed_bits() == u32::BITS {
        return Some(Condition::TwisterAttempts(TwisterAttempts { scatter, offset, place, count }));
    }
    Some(Condition::Attempts(Attempts { grid: scatter.grid()?, offset, place, count }))
}

/// A shape that holds a clause's place in every seed.
fn reach(query: &Query, index: usize) -> Option<Shape> {
    let node = &query.nodes[index];
    match node.place {
        Place::Fixed(shape) => Some(shape),
        Place::AboutHit(radius, parent) if query.nodes[parent].dimension == node.dimension => {
            // A hit lies in a cell or a chunk that touches its place.
            let slack = query.nodes[parent].kinds.iter().map(|kind| kind.slack + 15).max().unwrap_or(3);
            Some(Shape::rectangle(reach(query, parent)?.blocks.grow(slack + radius), query.land(node.dimension).border))
        }
        Place::AboutHit(..) | Place::AboutSpawn(_) => None,
    }
}
