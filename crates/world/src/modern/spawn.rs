//! The spawn of Java from 1.18: the first column that is not under a fluid, around the place with the best climate.

use worldloom_model::{BlockPos, ChunkPos, Game};
use worldloom_modern_terrain::{Beards, Blueprint, LandStage, Matter, Scratch, Terrain, TerrainChunk};

use crate::spawn_climate::search_climates;
use crate::spawn_estimate::{CLIMATE_RINGS, chunk_spiral, puts_climate_first};

/// The y that a spawn keeps where no column suits.
const FALLBACK_Y: i32 = 64;
/// Water freezes below this temperature.
const FREEZING: f32 = 0.15;

/// The outcome of the game's search for the spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FoundSpawn {
    /// The first free block over the bare ground. The game's y is higher where a tree grows there.
    pub pos: BlockPos,
    /// Whether x and z are certain. They are not if the search passed water that a tree may overhang.
    pub is_exact: bool,
}

pub(super) fn find(game: Game, blueprint: &Blueprint, terrain: &Terrain, scratch: &mut Scratch) -> FoundSpawn {
    let misses = |columns: &[[i32; 2]], _| terrain.spawn_distances(scratch, columns).unwrap_or(vec![0; columns.len()]);
    let (x, z) = search_climates(puts_climate_first(game), misses);
    let middle = BlockPos::new(x, 0, z).chunk();
    let mut is_exact = !blueprint.is_estimate();
    for pos in chunk_spiral(middle, CLIMATE_RINGS) {
        let chunk = terrain.chunk(scratch, pos, LandStage::Carved, &Beards::default());
        for column in columns(pos) {
            let Some((top, state)) = top_block(blueprint, &chunk, column) else { continue };
            let mut is_frozen = || {
                let biome = terrain.biome(scratch, terrain.zoom().quart(top.offset(0, 1, 0)));
                let is_water = blueprint.palette()[usize::from(state)].starts_with("minecraft:water");
                is_water && blueprint.temperature(biome, top) < FREEZING
            };
            if blueprint.matter(state) == Matter::Solid || is_frozen() {
                return FoundSpawn { pos: top.offset(0, 1, 0), is_exact };
            }
            is_exact = false;
        }
    }
    FoundSpawn { pos: middle.block(8, FALLBACK_Y, 8), is_exact }
}

/// The columns of a chunk, x outer.
fn columns(chunk: ChunkPos) -> impl Iterator<Item = BlockPos> {
    (0..256).map(move |place| chunk.block(place / 16, 0, place % 16))
}

/// The highest block of a column that is not air, with its state.
fn top_block(blueprint: &Blueprint, chunk: &TerrainChunk, column: BlockPos) -> Option<(BlockPos, u16)> {
    let place = (column.x & 15 | (column.z & 15) << 4) as usize;
    let blocks = chunk.range.ys().zip(chunk.states.chunks(256)).map(|(y, layer)| (column.with_y(y), layer[place]));
    blocks.rev().find(|&(_, state)| blueprint.matter(state) != Matter::Air)
}
