//! How each release starts a world.

use worldloom_model::{Biome, BlockPos, ChunkArea, Game};

/// How the game looks for a place to spawn.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SpawnRule {
    /// It wanders from the origin until it stands on sand, by a generator that the seed does not fix.
    Beach,
    /// It picks one of these biomes near the origin, then wanders until it stands on grass.
    Meadow(&'static [Biome]),
}

/// A release whose blocks we make.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Release {
    pub(crate) spawn: SpawnRule,
    /// Whether the client runs a server inside. Before it did, the two loaded different squares for a new world.
    inner_server: bool,
    /// Whether the Nether's first chunks are those around the overworld's spawn, and not the origin.
    pub(crate) nether_at_spawn: bool,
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

const JAVA_1_3: Release =
    Release { spawn: SpawnRule::Meadow(SPAWN_BIOMES), inner_server: true, nether_at_spawn: false };
const JAVA_1_1: Release = Release { inner_server: false, ..JAVA_1_3 };
const JAVA_1_0: Release =
    Release { spawn: SpawnRule::Meadow(&[Biome::FOREST, Biome::SWAMP, Biome::TAIGA]), ..JAVA_1_1 };

/// `None` where we have only the biomes.
const RELEASES: &[(Game, Option<Release>)] = &[
    (Game::beta(1, 5, 0), Some(Release { spawn: SpawnRule::Beach, inner_server: false, nether_at_spawn: true })),
    (Game::beta(1, 8, 0), Some(Release { nether_at_spawn: true, ..JAVA_1_0 })),
    (Game::java(1, 0, 0), Some(JAVA_1_0)),
    (Game::java(1, 1, 0), Some(JAVA_1_1)),
    (Game::java(1, 3, 0), Some(JAVA_1_3)),
    (Game::java(1, 7, 0), None),
    (Game::console(12), Some(JAVA_1_3)),
    (Game::console(31), None),
];

impl Release {
    /// The chunks that a new world loads around its spawn.
    pub(crate) fn spawn_square(self, spawn: BlockPos, server: bool) -> ChunkArea {
        match (self.inner_server, server) {
            (true, _) => ChunkArea::single(spawn.chunk()).grow(12),
            // PARITY: an old server starts 196 blocks out, not 192.
            (false, true) => ChunkArea::single(spawn.offset(-4, 0, -4).chunk()).grow(12),
            (false, false) => ChunkArea::single(spawn.chunk()).grow(8),
        }
    }

    pub(crate) fn of(game: Game) -> Option<Self> {
        game.row(RELEASES).copied().flatten()
    }
}
