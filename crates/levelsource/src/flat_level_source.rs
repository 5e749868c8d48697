//! Superflat worlds.

use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Stage};

use crate::draws::surface_random;
use crate::ground::{BlockBiomes, Ground, HEIGHT, below};
use crate::hell_random_level_source::Shell;
use crate::soil::{Soil, SoilPass, SurfaceBlocks};
use crate::{ChunkSource, FlatPreset, SourceSettings};

/// The flat Nether is netherrack below this height.
const NETHER_FLOOR: u32 = 7;

/// A superflat chunk source: the same layers everywhere. Biomes come from the settings, which should give the preset's.
pub struct FlatLevelSource {
    settings: SourceSettings,
    /// The chunk that a flat overworld repeats. `None` in the Nether, whose chunks differ in their bedrock.
    pattern: Option<Chunk>,
}

impl FlatLevelSource {
    /// The overworld of a preset.
    pub fn new(settings: &SourceSettings, preset: &FlatPreset) -> Self {
        let mut pattern = Chunk::new(ChunkPos::default());
        for (y, block) in (0..).zip(&preset.layers) {
            (0..256).for_each(|column| pattern.set_block(BlockPos::new(column & 15, y, column >> 4), *block));
        }
        pattern.compute_heights(&settings.blocks);
        Self { settings: settings.clone(), pattern: Some(pattern) }
    }

    /// The Nether of a console's flat world: a low floor of netherrack within the usual bedrock.
    pub fn nether(settings: &SourceSettings) -> Self {
        Self { settings: settings.clone(), pattern: None }
    }

    fn nether_chunk(&self, pos: ChunkPos) -> Chunk {
        let ground = Ground { rock: [below(NETHER_FLOOR).to_le_bytes(); 256], ..Ground::sea(0) };
        let mut chunk = ground.to_chunk(pos, Block::NETHERRACK, Block::AIR);
        chunk.heights = [HEIGHT as u16; 256];
        let (bounds, mut random) = (self.settings.options.bounds(Dimension::Nether), surface_random(pos));
        let mut pass = SoilPass::new(&mut chunk, &ground, Shell::isa(&self.settings, pos));
        for column in 0..256 {
            let (cover, rock) = (SurfaceBlocks::of(Block::NETHERRACK), Block::NETHERRACK);
            let soil = Soil { cover, shore: cover, depth: 1, rock, puddle: Block::AIR, sea_level: 0, wild_wart: false };
            pass.lay(column, soil, &Shell::new(bounds, pos, column), &mut random);
        }
        pass.finish(Shell::FLOOR);
        chunk
    }
}

impl ChunkSource for FlatLevelSource {
    fn create(&self, area: ChunkArea, _: Stage) -> Vec<Chunk> {
        let biomes = BlockBiomes::new(&self.settings, area);
        let create = |pos| {
            let mut chunk = self.pattern.clone().unwrap_or_else(|| self.nether_chunk(pos));
            (chunk.pos, chunk.biomes) = (pos, biomes.of(pos));
            chunk
        };
        area.positions().map(create).collect()
    }

    fn has_sky(&self) -> bool {
        self.pattern.is_some()
    }
}
