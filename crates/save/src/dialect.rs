//! Which tags each release writes.

use worldloom_model::{Game, Versions};

use crate::Format;

/// The tags that a release has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    /// `GameType` and `MapFeatures`.
    pub(crate) game_type: bool,
    pub(crate) hardcore: bool,
    pub(crate) generator_name: bool,
    /// `allowCommands` and `initialized`.
    pub(crate) commands: bool,
    /// The game rules and their defaults. `DayTime` and `generatorOptions` came with them.
    pub(crate) rules: &'static [(&'static str, &'static str)],
    pub(crate) tile_ticks: bool,
    pub(crate) tick_priority: bool,
    pub(crate) inhabited_time: bool,
    /// `Age` and `InLove`.
    pub(crate) breeding: bool,
    /// An entity's `Dimension`, `Invulnerable` and `PortalCooldown`.
    pub(crate) entity_dimension: bool,
    /// `HealF`, beside a `Health` that is a short.
    pub(crate) float_health: bool,
    pub(crate) sheep_health: i16,
    /// A spawner's settings, with their defaults.
    pub(crate) spawner: &'static [(&'static str, i16)],
    /// A chunk's `V`.
    pub(crate) chunk_version: bool,
    /// Whether biome 161 is stored as itself. Estimate: in Java 1.7 that id holds biome 160, and no save has any.
    pub(crate) spruce_hills: bool,
    /// The world border and the difficulty.
    pub(crate) border: bool,
    /// Items and ticks give names in place of numbers, containers have a `Lock`, and mobs no `AttackTime`.
    pub(crate) named_items: bool,
    /// A pet has `OwnerUUID` in place of `Owner`.
    pub(crate) owner_uuid: bool,
    /// The release's `DataVersion` and its name. With them came `SpawnData`, and a `Health` that is a float.
    pub(crate) version: Option<(i32, &'static str)>,
    /// The ids of entities and block entities start with `minecraft:`, and some variants of mobs have their own.
    pub(crate) namespaced_ids: bool,
}

const RULES: &[(&str, &str)] = &[
    ("commandBlockOutput", "true"),
    ("doFireTick", "true"),
    ("doMobLoot", "true"),
    ("doMobSpawning", "true"),
    ("doTileDrops", "true"),
    ("keepInventory", "false"),
    ("mobGriefing", "true"),
    ("doDaylightCycle", "true"),
    ("naturalRegeneration", "true"),
    ("logAdminCommands", "true"),
    ("randomTickSpeed", "3"),
    ("reducedDebugInfo", "false"),
    ("sendCommandFeedback", "true"),
    ("showDeathMessages", "true"),
    ("doEntityDrops", "true"),
    ("disableElytraMovementCheck", "false"),
    ("spawnRadius", "10"),
    ("spectatorsGenerateChunks", "true"),
    ("doWeatherCycle", "true"),
    ("maxEntityCramming", "24"),
    ("announceAdvancements", "true"),
    ("doLimitedCrafting", "false"),
    ("gameLoopFunction", "-"),
    ("maxCommandChainLength", "65536"),
];
const SPAWNER: &[(&str, i16)] = &[
    ("Delay", 20),
    ("MinSpawnDelay", 200),
    ("MaxSpawnDelay", 800),
    ("SpawnCount", 4),
    ("MaxNearbyEntities", 6),
    ("RequiredPlayerRange", 16),
    ("SpawnRange", 4),
];

const BETA: Dialect = Dialect {
    game_type: false,
    hardcore: false,
    generator_name: false,
    commands: false,
    rules: &[],
    tile_ticks: false,
    tick_priority: false,
    inhabited_time: false,
    breeding: false,
    entity_dimension: false,
    float_health: false,
    sheep_health: 10,
    spawner: SPAWNER.split_at(1).0,
    chunk_version: false,
    spruce_hills: true,
    border: false,
    named_items: false,
    owner_uuid: false,
    version: None,
    namespaced_ids: false,
};
const BETA_1_8: Dialect = Dialect { game_type: true, ..BETA };
const JAVA_1_0: Dialect = Dialect { hardcore: true, tile_ticks: true, breeding: true, sheep_health: 8, ..BETA_1_8 };
const JAVA_1_1: Dialect = Dialect { generator_name: true, ..JAVA_1_0 };
const JAVA_1_3: Dialect = Dialect { commands: true, spawner: SPAWNER.split_at(4).0, ..JAVA_1_1 };
const JAVA_1_4: Dialect = Dialect { rules: RULES.split_at(7).0, entity_dimension: true, spawner: SPAWNER, ..JAVA_1_3 };
const JAVA_1_5: Dialect = Dialect { tick_priority: true, ..JAVA_1_4 };
const JAVA_1_6: Dialect = Dialect { rules: RULES.split_at(9).0, inhabited_time: true, float_health: true, ..JAVA_1_5 };
const JAVA_1_7: Dialect = Dialect { chunk_version: true, spruce_hills: false, ..JAVA_1_6 };
const JAVA_1_7_6: Dialect = Dialect { owner_uuid: true, ..JAVA_1_7 };
const JAVA_1_8: Dialect =
    Dialect { rules: RULES.split_at(14).0, spruce_hills: true, border: true, named_items: true, ..JAVA_1_7_6 };
