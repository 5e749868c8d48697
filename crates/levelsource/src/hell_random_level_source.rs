//! The Nether.

use std::f64::consts::PI;
use std::ops::Range;

use worldloom_model::{Block, Chunk, ChunkArea, ChunkPos, Dimension, Stage};
use worldloom_noise::simd::Isa;
use worldloom_noise::{JavaRandom, PerlinNoise};

use crate::carver::{Carver, CarverKind};
use crate::chunk_source::populate_underworld;
use crate::density::{ChunkDensity, DensityField, DensityParams, STEP};
use crate::draws::{may_redraw, surface_random};
use crate::ground::{BlockBiomes, Ground, HEIGHT};
use crate::random_level_source::{NODES, overworld_layout};
use crate::settings::TerrainRules;
use crate::soil::{Bedrock, Floor, Soil, SoilPass, SurfaceBlocks, crossed};
use crate::surface::ColumnNoise;
use crate::{ChunkSource, Level, Populator, SourceSettings};

const LAVA_LEVEL: u8 = 32;
/// Soul sand and gravel lie about this height, as beaches do about the sea's.
const SHORE_LEVEL: i32 = 64;

/// The bedrock of one column: floor, roof, and the walls of a finite world.
pub(crate) struct Shell {
    /// The column's distance from each edge of the world that its chunk touches: west, north, east, south.
    distances: [i32; 4],
    edges: usize,
}

impl Shell {
    /// The bedrock floor, which is the last of a block's bedrock rolls.
    pub(crate) const FLOOR: Floor = Floor { base: 0, spread: 5 };

    #[inline(always)]
    pub(crate) fn new(bounds: Option<ChunkArea>, pos: ChunkPos, column: usize) -> Self {
        let mut shell = Self { distances: [0; 4], edges: 0 };
        let Some(bounds) = bounds else { return shell };
        let (x, z) = (column as i32 & 15, column as i32 >> 4);
        let (east, south) = (pos.x >= bounds.end_x() - 1, pos.z >= bounds.end_z() - 1);
        for (touches, distance) in [(pos.x <= bounds.x, x), (pos.z <= bounds.z, z), (east, 15 - x), (south, 15 - z)] {
            if touches {
                shell.distances[shell.edges] = if bounds.contains(pos) { distance } else { 0 };
                shell.edges += 1;
            }
        }
        shell
    }

    /// The instruction set for a chunk's surface pass: scalar, unless the bedrock rolls can be jumped over.
    #[inline(always)]
    pub(crate) fn isa(settings: &SourceSettings, pos: ChunkPos) -> Isa {
        let (_, draws) = Self::new(settings.options.bounds(Dimension::Nether), pos, 0).never();
        // A column's RNG steps: three doubles, a few rolls for wart, and the rolls of each layer, including the layers
        // that wart makes the pass visit again.
        let most_draws = 256 * (9 + (HEIGHT as usize + 3) * draws);
        match settings.isa {
            Isa::Vector(level) if may_redraw(level, &surface_random(pos), most_draws) => Isa::Scalar,
            isa => isa,
        }
    }
}

impl Bedrock for Shell {
    #[inline(always)]
    fn roll(&self, y: i32, random: &mut JavaRandom) -> bool {
        let mut is_wall = false;
        for distance in &self.distances[..self.edges] {
            is_wall |= *distance <= random.next_int(4);
        }
        if is_wall {
            return true;
        }
        // A block of the roof takes no roll for the floor.
        let is_roof = y >= HEIGHT - 1 - random.next_int(5);
        let before = random.clone();
        let is_floor = Self::FLOOR.roll(y, random);
        *random = std::hint::select_unpredictable(is_roof, before, random.clone());
        is_roof | is_floor
    }

    #[inline(always)]
    fn never(&self) -> (Range<i32>, usize) {
        let in_wall = self.distances[..self.edges].iter().any(|distance| *distance < 4);
        (if in_wall { 0..0 } else { 5..HEIGHT - 5 }, self.edges + 2)
    }
}

/// The Nether's terrain: caverns of netherrack over a lava sea, soul sand and gravel, and caves.
///
/// A console's Nether has walls of bedrock and wild nether wart, and is all bedrock beyond its bounds.
pub struct HellRandomLevelSource {
    settings: SourceSettings,
    bounds: Option<ChunkArea>,
    density: DensityField<NODES>,
    density_offset: [[f64; NODES]; 25],
    shore_noise: PerlinNoise,
    depth_noise: PerlinNoise,
    caves: Carver,
}

