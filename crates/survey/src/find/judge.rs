//! Whether one seed meets a clause, and those that hang from it.

use worldloom_model::Dimension;
use worldloom_world::WorldError;

use super::candidate::{Candidate, Manner};
use super::cells::{Biomes, Scan};
use super::query::{Node, Place};
use super::shape::Shape;
use super::syntax::Amount;

/// The most hits of one clause that a report lists.
const MOST_LISTED: usize = 32;

/// One hit of a clause, or the spawn.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spot {
    pub(super) dimension: Dimension,
    pub(super) x: i32,
    pub(super) z: i32,
    pub(super) what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum What {
    Spawn,
    Cell,
}

impl Spot {
    fn is(&self, other: &Self) -> bool {
        let cell = |spot: &Self| (spot.dimension, spot.x >> 2, spot.z >> 2);
        (&self.what, &other.what) == (&What::Cell, &What::Cell) && cell(self) == cell(other)
    }
}

/// How a clause was met.
pub(super) struct Evidence {
    pub(super) node: usize,
    pub(super) shape: Shape,
    /// The one that a name stands for comes first.
    pub(super) spots: Vec<Spot>,
    pub(super) share: Option<f64>,
}

pub(super) struct Judge<'a> {
    pub(super) candidate: &'a Candidate<'a>,
    /// For each clause, those that hang from it, in the order in which they are tried.
    pub(super) children: &'a [Vec<usize>],
    pub(super) exact_only: bool,
}

impl Judge<'_> {
    /// Whether the clause holds about `anchor`, the hit of its parent. In the plain manner, it adds to `evidence`.
    pub(super) fn meets(
        &self,
        index: usize,
        anchor: Option<&Spot>,
        evidence: &mut Vec<Evidence>,
    ) -> Result<bool, WorldError> {
        let query = self.candidate.query;
        let node = &query.nodes[index];
        if self.exact_only && query.worlds.chosen_options().game.is_experimental() {
            return Ok(false);
        }
        let about = |(x, z), from, radius| {
            let border = query.land(node.dimension).template.border();
            Shape::circle(query.carry((x, z), from, node.dimension), radius, border)
        };
        let shape = match node.place {
            Place::Fixed(shape) => shape,
            Place::AboutSpawn(radius) => {
                let spawn = self.candidate.world(Dimension::Overworld)?.spawn();
                about((spawn.x, spawn.z), Dimension::Overworld, radius)
            }
            Place::AboutHit(radius, _) => {
                let anchor = anchor.unwrap_or(&Spot { dimension: Dimension::Overworld, x: 0, z: 0, what: What::Spawn });
                about((anchor.x, anchor.z), anchor.dimension, radius)
            }
        };
        let mut own = Evidence { node: index, shape, spots: Vec::new(), share: None };
        let met = match node.amount {
            Amount::Absent => !self.any_hit(node, shape, anchor, &mut |_| Ok(true))?,
            Amount::AtLeast(count) => self.enough(count, anchor, &mut own, evidence)?,
            Amount::Under(percent) => self.share(node, percent, anchor, &mut own)?.is_some_and(f64::is_sign_negative),
            Amount::Over(percent) => self.share(node, percent, anchor, &mut own)?.is_some_and(f64::is_sign_positive),
        };
        if met && self.reports() {
            evidence.push(own);
        }
        Ok(met)
    }

    fn reports(&self) -> bool {
        self.candidate.manner == Manner::Plain
    }

    /// Whether there are `count` hits, and the clauses that hang from this one all hold about one of them.
    fn enough(
        &self,
        count: usize,
        anchor: Option<&Spot>,
        own: &mut Evidence,
        evidence: &mut Vec<Evidence>,
    ) -> Result<bool, WorldError> {
        let (node, children) = (&self.candidate.query.nodes[own.node], &self.children[own.node]);
        let mut seen = 0;
        let counted = (count == 1 && !children.is_empty())
            || self.any_hit(node, own.shape, anchor, &mut |spot| {
                seen += 1;
                if self.reports() && seen <= MOST_LISTED {
                    own.spots.push(spot);
                }
                Ok(seen == count)
            })?;
        if !counted || children.is_empty() {
            return Ok(counted);
        }
        self.any_hit(node, own.shape, anchor, &mut |spot| {
            self.candidate.go_on()?;
            let before = evidence.len();
            for &child in children {
                if !self.meets(child, Some(&spot), evidence)? {
                    evidence.truncate(before);
                    return Ok(false);
                }
            }
            own.spots.retain(|other| *other != spot);
            own.spots.insert(0, spot);
            Ok(true)
        })
    }

    /// Whether `accept` takes one of a clause's hits other than the anchor itself.
    fn any_hit(
        &self,
        node: &Node,
        shape: Shape,
        anchor: Option<&Spot>,
        accept: &mut dyn FnMut(Spot) -> Result<bool, WorldError>,
    ) -> Result<bool, WorldError> {
        let mut offer = |spot: Spot| Ok(anchor.is_none_or(|anchor| !anchor.is(&spot)) && accept(spot)?);
        let Some(biomes) = &node.biomes else { return Ok(false) };
        self.scan(node, biomes, shape, anchor).any(
            self.reports() && anchor.is_none_or(|it| it.what != What::Cell),
            |x, z| {
                let (x, z) = shape.nearest_block(x, z);
                offer(Spot { dimension: node.dimension, x, z, what: What::Cell })
            },
        )
    }

    /// How many cells too many the biomes cover for their share to be `percent`; `None` if it is just that.
    fn share(
        &self,
        node: &Node,
        percent: f64,
        anchor: Option<&Spot>,
        own: &mut Evidence,
    ) -> Result<Option<f64>, WorldError> {
        let Some(biomes) = &node.biomes else { return Ok(None) };
        let all = own.shape.cell_count();
        let excess = |cells: usize| cells as f64 * 100.0 - percent * all as f64;
        let settled = |wanted, unwanted| !self.reports() && (excess(wanted) > 0.0 || excess(all - unwanted) < 0.0);
        let wanted = self.scan(node, biomes, own.shape, anchor).count(settled)?;
        own.share = Some(wanted as f64 / all as f64);
        Ok(Some(excess(wanted)).filter(|excess| *excess != 0.0))
    }

    fn scan<'s>(&'s self, node: &'s Node, biomes: &'s Biomes, shape: Shape, anchor: Option<&Spot>) -> Scan<'s> {
        let repeats = anchor.is_some_and(|anchor| anchor.what == What::Cell);
        Scan { candidate: self.candidate, biomes, beside: node.beside.as_ref(), shape, repeats }
    }
}
