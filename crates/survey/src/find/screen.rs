//! Conditions that every matching seed meets, and that are cheap to test on many seeds at once.

use std::fmt;

use worldloom_climate::ChannelBound;
use worldloom_layers::{BiomeSet, LayerStack};
use worldloom_model::{Area, WorldOptions};

use super::cells::{Biomes, Shortcut};
use super::land::Source;
use super::query::{Place, Query};
use super::shape::Shape;
use super::syntax::Amount;

/// A screen reads all of its cells for a seed that fails, and cannot be stopped meanwhile.
const MOST_CELLS: usize = 1 << 22;

/// A condition that follows from one clause.
pub struct Screen {
    condition: Condition,
    pub(super) node: usize,
    /// Whether it asks all that its clause does, so that the clause needs no other check.
    pub(super) settles: bool,
    /// Whether its place is not the clause's, but all that the clause's can be.
    pub(super) widened: bool,
    shortcut: Shortcut,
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
}

impl Screen {
    /// What it asks.
    pub fn condition(&self) -> &Condition {
        &self.condition
    }

    pub(super) fn all(query: &Query) -> Vec<Self> {
        let mut screens = Vec::new();
        for (index, node) in query.nodes.iter().enumerate() {
            let Some(shape) =
                reach(query, index).filter(|_| matches!(node.amount, Amount::AtLeast(_) | Amount::Over(_)))
            else {
                continue;
            };
            let widened = node.parent().is_some();
            let is_simple =
                node.amount == Amount::AtLeast(1) && node.beside.is_none() && query.children(Some(index)).is_empty();
            let settles = is_simple && !widened && shape.fills_its_cells() && !query.exact_only;
            for biomes in node.biomes.iter().chain(&node.beside) {
                let parts = Self::of_biomes(query, index, biomes, shape.cells());
                screens.extend(parts.map(|(condition, shortcut)| Self {
                    condition,
                    node: index,
                    settles,
                    widened,
                    shortcut,
                }));
            }
        }
        screens
    }

    fn of_biomes(query: &Query, index: usize, biomes: &Biomes, cells: Area) -> Option<(Condition, Shortcut)> {
        let ([storey], land) = (&biomes.storeys[..], query.land(query.nodes[index].dimension)) else { return None };
        let shortcut = storey.shortcut.clone().filter(|_| cells.len() <= MOST_CELLS)?;
        let condition = match (&shortcut, &land.source) {
            (Shortcut::Sieve(_), Source::Layers(stack)) => {
                Condition::Layers { stack: stack.clone(), wanted: storey.wanted, cells }
            }
            (Shortcut::Filter(filter), _) => {
                Condition::Climate { options: land.template.options().clone(), bounds: filter.bounds().to_vec(), cells }
            }
            _ => return None,
        };
        Some((condition, shortcut))
    }

    /// Keeps the seeds that pass, in their order.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        let (Condition::Layers { cells, .. } | Condition::Climate { cells, .. }) = self.condition;
        match &self.shortcut {
            Shortcut::Sieve(sieve) => sieve.retain(seeds, cells),
            Shortcut::Filter(filter) if cells.len() == 1 => {
                seeds.retain(|&seed| filter.at(seed, cells.x, cells.z).is_some())
            }
            Shortcut::Filter(filter) => seeds.retain(|&seed| filter.cells(&filter.world(seed), cells).next().is_some()),
        }
    }
}

impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.condition {
            Condition::Layers { .. } => "coarse layers first",
            Condition::Climate { .. } => "bounds on the noises",
        })?;
        f.write_str(if self.widened { ", anywhere in reach" } else { "" })
    }
}

/// A shape that holds a clause's place in every seed.
fn reach(query: &Query, index: usize) -> Option<Shape> {
    let node = &query.nodes[index];
    match node.place {
        Place::Fixed(shape) => Some(shape),
        Place::AboutHit(radius, parent) if query.nodes[parent].dimension == node.dimension => {
            // A hit of a biome is any block of a cell that touches the place.
            let anchors = reach(query, parent)?.blocks.grow(3);
            Some(Shape::rectangle(anchors.grow(radius), query.land(node.dimension).template.border()))
        }
        Place::AboutHit(..) | Place::AboutSpawn(_) => None,
    }
}
