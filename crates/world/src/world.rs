//! One dimension of one world.

use std::fmt;
use std::sync::{Arc, OnceLock};

use worldloom_layers::LayeredBiomes;
use worldloom_levelsource::SourceSettings;
use worldloom_model::{
    Area, BiomeSource, BiomeTable, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Dimension, Edition, WorldOptions,
};
use worldloom_structures::{Site, Structures};

use crate::cache::ChunkCache;
use crate::generator::Generator;
use crate::releases::Release;
use crate::spawn_area::SpawnArea;
use crate::spawn_search::SpawnSearch;
use crate::{ChunkJob, Parts, WorldBuilder, WorldError};

/// One dimension of one world. Everything that it generates is a pure function of the game, the options and the seed. A
/// `World` can be shared between threads.
pub struct World {
    pub(crate) builder: WorldBuilder,
    biome_source: Arc<dyn BiomeSource>,
    layers: Option<Arc<LayeredBiomes>>,
    biomes: Arc<BiomeTable>,
    blocks: Arc<BlockTable>,
    structures: Arc<Structures>,
    pub(crate) generator: Option<Generator>,
    is_template: bool,
    pub(crate) has_stock_structures: bool,
    search: OnceLock<SpawnSearch>,
    spawn_area: OnceLock<SpawnArea>,
    cache: OnceLock<ChunkCache>,
}

impl World {
    /// A builder with the default settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    pub(crate) fn assemble(builder: WorldBuilder, mut parts: Parts) -> Result<Self, WorldError> {
        let (options, is_template) = (&builder.options, !*parts.seed_bound.get_mut());
        let layers = parts.layers.take().filter(|_| parts.biome_source.is_none());
        let layers = layers.map(|stack| Arc::new(stack.seed_with(options.seed, builder.isa)));
        let layered = || layers.clone().map(|layers| layers as Arc<dyn BiomeSource>);
        let biome_source = parts.biome_source.take().or_else(layered).ok_or(WorldError::Lacks {
            game: options.game,
            what: "biomes that Worldloom knows".to_owned(),
            hint: "`worldloom games` lists what each game supports",
        })?;

