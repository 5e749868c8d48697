//! Locating things that show only in finished chunks: dungeons, spawners, chests and desert wells.

use worldloom_decorator::loot::{CHEST_SLOTS, stores_loot};
use worldloom_model::{
    Biome, BlockEntityKind, BlockKind, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Game, Height, Inventory, Scale,
    StoredLoot, Versions, WorldType,
};
use worldloom_world::{ChunkJob, World, WorldError};

use super::nearest::{KindSearch, SearchExtent, SearchTiling};
use super::{Place, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum InBlocksKind {
    Dungeon,
    Spawner,
    Chest,
    DesertWell,
    Geode,
    Fossil,
}

/// The mobs of the spawners in structures. Any other is a dungeon's.
const STRUCTURE_MOBS: [&str; 3] = ["CaveSpider", "Silverfish", "Blaze"];

/// Whether each release has desert wells, and chests in its fortresses.
const WELLS: Versions<bool> = Versions::new(
    &[(Game::java(1, 2, 0), true), (Game::console(12), true)],
    &[Game::java(1, 12, 2), Game::console(68)],
);
const FORTRESS_CHESTS: Versions<bool> = Versions::new(
    &[(Game::java(1, 6, 0), true), (Game::console(12), true)],
    &[Game::java(1, 12, 2), Game::console(68)],
);

impl Place {
    pub(super) fn is_structures_spawner(&self) -> bool {
        self.mob.as_deref().is_some_and(|mob| STRUCTURE_MOBS.contains(&mob))
    }
}

impl InBlocksKind {
    pub(super) const ALL: [Self; 6] =
        [Self::Dungeon, Self::Spawner, Self::Chest, Self::DesertWell, Self::Geode, Self::Fossil];

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Dungeon => "dungeon",
            Self::Spawner => "spawner",
            Self::Chest => "chest",
            Self::DesertWell => "desert_well",
            Self::Geode => "geode",
            Self::Fossil => "fossil",
        }
    }

    pub(super) fn list(kinds: &[Self]) -> String {
        kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
    }

    /// Fails if the kind comes from the jar, as all do from 1.19.3 and chests from 1.9, and there is none.
    pub(super) fn check_jar(self, world: &World) -> Result<(), WorldError> {
        if world.land().is_some() {
            return world.check_jar(ChunkArea::default());
        }
        if self == Self::Chest && stores_loot(world.options().game) { world.assets().map(drop) } else { Ok(()) }
    }

    pub(super) fn occurs_in(self, world: &World) -> bool {
        if world.land().is_some() {
            return world.has_finished_chunks() && super::features::occurs_in(self, world);
        }
        let has = |table: Versions<bool>| table.get(world.options().game) == Some(&true);
        let has_structures = !world.structures().kinds().is_empty();
        world.has_blocks()
            && match (self, world.dimension()) {
                (Self::Geode | Self::Fossil, _) => false,
                (Self::DesertWell, Dimension::Overworld) => {
                    has(WELLS) && super::possible_biomes(world).contains(Biome::DESERT)
                }
                (Self::Dungeon, Dimension::Overworld) => {
                    let options = world.options();
                    options.world_type != WorldType::Flat
                        || options.preset.as_ref().is_some_and(|it| it.contains("dungeon"))
                }
                (_, Dimension::Overworld) => true,
                (Self::Chest, Dimension::Nether) => has_structures && has(FORTRESS_CHESTS),
                (Self::Spawner, Dimension::End) if world.structures().kinds() == ["end_city"] => false,
                (Self::Spawner | Self::Chest, _) => has_structures,
                _ => false,
            }
    }
}

/// A search that generates each chunk once for all of `kinds`.
pub(super) struct BlockScan<'a> {
    pub(super) world: &'a World,
    pub(super) kinds: Vec<InBlocksKind>,
}

