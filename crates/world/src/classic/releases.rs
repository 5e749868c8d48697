//! How each release chooses its spawn and its first chunks.

use worldloom_model::{Biome, BlockPos, ChunkArea, Dimension, Game, Versions, WorldOptions, WorldType};

/// How the game looks for a place to spawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SpawnRule {
    /// A random walk from the origin to a sand block, with an RNG that the seed does not fix.
    OnSand,
    /// A random place in one of these biomes near the origin, then a random walk to a grass block.
    OnGrass(&'static [Biome]),
}

/// A release whose land we make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Release {
    /// Whether we make only its bare terrain, for heights and maps.
    pub(crate) only_terrain: bool,
    pub(crate) spawn: SpawnRule,
    /// How the client starts a world.
    pub(crate) client: Start,
    /// How a dedicated server does.
    pub(crate) server: Start,
    /// The last [revision](worldloom_save::Recipe::GENERATOR_REVISION) of our generator that moved this release's land,
    /// ores, trees or structures.
    pub(crate) corrected_in: u32,
    /// Whether a superflat world may have a preset. No console takes one, but its worlds are saved for a Java that does.
    pub(crate) takes_presets: bool,
    /// The kinds of structure that a preset may name beyond those of Java 1.6.
    pub(crate) flat_structures: &'static [&'static str],
    /// Where the spawn search starts if it finds none of its biomes.
    pub(crate) fallback: (i32, i32),
    /// A superflat world's sea level lies just above its layers, so the spawn search, which looks from there up, never
    /// finds grass. Estimate: no save has grass high enough to tell.
    pub(crate) flat_sea_above_layers: bool,
}

/// The chunks that a new world loads first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Start {
    /// The overworld's chunks are those of every 16th block, from so many before the spawn to no more than so many after.
    reach: i32,
    /// The same in the Nether and the End.
    reach_elsewhere: i32,
    pub(crate) nether: NetherCentre,
}

/// The point about which the Nether's first chunks lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NetherCentre {
    Origin,
    OverworldSpawn,
    /// The Nether has a spawn search of its own, unless a spawn is given.
    OwnSpawn,
    /// The same, but no ground suits the search, so it ends after its last step.
    EndOfSearch,
}

pub(crate) const SPAWN_BIOMES: &[Biome] = &[
    Biome::FOREST,
    Biome::PLAINS,
    Biome::TAIGA,
    Biome::TAIGA_HILLS,
    Biome::WOODED_HILLS,
    Biome::JUNGLE,
    Biome::JUNGLE_HILLS,
];

/// Saves of Beta 1.7.3 and Java 1.2 show this square. Between them it is an estimate.
const EARLY_CLIENT: Start = Start { reach: 128, reach_elsewhere: 128, nether: NetherCentre::Origin };
/// PARITY: 196 is no multiple of 16, so where the spawn lies in the first four blocks of its chunk, the square is off centre.
const EARLY_SERVER: Start = Start { reach: 196, reach_elsewhere: 196, nether: NetherCentre::Origin };
const CENTRED: Start = Start { reach: 192, reach_elsewhere: 192, nether: NetherCentre::Origin };
/// From Java 1.3 the client runs a server inside, and the other dimensions wait for a player.
const FIRST_INNER_SERVER: Start = Start { reach: 196, ..CENTRED };

const JAVA_1_5: Release = Release {
    only_terrain: false,
    spawn: SpawnRule::OnGrass(SPAWN_BIOMES),
    client: CENTRED,
    server: CENTRED,
    corrected_in: 0,
    takes_presets: true,
    flat_structures: &[],
    fallback: (0, 0),
    flat_sea_above_layers: false,
};
const JAVA_1_8: Release = Release { flat_structures: &["monument"], flat_sea_above_layers: true, ..JAVA_1_5 };
const JAVA_1_4: Release = Release { corrected_in: 1, ..JAVA_1_5 };
const JAVA_1_3: Release =
    Release { client: FIRST_INNER_SERVER, server: FIRST_INNER_SERVER, takes_presets: false, ..JAVA_1_4 };
const JAVA_1_1: Release = Release { client: EARLY_CLIENT, server: EARLY_SERVER, ..JAVA_1_3 };
/// Estimate: no save has chunks of the Nether of Java 1.0 or 1.1, or shows which biomes 1.0's search accepts.
const JAVA_1_0: Release = Release {
    spawn: SpawnRule::OnGrass(&[Biome::FOREST, Biome::SWAMP, Biome::TAIGA]),
    server: Start { nether: NetherCentre::EndOfSearch, ..EARLY_SERVER },
    ..JAVA_1_1
};
const BETA_1_8: Release = Release {
    client: Start { nether: NetherCentre::OverworldSpawn, ..EARLY_CLIENT },
    server: Start { nether: NetherCentre::OwnSpawn, ..EARLY_SERVER },
    ..JAVA_1_0
};
const BETA_1_5: Release = Release {
    spawn: SpawnRule::OnSand,
    server: Start { nether: NetherCentre::OverworldSpawn, ..EARLY_SERVER },
    ..BETA_1_8
};

const RELEASES: Versions<Release> = Versions::new(
    &[
        (Game::beta(1, 5, 0), BETA_1_5),
        (Game::beta(1, 8, 0), BETA_1_8),
        (Game::java(1, 0, 0), JAVA_1_0),
        (Game::java(1, 1, 0), JAVA_1_1),
        (Game::java(1, 3, 0), JAVA_1_3),
        (Game::java(1, 4, 0), JAVA_1_4),
        (Game::java(1, 5, 0), JAVA_1_5),
        (Game::java(1, 8, 0), JAVA_1_8),
        (Game::java(1, 9, 0), Release { fallback: (8, 8), ..JAVA_1_8 }),
        (Game::console(12), Release { corrected_in: 1, ..JAVA_1_5 }),
        (Game::console(31), JAVA_1_5),
        (Game::console(69), Release { only_terrain: true, ..JAVA_1_5 }),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 12, 2), Game::console(75)],
);

impl Release {
    /// The release, if we make its blocks.
    pub(crate) fn of(game: Game) -> Option<Self> {
        RELEASES.get(game).copied().filter(|release| !release.only_terrain)
    }

    /// The release, if we make at least this world's terrain. A superflat preset may name blocks that we lack.
    pub(crate) fn with_terrain(options: &WorldOptions) -> Option<Self> {
        RELEASES.get(options.game).copied().filter(|it| !it.only_terrain || options.world_type != WorldType::Flat)
    }

    pub(crate) fn start(self, server: bool) -> Start {
        if server { self.server } else { self.client }
    }
}

/// The game whose decoration rows and loot a world's parts start from. Mods and packs change rows by name in any game,
/// so a game whose blocks we lack offers those of the last one that has blocks. They never run.
pub(crate) fn decoration_game(game: Game) -> Game {
    match Release::of(game) {
        Some(_) => game,
        None if game.profile().is_finite => Game::console(68),
        None => Game::java(1, 6, 4),
    }
}

impl Start {
    /// The chunks that are loaded around a spawn.
    pub(crate) fn square(self, spawn: BlockPos, dimension: Dimension) -> ChunkArea {
        let reach = if dimension == Dimension::Overworld { self.reach } else { self.reach_elsewhere };
        let first = spawn.offset(-reach, 0, -reach).chunk();
        let side = reach as u32 / 8 + 1;
        ChunkArea::new(first.x, first.z, side, side)
    }
}