        let mut settings = SourceSettings::new(options.clone(), Arc::clone(&biome_source));
        settings.biomes = Arc::new(parts.biomes.clone());
        settings.blocks = Arc::clone(&parts.blocks);
        settings.isa = builder.isa;
        // The map of temperature knows nothing of painted biomes.
        settings.layers = layers.clone().filter(|_| builder.biome_override.is_none());
        let mut site = Site::new(options, builder.dimension, Arc::clone(&biome_source));
        site.loot.clone_from(&parts.loot);
        let features = parts.structures.iter().chain(&parts.added_structures).cloned();
        let structures = Arc::new(Structures::new(site.clone(), features));
        let generator = match Release::of(options.game) {
            Some(release) => {
                let source = parts.chunk_source.take().map(|make| make(&settings));
                let source = source.unwrap_or_else(|| parts.stock_source(&builder, &settings));
                Some(Generator::new(release, source, site, parts, &settings))
            }
            None => None,
        };
        let SourceSettings { biomes, blocks, .. } = settings;
        let (search, spawn_area, cache) = (OnceLock::new(), OnceLock::new(), OnceLock::new());
        let world = Self {
            builder,
            biome_source,
            layers,
            biomes,
            blocks,
            structures,
            generator,
            is_template,
            has_stock_structures: true,
            search,
            spawn_area,
            cache,
        };
        world.check_options()?;
        Ok(world)
    }

    fn check_options(&self) -> Result<(), WorldError> {
        let (margin, most) = (self.builder.ocean_margin, WorldBuilder::MAX_OCEAN_MARGIN);
        if margin > most {
            let cause = format!("an ocean margin of {margin} chunks is past the limit\nhint: use at most {most}");
            return Err(WorldError::BadOption(cause));
        }
        match self.options().spawn {
            Some((x, z)) if self.dimension() == Dimension::Overworld && !self.border().contains(x, z) => {
                Err(WorldError::PastBorder { what: format!("the spawn at ({x}, {z})"), border: self.border() })
            }
            _ => Ok(()),
        }
    }

    /// A builder with this world's settings, from which to build another dimension or seed with the same mods.
    pub fn to_builder(&self) -> WorldBuilder {
        self.builder.clone()
    }

    /// Whether the worlds of all other seeds have the same parts: no mod has read the [options](Parts::options) or
    /// replaced the biome source.
    pub fn is_template(&self) -> bool {
        self.is_template
    }

    /// Whether no mod has added, removed or replaced a kind of structure.
    pub fn has_stock_structures(&self) -> bool {
        self.has_stock_structures
    }

    /// The world's game, seed and options.
    pub fn options(&self) -> &WorldOptions {
        &self.builder.options
    }

    /// The world's dimension.
    pub fn dimension(&self) -> Dimension {
        self.builder.dimension
    }

    /// The chunks of a finite world, with its ocean margin; `None` where the world is endless.
    pub fn bounds(&self) -> Option<ChunkArea> {
        let margin = if self.dimension() == Dimension::Overworld { self.builder.ocean_margin } else { 0 };
        self.options().bounds(self.dimension()).map(|bounds| bounds.grow(margin))
    }

    /// The area inside the world border, in blocks: all the land that can be asked for.
    pub fn border(&self) -> Area {
        let reach = if self.options().game.edition() == Edition::Beta { 32_000_000 } else { 30_000_000 };
        self.bounds().map_or(Area::around(0, 0, reach), ChunkArea::blocks)
    }

    /// The biome source, which gives the biome at any position.
    pub fn biome_source(&self) -> &dyn BiomeSource {
        &*self.biome_source
    }

    /// The world's seeded biome layers; `None` if its biomes do not come from layers.
    pub fn layers(&self) -> Option<&LayeredBiomes> {
        self.layers.as_deref()
    }

    /// The world's structures: their positions, pieces and mobs. Empty for a game whose blocks we do not make.
    pub fn structures(&self) -> &Structures {
        &self.structures
    }

    /// The properties of the world's biomes.
    pub fn biome_table(&self) -> &BiomeTable {
        &self.biomes
    }

    /// The properties of the world's blocks.
    pub fn block_table(&self) -> &BlockTable {
        &self.blocks
    }

    /// Whether we make this game's blocks, and not only its biomes.
    pub fn has_blocks(&self) -> bool {
        self.generator.is_some()
    }

    /// Whether mods or packs add anything after the game's own decoration. A save has all of that only in the area that
    /// was asked for, and not in its rim.
    pub fn has_additions(&self) -> bool {
        self.generator.as_ref().is_some_and(|generator| generator.passes().iter().any(|pass| pass.additions))
    }

    /// The spawn point, as a save stores it. In the Nether and the End, the middle of the land that is made first.
    pub fn spawn(&self) -> BlockPos {
        self.search().spawn
    }

    /// The chunks that the game fully decorates for a new world. Only here is its population order known.
    pub fn first_decorated(&self) -> ChunkArea {
        let square = self.search().square;
        ChunkArea::between(square.x + 1, square.z + 1, square.end_x() - 1, square.end_z() - 1)
    }

    fn search(&self) -> &SpawnSearch {
        self.search.get_or_init(|| SpawnSearch::run(self))
    }

    /// The spawn area, which the game generates first, if any of it may lie in `area`.
    pub(crate) fn spawn_area_in(&self, generator: &Generator, area: ChunkArea) -> Option<&SpawnArea> {
        let search = self.search();
        search
            .may_reach(area)
            .then(|| self.spawn_area.get_or_init(|| SpawnArea::fill(generator, search, self.options())))
    }

    /// Whether [`chunk`](Self::chunk) gives the chunk at `pos`: we make the game's blocks, and it is inside the border.
    pub fn has_chunk(&self, pos: ChunkPos) -> bool {
        self.has_blocks() && self.border().chunks().contains(pos)
    }

    /// Generates one finished and lit chunk. Recent work is kept in a cache of about 100 MB at most, so neighbours come
    /// quickly. For a whole area, [`chunks`](Self::chunks) is faster.
    pub fn chunk(&self, pos: ChunkPos) -> Option<Arc<Chunk>> {
        let generator = self.generator.as_ref().filter(|_| self.has_chunk(pos))?;
        Some(self.cache.get_or_init(ChunkCache::new).lit(self, generator, pos))
    }

    /// A job that streams the chunks of `area`, on all cores and in flat memory.
    pub fn chunks(&self, area: ChunkArea) -> Result<ChunkJob<'_>, WorldError> {
        let generator = self.generator.as_ref().ok_or(WorldError::NoBlocks(self.options().game))?;
        if area.intersection(self.border().chunks()).len() != area.len() {
            return Err(WorldError::PastBorder { what: "the area".to_owned(), border: self.border() });
        }
        Ok(ChunkJob::new(self, generator, area))
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("options", self.options()).field("dimension", &self.dimension()).finish()
    }
}
