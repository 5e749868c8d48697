//! `level.dat`.

pub(crate) mod bedrock;
pub(crate) mod console;
mod flat;
mod java;
mod modern;
pub(crate) mod old_generator;
mod older_land;
pub(crate) mod release;
pub(crate) mod world_gen_settings;

pub use release::StatedRelease;
use worldloom_model::{BlockPos, Compound, Game, Platform, Tag, WorldOptions, WorldType, compound};

use crate::dialect::Dialect;
use crate::fields::Fields;
use crate::paletted::layout::Layout;
use crate::{Damage, Format};

/// How a world is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GameMode {
    /// Gather, build and stay alive.
    #[default]
    Survival,
    /// Fly, with every block at hand.
    Creative,
    /// Blocks cannot be broken freely.
    Adventure,
    /// Survival with one life.
    Hardcore,
}

/// The facts about a world that its `level.dat` holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelData {
    /// The name in the game's list of worlds.
    pub name: String,
    /// The seed and options. Their game is the first of `games`, and their `spawn` is left to the game's search.
    pub options: WorldOptions,
    /// The releases that write these tags, likeliest first: old saves do not state their version.
    pub games: Vec<Game>,
    /// The release that it names, as Java does from 1.9, the last consoles by a number, and Bedrock always.
    pub stated: Option<StatedRelease>,
    /// The consoles that can have made it, likeliest first. Empty for other editions.
    pub platforms: Vec<Platform>,
    /// How chunks are stored.
    pub format: Format,
    /// Where players start.
    pub spawn: BlockPos,
    /// How many ticks the world has run.
    pub time: i64,
    /// The game mode.
    pub mode: GameMode,
    /// Whether commands are allowed.
    pub cheats: bool,
    /// The data packs that are switched on, by the game's names for them.
    pub data_packs: Vec<String>,
    /// The settings that Worldloom does not model, such as "the world type debug_all_block_states". With any of them, `options`
    /// give another world than the save's. See [`Save::check_generator`](crate::Save::check_generator).
    pub unsupported: Vec<String>,
    /// What a user should know beside `options`, such as that some land is from an older generator.
    pub caveats: Vec<String>,
    /// Whether [`Save::convert`](crate::Save::convert) wrote it.
    pub(crate) is_converted: bool,
}

impl LevelData {
    /// A new survival world, in the format that its game opens.
    pub fn new(name: &str, options: WorldOptions, spawn: BlockPos) -> Self {
        let (name, games, format) = (name.to_owned(), vec![options.game], Format::of(options.game));
        Self {
            name,
            options,
            games,
            stated: None,
            platforms: Vec::new(),
            format,
            spawn,
            time: 0,
            mode: GameMode::Survival,
            cheats: false,
            data_packs: Vec::new(),
            unsupported: Vec::new(),
            caveats: Vec::new(),
            is_converted: false,
        }
    }

    fn set_single_biome(&mut self, name: &str) {
        match name.parse() {
            Ok(biome) => (self.options.world_type, self.options.biome) = (WorldType::SingleBiome, biome),
            Err(_) => self.unsupported.push(format!("the biome {name}")),
        }
    }

    /// The Java release that a save of this game and format is written for.
    pub fn opens_in(&self) -> Game {
        let game = self.options.game;
        if self.is_paletted() { game } else { Dialect::release(game, self.format) }
    }

    /// Whether the game is one whose paletted saves we write.
    pub fn is_paletted(&self) -> bool {
        Layout::of(self.options.game).is_some()
    }

