//! The End.

use worldloom_model::{Block, Chunk, ChunkArea, ChunkPos, Dimension, Stage};
use worldloom_noise::JavaRandom;

use crate::density::{ChunkDensity, DensityField, DensityParams, STEP, Slide};
use crate::ground::{BlockBiomes, Ground};
use crate::{ChunkSource, SourceSettings};

/// The nodes in a column: cells are 8 wide and 4 high here.
const NODES: usize = 33;

/// The End's terrain: one island of end stone about the origin.
pub struct TheEndLevelRandomLevelSource {
    settings: SourceSettings,
    bounds: Option<ChunkArea>,
    density: DensityField<NODES>,
}

impl TheEndLevelRandomLevelSource {
    /// The chunk source of a world's End.
    pub fn new(settings: &SourceSettings) -> Self {
        let slides = std::array::from_fn(|y| match y as f32 {
            y @ ..8.0 => Slide::toward(-30.0, (8.0 - y) / 7.0),
            y => Slide::toward(-3000.0, (y - 14.0) / 64.0),
        });
        let (limit_step, selector_step) = ([STEP * 2.0, STEP], [STEP * 2.0 / 80.0, STEP / 160.0]);
        let layout = DensityParams { limit_step, selector_step, bias: -8.0, slides, steps_back: false };
        let mut random = JavaRandom::new(settings.options.seed);
        let density = DensityField::new(&mut random, settings.rules().coordinates, layout);
        Self { settings: settings.clone(), bounds: settings.options.bounds(Dimension::End), density }
    }
}

/// A cone about the origin, at each of a chunk's columns of nodes.
fn island(pos: ChunkPos) -> [[f64; NODES]; 9] {
    std::array::from_fn(|column| {
        let (x, z) = ((pos.x * 2 + column as i32 / 3) as f32, (pos.z * 2 + column as i32 % 3) as f32);
        [(100.0 - (x * x + z * z).sqrt() * 8.0).clamp(-100.0, 80.0).into(); NODES]
    })
}

impl ChunkSource for TheEndLevelRandomLevelSource {
    fn create(&self, area: ChunkArea, _: Stage) -> Vec<Chunk> {
        let biomes = BlockBiomes::new(&self.settings, area);
        let (mut density, mut chunks) = (self.density.sampler(self.settings.isa, area), Vec::with_capacity(area.len()));
        for pos in area.positions() {
            let mut ground = Ground::sea(0);
            if self.bounds.is_none_or(|bounds| bounds.contains(pos)) {
                density.fill(pos, &ChunkDensity { density_offset: &island(pos), thresholds: None }, &mut ground);
            }
            let mut chunk = self.settings.vectorised(
                #[inline(always)]
                || ground.to_chunk(pos, Block::END_STONE, Block::AIR),
            );
            chunk.biomes = biomes.of(pos);
            chunks.push(chunk);
        }
        chunks
    }

    fn has_sky(&self) -> bool {
        false
    }
}
