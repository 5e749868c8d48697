//! The options that, with the seed, fix a world.

use serde::{Deserialize, Serialize};

use crate::names::named_enum;
use crate::{Area, Biome, ChunkArea, Game, as_text};

named_enum! {
    /// One of a world's three dimensions.
    #[derive(Default)]
    Dimension, "dimension" {
        /// The overworld, where players start.
        #[default]
        Overworld = "overworld",
        /// The Nether.
        Nether = "nether" | "the_nether" | "hell",
        /// The End.
        End = "end" | "the_end",
    }
}

named_enum! {
    /// The game's "World type".
    #[derive(Default)]
    #[non_exhaustive]
    WorldType, "world type" {
        /// Ordinary terrain.
        #[default]
        Default = "default" | "normal",
        /// Biomes four times as wide.
        LargeBiomes = "large-biomes",
        /// Superflat.
        Flat = "flat" | "superflat",
        /// Terrain from a heightmap image.
        Heightmap = "heightmap",
        /// Far taller land, under the default's surface biomes.
        Amplified = "amplified",
        /// Ordinary terrain in one [biome](WorldOptions::biome).
        SingleBiome = "single-biome",
        /// Terrain and ores as the JSON in [`preset`](WorldOptions::preset) sets them.
        Customized = "customized" | "customised",
    }
}

named_enum! {
    /// The size of a console world.
    #[derive(Default)]
    #[non_exhaustive]
    WorldSize, "world size" {
        /// 864 blocks on a side.
        #[default]
        Classic = "classic",
        /// 1,024 blocks.
        Small = "small",
        /// 3,072 blocks.
        Medium = "medium",
        /// 5,120 blocks.
        Large = "large",
    }
}

impl WorldSize {
    /// How many overworld blocks one Nether block stands for.
    pub const fn nether_scale(self) -> u32 {
        match self {
            Self::Classic | Self::Small => 3,
            Self::Medium => 6,
            Self::Large => 8,
        }
    }

    /// The width of a dimension, in chunks. An End with outer islands is wider: see [`WorldOptions::bounds`].
    pub const fn chunks(self, dimension: Dimension) -> u32 {
        let overworld: u32 = match self {
            Self::Classic => 54,
            Self::Small => 64,
            Self::Medium => 192,
            Self::Large => 320,
        };
        match dimension {
            Dimension::Overworld => overworld,
            Dimension::Nether => overworld.div_ceil(self.nether_scale()),
            Dimension::End => 18,
        }
    }
}

named_enum! {
    /// The size of a late console world's biomes.
    #[derive(Default)]
    #[non_exhaustive]
    BiomeScale, "biome scale" {
        /// A quarter of Java's width.
        #[default]
        Small = "small",
        /// Half of Java's width.
        Medium = "medium",
        /// Biomes as wide as Java's.
        Large = "large",
    }
}

named_enum! {
    /// The console that a Legacy Console world was made on.
    #[derive(Default)]
    #[non_exhaustive]
    Platform, "platform" {
        /// Wii U.
        #[default]
        WiiU = "wiiu",
        /// PlayStation Vita.
        Vita = "vita" | "psvita",
        /// PlayStation 3.
        Ps3 = "ps3",
        /// PlayStation 4.
        Ps4 = "ps4",
        /// Nintendo Switch.
        Switch = "switch",
        /// Xbox 360.
        Xbox360 = "xbox360" | "xbox",
        /// Xbox One.
        XboxOne = "xboxone" | "xbox1",
    }
}

/// The order in which a build of the game makes the RNG calls in one expression, which C++ leaves to the compiler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawOrder {
    /// Left to right.
    #[default]
    Java,
    /// A lone RNG call is made before a compound operand beside it, as on the Vita and the PS3.
    Vita,
    /// The RNG calls in a function's arguments are made right to left.
    Xbox,
}

named_enum! {
    /// How far a chunk's generation has come.
    #[derive(Default)]
    #[non_exhaustive]
    Stage, "stage" {
        /// From 1.18: stone, fluids and the large ore veins, with no surface.
        Noise = "noise",
        /// Rock, water, surface and bedrock.
        Terrain = "terrain",
        /// With the carvers' caves and canyons: what the game stores for an unpopulated chunk.
        Carved = "carved",
        /// With structures, ores, plants and animals.
        #[default]
        Populated = "populated",
        /// With sky light and block light, as a save holds it.
        Lit = "lit",
    }
}

