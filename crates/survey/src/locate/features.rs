//! Geodes, dungeons, fossils, wells, chests and spawners from Java 1.19.3. Only the chunks that may hold one are made.

use std::collections::HashSet;

use worldloom_decorator::loot::CHEST_SLOTS;
use worldloom_model::{BlockEntityKind, BlockPos, Chunk, ChunkArea, ChunkPos, Compound, Dimension, StoredLoot, Tag};
use worldloom_world::World;

use super::blocks::{InBlocksKind, block_tiling, scan_only};
use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::{Place, Slot, assembled};

/// The placed features of each kind.
const FEATURES: [(InBlocksKind, &[&str]); 4] = [
    (InBlocksKind::Dungeon, &["minecraft:monster_room", "minecraft:monster_room_deep"]),
    (InBlocksKind::Geode, &["minecraft:amethyst_geode"]),
    (InBlocksKind::Fossil, &["minecraft:fossil_upper", "minecraft:fossil_lower"]),
    (InBlocksKind::DesertWell, &["minecraft:desert_well"]),
];
/// The block entities that a player opens as a chest.
const CHESTS: [&str; 3] = ["minecraft:chest", "minecraft:trapped_chest", "minecraft:barrel"];
/// The most chunks between a structure's start and any of its pieces.
const STRUCTURE_REACH: u32 = 8;
/// A geode's middle lies about this far beyond its origin along each axis.
const GEODE_MIDDLE: i32 = 5;

fn features_of(kind: InBlocksKind) -> &'static [&'static str] {
    FEATURES.iter().find(|(known, _)| *known == kind).map_or(&[], |(_, features)| features)
}

/// Whether a world of named block states can have a kind.
pub(super) fn occurs_in(kind: InBlocksKind, world: &World) -> bool {
    match (kind, world.dimension()) {
        (_, Dimension::Overworld) => true,
        (InBlocksKind::Chest, _) | (InBlocksKind::Spawner, Dimension::Nether) => world.options().structures,
        _ => false,
    }
}

/// A search that makes each chunk once for all of `kinds`.
pub(super) struct FeatureScan<'a> {
    pub(super) world: &'a World,
    pub(super) kinds: Vec<InBlocksKind>,
}

fn text<'a>(tags: &'a Compound, path: &[&str]) -> Option<&'a str> {
    match (tags.get(*path.first()?)?, &path[1..]) {
        (Tag::String(text), []) => Some(text),
        (Tag::Compound(inner), rest) => text(inner, rest),
        _ => None,
    }
}

fn mob(spawner: &Compound) -> Option<String> {
    let id = text(spawner, &["SpawnData", "entity", "id"])?;
    Some(id.strip_prefix("minecraft:").unwrap_or(id).to_owned())
}

fn block_entities(chunk: &Chunk) -> impl Iterator<Item = (BlockPos, &Compound)> {
    chunk
        .block_entities
        .iter()
        .filter_map(|it| if let BlockEntityKind::Other(tags) = &it.kind { Some((it.pos, tags)) } else { None })
}

