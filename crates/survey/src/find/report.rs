//! Where a seed meets each clause.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use worldloom_model::{Area, Biome, Dimension, Height, Scale};
use worldloom_world::{World, WorldError};

use super::Shape;
use super::candidate::SeedCandidate;
use super::clause_hit::{ClauseHit, What};
use super::judge::{ClauseEvidence, Judge};
use super::sites::locate_all;
use crate::locate::Variant;

/// A matching seed. As JSON it is a line of `find --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// The seed. JSON has it as a string, since its readers round large numbers.
    #[serde(serialize_with = "as_text")]
    pub seed: i64,
    /// False if the seed matches only by an estimate.
    pub exact: bool,
    /// Each clause, in the order given.
    pub clauses: Vec<Met>,
}

/// How one clause is met.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Met {
    /// The clause's text.
    pub clause: String,
    /// The name that the clause gives with `as`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The dimension of the clause's biomes or structures.
    #[serde(serialize_with = "as_text")]
    pub dimension: Dimension,
    /// The clause's place in this world. JSON has only its middle, as `center`.
    #[serde(rename = "center", serialize_with = "middle")]
    pub place: Shape,
    /// As many hits as the clause asks for, up to 32, starting with the one that its name stands for. Empty for `no`
    /// and `covers`. For `all` and `biomes`, one of each biome.
    pub found: Vec<Found>,
    /// For `covers`, the share of the place, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<f64>,
}

/// One thing that meets a clause.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// The name of the biome or the kind, or `ground` or `island`.
    pub kind: String,
    /// The x coordinate, in blocks.
    pub x: i32,
    /// The y coordinate, if the thing has one, or the y at which a biome was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<i32>,
    /// The z coordinate, in blocks.
    pub z: i32,
    /// False for an estimate: the game also tests terrain that we lack, or no save confirms the rule.
    pub exact: bool,
    /// The variants of a place whose clause filters by one, and the `blocks` of a patch that was followed to its end.
    #[serde(flatten)]
    pub variants: BTreeMap<&'static str, Variant>,
}

fn as_text<S: Serializer>(value: &impl std::fmt::Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

fn middle<S: Serializer>(shape: &Shape, out: S) -> Result<S::Ok, S::Error> {
    shape.centre.serialize(out)
}

pub(super) fn hit(candidate: &mut SeedCandidate, seed: i64) -> Result<Option<Hit>, WorldError> {
    candidate.reseed(seed);
    let query = candidate.query;
    'standards: for exact in [true, false].into_iter().filter(|&exact| exact || !query.exact_only) {
        let (judge, mut evidence) =
            (Judge { candidate, children: &query.descent, exact_only: exact, reads_ground: true }, Vec::new());
        for root in query.children(None) {
            if !judge.meets(root, None, &mut evidence)? {
                continue 'standards;
            }
        }
        evidence.sort_by_key(|it| it.node);
        let clauses = evidence.iter().map(|it| met(candidate, it)).collect::<Result<_, _>>()?;
        return Ok(Some(Hit { seed, exact, clauses }));
    }
    Ok(None)
}

fn met(candidate: &SeedCandidate, evidence: &ClauseEvidence) -> Result<Met, WorldError> {
    let node = &candidate.query.nodes[evidence.node];
    Ok(Met {
        clause: node.text.clone(),
        name: node.name.clone(),
        dimension: node.dimension,
        place: evidence.shape,
        found: evidence.spots.iter().map(|spot| found(candidate, evidence.node, spot)).collect::<Result<_, _>>()?,
        share: evidence.share,
    })
}

fn found(candidate: &SeedCandidate, index: usize, spot: &ClauseHit) -> Result<Found, WorldError> {
    let (node, ClauseHit { x, y, z, stands_at, what, exact, .. }) = (&candidate.query.nodes[index], *spot);
    let world = candidate.world(node.dimension)?;
    if let What::Kind(name) = what {
        let describe = |kind| {
            let places = locate_all(world, &[kind]).area(Area::new(x, z, 1, 1)).nearest();
            places
                .filter(|it| (it.x, it.z) == (x, z) && y.is_none_or(|y| it.y == Some(y)))
                .find(|it| kind.verdict(it).is_some())
        };
        let place = node.kinds.iter().find(|kind| kind.name == name && kind.reads_variants()).and_then(describe);
        let variants = place.map(|place| place.variants).unwrap_or_default();
        return Ok(Found { kind: name.to_owned(), x, y: y.or(stands_at), z, exact, variants });
    }
    let cells = node.cells.as_ref().expect("the hit is a cell");
    let mut variants = BTreeMap::new();
    if let What::Patch(Some(blocks)) = what {
        variants.insert("blocks", Variant::Number(blocks as u32));
    }
    // A point that other clauses lie about must stay where it is.
    let may_move = candidate.query.descent[index].is_empty();
    if cells.ground.is_some() {
        let y = world.heights(4, Area::new(x >> 2, z >> 2, 1, 1))?[0];
        let [x, z] = [x, z].map(|at| if may_move { world.column_of_cell(4, at >> 2) } else { at });
        return Ok(Found { kind: "ground".to_owned(), x, y: Some(y.into()), z, exact: !node.is_estimate, variants });
    }
    let (biome, y) = if let What::Biome(biome, y) = what { (biome, y) } else { cells.at(candidate, x >> 2, z >> 2)? };
    let (x, z) = if may_move { block_with(world, biome, y, (x, z)) } else { (x, z) };
    let exact = exact && !crate::locate::doubtful_biomes(world.options(), node.dimension).contains(biome);
    let kind = if node.is_island { "island".to_owned() } else { world.biome_table().get(biome).name.to_string() };
    Ok(Found { kind, x, y: if let Height::At(y) = y { Some(y) } else { None }, z, exact, variants })
}

/// The nearest block of the same cell that has the cell's biome. The last zoom gives some of them a neighbour's.
fn block_with(world: &World, biome: Biome, y: Height, (x, z): (i32, i32)) -> (i32, i32) {
    let blocks = Area::new(x & -4, z & -4, 4, 4);
    let biomes = world.biome_source().area(Scale::Block, blocks, y);
    let having = blocks.tiles(1, 1).zip(biomes).filter(|(_, it)| *it == biome).map(|(block, _)| (block.x, block.z));
    having.min_by_key(|block| (block.0 - x).pow(2) + (block.1 - z).pow(2)).unwrap_or((x, z))
}
