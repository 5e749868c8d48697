//! The light that a save stores: what the game's light would come to once every update had run.
//!
//! A block under open sky has sky light 15. Any other has that of its brightest neighbour, less its own opacity and at
//! least 1. Block light spreads from its sources in the same way.

mod classes;
mod planes;

use std::collections::VecDeque;
use std::sync::Arc;

use fearless_simd::dispatch;
use worldloom_model::{BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Light, Nibbles};
use worldloom_noise::simd::Isa;

use self::classes::LightClasses;

/// The most light that a block can have.
const FULL: u8 = 15;

/// Lights the finished chunks of one dimension.
///
/// ```
/// use worldloom_levelsource::Lighting;
/// use worldloom_model::{Block, BlockPos, BlockTable, Chunk, ChunkPos};
/// use worldloom_noise::simd::Isa;
///
/// let mut chunk = Chunk::new(ChunkPos::new(0, 0));
/// chunk.set_block(BlockPos::new(8, 8, 8), Block::TORCH);
/// let lighting = Lighting::new(BlockTable::stock().clone(), true, Isa::detect());
/// let light = lighting.light_chunk(chunk.pos, |pos| (pos == chunk.pos).then_some(&chunk));
/// assert_eq!(light.block.get(Chunk::index(BlockPos::new(10, 9, 8))), 11);
/// ```
pub struct Lighting {
    blocks: Arc<BlockTable>,
    classes: LightClasses,
    has_sky: bool,
    isa: Isa,
}

impl Lighting {
    /// The lighting of a dimension with these blocks.
    pub fn new(blocks: Arc<BlockTable>, has_sky: bool, isa: Isa) -> Self {
        Self { classes: LightClasses::new(&blocks), blocks, has_sky, isa }
    }

    /// The light of one chunk. See [`light`](Self::light), which is several times faster for each chunk of an area.
    pub fn light_chunk<'a>(&self, pos: ChunkPos, chunk_at: impl Fn(ChunkPos) -> Option<&'a Chunk>) -> Light {
        self.light(ChunkArea::single(pos), chunk_at).remove(0)
    }

    /// The light of each chunk of `area`, z outer and x inner, for the sections that the chunk has.
    ///
    /// `chunk_at` is asked for those chunks and for the ring around them. One that is missing lets no light through.
    pub fn light<'a>(&self, area: ChunkArea, chunk_at: impl Fn(ChunkPos) -> Option<&'a Chunk>) -> Vec<Light> {
        /// Larger tiles waste less on their ring, but no longer fit the cache.
        const TILE: u32 = 12;
        let mut lights = vec![Light::default(); area.len()];
        let [width, depth] = [area.width, area.depth].map(|side| side.div_ceil(side.div_ceil(TILE).max(1)).max(1));
        for tile in area.tiles(width, depth) {
            let chunks =
                Neighbourhood { area: tile.grow(1), chunks: tile.grow(1).positions().map(&chunk_at).collect() };
            for (pos, mut light) in tile.positions().zip(self.light_tile(tile, &chunks)) {
                if let Some(chunk) = chunks.get(pos).filter(|_| self.has_sky) {
                    light_missed_layer(chunk, &mut light);
                }
                lights[area.index(pos).expect("the tile is in the area")] = light;
            }
        }
        lights
    }

    fn light_tile(&self, tile: ChunkArea, around: &Neighbourhood) -> Vec<Light> {
        match self.isa {
            Isa::Scalar => self.flood_tile(tile, around),
            Isa::Vector(level) => dispatch!(level, simd => planes::light(simd, self, tile, around)),
        }
    }

    /// The scalar reference: a flood fill from block to block.
    fn flood_tile(&self, tile: ChunkArea, around: &Neighbourhood) -> Vec<Light> {
        let (area, layers) = (around.area.blocks(), around.layers() as i32);
        let cell = |pos: BlockPos| {
            let column = area.index(pos.x, pos.z).filter(|_| (0..layers).contains(&pos.y))?;
            Some((pos.y as usize * area.len() + column, self.blocks.get(around.get(pos.chunk())?.block(pos))))
        };
        let flood = |is_sky: bool| {
            let (mut levels, mut queue) = (vec![0_u8; area.len() * layers as usize], VecDeque::new());
            for (x, z) in (area.x..area.end_x()).flat_map(|x| (area.z..area.end_z()).map(move |z| (x, z))) {
                let mut sky = FULL;
                for pos in (0..layers).rev().map(|y| BlockPos::new(x, y, z)) {
                    let Some((index, def)) = cell(pos) else { break };
                    sky *= u8::from(def.opacity == 0);
                    levels[index] = if is_sky { sky } else { def.light.min(FULL) };
                    queue.extend((levels[index] > 1).then_some((pos, levels[index])));
                }
            }
            while let Some((pos, level)) = queue.pop_front() {
                for next in pos.neighbours() {
                    let Some((index, def)) = cell(next) else { continue };
                    let left = level.saturating_sub(def.opacity.max(1));
                    if left > levels[index] {
                        levels[index] = left;
                        queue.push_back((next, left));
                    }
                }
            }
            levels
        };
        let nibbles = |levels: &[u8], pos: ChunkPos| {
            let level = |at: i32| cell(pos.block(at & 15, at >> 8, at >> 4 & 15)).map_or(0, |(at, _)| levels[at]);
            let len = around.get(pos).map_or(0, |chunk| chunk.bytes().ids.len() as i32);
            Nibbles((0..len).step_by(2).map(|at| level(at) | level(at + 1) << 4).collect())
        };
        let (sky, block) = (self.has_sky.then(|| flood(true)), flood(false));
        let light = |pos| Light {
            sky: sky.as_ref().map(|sky| nibbles(sky, pos)).unwrap_or_default(),
            block: nibbles(&block, pos),
        };
        tile.positions().map(light).collect()
    }
}

/// PARITY: before Anvil the height map misses ground at y 127, which the game therefore takes for open sky.
fn light_missed_layer(chunk: &Chunk, light: &mut Light) {
    const LAST: u16 = 127;
    if chunk.layers() == i32::from(LAST) + 1 {
        for column in (0..Chunk::LAYER).filter(|column| chunk.heights[*column] == LAST) {
            light.sky.set(usize::from(LAST) * Chunk::LAYER + column, FULL);
        }
    }
}

/// The chunks to be lit, and the ring around them.
struct Neighbourhood<'a> {
    area: ChunkArea,
    chunks: Vec<Option<&'a Chunk>>,
}

impl Neighbourhood<'_> {
    fn get(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.chunks[self.area.index(pos)?]
    }

    /// The layers that hold blocks, and one of air. Light finds no shorter way by going higher.
    fn layers(&self) -> usize {
        self.chunks.iter().flatten().map(|chunk| chunk.layers() as usize).max().unwrap_or(0) + 1
    }
}
