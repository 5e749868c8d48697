//! [`WorldBuilder`]: the game, seed, options, mods and packs of a world.

use std::path::PathBuf;
use std::sync::Arc;

use worldloom_model::{Biome, Dimension, Game, Platform, WorldOptions, WorldSize, WorldType};
use worldloom_noise::simd::Isa;

use crate::game_files::GameFiles;
use crate::{BiomeOverride, DataPack, HeightGrid, Pack, Parts, WorldError};

type Mod = dyn Fn(&mut Parts) -> Result<(), WorldError> + Send + Sync;

/// The settings from which a [`World`](crate::World) is built. The default is the console's overworld with seed 0.
#[derive(Clone)]
#[must_use]
pub struct WorldBuilder {
    pub(crate) options: WorldOptions,
    /// The options that came from a file, and so pass even where the game lacks them.
    pub(crate) stored: WorldOptions,
    pub(crate) dimension: Dimension,
    pub(crate) isa: Isa,
    pub(crate) heightmap: Option<HeightGrid>,
    pub(crate) water_height: Option<HeightGrid>,
    pub(crate) biome_override: Option<Arc<BiomeOverride>>,
    pub(crate) mods: Vec<Arc<Mod>>,
    pub(crate) packs: Vec<Pack>,
    pub(crate) files: GameFiles,
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self {
            options: WorldOptions::new(Game::default(), 0),
            stored: WorldOptions::new(Game::default(), 0),
            dimension: Dimension::default(),
            isa: Isa::detect(),
            heightmap: None,
            water_height: None,
            biome_override: None,
            mods: Vec::new(),
            packs: Vec::new(),
            files: GameFiles::default(),
        }
    }
}

impl WorldBuilder {
    /// The most chunks of ocean that can be added around a console world.
    pub const MAX_OCEAN_MARGIN: u32 = 256;

    /// Sets the game, the seed and every option at once.
    pub fn options(mut self, options: WorldOptions) -> Self {
        self.options = options;
        self
    }

    /// Sets the release whose generator is used.
    pub fn game(mut self, game: Game) -> Self {
        self.options.game = game;
        self
    }

    /// Sets the world seed.
    pub fn seed(mut self, seed: i64) -> Self {
        self.options.seed = seed;
        self
    }

    /// Sets the dimension. One [`World`](crate::World) is one dimension.
    pub fn dimension(mut self, dimension: Dimension) -> Self {
        self.dimension = dimension;
        self
    }

    /// Sets the world type.
    pub fn world_type(mut self, world_type: WorldType) -> Self {
        self.options.world_type = world_type;
        self
    }

    /// Makes the overworld one biome throughout, as Java's "Single Biome" does.
    pub fn single_biome(mut self, biome: Biome) -> Self {
        self.options.biome = biome;
        self.world_type(WorldType::SingleBiome)
    }

    /// Takes the options chosen so far as a file's, which are not refused where the game lacks them.
    pub fn accept_stored(mut self) -> Self {
        self.stored = self.options.clone();
        self
    }

    /// Sets a console world's size.
    pub fn size(mut self, size: WorldSize) -> Self {
        self.options.size = size;
        self
    }

    /// Sets the console platform, which decides the order of some RNG calls.
    pub fn platform(mut self, platform: Platform) -> Self {
        self.options.platform = platform;
        self
    }

    /// Sets the game's "Generate structures" switch.
    pub fn structures(mut self, on: bool) -> Self {
        self.options.structures = on;
        self
    }

    /// Puts the spawn at (x, z), in place of the game's search.
    pub fn spawn(mut self, x: i32, z: i32) -> Self {
        self.options.spawn = Some((x, z));
        self
    }

    /// Makes the spawn area as a dedicated server does: before Java 1.3, 25×25 chunks where a client has 17×17.
    pub fn made_by_server(mut self, server: bool) -> Self {
        self.options.made_by_server = server;
        self
    }

    /// Surrounds a console overworld with this many chunks of ocean, so that Java generates no land against its edge.
    pub fn ocean_margin(mut self, chunks: u32) -> Self {
        self.options.ocean_margin = chunks;
        self
    }

    /// Sets the ground heights of a [`WorldType::Heightmap`] world.
    pub fn heightmap(mut self, ground: HeightGrid) -> Self {
        self.heightmap = Some(ground);
        self
    }

    /// Sets the water heights of a heightmap world. By default its water is at sea level.
    pub fn water_height(mut self, water: HeightGrid) -> Self {
        self.water_height = Some(water);
        self
    }

    /// Replaces the overworld's biomes over a rectangle.
    pub fn biome_override(mut self, biomes: BiomeOverride) -> Self {
        self.biome_override = Some(Arc::new(biomes));
        self
    }

    /// Chooses the instruction set: the SIMD paths or their plain scalar twins. The world is the same either way.
    pub fn isa(mut self, isa: Isa) -> Self {
        self.isa = isa;
        self
    }

    /// Adds a mod: a change to the stock [`Parts`]. Mods run in the order given, once for each world that is built.
    pub fn modify(mut self, change: impl Fn(&mut Parts) -> Result<(), WorldError> + Send + Sync + 'static) -> Self {
        self.mods.push(Arc::new(change));
        self
    }

    /// Adds a pack. Packs apply in the order given, after all mods, whose blocks and biomes they can name.
    pub fn pack(mut self, pack: Pack) -> Self {
        self.packs.push(pack);
        self
    }

    /// Names the game's jar: a client's, a server's, or the bundle that holds one. A game that needs none ignores it.
    ///
    /// Without this, a job that needs a jar takes `WORLDLOOM_JAR`, or else the launcher's.
    pub fn jar(self, path: impl Into<PathBuf>) -> Self {
        Self { files: self.files.with_jar(path.into()), ..self }
    }

    /// Offers a jar that is in memory. It is used before any other, for each game that it serves.
    pub fn jar_in_memory(self, jar: DataPack) -> Self {
        Self { files: self.files.with_jar_in_memory(jar), ..self }
    }

    /// Lays one of the game's data packs over the release's own data and the packs added before it.
    pub fn data_pack(self, pack: DataPack) -> Self {
        Self { files: self.files.with_pack(pack), ..self }
    }

    /// A builder that can go on to any game: it has no data packs, and uses its jar only where that serves.
    pub fn for_other_games(self) -> Self {
        Self { files: self.files.for_other_games(), ..self }
    }

    /// The data packs added so far, lowest first.
    pub fn data_packs(&self) -> &[DataPack] {
        self.files.packs()
    }

    /// The packs added so far, in order.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }
}
