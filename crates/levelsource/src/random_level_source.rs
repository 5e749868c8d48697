//! The overworld from Beta 1.8 to Java 1.6, and on the consoles.

use worldloom_model::{Biome, BlockPos, Chunk, ChunkArea, ChunkPos, Dimension, Stage};
use worldloom_noise::{Axis, JavaRandom, PerlinNoise};

use crate::biome_blend::BiomeBlend;
use crate::carver::Carver;
use crate::density::{ChunkDensity, DensityField, DensityParams, DensitySampler, STEP, Slide};
use crate::frost::FrostMap;
use crate::ground::{BlockBiomes, Ground, HEIGHT, settle_heights};
use crate::surface::Surface;
use crate::{ChunkSource, SourceSettings, edge};

/// The nodes in a column of the overworld's density.
pub(crate) const NODES: usize = 17;

/// The overworld's density field.
pub(crate) fn overworld_layout() -> DensityParams<NODES> {
    DensityParams {
        limit_step: [STEP; 3],
        selector_step: [STEP / 80.0, STEP / 160.0, STEP / 80.0],
        limit_divisors: [512.0; 2],
        bias: 0.0,
        slides: Slide::ceiling(HEIGHT),
        steps_back: false,
    }
}

/// A flat noise at each of a chunk's columns of nodes, x outer and z inner.
#[inline(always)]
fn at_nodes(noise: &PerlinNoise, pos: ChunkPos, step: f64) -> [f64; 25] {
    let mut values = [0.0; 25];
    noise.fill_2d(Axis::new(pos.x * 4, 5, step), Axis::new(pos.z * 4, 5, step), &mut values);
    values
}

/// Turns the depth noise into an offset to the terrain's base height: broad rises and dips, from -0.36 to 0.125.
#[inline(always)]
pub(crate) fn depth_offset(noise: f64) -> f64 {
    let noise = noise / 8000.0;
    let depth_offset = if noise < 0.0 { -noise * 0.3 } else { noise } * 3.0 - 2.0;
    if depth_offset < 0.0 { (depth_offset / 2.0).max(-1.0) / 1.4 / 2.0 } else { depth_offset.min(1.0) / 8.0 }
}

/// The density that a column adds to the noise at each node: high below its ground level, and falling with height. A
/// larger `scale` makes the fall gentler.
#[inline(always)]
pub(crate) fn density_offset(depth: f64, scale: f64) -> [f64; NODES] {
    let ground_level = NODES as f64 / 2.0 + depth * NODES as f64 / 16.0 * 4.0;
    let mut density_offsets = [0.0; NODES];
    for (y, density_offset) in (0..).zip(&mut density_offsets) {
        let drop = (f64::from(y) - ground_level) * 12.0 / scale;
        *density_offset = if drop < 0.0 { drop * -4.0 } else { -drop };
    }
    density_offsets
}

/// The overworld's terrain: density shaped by the biomes, a sea, soil, bedrock, caves and canyons.
///
/// A console world sinks into the sea at its edge, and is a plain ocean beyond it.
pub struct RandomLevelSource {
    settings: SourceSettings,
    bounds: Option<ChunkArea>,
    floating_islands: bool,
    density: DensityField<NODES>,
    surface: Surface,
    depth_noise: PerlinNoise,
    carvers: Vec<Carver>,
}

impl RandomLevelSource {
    /// The overworld chunk source of a world.
    pub fn new(settings: &SourceSettings) -> Self {
        let (options, coordinates) = (&settings.options, settings.rules().coordinates);
        let floating_islands = options.floating_islands && options.game.profile().is_finite;
        let mut layout = DensityParams { steps_back: true, ..overworld_layout() };
        if floating_islands {
            layout.bias = -8.0;
            layout.slides = std::array::from_fn(|y| Slide::toward(-30.0, (y.abs_diff(9) as f32 - 2.0) / 5.0));
        }
        let mut random = JavaRandom::new(options.seed);
        let density = DensityField::new(&mut random, coordinates, layout);
        // The ten octaves of the scale noise are seeded but no longer used.
        let [depth, _, depth_noise] = [4, 10, 16].map(|octaves| PerlinNoise::new(&mut random, octaves, coordinates));
        Self {
            settings: settings.clone(),
            bounds: options.bounds(Dimension::Overworld),
            floating_islands,
            density,
            surface: Surface { depth, beaches: None, bedrock: !floating_islands },
            depth_noise,
            carvers: if floating_islands { Vec::new() } else { Carver::overworld(settings) },
        }
    }

    fn sea(&self) -> Ground {
        Ground::sea(if self.floating_islands { 0 } else { self.settings.rules().sea_level })
    }

    fn ground(&self, pos: ChunkPos, blend: &BiomeBlend, density: &mut DensitySampler<NODES>) -> Ground {
        let mut density_offsets = [[0.0; NODES]; 25];
        if !self.floating_islands {
            self.settings.vectorised(
                #[inline(always)]
                || {
                    for (column, noise) in at_nodes(&self.depth_noise, pos, 200.0).into_iter().enumerate() {
                        let (depth, scale) = blend.at(pos, column / 5, column % 5);
                        density_offsets[column] = density_offset(depth + depth_offset(noise) * 0.2, scale);
                    }
                },
            );
        }
        let thresholds = self.bounds.and_then(|bounds| edge::thresholds(bounds, pos));
        let mut ground = self.sea();
        density.fill(
            pos,
            &ChunkDensity { density_offset: &density_offsets, thresholds: thresholds.as_ref() },
            &mut ground,
        );
        if thresholds.is_some() {
            self.level_edge(pos, &mut ground);
        }
        ground
    }

    fn level_edge(&self, pos: ChunkPos, ground: &mut Ground) {
        if let Some(bounds) = self.bounds.filter(|_| !self.floating_islands) {
            edge::level_sea_floor(bounds, pos, ground);
        }
    }

    fn create_inside(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let blend = self.settings.vectorised(
            #[inline(always)]
            || BiomeBlend::new(&self.settings, area, self.bounds, |depth, scale| [depth, scale]),
        );
        let mut density = self.density.sampler(self.settings.isa, area);
        let biomes = BlockBiomes::new(&self.settings, area);
        let frost = FrostMap::new(&self.settings, area);
        let build = |pos| {
            let ground = self.ground(pos, &blend, &mut density);
            self.surface.build(&self.settings, pos, &ground, biomes.of(pos), frost.as_ref())
        };
        let mut chunks: Vec<_> = area.positions().map(build).collect();
        for carver in self.carvers.iter().filter(|_| stage != Stage::Terrain) {
            carver.carve(&self.settings, area, &mut chunks);
        }
        chunks
    }

    fn create_outside(&self, pos: ChunkPos) -> Chunk {
        let mut ground = self.sea();
        self.level_edge(pos, &mut ground);
        self.surface.build(&self.settings, pos, &ground, [Biome::OCEAN; 256], None)
    }
}

impl ChunkSource for RandomLevelSource {
    fn canyons(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>> {
        self.carvers.iter().find_map(|carver| carver.canyons(area))
    }

    fn create(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let land = |inside| self.create_inside(inside, stage);
        let mut chunks = edge::land_in_sea(self.bounds, area, land, |pos| self.create_outside(pos));
        for chunk in &mut chunks {
            settle_heights(chunk, &self.settings.blocks);
        }
        chunks
    }
}