impl FeatureScan<'_> {
    fn seeks(&self, kind: InBlocksKind) -> bool {
        self.kinds.contains(&kind)
    }

    /// The chunks of a tile that may hold what is sought.
    fn worth_making(&self, tile: ChunkArea) -> HashSet<ChunkPos> {
        let seeks_contents = self.seeks(InBlocksKind::Chest) || self.seeks(InBlocksKind::Spawner);
        if seeks_contents && self.world.dimension() == Dimension::Overworld {
            // Any chunk may have a dungeon.
            return tile.positions().collect();
        }
        let features = self.kinds.iter().flat_map(|kind| features_of(*kind));
        let tries = features.flat_map(|name| self.world.feature_tries(name, tile).unwrap_or_default());
        let starts = seeks_contents.then(|| assembled::within(self.world, None, tile.grow(STRUCTURE_REACH))).flatten();
        let pieces = starts.iter().flatten().flat_map(|start| start.pieces()).flat_map(|piece| {
            let [first, last] = [piece.bounds.min, piece.bounds.max].map(|corner| ChunkArea::single(corner.chunk()));
            first.hull(last).intersection(tile).positions()
        });
        tries.map(|it| it.chunk).chain(pieces).collect()
    }

    fn chest(&self, pos: BlockPos, loot: StoredLoot, cart: bool) -> Place {
        // The game draws a seed of its own for a chest that stores none.
        let stacks = (loot.seed != 0).then(|| self.world.roll_loot(&loot, pos, CHEST_SLOTS).ok()).flatten();
        let items = stacks.map(|stacks| stacks.into_iter().map(Slot::named).collect());
        let estimated = Vec::from_iter(items.as_ref().map(|_| "items"));
        let (loot_table, loot_seed) = (Some(loot.table), Some(loot.seed.to_string()));
        Place { items, cart, loot_table, loot_seed, estimated, ..Place::at(InBlocksKind::Chest.name(), pos) }
    }

    fn chests(&self, chunk: &Chunk) -> Vec<Place> {
        let loot = |tags: &Compound| {
            let seed = tags.get("LootTableSeed").and_then(Tag::as_integer).unwrap_or(0);
            Some(StoredLoot { table: text(tags, &["LootTable"])?.to_owned(), seed })
        };
        let chests =
            block_entities(chunk).filter(|(_, tags)| text(tags, &["id"]).is_some_and(|id| CHESTS.contains(&id)));
        let chests = chests.filter_map(|(pos, tags)| Some(self.chest(pos, loot(tags)?, false)));
        let carts = chunk.entities.iter().filter_map(|cart| {
            Some(self.chest(cart.block_pos(), cart.loot.clone().or_else(|| loot(&cart.tags))?, true))
        });
        chests.chain(carts).collect()
    }

    fn places(&self, chunk: &Chunk) -> Vec<Place> {
        let spawners =
            || block_entities(chunk).filter(|(_, tags)| text(tags, &["id"]) == Some("minecraft:mob_spawner"));
        let mut places = if self.seeks(InBlocksKind::Chest) { self.chests(chunk) } else { Vec::new() };
        if self.seeks(InBlocksKind::Spawner) {
            places.extend(
                spawners().map(|(pos, tags)| Place { mob: mob(tags), ..Place::at(InBlocksKind::Spawner.name(), pos) }),
            );
        }
        for (id, origin) in chunk.records.iter().flat_map(|records| &records.features) {
            let Some(&kind) = self.kinds.iter().find(|kind| features_of(**kind).contains(&id.as_str())) else {
                continue;
            };
            let place = match kind {
                InBlocksKind::Geode => Place::at(kind.name(), origin.offset(GEODE_MIDDLE, GEODE_MIDDLE, GEODE_MIDDLE)),
                // A fossil sinks below the ground by a depth of its own.
                InBlocksKind::Fossil => Place::new(kind.name(), (origin.x, origin.z), chunk.pos),
                _ => Place::at(kind.name(), *origin),
            };
            let mob = spawners().find(|(pos, _)| pos == origin).and_then(|(_, tags)| mob(tags));
            places.push(Place { chunk: chunk.pos, mob, ..place });
        }
        places
    }
}

impl KindSearch for FeatureScan<'_> {
    fn name(&self) -> String {
        InBlocksKind::list(&self.kinds)
    }

    fn cover(&self) -> SearchTiling {
        let is_rare = |kind: &InBlocksKind| matches!(kind, InBlocksKind::DesertWell | InBlocksKind::Fossil);
        let tiling = SearchTiling { slack: GEODE_MIDDLE as u32, ..block_tiling(self.world) };
        match self.world.dimension() {
            Dimension::Overworld if !self.kinds.iter().all(is_rare) => tiling,
            Dimension::Overworld => SearchTiling { extent: SearchExtent::Within(10_000), ..tiling },
            _ => SearchTiling { extent: SearchExtent::Within(3000), ..tiling },
        }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        let chunks = self.worth_making(tile);
        let Some(hull) = chunks.iter().copied().map(ChunkArea::single).reduce(ChunkArea::hull) else {
            return Vec::new();
        };
        scan_only(self.world, hull, Some(&|pos| chunks.contains(&pos)), |chunk| self.places(chunk))
    }
}
