//! The settings of a chunk source, and the terrain rules that differ between releases.

use std::sync::Arc;

use worldloom_layers::LayeredBiomes;
use worldloom_model::{
    BiomeSource, BiomeTable, Block, BlockTable, Chunk, ChunkArea, ChunkPos, Game, Height, Scale, Versions, WorldOptions,
};
use worldloom_noise::Coordinates;
use worldloom_noise::simd::Isa;

/// All that a chunk source needs to know about its world.
#[derive(Clone)]
#[non_exhaustive]
pub struct SourceSettings {
    /// The game, the seed and the player's choices.
    pub options: WorldOptions,
    /// The biomes of the source's dimension.
    pub biome_source: Arc<dyn BiomeSource>,
    /// Each biome's shape and surface.
    pub biomes: Arc<BiomeTable>,
    /// The layers behind those biomes, where their `temperature` map is to decide about snow and ice in Java 1.0 and 1.1.
    pub layers: Option<Arc<LayeredBiomes>>,
    /// Each block's properties.
    pub blocks: Arc<BlockTable>,
    /// The instruction set to use.
    pub isa: Isa,
}

impl SourceSettings {
    /// The game's own biome and block tables, and the fastest code that this processor can run.
    pub fn new(options: WorldOptions, biome_source: Arc<dyn BiomeSource>) -> Self {
        let biomes = Arc::new(BiomeTable::stock(options.game));
        let blocks = if RULES.get(options.game).is_some() { BlockTable::of(options.game) } else { BlockTable::stock() };
        Self { options, biome_source, biomes, layers: None, blocks: Arc::clone(blocks), isa: Isa::detect() }
    }

    /// A chunk of air with its biomes, from which a mod's source can start.
    pub fn empty_chunk(&self, pos: ChunkPos) -> Chunk {
        let mut chunk = Chunk::new(pos);
        self.biome_source.fill(Scale::Block, ChunkArea::single(pos).blocks(), Height::Surface, &mut chunk.biomes);
        chunk
    }

    pub(crate) fn rules(&self) -> TerrainRules {
        TerrainRules::of(self.options.game)
    }

    /// Runs plain code with this processor's vector instructions, as far as it is inlined.
    #[inline(always)]
    pub(crate) fn vectorised<R>(&self, work: impl FnOnce() -> R) -> R {
        match self.isa {
            Isa::Scalar => work(),
            Isa::Vector(level) => fearless_simd::dispatch!(level, _simd => work()),
        }
    }

    /// Whether work may be skipped where that cannot change the result. The scalar reference code skips nothing.
    pub(crate) fn shortcuts(&self) -> bool {
        !matches!(self.isa, Isa::Scalar)
    }
}

/// How a carver puts a biome's top block on the dirt that it lays bare.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Regrowth {
    Whole,
    /// Podzol grows back as dirt, and red sand as sand.
    WithoutData,
    /// Only the id is written.
    WithDataOfDirt,
}

/// The RNG that populates a window of the Nether or the End.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seeding {
    /// That of the last chunk that the game made.
    CarriedOn,
    /// One that the window's place seeds, as in the overworld.
    OfWindow,
    /// PARITY: the game passes z for both coordinates, so the windows of a row all start alike. Estimate before TU54.
    OfRow,
}

/// What becomes of bedrock where the filler of another column lands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CrossedFiller {
    CoversBedrock,
    SparesBedrock,
}

/// The islands of the End.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndLand {
    /// One island about the origin.
    Central,
    /// That one, and many far from it that a noise picks.
    Scattered,
    /// A smaller central island, and an outer one that lies in the same place for every seed.
    Console,
}

