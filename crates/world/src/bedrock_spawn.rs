//! Bedrock's spawn. The game stores the point that its search of the biomes gives, and looks at no block.

use worldloom_climate::Overworld;
use worldloom_layers::BiomeSet;
use worldloom_model::{Area, BiomeSource, Game, Height, Scale, Versions, WorldOptions, WorldType};

use crate::classic::releases::SPAWN_BIOMES;
use crate::spawn_climate::best_climate;

/// The side of the tiles in which the game walks east, in 1:4 cells.
const TILE: i32 = 10;
/// How many tiles are read at once, and how many in all. Only a mod's world can lack the biomes for so long.
const TILES_AT_ONCE: i32 = 8;
const MOST_TILES: i32 = 25_000;

#[derive(Clone, Copy)]
enum SpawnSearch {
    /// Walks east from the tile with this number, to a cell amid spawn biomes.
    Eastward { first_tile: i32 },
    /// Picks the place with the best climate. `strict` puts climate before distance.
    Climate { strict: bool },
}

/// The spawn search of one release.
pub(crate) struct BedrockSpawn {
    search: SpawnSearch,
    /// The search that the release may have instead, where the saves do not tell when it changed.
    rival: Option<SpawnSearch>,
}

const FROM_ORIGIN: SpawnSearch = SpawnSearch::Eastward { first_tile: 0 };
const FROM_SECOND_TILE: SpawnSearch = SpawnSearch::Eastward { first_tile: 1 };
const NEAR: SpawnSearch = SpawnSearch::Climate { strict: false };
const STRICT: SpawnSearch = SpawnSearch::Climate { strict: true };

const RELEASES: Versions<BedrockSpawn> = Versions::new(
    &[
        (Game::bedrock(1, 4, 0), BedrockSpawn { search: FROM_ORIGIN, rival: None }),
        (Game::bedrock(1, 15, 0), BedrockSpawn { search: FROM_ORIGIN, rival: Some(FROM_SECOND_TILE) }),
        (Game::bedrock(1, 17, 0), BedrockSpawn { search: FROM_SECOND_TILE, rival: Some(FROM_ORIGIN) }),
        (Game::bedrock(1, 17, 20), BedrockSpawn { search: FROM_SECOND_TILE, rival: None }),
        (Game::bedrock(1, 18, 0), BedrockSpawn { search: NEAR, rival: None }),
        (Game::bedrock(1, 21, 60), BedrockSpawn { search: STRICT, rival: Some(NEAR) }),
        (Game::bedrock(1, 21, 130), BedrockSpawn { search: STRICT, rival: None }),
    ],
    &[Game::bedrock(26, 60, 0)],
);

impl BedrockSpawn {
    /// `None` in any other edition.
    pub(crate) fn of(game: Game) -> Option<&'static Self> {
        RELEASES.get(game)
    }

    /// The x and z of the spawn. `biomes` are the overworld's.
    pub(crate) fn find(&self, options: &WorldOptions, biomes: &dyn BiomeSource) -> (i32, i32) {
        self.search.run(options, biomes).unwrap_or_default()
    }

    /// Whether every search that the release may have gives this spawn.
    pub(crate) fn is_certain(&self, options: &WorldOptions, biomes: &dyn BiomeSource, spawn: (i32, i32)) -> bool {
        self.rival.is_none_or(|rival| rival.run(options, biomes) == Some(spawn))
    }
}

impl SpawnSearch {
    fn run(self, options: &WorldOptions, biomes: &dyn BiomeSource) -> Option<(i32, i32)> {
        match self {
            _ if options.world_type == WorldType::Flat => Some((0, 0)),
            Self::Eastward { first_tile } => {
                (first_tile..MOST_TILES).step_by(TILES_AT_ONCE as usize).find_map(|tile| spawn_in_tiles(biomes, tile))
            }
            Self::Climate { strict } => Overworld::new(options).map(|world| best_climate(&world, strict)),
        }
    }
}

/// The first cell, in the tiles from number `first` on, that has spawn biomes in itself and on all four sides.
fn spawn_in_tiles(biomes: &dyn BiomeSource, first: i32) -> Option<(i32, i32)> {
    const FRIENDLY: BiomeSet = BiomeSet::of(SPAWN_BIOMES);
    let area = Area::new(first * TILE, 0, (TILES_AT_ONCE * TILE) as u32, TILE as u32);
    let map = biomes.area(Scale::Quart, area, Height::Surface);
    let is_friendly = |(x, z)| area.index(x, z).is_some_and(|at| FRIENDLY.contains(map[at]));
    let suits =
        |&(x, z): &(i32, i32)| [(x, z), (x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)].into_iter().all(is_friendly);
    let inner_cells = |tile: i32| (1..TILE - 1).flat_map(move |z| (1..TILE - 1).map(move |x| (tile * TILE + x, z)));
    let (x, z) = (first..first + TILES_AT_ONCE).flat_map(inner_cells).find(suits)?;
    Some((4 * x, 4 * z))
}
