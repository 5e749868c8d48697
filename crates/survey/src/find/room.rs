//! Refusing a clause whose place cannot hold what it asks for, in any seed.

use std::ops::Range;

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, Dimension};
use worldloom_world::WorldError;

use super::constellation::{Companions, Constellation};
use super::error::Fault;
use super::kinds::Kind;
use super::query::{ClauseNode, Place, Query};
use super::shape::Shape;
use super::slots::Demand;
use super::syntax::Amount;

/// The End has no island between its first and this many blocks out, less a chunk's diagonal.
const OUTER_END: u32 = 1024 - 24;
const OUTER_END_BIOMES: BiomeSet =
    BiomeSet::of(&[Biome::SMALL_END_ISLANDS, Biome::END_MIDLANDS, Biome::END_HIGHLANDS, Biome::END_BARRENS]);
/// The widest place in which patches are sought, in blocks. All its tiles are kept.
const WIDEST_FOR_PATCHES: u32 = 20_001;

const LARGER: &str = "make the place larger";

/// Checks the clause with this index, whose place is written at `span`.
pub(super) fn check(query: &Query, index: usize, span: Range<usize>) -> Result<(), Fault> {
    let node = &query.nodes[index];
    let (width, fixed) = match node.place {
        Place::Fixed(shape) => (shape.blocks.width.max(shape.blocks.depth), Some(shape)),
        Place::AboutSpawn(radius) | Place::AboutHit(radius, _) => (2 * radius + 1, None),
    };
    if fixed.is_some_and(|shape| shape.cell_count() == 0) {
        let border = query.land(node.dimension).border;
        return Err(Fault::caused(span, &WorldError::PastBorder { what: "the place".to_owned(), border }, ""));
    }
    if node.patch.is_some() && width > WIDEST_FOR_PATCHES {
        return Err(Fault::new(span, "patches and islands are sought within 10000 at most", "make the place smaller"));
    }
    let Amount::AtLeast(count) = node.amount else { return Ok(()) };
    let refusal = match fixed {
        Some(shape) => too_small(node, shape, count),
        None => too_tight(query, node, count),
    };
    let refusal = refusal.map(|message| (message, LARGER)).or_else(|| too_central(query, index));
    refusal.map_or(Ok(()), |(message, hint)| Err(Fault::new(span, message, hint)))
}

fn too_small(node: &ClauseNode, shape: Shape, count: usize) -> Option<String> {
    let cells = |kind: &Kind| Some(shape.blocks.coarsen(16 * kind.placement.as_ref()?.scatter()?.cell_width()?).len());
    match (&node.cells, node.kinds.is_empty()) {
        (Some(_), true) => {
            let (room, needed) = (shape.cell_count(), count.max(1 + usize::from(node.beside.is_some())));
            (room < needed).then(|| format!("this takes {needed} cells of 4×4 blocks, but the place has {room}"))
        }
        (Some(_), false) => None,
        (None, _) => {
            let slots = Demand::new(&node.kinds, shape, count).map(|demand| demand.slots.len());
            let room = slots.or_else(|| node.kinds.iter().map(cells).sum()).filter(|&room| room < count)?;
            Some(format!(
                "the game makes one attempt in each square of a grid, and at most {room} can fall in this place"
            ))
        }
    }
}

/// Refuses more structures than a grid can put in one circle, or about one of its own attempts.
fn too_tight(query: &Query, node: &ClauseNode, count: usize) -> Option<String> {
    let (Place::AboutSpawn(radius) | Place::AboutHit(radius, _)) = node.place else { return None };
    let ([kind], None) = (&node.kinds[..], &node.cells) else { return None };
    let name = &kind.name;
    if let Some(parent) = node.parent().map(|parent| &query.nodes[parent]).filter(|it| it.dimension == node.dimension)
        && let ([anchor], None) = (&parent.kinds[..], &parent.cells)
        && let Some(cluster) = Constellation::cluster(anchor, vec![Companions { kinds: &node.kinds, radius, count }])
    {
        let cause = format!("the game's grid never puts {count} {name} within {radius} of a {}", anchor.name);
        return (cluster.chance == 0.0).then_some(cause);
    }
    let scatter = kind.placement.as_ref()?.scatter()?;
    let (width, range) = (16 * scatter.cell_width()? as i32, 16 * scatter.cell_range()? as i32 - 16);
    let reach = Some(radius as i32 / width + 1).filter(|&reach| reach <= 2 && count > 1)?;
    // For each centre along one axis, the least squared distance to an attempt of each square near it.
    let gap = |centre: i32, square: i32| (square * width - centre).max(centre - square * width - range).max(0).pow(2);
    let gaps = Vec::from_iter((0..width).map(|centre| Vec::from_iter((-reach..=reach).map(|it| gap(centre, it)))));
    let near = |xs: &[i32], zs: &[i32]| {
        xs.iter().map(|x| zs.iter().filter(|&z| x + z <= (radius as i32).pow(2)).count()).sum::<usize>()
    };
    let fits = gaps.iter().any(|xs| gaps.iter().any(|zs| near(xs, zs) >= count));
    (!fits).then(|| format!("the game's grid never puts {count} {name} within {radius} of one point"))
}

/// Refuses a place that lies wholly nearer to the origin than its things can.
fn too_central(query: &Query, index: usize) -> Option<(String, &'static str)> {
    let node = &query.nodes[index];
    let world = &query.land(node.dimension).template;
    let is_endless_end = node.dimension == Dimension::End && world.bounds().is_none() && world.is_template();
    let of_kind = |kind: &Kind| match &kind.placement {
        Some(_) if is_endless_end && kind.name == "end_city" => OUTER_END,
        placement => placement.as_ref().map_or(0, |placement| placement.least_distance()),
    };
    let of_cells = node.cells.as_ref().map(|cells| {
        let is_outer = cells.ground.is_none() && (cells.wanted() & !OUTER_END_BIOMES).is_empty();
        if is_outer && is_endless_end && !world.has_own_biomes() { OUTER_END } else { 0 }
    });
    let least = node.kinds.iter().map(of_kind).chain(of_cells).min()?;
    let is_central = query.reach(index)?.farthest_from_origin() < f64::from(least);
    let cause = format!("in no seed does that lie within {least} blocks of 0,0, and the place reaches no farther");
    is_central.then_some((cause, "make the place larger, or move it outward"))
}