/// The terrain and carver rules that differ between releases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainRules {
    pub(crate) coordinates: Coordinates,
    /// The sea fills the layers below this.
    pub(crate) sea_level: u8,
    /// Bedrock lies where `y <= base + rand(spread)`: the base and the spread.
    pub(crate) bedrock: (i32, i32),
    /// A chunk's carvers are seeded as its decoration is.
    pub(crate) carvers_seeded_by_sum: bool,
    /// The branches of an overworld cave take their seeds from the RNG of the chunk where the cave starts.
    pub(crate) cave_branches_share_seeds: bool,
    /// The branches of a Nether cave take their seeds from the RNG of the chunk where the cave starts.
    pub(crate) nether_branches_share_seeds: bool,
    /// One cave in ten is up to four times as wide, and there are canyons.
    pub(crate) wide_caves_and_canyons: bool,
    /// Wart grows wild on soul sand.
    pub(crate) wild_wart: bool,
    pub(crate) nether_seeding: Seeding,
    /// Snow and ice follow the layers' map of temperature, and not the biomes.
    pub(crate) frost_by_map: bool,
    /// How many layers the overworld's terrain can fill.
    pub(crate) land_height: i32,
    /// The density of Java 1.7's biomes falls with height as fast as that of Java 1.6, which makes hills half as tall.
    pub(crate) steep_density: bool,
    /// PARITY: all four octaves of the surface noise have one frequency, so patches of stone and podzol are small.
    pub(crate) fine_surface_noise: bool,
    /// How the Nether's surface pass writes its filler to the wrong column, if it does.
    pub(crate) crossed_filler: Option<CrossedFiller>,
    /// PARITY: on the Wii U the depth noise is at its upper limit everywhere.
    pub(crate) level_depth_on_wii_u: bool,
    /// One chunk in so many starts caves.
    pub(crate) cave_rarity: i32,
    /// The bound of the draw for how many systems of caves such a chunk has.
    pub(crate) most_cave_systems: i32,
    /// The lava of the deepest caves. That of canyons always flows.
    pub(crate) cave_lava: Block,
    /// Caves cut through terracotta, sandstone and mycelium, and through sand and gravel that hold up no water.
    pub(crate) caves_cut_all_ground: bool,
    /// Sand over a cave turns to sandstone. Estimate in 1.9.
    pub(crate) caves_prop_sand: bool,
    /// PARITY: a carver tests one layer and clears the layer this far above it.
    pub(crate) carver_lift: i32,
    pub(crate) cave_regrowth: Regrowth,
    pub(crate) canyon_regrowth: Regrowth,
    /// The steps of the terrain's noises are rounded to single precision, as customized settings are.
    pub(crate) float_steps: bool,
    /// Sandstone lies under sand that is only two blocks deep, as it does under deeper sand.
    pub(crate) sandstone_under_thin_sand: bool,
    /// How many blocks of stone in a column a mesa's bands can take. Estimate in 1.7 and 1.9.
    pub(crate) band_depth: i32,
    /// How many blocks of stone in a column the bands of a bryce can take. Estimate in 1.11.
    pub(crate) spire_band_depth: i32,
    /// Swamps have pools at sea level. Java 1.7 means to make them, but its search for the ground stops in the air.
    pub(crate) swamp_pools: bool,
    pub(crate) end_land: EndLand,
    /// The first scan of a chunk's heightmap misses the last layer of its top section.
    pub(crate) misses_top_layer: bool,
    /// The air cools above y 64.
    pub(crate) cools_with_height: bool,
    /// Acacias and dark oaks have ids of their own, whose leaves decay too.
    pub(crate) second_tree_ids: bool,
    /// A log or leaves that give way to the same block with other data flag the leaves nearby.
    pub(crate) data_changes_flag_leaves: bool,
}

impl TerrainRules {
    pub(crate) fn of(game: Game) -> Self {
        *RULES.of(game)
    }
}