impl HellRandomLevelSource {
    /// The chunk source of a world's Nether.
    pub fn new(settings: &SourceSettings) -> Self {
        const STEP_UP: f64 = 2053.236;
        let coordinates = settings.rules().coordinates;
        let layout = DensityParams {
            limit_step: [STEP, STEP_UP, STEP],
            selector_step: [STEP / 80.0, STEP_UP / 60.0, STEP / 80.0],
            ..overworld_layout()
        };
        let mut random = JavaRandom::new(settings.options.seed);
        let density = DensityField::new(&mut random, coordinates, layout);
        let [shore_noise, depth_noise] = [4, 4].map(|octaves| PerlinNoise::new(&mut random, octaves, coordinates));
        // Three faint shelves, and rock that thickens toward the floor and the roof.
        let density_offset = std::array::from_fn(|y| {
            let closeness = 4_usize.saturating_sub(y.min(NODES - 1 - y)) as f64;
            closeness * closeness * closeness * 10.0 - libm::cos(y as f64 * PI * 6.0 / NODES as f64) * 2.0
        });
        Self {
            settings: settings.clone(),
            bounds: settings.options.bounds(Dimension::Nether),
            density,
            density_offset: [density_offset; 25],
            shore_noise,
            depth_noise,
            caves: Carver::new(CarverKind::NetherCave, settings),
        }
    }

    #[inline(always)]
    fn cover(&self, pos: ChunkPos, ground: &Ground) -> Chunk {
        let mut chunk = ground.to_chunk(pos, Block::NETHERRACK, Block::LAVA);
        chunk.heights = [HEIGHT as u16; 256];
        let mut random = surface_random(pos);
        let [sand, gravel] =
            [ColumnNoise::sand, ColumnNoise::gravel].map(|shore| shore(&self.settings, &self.shore_noise, pos));
        let depths = ColumnNoise::depths(&self.settings, &self.depth_noise, pos);
        let TerrainRules { wild_wart, crossed_filler, .. } = self.settings.rules();
        let soil_of = |column: usize, random: &mut JavaRandom| {
            let cover = SurfaceBlocks::of(Block::NETHERRACK);
            let shore = match (sand.exceeds(column, 0.0, random), gravel.exceeds(column, 0.0, random)) {
                (true, _) => SurfaceBlocks::of(Block::SOUL_SAND),
                (false, true) => SurfaceBlocks { top: Block::GRAVEL, ..cover },
                (false, false) => cover,
            };
            let (depth, rock) = (depths.depth(column, random), Block::NETHERRACK);
            Soil { cover, shore, depth, rock, puddle: Block::LAVA, sea_level: SHORE_LEVEL, wild_wart }
        };
        let isa = Shell::isa(&self.settings, pos);
        if let Some(filler) = crossed_filler {
            let ids = &mut chunk.bytes_mut().ids;
            ids.resize(HEIGHT as usize * Chunk::LAYER, 0);
            for column in 0..256 {
                let shell = Shell::new(self.bounds, pos, crossed(column));
                soil_of(column, &mut random).lay_crossed(
                    ids,
                    crossed(column),
                    &shell,
                    filler,
                    !matches!(isa, Isa::Scalar),
                    &mut random,
                );
            }
        } else {
            let mut pass = SoilPass::new(&mut chunk, ground, isa);
            for column in 0..256 {
                pass.lay(column, soil_of(column, &mut random), &Shell::new(self.bounds, pos, column), &mut random);
            }
            pass.finish(Shell::FLOOR);
        }
        chunk.handover.surface_random = Some(random.state());
        chunk
    }
}

impl ChunkSource for HellRandomLevelSource {
    fn create(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let biomes = BlockBiomes::new(&self.settings, area);
        let (mut density, mut chunks) = (self.density.sampler(self.settings.isa, area), Vec::with_capacity(area.len()));
        for pos in area.positions() {
            let mut ground = Ground::sea(LAVA_LEVEL);
            density.fill(pos, &ChunkDensity { density_offset: &self.density_offset, thresholds: None }, &mut ground);
            let mut chunk = self.settings.vectorised(
                #[inline(always)]
                || self.cover(pos, &ground),
            );
            chunk.biomes = biomes.of(pos);
            chunks.push(chunk);
        }
        if stage != Stage::Terrain {
            self.caves.carve(&self.settings, area, &mut chunks);
        }
        chunks
    }

    fn post_process(&self, level: &mut Level, populator: &dyn Populator) {
        populate_underworld(level, populator, self.settings.rules().nether_seeding);
    }

    fn has_sky(&self) -> bool {
        false
    }
}
