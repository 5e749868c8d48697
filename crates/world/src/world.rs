//! One dimension of one world.

use std::any::Any;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use worldloom_gamedata::{Assets, Part};
use worldloom_layers::LayeredBiomes;
use worldloom_model::{
    Area, BiomeSource, BiomeTable, BlockField, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Dimension, Era,
    HeightRange, Stage, StateTable, WorldOptions,
};
use worldloom_structures::Structures;
use worldloom_structures::placement::{Ground, GroundFacts, Placement, Start};

use crate::bedrock_spawn::BedrockSpawn;
use crate::classic::engine::ClassicEngine;
use crate::engine::ChunkEngine;
use crate::modern::blocks::all_states;
use crate::modern::engine::ModernEngine;
use crate::modern::surveyor::{self, Surveyor};
use crate::spawn_estimate::spawn_without_blocks;
use crate::{ChunkJob, Land, WorldBuilder, WorldError};

/// One dimension of one world. Everything that it generates is a pure function of the game, the options and the seed. A
/// `World` can be shared between threads.
pub struct World {
    pub(crate) builder: Arc<WorldBuilder>,
    pub(crate) biome_source: Arc<dyn BiomeSource>,
    pub(crate) layers: Option<Arc<LayeredBiomes>>,
    pub(crate) biomes: Arc<BiomeTable>,
    pub(crate) blocks: Arc<BlockTable>,
    pub(crate) structures: Structures,
    /// `None` for a game whose blocks we do not make.
    pub(crate) engine: Option<Box<dyn ChunkEngine>>,
    pub(crate) land: Option<Arc<Land>>,
    pub(crate) is_template: bool,
    pub(crate) has_stock_structures: bool,
    /// The spawn of a world that has no engine to find it.
    pub(crate) estimated_spawn: OnceLock<BlockPos>,
}

impl World {
    /// A builder with the default settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    /// A builder with this world's settings, from which to build another dimension or seed with the same mods.
    pub fn to_builder(&self) -> WorldBuilder {
        WorldBuilder::clone(&self.builder)
    }

    /// Whether the worlds of all other seeds have the same parts: no mod has read the [options](crate::Parts::options)
    /// or replaced the biome source.
    pub fn is_template(&self) -> bool {
        self.is_template
    }

    /// Whether no mod has added, removed or replaced a kind of structure, and no data pack that we follow.
    pub fn has_stock_structures(&self) -> bool {
        self.has_stock_structures && !self.follows_pack_structures()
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
        self.options().bounds_with_margin(self.dimension())
    }

    /// The area inside the world border, in blocks: all the land that can be asked for.
    pub fn border(&self) -> Area {
        self.options().border(self.dimension())
    }

    /// How many blocks of the overworld one block of the Nether spans.
    pub fn nether_scale(&self) -> u32 {
        if self.options().game.profile().is_finite { self.options().size.nether_scale() } else { 8 }
    }

    /// The biome source, which gives the biome at any position.
    pub fn biome_source(&self) -> &dyn BiomeSource {
        &*self.biome_source
    }

    /// The [`biome_source`](Self::biome_source), for a caller that keeps it.
    pub fn shared_biome_source(&self) -> &Arc<dyn BiomeSource> {
        &self.biome_source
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
        self.land().map_or(&self.blocks, Land::block_table)
    }

    /// Whether we make this game's finished chunks, and not only its biomes or its bare land. From 1.19.3 they need
    /// the [jar](Self::check_jar).
    pub fn has_finished_chunks(&self) -> bool {
        self.stages().is_some_and(|stages| stages.contains(&Stage::Populated))
    }

    /// Whether we make this game's finished chunks, and they hold numbered blocks, as they do up to Java 1.12.
    pub fn has_blocks(&self) -> bool {
        self.has_finished_chunks() && self.land.is_none()
    }

    /// The names of the block states in this world's chunks at a stage; `None` for a game with numbered blocks.
    pub fn state_table(&self, stage: Stage) -> Option<Arc<StateTable>> {
        let land = self.land()?;
        let is_finished = stage > Stage::Carved && self.has_finished_chunks();
        Some(if is_finished { all_states(self.options().game) } else { Arc::clone(land.states()) })
    }

    /// The stages at which [`chunks`](Self::chunks) can be asked for; `None` for a game of which we make no chunks.
    pub fn stages(&self) -> Option<RangeInclusive<Stage>> {
        self.engine.as_ref().map(|engine| engine.stages())
    }

    /// The bare land of Java from 1.18, and of Bedrock's overworld from 1.18. A superflat overworld has none.
    pub fn land(&self) -> Option<&Land> {
        self.land.as_deref()
    }