/// Everything that a player chooses about a world. See [`check`](Self::check) for those that a game lacks.
///
/// Its serialised form is the one that `worldloom.json` holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WorldOptions {
    /// The release whose generator is used.
    #[serde(with = "as_text")]
    pub game: Game,
    /// The world seed.
    #[serde(with = "as_text")]
    pub seed: i64,
    /// The world type.
    #[serde(rename = "type", with = "as_text")]
    pub world_type: WorldType,
    /// The game's "Generate structures" switch.
    pub structures: bool,
    /// Whether a chest of starting items stands near the spawn.
    pub bonus_chest: bool,
    /// The spawn's x and z, in place of the game's search.
    pub spawn: Option<(i32, i32)>,
    /// A superflat preset, or the JSON of a customized world, as Java writes them.
    pub preset: Option<String>,
    /// The biome of a single-biome world.
    #[serde(default = "default_biome", with = "as_text")]
    pub biome: Biome,
    /// Console: the world's size.
    #[serde(with = "as_text")]
    pub size: WorldSize,
    /// Console: the machine, which sets the order of RNG calls.
    #[serde(with = "as_text")]
    pub platform: Platform,
    /// Late console: the size of biomes.
    #[serde(with = "as_text")]
    pub biome_scale: BiomeScale,
    /// Console: terrain without a ground level.
    pub floating_islands: bool,
    /// Console: how many chunks of plain ocean surround the overworld, so that Java grows no land against its edge.
    pub ocean_margin: u32,
    /// Whether the spawn area is a dedicated server's: before Java 1.3, 25×25 chunks where a client has 17×17.
    #[serde(default)]
    pub made_by_server: bool,
}

const fn default_biome() -> Biome {
    Biome::PLAINS
}

impl WorldOptions {
    /// The game's defaults.
    pub fn new(game: Game, seed: i64) -> Self {
        Self {
            game,
            seed,
            world_type: WorldType::default(),
            structures: true,
            bonus_chest: false,
            spawn: None,
            preset: None,
            biome: default_biome(),
            size: WorldSize::default(),
            platform: Platform::default(),
            biome_scale: BiomeScale::default(),
            floating_islands: false,
            ocean_margin: 0,
            made_by_server: false,
        }
    }

    /// The chunks of a finite world's dimension; `None` where the world is endless.
    pub fn bounds(&self, dimension: Dimension) -> Option<ChunkArea> {
        let profile = self.game.profile();
        let is_wide_end = dimension == Dimension::End && profile.has_outer_end;
        let width = self.size.chunks(if is_wide_end { Dimension::Overworld } else { dimension });
        profile.is_finite.then(|| ChunkArea::default().grow(width / 2))
    }

    /// The [`bounds`](Self::bounds) with the ocean margin.
    pub fn bounds_with_margin(&self, dimension: Dimension) -> Option<ChunkArea> {
        let margin = if dimension == Dimension::Overworld { self.ocean_margin } else { 0 };
        self.bounds(dimension).map(|bounds| bounds.grow(margin))
    }

    /// All the land of a dimension that can be asked for, in blocks.
    pub fn border(&self, dimension: Dimension) -> Area {
        self.bounds_with_margin(dimension).map_or(Area::around(0, 0, self.game.profile().reach), ChunkArea::blocks)
    }

    /// Whether the world type gives a dimension one biome throughout.
    pub fn has_one_biome(&self, dimension: Dimension) -> bool {
        dimension == Dimension::Overworld && matches!(self.world_type, WorldType::Flat | WorldType::SingleBiome)
    }

    /// The order of RNG calls within one expression on this edition and platform.
    pub fn draw_order(&self) -> DrawOrder {
        match self.game.profile().is_finite.then_some(self.platform) {
            Some(Platform::Vita | Platform::Ps3) => DrawOrder::Vita,
            Some(Platform::Xbox360 | Platform::XboxOne) => DrawOrder::Xbox,
            _ => DrawOrder::Java,
        }
    }
}
