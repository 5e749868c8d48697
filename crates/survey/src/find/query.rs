//! Clauses with their names looked up.

use std::ops::RangeInclusive;

use worldloom_model::{Area, Dimension};
use worldloom_structures::placement::Scatter;
use worldloom_world::WorldBuilder;

use super::Finder;
use super::cells::CellRule;
use super::kinds::Kind;
use super::land::Land;
use super::near_spawn::NearSpawn;
use super::shape::Shape;
use super::syntax::Amount;

pub(super) struct Query {
    pub(super) worlds: WorldBuilder,
    /// The lands by dimension; `None` for a dimension that the game lacks.
    pub(super) lands: Vec<Option<Land>>,
    pub(super) nodes: Vec<ClauseNode>,
    /// The children of each clause, in the order given.
    pub(super) descent: Vec<Vec<usize>>,
    pub(super) near_spawn: NearSpawn,
    pub(super) exact_only: bool,
}

/// A clause. Its parent is the clause whose name it uses, so the clauses form trees.
pub(super) struct ClauseNode {
    pub(super) text: String,
    pub(super) name: Option<String>,
    pub(super) dimension: Dimension,
    pub(super) amount: Amount,
    pub(super) kinds: Vec<Kind>,
    pub(super) cells: Option<CellRule>,
    /// The sizes in blocks of the patches of `cells` that count, if the clause asks for patches and not for cells.
    pub(super) patch: Option<RangeInclusive<u64>>,
    /// Whether those patches are islands: all the land between oceans.
    pub(super) is_island: bool,
    /// A few rare biomes among those that the clause needs all of. Most seeds are dropped for lack of one.
    pub(super) rarest: Vec<CellRule>,
    /// The biomes that `cells` must border.
    pub(super) beside: Option<CellRule>,
    pub(super) place: Place,
    /// Whether every match of this clause is an estimate.
    pub(super) is_estimate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Place {
    Fixed(Shape),
    AboutSpawn(u32),
    /// A radius around each hit of the clause with this index.
    AboutHit(u32, usize),
}

impl ClauseNode {
    pub(super) fn parent(&self) -> Option<usize> {
        if let Place::AboutHit(_, parent) = self.place { Some(parent) } else { None }
    }

    pub(super) fn needs_blocks(&self) -> bool {
        self.kinds.iter().any(|kind| kind.needs_blocks)
    }

    /// Whether all the clause's hits are structure attempts that follow from the low bits of the seed.
    pub(super) fn is_scattered(&self) -> bool {
        self.cells.is_none() && self.kinds.iter().all(Kind::is_scattered)
    }
}

impl Query {
    pub(super) fn land(&self, dimension: Dimension) -> &Land {
        self.lands[dimension as usize].as_ref().expect("no clause lies in a dimension that the game lacks")
    }

    /// The child clauses of `parent`, or the root clauses for `None`.
    pub(super) fn children(&self, parent: Option<usize>) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].parent() == parent).collect()
    }

    /// How many of a seed's low bits fix the attempts that a clause and its descendants ask about.
    pub(super) fn seed_bits(&self, index: usize) -> u32 {
        let scatters = self.nodes[index].kinds.iter().filter_map(|kind| kind.placement.as_ref()?.scatter());
        let children = self.descent[index].iter().map(|&child| self.seed_bits(child));
        scatters.map(Scatter::seed_bits).chain(children).max().unwrap_or(0)
    }

    /// The blocks of dimension `to` to which a portal leads from these of dimension `from`, or from which one leads to them.
    pub(super) fn carry(&self, from: Dimension, blocks: Area, to: Dimension) -> Area {
        let options = self.worlds.chosen_options();
        let scale = if options.bounds(Dimension::Nether).is_some() { options.size.nether_scale() } else { 8 };
        match (from == Dimension::Nether, to == Dimension::Nether) {
            (true, false) => {
                Area::new(blocks.x * scale as i32, blocks.z * scale as i32, blocks.width * scale, blocks.depth * scale)
            }
            (false, true) => blocks.coarsen(scale),
            _ => blocks,
        }
    }

    /// The circle in dimension `to` around the point to which a portal leads from (x, z) in dimension `from`.
    pub(super) fn circle(&self, from: Dimension, (x, z): (i32, i32), to: Dimension, radius: u32) -> Shape {
        let Area { x, z, .. } = self.carry(from, Area::new(x, z, 1, 1), to);
        Shape::circle((x, z), radius, self.land(to).border)
    }

    /// A rectangle that holds the [`circle`](Self::circle) around each of some blocks.
    pub(super) fn surroundings(&self, from: Dimension, blocks: Area, to: Dimension, radius: u32) -> Shape {
        Shape::rectangle(self.carry(from, blocks, to).grow(radius), self.land(to).border)
    }

    /// The blocks that hold the spawn of every seed, if the game's search for it has bounds.
    pub(super) fn spawn_bounds(&self) -> Option<Area> {
        self.land(Dimension::Overworld).spawn_bounds
    }

    /// A shape that holds a clause's place in every seed.
    pub(super) fn reach(&self, index: usize) -> Option<Shape> {
        let node = &self.nodes[index];
        let (from, centres, radius) = match node.place {
            Place::Fixed(shape) => return Some(shape),
            Place::AboutSpawn(radius) => (Dimension::Overworld, self.spawn_bounds()?, radius),
            Place::AboutHit(radius, parent) => {
                // A hit lies in a cell or a chunk that touches its place.
                let slack = self.nodes[parent].kinds.iter().map(|kind| kind.slack + 15).max().unwrap_or(3);
                (self.nodes[parent].dimension, self.reach(parent)?.blocks.grow(slack), radius)
            }
        };
        let is_vast = |shape: &Shape| shape.blocks.width.max(shape.blocks.depth) > 4 * Finder::MAX_RADIUS;
        Some(self.surroundings(from, centres, node.dimension, radius)).filter(|shape| !is_vast(shape))
    }
}
