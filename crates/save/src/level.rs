//! `level.dat`.

use std::time::SystemTime;

use worldloom_model::{
    BiomeScale, BlockPos, Compound, Dimension, Game, Tag, WorldOptions, WorldSize, WorldType, compound, same_name,
};

use crate::dialect::Dialect;
use crate::fields::Fields;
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

/// What `level.dat` says about a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelData {
    /// The name in the game's list of worlds.
    pub name: String,
    /// The seed and options. The game is the first of `games`. Their `spawn` is left to the game's search.
    pub options: WorldOptions,
    /// The releases that write these tags, likeliest first: old saves do not state their version.
    pub games: Vec<Game>,
    /// How chunks are stored.
    pub format: Format,
    /// Where players start.
    pub spawn: BlockPos,
    /// How many ticks the world has run.
    pub time: i64,
    /// How it is played.
    pub mode: GameMode,
    /// Whether commands are allowed.
    pub cheats: bool,
}

impl LevelData {
    /// A new survival world, in the format that its game opens.
    pub fn new(name: &str, options: WorldOptions, spawn: BlockPos) -> Self {
        let (name, games, format) = (name.to_owned(), vec![options.game], Format::of(options.game));
        Self { name, options, games, format, spawn, time: 0, mode: GameMode::Survival, cheats: false }
    }

    /// The Java release that a save of this game and format is written for.
    pub fn opens_in(&self) -> Game {
        Dialect::release(self.options.game, self.format)
    }

    /// The setting that the release has no tag for, if there is one, such as "creative mode" in Beta 1.7.
    pub fn lost_setting(&self) -> Option<&'static str> {
        let dialect = Dialect::of(self.options.game, self.format);
        match self.mode {
            GameMode::Creative if !dialect.game_type => Some("creative mode"),
            GameMode::Hardcore if !dialect.hardcore => Some("hardcore mode"),
            GameMode::Adventure if !dialect.commands => Some("adventure mode"),
            _ => (self.cheats && !dialect.commands).then_some("cheats"),
        }
    }

    /// The root compound of a `level.dat`, with the tags that its release writes.
    pub fn to_tags(&self) -> Compound {
        let dialect = Dialect::of(self.options.game, self.format);
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
        let game_type = match self.mode {
            GameMode::Survival | GameMode::Hardcore => 0,
            GameMode::Creative => 1,
            GameMode::Adventure => 2,
        };
        let (generator, generator_version) = self.generator();
        let preset = self.options.preset.as_deref().filter(|_| self.options.world_type == WorldType::Flat);
        let rules: Compound = dialect.rules.iter().map(|(name, on)| ((*name).into(), on.to_string().into())).collect();
        let mut data = compound! {
            "version" => self.format.version(), "LevelName" => &*self.name, "RandomSeed" => self.options.seed,
            "SpawnX" => self.spawn.x, "SpawnY" => self.spawn.y, "SpawnZ" => self.spawn.z,
            "Time" => self.time, "LastPlayed" => now, "SizeOnDisk" => 0_i64,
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
        ];
        data.extend(later_tags.into_iter().filter(|(written, _)| *written).flat_map(|(_, tags)| tags));
        compound! { "Data" => Tag::Compound(data) }
    }

    /// `generatorName` and `generatorVersion`, which choose the land that the game adds.
    fn generator(&self) -> (&'static str, i32) {
        match (self.format, self.options.world_type) {
            (Format::McRegion, WorldType::Flat) => ("FLAT", 0),
            (Format::McRegion, _) => ("DEFAULT", 0),
            (Format::Anvil, WorldType::Flat) => ("flat", 0),
            (Format::Anvil, WorldType::LargeBiomes) => ("largeBiomes", 0),
            // Without jungles, as when the game converts a McRegion world itself.
            (Format::Anvil, _) if Format::of(self.options.game) == Format::McRegion => ("default_1_1", 0),
            (Format::Anvil, _) => ("default", 1),
        }
    }

    /// Reads the root compound of a `level.dat`.
    pub fn from_tags(root: &Compound) -> Result<Self, Damage> {
        let data = root.compound("Data")?;
        let format =
            if data.int("version") == Ok(Format::McRegion.version()) { Format::McRegion } else { Format::Anvil };
        let games = games_that_write(data, format);
        let mut options = WorldOptions::new(games[0], data.int("RandomSeed")?);
        options.world_type = match data.text("generatorName") {
            Ok(name) if same_name(name, "flat") => WorldType::Flat,
            Ok(name) if same_name(name, "largeBiomes") => WorldType::LargeBiomes,
            _ => WorldType::Default,
        };
        let preset = data.text("generatorOptions").ok().filter(|preset| !preset.is_empty());
        options.preset = preset.filter(|_| options.world_type == WorldType::Flat).map(str::to_owned);
        options.structures = data.flag("MapFeatures").unwrap_or(true);
        options.bonus_chest = data.flag("spawnBonusChest").unwrap_or(false);
        let size = WorldSize::ALL.iter().find(|size| data.int("XZSize") == Ok(size.chunks(Dimension::Overworld)));
        options.size = size.copied().unwrap_or_default();
        options.biome_scale = BiomeScale::ALL.get(data.int("BiomeScale").unwrap_or(0)).copied().unwrap_or_default();
        let [x, y, z] = ["SpawnX", "SpawnY", "SpawnZ"].map(|name| data.int(name).unwrap_or(0));
        let mode = match data.int("GameType") {
            _ if data.flag("hardcore") == Some(true) => GameMode::Hardcore,
            Ok(1) => GameMode::Creative,
            Ok(2) => GameMode::Adventure,
            _ => GameMode::Survival,
        };
        Ok(Self {
            name: data.text("LevelName").unwrap_or_default().to_owned(),
            options,
            games,
            format,
            spawn: BlockPos::new(x, y, z),
            time: data.int("Time").unwrap_or(0),
            mode,
            cheats: data.flag("allowCommands").unwrap_or(false),
        })
    }
}

/// Tells releases apart by the tags that each one added.
fn games_that_write(data: &Compound, format: Format) -> Vec<Game> {
    let has = |name: &str| data.contains_key(name);
    let has_rule = |name: &str| data.compound("GameRules").is_ok_and(|rules| rules.contains_key(name));
    match format {
        _ if has("BiomeScale") => vec![Game::console(54), Game::CONSOLE_LATE, Game::CONSOLE],
        _ if has("XZSize") => vec![Game::CONSOLE],
        Format::Anvil if has_rule("naturalRegeneration") => vec![Game::java(1, 6, 4)],
        Format::Anvil if has("GameRules") => vec![Game::java(1, 5, 2), Game::java(1, 4, 7)],
        Format::Anvil if has("allowCommands") => vec![Game::java(1, 3, 2)],
        Format::Anvil => vec![Game::java(1, 2, 5)],
        Format::McRegion if has("generatorName") => vec![Game::java(1, 1, 0)],
        Format::McRegion if has("hardcore") => vec![Game::java(1, 0, 1)],
        Format::McRegion if has("GameType") => vec![Game::beta(1, 8, 1)],
        Format::McRegion => vec![Game::beta(1, 7, 3), Game::beta(1, 5, 1)],
    }
}