    /// A surveyor of the land that Java's structures and spawn test from 1.18; `None` for any other world.
    pub fn surveyor(&self) -> Option<Surveyor> {
        self.land().filter(|land| !land.is_borrowed()).map(Surveyor::new)
    }

    /// The facts about the land of a [`surveyor`](Self::surveyor).
    pub fn ground_facts(&self) -> Option<GroundFacts> {
        self.land().filter(|land| !land.is_borrowed()).map(surveyor::facts)
    }

    /// The structures of one kind that start in `area`, by the game's own test where that is known.
    pub fn starts(&self, placement: &Placement, area: ChunkArea) -> Vec<Start> {
        let seed = self.options().seed;
        let biomes = self.biome_source();
        let mut surveyor = placement.reads_ground().then(|| self.surveyor()).flatten();
        let start = |chunk| placement.start(seed, biomes, surveyor.as_mut().map(|it| it as &mut dyn Ground), chunk);
        placement.attempts(seed, biomes, area).into_iter().filter_map(start).collect()
    }

    /// Whether the biomes differ from those that `worldloom-climate` gives for these options, as they do in the caves
    /// of an amplified world and under some data packs.
    pub fn has_own_biomes(&self) -> bool {
        self.land().is_some_and(Land::has_own_biomes)
    }

    /// Whether data packs change the structures, and the jar is at hand with which to follow them.
    pub fn follows_pack_structures(&self) -> bool {
        self.structure_file().is_some() && self.modern_starts().is_ok_and(|starts| starts.is_some())
    }

    /// The first file by which the data packs change structures, if it cannot be followed, as without the jar.
    pub fn unread_structure_file(&self) -> Option<String> {
        self.structure_file().filter(|_| !self.follows_pack_structures())
    }

    fn structure_file(&self) -> Option<String> {
        let has_packs = !self.builder.data_packs().is_empty();
        let data = has_packs.then(|| self.builder.files.data(self.options().game))?.ok()??;
        data.changes().iter().find(|change| change.part == Part::Structures).map(|change| change.file.clone())
    }

    /// The heights at which the dimension can hold blocks; `None` for a game whose land we do not make.
    pub fn height_range(&self) -> Option<HeightRange> {
        let of_land = || self.land().map(|land| land.blueprint().range());
        self.engine.as_ref().map(|engine| engine.range()).or_else(of_land)
    }

    /// How many layers of `field` a dump of blocks has, from the lowest y up: those `asked` for, or else all that the
    /// game's land can reach. Refuses a height or a field that the game lacks.
    #[doc(hidden)]
    pub fn block_layers(&self, field: BlockField, asked: Option<u32>) -> Result<u32, WorldError> {
        let game = self.options().game;
        let whole = self.carving_engine().ok_or(WorldError::NoBlocks(game))?.range().height;
        let (usual, most) = match game.profile().era {
            Era::Beta | Era::Classic => (128, Chunk::HEIGHT as u32),
            _ => (whole, whole),
        };
        if self.land().is_some() && matches!(field, BlockField::Data | BlockField::Add) {
            let hint = "from 1.18 the field id holds the whole block state, which the palette names";
            return Err(WorldError::Lacks { game, what: format!("field {field}"), hint });
        }
        match asked.unwrap_or(usual) {
            layers if layers <= most => Ok(layers),
            layers => {
                Err(WorldError::BadOption(format!("a height of {layers} is past this dimension's {most} layers")))
            }
        }
    }

    fn engine(&self) -> Result<&dyn ChunkEngine, WorldError> {
        self.engine.as_deref().ok_or(WorldError::NoBlocks(self.options().game))
    }

    /// The engine, unless it makes only the terrain that heights and maps need.
    fn carving_engine(&self) -> Option<&dyn ChunkEngine> {
        self.engine.as_deref().filter(|engine| engine.stages().contains(&Stage::Carved))
    }

    /// The engine of a game that populates in windows, for the jobs that only such a game has.
    pub(crate) fn classic(&self) -> Result<&ClassicEngine, WorldError> {
        self.engine_as("numbered blocks", "only the games up to java-1.12 and the consoles have them")
    }

    /// The engine of a game whose features come from its jar.
    pub(crate) fn modern(&self) -> Result<&ModernEngine, WorldError> {
        self.engine_as("placed features", "those came with java-1.19.3")
    }