    /// The setting that the release has no tag for, if there is one, such as "creative mode" in Beta 1.7.
    pub fn lost_setting(&self) -> Option<&'static str> {
        let dialect = Dialect::of(self.options.game, self.format);
        match self.mode {
            _ if self.is_paletted() && self.options.world_type == WorldType::Flat => {
                Some("superflat saves in Worldloom")
            }
            GameMode::Creative if !dialect.game_type => Some("creative mode"),
            GameMode::Hardcore if !dialect.hardcore => Some("hardcore mode"),
            GameMode::Adventure if !dialect.commands => Some("adventure mode"),
            _ => (self.cheats && !dialect.commands).then_some("cheats"),
        }
    }

    /// The root compound of a `level.dat`, with the tags that its release writes.
    pub fn to_tags(&self, last_played: i64) -> Compound {
        if let Some(layout) = Layout::of(self.options.game) {
            return compound! { "Data" => self.modern_tags(layout, last_played) };
        }
        let dialect = Dialect::of(self.options.game, self.format);
        let game_type = self.mode.game_type();
        let (generator, generator_version) = self.generator();
        let preset = self.options.preset.as_deref().filter(|_| self.options.world_type == WorldType::Flat);
        let preset = preset.or(self.options.customized_json());
        let rules: Compound = dialect.rules.iter().map(|&(name, value)| (name.into(), value.into())).collect();
        let mut data = compound! {
            "version" => self.format.version(), "LevelName" => &*self.name, "RandomSeed" => self.options.seed,
            "SpawnX" => self.spawn.x, "SpawnY" => self.spawn.y, "SpawnZ" => self.spawn.z,
            "Time" => self.time, "LastPlayed" => last_played, "SizeOnDisk" => 0_i64,
            "raining" => false, "rainTime" => 0, "thundering" => false, "thunderTime" => 0,
        };
        let later_tags = [
            (dialect.game_type, compound! { "GameType" => game_type, "MapFeatures" => self.options.structures }),
            (dialect.hardcore, compound! { "hardcore" => self.mode == GameMode::Hardcore }),
            (dialect.generator_name, compound! { "generatorName" => generator }),
            (self.format == Format::Anvil, compound! { "generatorVersion" => generator_version }),
            (dialect.commands, compound! { "allowCommands" => self.cheats, "initialized" => true }),
            (
                !rules.is_empty(),
                compound! { "DayTime" => self.time, "generatorOptions" => preset.unwrap_or(""), "GameRules" => rules },
            ),
            (dialect.border, border_and_difficulty(self.mode)),
        ];
        data.extend(later_tags.into_iter().filter(|(written, _)| *written).flat_map(|(_, tags)| tags));
        if let Some((number, name)) = dialect.version {
            let version = compound! { "Id" => number, "Name" => name, "Snapshot" => false };
            // With no record of the dragon's fight, the game starts it when a player first comes to the End.
            data.extend(
                compound! { "DataVersion" => number, "Version" => version, "DimensionData" => Compound::new() },
            );
        }
        compound! { "Data" => Tag::Compound(data) }
    }

    /// `generatorName` and `generatorVersion`, which choose the land that the game adds.
    fn generator(&self) -> (&'static str, i32) {
        match (self.format, self.options.world_type) {
            (Format::McRegion, WorldType::Flat) => ("FLAT", 0),
            (Format::McRegion, _) => ("DEFAULT", 0),
            (Format::Anvil, WorldType::Flat) => ("flat", 0),
            (Format::Anvil, WorldType::LargeBiomes) => ("largeBiomes", 0),
            (Format::Anvil, WorldType::Amplified) => ("amplified", 0),
            (Format::Anvil, WorldType::Customized) => ("customized", 0),
            // `default_1_1` has no jungles. The game uses it too when it converts a McRegion world.
            (Format::Anvil, _) if Format::of(self.options.game) == Format::McRegion => ("default_1_1", 0),
            (Format::Anvil, _) => ("default", 1),
        }
    }

    /// Reads the root compound of a `level.dat` of Java or of a console.
    pub fn from_tags(root: &Compound) -> Result<Self, Damage> {
        java::read(root.compound("Data")?)
    }
}

impl GameMode {
    fn game_type(self) -> i32 {
        match self {
            Self::Survival | Self::Hardcore => 0,
            Self::Creative => 1,
            Self::Adventure => 2,
        }
    }

    /// The mode that `GameType` and the hardcore flag stand for.
    fn from_tags(tags: &Compound, hardcore: &'static str) -> Self {
        match tags.int("GameType") {
            _ if tags.flag(hardcore) == Some(true) => Self::Hardcore,
            Ok(1) => Self::Creative,
            Ok(2) => Self::Adventure,
            _ => Self::Survival,
        }
    }
}

/// The tags that Java 1.8 added, as a new world has them.
fn border_and_difficulty(mode: GameMode) -> Compound {
    const NORMAL: i8 = 2;
    const HARD: i8 = 3;
    compound! {
        "BorderCenterX" => 0.0, "BorderCenterZ" => 0.0, "BorderSize" => 6e7, "BorderSizeLerpTarget" => 6e7,
        "BorderSizeLerpTime" => 0_i64, "BorderDamagePerBlock" => 0.2, "BorderSafeZone" => 5.0,
        "BorderWarningBlocks" => 5.0, "BorderWarningTime" => 15.0, "clearWeatherTime" => 0,
        "Difficulty" => if mode == GameMode::Hardcore { HARD } else { NORMAL }, "DifficultyLocked" => false,
    }
}

/// `SpawnX`, `SpawnY` and `SpawnZ`. One that is missing or outside every world reads as 0.
fn spawn(tags: &Compound) -> BlockPos {
    within_reach(["SpawnX", "SpawnY", "SpawnZ"].map(|name| tags.int(name).unwrap_or(0)))
}

fn within_reach(coordinates: [i32; 3]) -> BlockPos {
    let [x, y, z] = coordinates.map(|at| if at.unsigned_abs() <= 32_000_000 { at } else { 0 });
    BlockPos::new(x, y, z)
}
