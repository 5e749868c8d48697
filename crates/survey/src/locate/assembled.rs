//! Structures as the jar and the data packs describe them, from Java 1.19.3.

use std::sync::Arc;

use worldloom_gamedata::Id;
use worldloom_model::{ChunkArea, ChunkPos, Compound, Tag};
use worldloom_modern_structures::{Start, Starts};
use worldloom_structures::placement::{Placement, kind_names};
use worldloom_world::World;

use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::{Piece, Place};

/// The structures of a world whose jar is at hand.
pub(super) fn starts(world: &World) -> Option<&Starts> {
    world.modern_starts().ok().flatten()
}

/// The kind that a structure belongs to: `village` for `minecraft:village_snowy`, and a pack's own by its whole name.
fn kind_of(id: &Id) -> &str {
    let is_variant_of =
        |path: &str, kind: &&str| path.strip_prefix(kind).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'));
    id.stock_path().map_or(id.as_str(), |path| kind_names().find(|kind| is_variant_of(path, kind)).unwrap_or(path))
}

/// The kinds of a world whose data packs change its structures. `None` for any other world.
pub(super) fn kinds(world: &World) -> Option<Vec<String>> {
    let starts = world.follows_pack_structures().then(|| starts(world))??;
    let mut kinds: Vec<_> = starts.ids().map(|id| kind_of(id).to_owned()).collect();
    kinds.sort();
    kinds.dedup();
    Some(kinds)
}

/// The structures that start in an area, of one kind or of all.
pub(super) fn within(world: &World, kind: Option<&str>, area: ChunkArea) -> Option<Vec<Arc<Start>>> {
    let (starts, wanted) = (starts(world)?, |id: &Id| kind.is_none_or(|kind| kind_of(id) == kind));
    Some(world.land()?.with(|terrain, scratch| starts.within(terrain, scratch, area, wanted)))
}

/// The pieces of the structure of a kind that starts in a chunk.
pub(super) fn pieces(world: &World, kind: &str, chunk: ChunkPos) -> Option<Vec<Piece>> {
    let start = within(world, Some(kind), ChunkArea::single(chunk))?.pop()?;
    let piece = |(index, piece): (usize, &worldloom_modern_structures::Piece)| Piece {
        id: piece.id.to_owned(),
        template: template(&start.piece_tags(index)),
        bounds: piece.bounds,
    };
    Some(start.pieces().iter().enumerate().map(piece).collect())
}

fn template(tags: &Compound) -> Option<String> {
    match ["Template", "location", "pool_element"].into_iter().find_map(|key| tags.get(key))? {
        Tag::String(name) => Some(name.clone()),
        Tag::Compound(element) => template(element),
        _ => None,
    }
}

/// A kind that is found by laying it out, since a data pack may have changed where it stands.
pub(super) struct Assembled<'a> {
    pub(super) world: &'a World,
    pub(super) kind: String,
}

impl KindSearch for Assembled<'_> {
    fn name(&self) -> String {
        self.kind.clone()
    }

    fn cover(&self) -> SearchTiling {
        SearchTiling { tile: 64, slack: 0, extent: SearchExtent::Within(25_000), heavy: false }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let stock = Placement::of(self.world.options(), self.world.dimension(), &self.kind);
        let place = |start: Arc<Start>| {
            let (chunk, corner) = (start.chunk(), start.chunk().block(0, 0, 0));
            let position = stock.as_ref().map_or((corner.x, corner.z), |stock| stock.position(chunk));
            Place { y: Some(start.pieces()[0].bounds.min.y), ..Place::new(&self.kind, position, chunk) }
        };
        within(self.world, Some(&self.kind), tile).into_iter().flatten().map(place).collect()
    }
}