    fn engine_as<T: ChunkEngine>(&self, what: &str, hint: &'static str) -> Result<&T, WorldError> {
        let game = self.options().game;
        let engine = self.engine()? as &dyn Any;
        if !self.has_finished_chunks() {
            return Err(WorldError::OnlyBareLand(game));
        }
        engine.downcast_ref().ok_or_else(|| WorldError::Lacks { game, what: what.to_owned(), hint })
    }

    /// Whether mods or packs add anything after the game's own decoration. A save has all of that only in the area that
    /// was asked for, and not in its rim.
    pub fn has_additions(&self) -> bool {
        self.classic().is_ok_and(|engine| engine.generator.passes().iter().any(|pass| pass.additions))
    }

    /// The spawn point, as a save stores it. In the Nether and the End, the middle of the land that is made first.
    pub fn spawn(&self) -> BlockPos {
        let estimate = || spawn_without_blocks(self.options(), self.dimension(), self.biome_source());
        match self.carving_engine() {
            Some(engine) => engine.spawn(),
            None => *self.estimated_spawn.get_or_init(estimate),
        }
    }

    /// Whether [`spawn`](Self::spawn) is exact. It is not for games whose blocks we lack, nor before Beta 1.8, where
    /// the game walks to its spawn with an RNG that the seed does not fix. Bedrock's needs no blocks, and is in doubt
    /// only for some seeds of the releases in which its search may have changed. From Java 1.18 x and z are exact
    /// unless the search passed water, and y is that of the bare ground.
    pub fn spawn_is_exact(&self) -> bool {
        let options = self.options();
        match BedrockSpawn::of(options.game) {
            Some(search) if options.spawn.is_none() && self.dimension() == Dimension::Overworld => {
                search.is_certain(options, self.biome_source(), (self.spawn().x, self.spawn().z))
            }
            _ => options.spawn.is_some() || self.carving_engine().is_some_and(|engine| engine.spawn_is_exact()),
        }
    }

    /// Whether the spawn is exact for any seed of this game and these options.
    #[doc(hidden)]
    pub fn spawn_can_be_exact(&self) -> bool {
        let by_land = self.land().filter(|land| !land.is_borrowed()).map(|land| !land.blueprint().is_estimate());
        self.options().spawn.is_some()
            || BedrockSpawn::of(self.options().game).is_some()
            || by_land.unwrap_or_else(|| self.spawn_is_exact())
    }

    /// The chunks of `area` in which a ravine starts, each with that ravine's middle. `None` if this dimension has no
    /// ravines, or we lack its blocks.
    pub fn ravines(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        self.carving_engine()?.ravines(area)
    }

    /// The chunks that the game fully decorates for a new world. Only here is its population order known.
    pub fn first_decorated(&self) -> ChunkArea {
        self.classic().map(|engine| engine.spawn.first_decorated()).unwrap_or_default()
    }

    /// Whether [`chunk`](Self::chunk) gives the chunk at `pos`: we make the game's blocks, and it is inside the border.
    pub fn has_chunk(&self, pos: ChunkPos) -> bool {
        self.has_finished_chunks() && self.border().chunks().contains(pos)
    }

    /// Generates one finished and lit chunk. Recent work is kept in a cache of about 100 MB at most, so neighbours come
    /// quickly. For a whole area, [`chunks`](Self::chunks) is faster. `None` also where
    /// [`check_jar`](Self::check_jar) fails.
    pub fn chunk(&self, pos: ChunkPos) -> Option<Arc<Chunk>> {
        let is_whole = self.has_chunk(pos) && self.check_jar(ChunkArea::single(pos)).is_ok();
        self.engine.as_ref().filter(|_| is_whole).map(|engine| engine.chunk(pos))
    }

    /// Fails if finished chunks of `area` may hold something that is built from the player's jar, and no jar serves.
    pub fn check_jar(&self, area: ChunkArea) -> Result<(), WorldError> {
        Ok(self.carving_engine().ok_or(WorldError::NoBlocks(self.options().game))?.check_jar(area)?)
    }

    /// The templates and the chest loot tables in the jar, for Java 1.9 to 1.12 and the late consoles.
    pub fn assets(&self) -> Result<Arc<Assets>, WorldError> {
        Ok(self.builder.files.assets(self.options().game)?)
    }

    /// A job that streams the chunks of `area`, on all cores and in flat memory.
    pub fn chunks(&self, area: ChunkArea) -> Result<ChunkJob<'_>, WorldError> {
        let engine = self.engine()?;
        if area.intersection(self.border().chunks()).len() != area.len() {
            return Err(WorldError::PastBorder { what: "the area".to_owned(), border: self.border() });
        }
        Ok(ChunkJob::new(engine, self.options().game, area))
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("options", self.options()).field("dimension", &self.dimension()).finish()
    }
}