const JAVA: TerrainRules = TerrainRules {
    coordinates: Coordinates::Wrapped,
    sea_level: 63,
    bedrock: (0, 5),
    carvers_seeded_by_sum: false,
    cave_branches_share_seeds: false,
    nether_branches_share_seeds: false,
    wide_caves_and_canyons: true,
    wild_wart: false,
    nether_seeding: Seeding::CarriedOn,
    frost_by_map: false,
    land_height: 128,
    steep_density: false,
    fine_surface_noise: false,
    crossed_filler: None,
    level_depth_on_wii_u: false,
    cave_rarity: 15,
    most_cave_systems: 40,
    cave_lava: Block::FLOWING_LAVA,
    caves_cut_all_ground: false,
    caves_prop_sand: false,
    carver_lift: 1,
    cave_regrowth: Regrowth::Whole,
    canyon_regrowth: Regrowth::Whole,
    float_steps: false,
    sandstone_under_thin_sand: true,
    band_depth: i32::MAX,
    spire_band_depth: i32::MAX,
    swamp_pools: false,
    end_land: EndLand::Central,
    misses_top_layer: true,
    cools_with_height: false,
    second_tree_ids: false,
    data_changes_flag_leaves: true,
};

const JAVA_1_7: TerrainRules = TerrainRules {
    land_height: 256,
    cave_rarity: 7,
    most_cave_systems: 15,
    cave_lava: Block::LAVA,
    cave_regrowth: Regrowth::WithDataOfDirt,
    canyon_regrowth: Regrowth::WithDataOfDirt,
    cools_with_height: true,
    second_tree_ids: true,
    ..JAVA
};

const JAVA_1_8: TerrainRules = TerrainRules {
    caves_cut_all_ground: true,
    caves_prop_sand: true,
    cave_regrowth: Regrowth::WithoutData,
    canyon_regrowth: Regrowth::Whole,
    float_steps: true,
    swamp_pools: true,
    misses_top_layer: false,
    data_changes_flag_leaves: false,
    ..JAVA_1_7
};

const JAVA_1_9: TerrainRules = TerrainRules { end_land: EndLand::Scattered, ..JAVA_1_8 };

const JAVA_1_10: TerrainRules = TerrainRules {
    caves_prop_sand: false,
    sandstone_under_thin_sand: false,
    band_depth: 15,
    spire_band_depth: 15,
    ..JAVA_1_9
};

const EARLY_JAVA: TerrainRules = TerrainRules { nether_branches_share_seeds: true, ..JAVA };

const BETA: TerrainRules = TerrainRules {
    coordinates: Coordinates::Unbounded,
    sea_level: 64,
    carvers_seeded_by_sum: true,
    cave_branches_share_seeds: true,
    wide_caves_and_canyons: false,
    ..EARLY_JAVA
};

const CONSOLE: TerrainRules =
    TerrainRules { bedrock: (1, 2), wild_wart: true, nether_seeding: Seeding::OfWindow, ..EARLY_JAVA };

const LATE_CONSOLE: TerrainRules = TerrainRules {
    bedrock: CONSOLE.bedrock,
    nether_seeding: Seeding::OfRow,
    land_height: CONSOLE.land_height,
    cave_rarity: CONSOLE.cave_rarity,
    most_cave_systems: CONSOLE.most_cave_systems,
    carver_lift: 0,
    wild_wart: true,
    fine_surface_noise: true,
    crossed_filler: Some(CrossedFiller::SparesBedrock),
    level_depth_on_wii_u: true,
    end_land: EndLand::Console,
    ..JAVA_1_10
};

/// One save shows these rules. Estimate: the title update that ended each.
const TU31: TerrainRules = TerrainRules {
    steep_density: true,
    sandstone_under_thin_sand: true,
    crossed_filler: Some(CrossedFiller::CoversBedrock),
    end_land: EndLand::Central,
    ..LATE_CONSOLE
};

const RULES: Versions<TerrainRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), BETA),
        (Game::beta(1, 8, 0), EARLY_JAVA),
        (Game::java(1, 0, 0), TerrainRules { frost_by_map: true, ..EARLY_JAVA }),
        (Game::java(1, 2, 0), EARLY_JAVA),
        (Game::java(1, 5, 0), JAVA),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::java(1, 10, 0), JAVA_1_10),
        (Game::java(1, 11, 0), TerrainRules { spire_band_depth: i32::MAX, ..JAVA_1_10 }),
        (Game::console(12), CONSOLE),
        (Game::console(31), TU31),
        (Game::console(46), LATE_CONSOLE),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(75)],
);
