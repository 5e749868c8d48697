//! Level ground, on which only structures are built.

use std::collections::BTreeMap;
use std::sync::Arc;

use worldloom_gamedata::Assets;
use worldloom_levelsource::{ChunkSource, Level, LevelContext, population_random};
use worldloom_model::{
    Biome, BiomeTable, Block, BlockEntity, BlockEntityKind, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos,
    Dimension, Entity, Game, PieceStates, Stage, WorldOptions,
};
use worldloom_noise::simd::Isa;
use worldloom_structures::{Site, StructureStart, Structures, stock_features};

pub(crate) const JAVA_1_6: Game = Game::java(1, 6, 4);
pub(crate) const JAVA_1_12: Game = Game::java(1, 12, 2);

/// Stone below this y, and air from there up.
struct Plateau(i32);

impl ChunkSource for Plateau {
    fn create(&self, area: ChunkArea, _: Stage) -> Vec<Chunk> {
        let make = |pos| {
            let mut chunk = Chunk::new(pos);
            chunk.bytes_mut().ids = vec![0; (self.0 as usize).div_ceil(16) * Chunk::SECTION];
            chunk.bytes_mut().ids[..self.0 as usize * Chunk::LAYER].fill(Block::STONE.id() as u8);
            chunk
        };
        area.positions().map(make).collect()
    }
}

/// A dimension that is all one biome, with its ground at one height.
pub(crate) fn site(options: &WorldOptions, dimension: Dimension, biome: Biome, ground: i32) -> Site {
    Site::new(options, dimension, Arc::new(biome)).on_land_of(Arc::new(Plateau(ground)))
}

/// The structures of a world that is all one biome.
pub(crate) fn structures(options: &WorldOptions, biome: Biome) -> Structures {
    let dimension = if biome == Biome::NETHER_WASTES { Dimension::Nether } else { Dimension::Overworld };
    Structures::new(site(options, dimension, biome, 64), stock_features(options, dimension, None))
}

/// The structure of one kind that is nearest to the origin, and the land around it.
pub(crate) struct Lawn {
    pub(crate) structures: Structures,
    pub(crate) start: StructureStart,
    pub(crate) chunks: BTreeMap<ChunkPos, Box<Chunk>>,
    options: WorldOptions,
}

impl Lawn {
    /// Nothing is built yet. `None` if the game lacks the kind.
    pub(crate) fn new(game: Game, seed: i64, biome: Biome, kind: &str) -> Option<Self> {
        Self::near(BlockPos::default(), game, seed, biome, kind)
    }

    /// As [`new`](Self::new), for the structure that is nearest to `pos`.
    pub(crate) fn near(pos: BlockPos, game: Game, seed: i64, biome: Biome, kind: &str) -> Option<Self> {
        let options = WorldOptions::new(game, seed);
        let structures = structures(&options, biome);
        let start = structures.find_nearest(kind, pos, 3000)?;
        let mut lawn = Self { structures, start, chunks: BTreeMap::new(), options };
        let [plot, ..] = Level::scratch(game).into_chunks();
        let plot = plot.unwrap();
        for pos in lawn.windows().grow(1).positions() {
            lawn.chunks.entry(pos).or_insert_with(|| plot.clone()).pos = pos;
        }
        Some(lawn)
    }

    fn windows(&self) -> ChunkArea {
        let [first, last] = [self.start.bounds.min, self.start.bounds.max].map(|pos| pos.offset(-8, 0, -8).chunk());
        ChunkArea::between(first.x, first.z, last.x + 1, last.z + 1)
    }

    /// Runs every window that the structure reaches.
    pub(crate) fn built(self) -> Self {
        self.built_from(None)
    }

    /// As [`built`](Self::built), with a jar.
    pub(crate) fn built_from(mut self, assets: Option<Assets>) -> Self {
        let biomes = Arc::new(BiomeTable::stock(self.options.game));
        let blocks = Arc::clone(BlockTable::of(self.options.game));
        let mut context = LevelContext::new(&self.options, blocks, biomes, true, Isa::detect());
        if let Some(assets) = assets {
            context = context.with_assets(Arc::new(Arc::new(assets)));
        }
        for window in self.windows().positions() {
            let chunks = Level::positions(window).map(|pos| self.chunks.remove(&pos));
            let mut level = Level::new(Arc::clone(&context), window, chunks);
            self.structures.place(&mut level, &mut population_random(self.options.seed, window));
            self.chunks.extend(level.into_chunks().into_iter().flatten().map(|chunk| (chunk.pos, chunk)));
        }
        self
    }

    pub(crate) fn states(&self) -> PieceStates {
        let mut states = PieceStates::default();
        self.chunks.values().for_each(|chunk| states.merge(&chunk.handover.pieces));
        states
    }

    pub(crate) fn count(&self, block: Block) -> usize {
        self.chunks.values().map(|chunk| chunk.count(block)).sum()
    }

    /// How many blocks there are with just this data.
    pub(crate) fn count_exactly(&self, block: Block) -> usize {
        self.chunks.values().flat_map(|chunk| chunk.blocks()).filter(|(_, found)| *found == block).count()
    }

    pub(crate) fn block_entities(&self) -> impl Iterator<Item = &BlockEntity> {
        self.chunks.values().flat_map(|chunk| &chunk.block_entities)
    }

    pub(crate) fn entities(&self, id: &str) -> Vec<&Entity> {
        self.chunks.values().flat_map(|chunk| &chunk.entities).filter(|entity| entity.id == id).collect()
    }
}

/// The loot table that a chest names, if nobody has opened it.
pub(crate) fn table_of(kind: BlockEntityKind) -> Option<String> {
    if let BlockEntityKind::UnopenedChest(loot) = kind { Some(loot.table) } else { None }
}
