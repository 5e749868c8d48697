//! Conditions that every matching seed meets, and that are cheap to test on many seeds at once.

use std::fmt;

use worldloom_climate::ChannelBound;
use worldloom_layers::{BiomeSet, LayerStack};
use worldloom_model::{Area, ChunkPos, WorldOptions};

use super::attempts::Attempts;
use super::cells::{Biomes, Shortcut};
use super::land::{Land, Source};
use super::query::{Node, Place, Query};
use super::shape::Shape;
use super::syntax::Amount;

/// A screen reads all of its place for a seed that fails, and cannot be stopped meanwhile.
const MOST_CELLS: usize = 1 << 18;
const MOST_REGIONS: usize = 256;

/// A condition that follows from one clause.
pub struct Screen {
    condition: Condition,
    shortcut: Option<Shortcut>,
    pub(super) node: usize,
    /// Whether it asks all that its clause does, so that the clause needs no other check.
    pub(super) settles: bool,
    /// Whether its place is not the clause's, but all that the clause's can be.
    pub(super) widened: bool,
}

/// What a [`Screen`] asks of a seed, as plain data.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Condition {
    /// The layers put a wanted biome in some of these 1:4 cells.
    Layers {
        /// The layers, with any mods.
        stack: LayerStack,
        /// The biomes.
        wanted: BiomeSet,
        /// The cells.
        cells: Area,
    },
    /// At some of these 1:4 cells, the overworld's noises are within all the bounds.
    Climate {
        /// The game and the world type.
        options: WorldOptions,
        /// The most telling first.
        bounds: Vec<ChannelBound>,
        /// The cells.
        cells: Area,
    },
    /// A grid makes enough attempts in a place.
    Attempts(Attempts),
}

impl Screen {
    /// What it asks.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    pub(super) fn all(query: &Query) -> Vec<Self> {
        let mut screens = Vec::new();
        for (index, node) in query.nodes.iter().enumerate() {
            let (Some(shape), Amount::AtLeast(_) | Amount::Over(_)) = (reach(query, index), node.amount) else {
                continue;
            };
            let widened = node.parent().is_some();
            let mut add = |(condition, shortcut), settles| {
                screens.push(Self { condition, shortcut, node: index, settles, widened })
            };
            if !node.kinds.is_empty() {
                of_attempts(node, shape)
                    .into_iter()
                    .for_each(|attempts| add((Condition::Attempts(attempts), None), false));
                continue;
            }
            let is_simple =
                node.amount == Amount::AtLeast(1) && node.beside.is_none() && query.children(Some(index)).is_empty();
            let conditions = node.biomes.iter().chain(&node.beside);
            let conditions =
                conditions.filter_map(|biomes| of_biomes(query.land(node.dimension), biomes, shape.cells()));
            conditions.for_each(|parts| add(parts, is_simple && !widened && shape.fills_its_cells()));
        }
        screens
    }

    /// Keeps the seeds that pass, in their order.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        let cells = match &self.condition {
            Condition::Layers { cells, .. } | Condition::Climate { cells, .. } => *cells,
            Condition::Attempts(attempts) => return attempts.retain(seeds),
        };
        match &self.shortcut {
            Some(Shortcut::Sieve(sieve)) => sieve.retain(seeds, cells),
            Some(Shortcut::Filter(filter)) => seeds.retain(|&seed| match cells.len() {
                1 => filter.at(seed, cells.x, cells.z).is_some(),
                _ => filter.cells(&filter.world(seed), cells).next().is_some(),
            }),
            None => {}
        }
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.condition {
            Condition::Layers { .. } => "coarse layers first",
            Condition::Climate { .. } => "bounds on the noises",
            Condition::Attempts(_) => "positions, from the low 48 bits",
        })?;
        f.write_str(if self.widened { ", anywhere in reach" } else { "" })
    }
}

fn of_biomes(land: &Land, biomes: &Biomes, cells: Area) -> Option<(Condition, Option<Shortcut>)> {
    let [storey] = &biomes.storeys[..] else { return None };
    let condition = match (storey.shortcut.as_ref().filter(|_| cells.len() <= MOST_CELLS)?, &land.source) {
        (Shortcut::Sieve(_), Source::Layers(stack)) => {
            Condition::Layers { stack: stack.clone(), wanted: storey.wanted, cells }
        }
        (Shortcut::Filter(filter), _) => {
            Condition::Climate { options: land.template.options().clone(), bounds: filter.bounds().to_vec(), cells }
        }
        _ => return None,
    };
    Some((condition, storey.shortcut.clone()))
}

fn of_attempts(node: &Node, shape: Shape) -> Option<Attempts> {
    let ([kind], None, Amount::AtLeast(count)) = (&node.kinds[..], &node.biomes, node.amount) else { return None };
    let placement = kind.placement.as_ref()?;
    let (grid, (offset, _)) = (placement.scatter()?.grid()?, placement.position(ChunkPos::new(0, 0)));
    let attempts = Attempts { grid, offset, place: Shape { blocks: shape.blocks.chunks().blocks(), ..shape }, count };
    (attempts.regions().len() <= MOST_REGIONS).then_some(attempts)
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
