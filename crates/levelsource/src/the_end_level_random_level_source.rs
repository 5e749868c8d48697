//! The End.

use worldloom_model::{Block, Chunk, ChunkArea, ChunkPos, Dimension, Stage};
use worldloom_noise::JavaRandom;

use crate::chunk_source::populate_underworld;
use crate::density::{ChunkDensity, DensityField, DensityParams, STEP, Slide};
use crate::draws::surface_random;
use crate::end_islands::{CENTRAL, Island, console_islands, height_among, is_outer};
use crate::ground::{BlockBiomes, Ground};
use crate::settings::{EndLand, Seeding};
use crate::{ChunkSource, EndIslands, Level, Populator, SourceSettings};

/// The nodes in a column: cells are 8 wide and 4 high here.
const NODES: usize = 33;

/// The End's terrain: one island of end stone about the origin, and from Java 1.9 many far from it. The
/// late consoles have one outer island.
pub struct TheEndLevelRandomLevelSource {
    settings: SourceSettings,
    bounds: Option<ChunkArea>,
    density: DensityField<NODES>,
    outer_islands: Option<EndIslands>,
}

impl TheEndLevelRandomLevelSource {
    /// The chunk source of a world's End.
    pub fn new(settings: &SourceSettings) -> Self {
        let slides = std::array::from_fn(|y| match y as f32 {
            y @ ..8.0 => Slide::toward(-30.0, (8.0 - y) / 7.0),
            y => Slide::toward(-3000.0, (y - 14.0) / 64.0),
        });
        let layout = DensityParams {
            limit_step: [STEP * 2.0, STEP, STEP * 2.0],
            selector_step: [STEP * 2.0 / 80.0, STEP / 160.0, STEP * 2.0 / 80.0],
            limit_divisors: [512.0; 2],
            bias: -8.0,
            slides,
            steps_back: false,
        };
        let mut random = JavaRandom::new(settings.options.seed);
        let density = DensityField::new(&mut random, settings.rules().coordinates, layout);
        let outer_islands =
            (settings.rules().end_land == EndLand::Scattered).then(|| EndIslands::new(settings.options.seed));
        Self { settings: settings.clone(), bounds: settings.options.bounds(Dimension::End), density, outer_islands }
    }
}

/// The height of the islands at each of a chunk's columns of nodes.
fn density_offset(central: Island, islands: &[Island], pos: ChunkPos) -> [[f64; NODES]; 9] {
    std::array::from_fn(|column| {
        [height_among(central, islands, pos, [column as i32 / 3, column as i32 % 3]).into(); NODES]
    })
}

impl ChunkSource for TheEndLevelRandomLevelSource {
    fn create(&self, area: ChunkArea, _: Stage) -> Vec<Chunk> {
        let biomes = BlockBiomes::new(&self.settings, area);
        let (central, islands) = match self.settings.rules().end_land {
            EndLand::Console => console_islands(self.settings.options.size),
            _ => (CENTRAL, self.outer_islands.as_ref().map(|islands| islands.near(area)).unwrap_or_default()),
        };
        let (mut density, mut chunks) = (self.density.sampler(self.settings.isa, area), Vec::with_capacity(area.len()));
        for pos in area.positions() {
            let mut ground = Ground::sea(0);
            if self.bounds.is_none_or(|bounds| bounds.contains(pos)) {
                let density_offset = &density_offset(central, &islands, pos);
                density.fill(pos, &ChunkDensity { density_offset, thresholds: None }, &mut ground);
            }
            let mut chunk = self.settings.vectorised(
                #[inline(always)]
                || ground.to_chunk(pos, Block::END_STONE, Block::AIR),
            );
            chunk.biomes = biomes.of(pos);
            if self.outer_islands.is_some() {
                chunk.handover.surface_random = Some(surface_random(pos).state());
            }
            if is_outer(self.settings.rules().end_land, pos) {
                chunk.handover.island_height = Some(height_among(central, &islands, pos, [1, 1]));
            }
            chunks.push(chunk);
        }
        chunks
    }

    fn post_process(&self, level: &mut Level, populator: &dyn Populator) {
        // Before Java's outer islands, and on consoles, the game decorates with an RNG that the seed does not fix.
        let seeding = if self.outer_islands.is_some() { Seeding::CarriedOn } else { Seeding::OfWindow };
        populate_underworld(level, populator, seeding);
    }

    fn has_sky(&self) -> bool {
        false
    }
}