impl BlockScan<'_> {
    fn chest(&self, pos: BlockPos, items: &Inventory, cart: bool) -> Option<Place> {
        self.kinds.contains(&InBlocksKind::Chest).then(|| Place {
            items: Some(Slot::all(items)),
            cart,
            ..Place::at(InBlocksKind::Chest.name(), pos)
        })
    }

    /// A chest with the items that a player will find in it. They are left out if the jar lacks its table.
    fn unopened_chest(&self, pos: BlockPos, loot: &StoredLoot, cart: bool) -> Option<Place> {
        let chest = self.chest(pos, &Inventory::new(), cart)?;
        let rolled = self.world.assets().ok()?.roll(self.world.options().game, loot, CHEST_SLOTS);
        let items = rolled.ok().as_ref().map(Slot::all);
        Some(Place { items, loot_table: Some(loot.table.clone()), loot_seed: Some(loot.seed.to_string()), ..chest })
    }

    /// Whether a spawner is that of a mansion's secret room, which has a dungeon's mob.
    fn is_in_mansion(&self, pos: BlockPos) -> bool {
        let around = ChunkArea::single(pos.chunk()).grow(worldloom_structures::Structures::REACH);
        self.world.structures().starts_in("mansion", around).iter().any(|mansion| mansion.bounds.contains(pos))
    }

    fn places(&self, chunk: &Chunk) -> Vec<Place> {
        let mut places = Vec::new();
        for entity in &chunk.block_entities {
            match &entity.kind {
                BlockEntityKind::Chest(items) => places.extend(self.chest(entity.pos, items, false)),
                BlockEntityKind::UnopenedChest(loot) => places.extend(self.unopened_chest(entity.pos, loot, false)),
                BlockEntityKind::Spawner(mob) => {
                    let in_dungeon = !STRUCTURE_MOBS.contains(&mob.as_str()) && !self.is_in_mansion(entity.pos);
                    let kinds = self
                        .kinds
                        .iter()
                        .filter(|&&it| it == InBlocksKind::Spawner || it == InBlocksKind::Dungeon && in_dungeon);
                    places.extend(
                        kinds.map(|kind| Place { mob: Some(mob.clone()), ..Place::at(kind.name(), entity.pos) }),
                    );
                }
                _ => {}
            }
        }
        let carts = chunk.entities.iter().filter(|entity| !entity.items.is_empty());
        places.extend(carts.filter_map(|cart| self.chest(cart.block_pos(), &cart.items, true)));
        places.extend(
            chunk.entities.iter().filter_map(|it| self.unopened_chest(it.block_pos(), it.loot.as_ref()?, true)),
        );
        if self.kinds.contains(&InBlocksKind::DesertWell) {
            places.extend(wells(chunk).map(|pos| Place::at(InBlocksKind::DesertWell.name(), pos)));
        }
        places
    }

    /// The parts of a tile that can hold what is sought.
    fn worth_making(&self, tile: ChunkArea) -> Vec<ChunkArea> {
        let has_desert = |part: &ChunkArea| {
            let cells = self.world.biome_source().area(Scale::Quart, part.grow(2).blocks().coarsen(4), Height::Surface);
            cells.iter().any(|&biome| biome == Biome::DESERT || biome == Biome::DESERT_HILLS)
        };
        match (&self.kinds[..], self.world.dimension()) {
            ([InBlocksKind::DesertWell], _) => tile.tiles(16, 16).filter(has_desert).collect(),
            (_, Dimension::Overworld) => vec![tile],
            _ => tile.tiles(16, 16).filter(|part| self.has_structure(*part)).collect(),
        }
    }

    fn has_structure(&self, area: ChunkArea) -> bool {
        let structures = self.world.structures();
        let around = area.grow(worldloom_structures::Structures::REACH);
        structures.kinds().into_iter().flat_map(|kind| structures.starts_in(kind, around)).any(|start| {
            let (first, last) = (start.bounds.min.chunk(), start.bounds.max.chunk());
            !ChunkArea::between(first.x, first.z, last.x + 1, last.z + 1).intersection(area).is_empty()
        })
    }
}

/// How a search that makes every chunk covers the land. A chunk from 1.18 costs twenty times as much as an older one.
pub(super) fn block_tiling(world: &World) -> SearchTiling {
    let (tile, reach) = if world.land().is_some() { (16, 512) } else { (32, 2000) };
    SearchTiling { tile, slack: 0, extent: SearchExtent::Within(reach), heavy: true }
}

/// The gateways in some chunks of the End, in a game of numbered blocks.
pub(super) fn gateway_blocks(world: &World, tile: ChunkArea) -> Vec<BlockPos> {
    let gateways = |chunk: &Chunk| {
        let positions = chunk.block_entities.iter().map(|entity| entity.pos);
        Vec::from_iter(positions.filter(|pos| chunk.kind(*pos) == BlockKind::END_GATEWAY))
    };
    scan(world, tile, gateways)
}

/// All that `look` finds in the finished chunks of an area inside the world.
pub(super) fn scan<T: Send>(world: &World, area: ChunkArea, look: impl Fn(&Chunk) -> Vec<T> + Sync) -> Vec<T> {
    scan_only(world, area, None, look)
}

/// Like [`scan`], for those chunks of the area that `only` accepts.
pub(super) fn scan_only<T: Send>(
    world: &World,
    area: ChunkArea,
    only: Option<&(dyn Fn(ChunkPos) -> bool + Sync)>,
    look: impl Fn(&Chunk) -> Vec<T> + Sync,
) -> Vec<T> {
    let mut found = Vec::new();
    let keep = |_, more| {
        found.extend(more);
        Ok::<(), WorldError>(())
    };
    let job = world
        .chunks(area)
        .and_then(|job| only.into_iter().fold(job, ChunkJob::only).even_without_jar().run(look, keep));
    job.expect("the world has blocks, and the area lies inside it");
    found
}

/// The water in the middle of each well: on sandstone, and four below the one whole block of the roof.
fn wells(chunk: &Chunk) -> impl Iterator<Item = BlockPos> {
    let columns = (0..256).map(|column| chunk.pos.block(column % 16, 0, column / 16));
    columns.map(|column| column.with_y(chunk.height(column.x, column.z) - 5)).filter(|&pos| {
        let sandstone = |up| chunk.kind(pos.offset(0, up, 0)) == BlockKind::SANDSTONE;
        sandstone(4) && sandstone(-1) && matches!(chunk.block(pos).id(), 8 | 9)
    })
}

impl KindSearch for BlockScan<'_> {
    fn name(&self) -> String {
        InBlocksKind::list(&self.kinds)
    }

    fn cover(&self) -> SearchTiling {
        let tiling = block_tiling(self.world);
        let reach = if self.kinds == [InBlocksKind::DesertWell] { 2 * tiling.reach() } else { tiling.reach() };
        SearchTiling { extent: SearchExtent::Within(reach), ..tiling }
    }

    fn find(&self, tile: ChunkArea, _: ChunkArea) -> Vec<Place> {
        self.worth_making(tile)
            .into_iter()
            .flat_map(|part| scan(self.world, part, |chunk| self.places(chunk)))
            .collect()
    }
}