const JAVA_1_9: Dialect =
    Dialect { rules: RULES.split_at(18).0, chunk_version: false, float_health: false, ..JAVA_1_8 };
const JAVA_1_11: Dialect = Dialect { rules: RULES.split_at(20).0, namespaced_ids: true, ..JAVA_1_9 };
const JAVA_1_12: Dialect = Dialect { rules: RULES, ..JAVA_1_11 };

const fn numbered(data_version: i32, name: &'static str, dialect: Dialect) -> Dialect {
    Dialect { version: Some((data_version, name)), ..dialect }
}

const DIALECTS: Versions<Dialect> = Versions::new(
    &[
        (Game::beta(0, 0, 0), BETA),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 1, 0), JAVA_1_1),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 4, 0), JAVA_1_4),
        (Game::java(1, 5, 0), JAVA_1_5),
        (Game::java(1, 6, 0), JAVA_1_6),
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 7, 6), JAVA_1_7_6),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 8, 1), Dialect { rules: RULES.split_at(15).0, ..JAVA_1_8 }),
        (Game::java(1, 9, 0), numbered(169, "1.9", JAVA_1_9)),
        (Game::java(1, 9, 1), numbered(175, "1.9.1", JAVA_1_9)),
        (Game::java(1, 9, 2), numbered(176, "1.9.2", JAVA_1_9)),
        (Game::java(1, 9, 3), numbered(183, "1.9.3", JAVA_1_9)),
        (Game::java(1, 9, 4), numbered(184, "1.9.4", JAVA_1_9)),
        (Game::java(1, 10, 0), numbered(510, "1.10", JAVA_1_9)),
        (Game::java(1, 10, 1), numbered(511, "1.10.1", JAVA_1_9)),
        (Game::java(1, 10, 2), numbered(512, "1.10.2", JAVA_1_9)),
        (Game::java(1, 11, 0), numbered(819, "1.11", JAVA_1_11)),
        (Game::java(1, 11, 1), numbered(921, "1.11.1", JAVA_1_11)),
        (Game::java(1, 11, 2), numbered(922, "1.11.2", JAVA_1_11)),
        (Game::java(1, 12, 0), numbered(1139, "1.12", JAVA_1_12)),
        (Game::java(1, 12, 1), numbered(1241, "1.12.1", JAVA_1_12)),
        (Game::java(1, 12, 2), numbered(1343, "1.12.2", JAVA_1_12)),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2)],
);

impl Dialect {
    /// The release whose saves are imitated: the game itself, or the newest that writes the format as we do.
    pub(crate) fn release(game: Game, format: Format) -> Game {
        match format {
            _ if format == Format::of(game) && DIALECTS.get(game).is_some() => game,
            Format::Anvil if game.since(Game::console(31)) => Game::java(1, 12, 2),
            Format::Anvil => Game::java(1, 6, 4),
            Format::McRegion => Game::java(1, 1, 0),
        }
    }

    pub(crate) fn of(game: Game, format: Format) -> Self {
        *DIALECTS.of(Self::release(game, format))
    }
}

/// The `DataVersion` of some releases: the last of each series, and the last before each change of biomes.
const DATA_VERSIONS: &[(i32, Game)] = &[
    (184, Game::java(1, 9, 4)),
    (512, Game::java(1, 10, 2)),
    (922, Game::java(1, 11, 2)),
    (1343, Game::java(1, 12, 2)),
    (1631, Game::java(1, 13, 2)),
    (1976, Game::java(1, 14, 4)),
    (2230, Game::java(1, 15, 2)),
    (2586, Game::java(1, 16, 5)),
    (2730, Game::java(1, 17, 1)),
    (2975, Game::java(1, 18, 2)),
    (3120, Game::java(1, 19, 2)),
    (3337, Game::java(1, 19, 4)),
    (3839, Game::java(1, 20, 6)),
    (3955, Game::java(1, 21, 1)),
    (4082, Game::java(1, 21, 3)),
    (4189, Game::java(1, 21, 4)),
    (4671, Game::java(1, 21, 11)),
    (4790, Game::java(26, 1, 2)),
    (4903, Game::java(26, 2, 0)),
];

/// The release that has this `DataVersion`, or that it led up to.
pub(crate) fn release_of(data_version: i32) -> Game {
    DATA_VERSIONS.iter().find(|(last, _)| data_version <= *last).map_or(Game::NEWEST_JAVA, |(_, game)| *game)
}
