//! Clauses with their names looked up.

use worldloom_model::Dimension;
use worldloom_structures::placement::Scatter;
use worldloom_world::WorldBuilder;

use super::cells::Biomes;
use super::kinds::Kind;
use super::land::Land;
use super::shape::Shape;
use super::syntax::Amount;

pub(super) struct Query {
    pub(super) worlds: WorldBuilder,
    /// The lands by dimension; `None` for a dimension that the game lacks.
    pub(super) lands: Vec<Option<Land>>,
    pub(super) nodes: Vec<ClauseNode>,
    pub(super) exact_only: bool,
}

/// A clause. Its parent is the clause whose name it uses, so the clauses form trees.
pub(super) struct ClauseNode {
    pub(super) text: String,
    pub(super) name: Option<String>,
    pub(super) dimension: Dimension,
    pub(super) amount: Amount,
    pub(super) kinds: Vec<Kind>,
    pub(super) biomes: Option<Biomes>,
    /// The biomes that `biomes` must border.
    pub(super) beside: Option<Biomes>,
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

    /// Whether all the clause's hits are structure attempts that follow from the low bits of the seed.
    pub(super) fn is_scattered(&self) -> bool {
        self.biomes.is_none() && self.kinds.iter().all(Kind::is_scattered)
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
        let children = self.children(Some(index)).into_iter().map(|child| self.seed_bits(child));
        scatters.map(Scatter::seed_bits).chain(children).max().unwrap_or(0)
    }

    /// The circle in dimension `to` around the point to which a portal leads from (x, z) in dimension `from`.
    pub(super) fn circle(&self, from: Dimension, (x, z): (i32, i32), to: Dimension, radius: u32) -> Shape {
        let options = self.worlds.chosen_options();
        let nether = if options.bounds(Dimension::Nether).is_some() { options.size.nether_scale() as i32 } else { 8 };
        let scale = |dimension| if dimension == Dimension::Nether { nether } else { 1 };
        let carry = |at: i32| if from == to { at } else { (at * scale(from)).div_euclid(scale(to)) };
        Shape::circle((carry(x), carry(z)), radius, self.land(to).border)
    }
}
