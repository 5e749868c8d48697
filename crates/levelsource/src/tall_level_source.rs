//! The overworld from Java 1.7 to 1.12 and on the late consoles, whose land is 256 high.

use worldloom_model::{
    Biome, Block, BlockPos, Chunk, ChunkArea, ChunkPos, Customized, Dimension, Platform, Stage, WorldType,
};
use worldloom_noise::simd::Isa;
use worldloom_noise::{Axis, JavaRandom, PerlinNoise};

use crate::biome_blend::BiomeBlend;
use crate::biome_surface::BiomeSurfaces;
use crate::carver::Carver;
use crate::density::{ChunkDensity, DensityField, DensityParams, DensitySampler, Slide};
use crate::ground::{BlockBiomes, TALL, TallGround, settle_heights};
use crate::random_level_source::{depth_offset, overworld_layout};
use crate::settings::TerrainRules;
use crate::{ChunkSource, SourceSettings, edge};

/// The nodes in a column of the density.
const NODES: usize = 33;

/// The overworld's terrain: density shaped by the biomes, a sea, each biome's surface, bedrock, caves and canyons. It
/// serves default, large-biomes, amplified and customized worlds.
///
/// A console world sinks into the sea at its edge, and is a plain ocean beyond it.
pub struct TallLevelSource {
    settings: SourceSettings,
    bounds: Option<ChunkArea>,
    custom: Customized,
    layout: DensityParams<NODES>,
    density: DensityField<NODES, TALL>,
    /// `None` where the noise is at its upper limit everywhere.
    depth_noise: Option<PerlinNoise>,
    surfaces: BiomeSurfaces,
    carvers: Vec<Carver>,
}

impl TallLevelSource {
    /// The overworld chunk source of a world.
    pub fn new(settings: &SourceSettings) -> Self {
        let rules = settings.rules();
        let mut custom = settings.options.customized();
        if rules.steep_density {
            custom.stretch_y *= 2.0;
        }
        let layout = layout(&custom, &rules);
        let mut random = JavaRandom::new(settings.options.seed);
        let density = DensityField::new(&mut random, rules.coordinates, layout);
        let sea = if custom.use_lava_oceans { Block::LAVA } else { Block::WATER };
        let surfaces = BiomeSurfaces::new(settings, &mut random, sea);
        // The ten octaves of the scale noise are seeded but no longer used.
        let [_, depth_noise] = [10, 16].map(|octaves| PerlinNoise::new(&mut random, octaves, rules.coordinates));
        let is_level = rules.level_depth_on_wii_u && settings.options.platform == Platform::WiiU;
        let depth_noise = (!is_level).then_some(depth_noise);
        let carvers = Carver::overworld(settings);
        let bounds = settings.options.bounds(Dimension::Overworld);
        Self { settings: settings.clone(), bounds, custom, layout, density, depth_noise, surfaces, carvers }
    }

    /// A biome's depth and scale, as the world's type changes them.
    #[inline(always)]
    fn reshape(&self, depth: f32, scale: f32) -> [f32; 2] {
        let depth = self.custom.biome_depth_offset + depth * self.custom.biome_depth_weight;
        let scale = self.custom.biome_scale_offset + scale * self.custom.biome_scale_weight;
        if self.settings.options.world_type == WorldType::Amplified && depth > 0.0 {
            [1.0 + depth * 2.0, 1.0 + scale * 4.0]
        } else {
            [depth, scale]
        }
    }

    /// The depth noise at each column of nodes in a chunk, x outer and z inner.
    #[inline(always)]
    fn depth_noises(&self, pos: ChunkPos) -> [f64; 25] {
        let Some(noise) = &self.depth_noise else { return [f64::INFINITY; 25] };
        let x = Axis::new(pos.x * 4, 5, self.custom.depth_noise_scale_x.into());
        let z = Axis::new(pos.z * 4, 5, self.custom.depth_noise_scale_z.into());
        let mut values = [0.0; 25];
        noise.fill_2d(x, z, &mut values);
        values
    }

    /// The density that a column adds to the noise at each node: high below its ground level, and falling with height.
    #[inline(always)]
    fn density_offset(&self, depth: f64, scale: f64) -> [f64; NODES] {
        let base = f64::from(self.custom.base_size);
        let stretch = f64::from(self.custom.stretch_y);
        let ground_level = base + depth * base / 8.0 * 4.0;
        let mut offsets = [0.0; NODES];
        for (y, offset) in (0..).zip(&mut offsets) {
            let drop = (f64::from(y) - ground_level) * stretch * 0.5 / scale;
            *offset = if drop < 0.0 { drop * -4.0 } else { -drop };
        }
        offsets
    }

    fn ground(&self, pos: ChunkPos, blend: &BiomeBlend, density: &mut DensitySampler<NODES, TALL>) -> TallGround {
        /// Customized weights can cancel out, and make offsets too large for the estimate's margins, or NaN.
        const LARGEST_ESTIMATED: f64 = 1e8;
        let mut offsets = [[0.0; NODES]; 25];
        self.settings.vectorised(
            #[inline(always)]
            || {
                for (column, noise) in self.depth_noises(pos).into_iter().enumerate() {
                    let (depth, scale) = blend.at(pos, column / 5, column % 5);
                    offsets[column] = self.density_offset(depth + depth_offset(noise) * 0.2, scale);
                }
            },
        );
        let mut ground = TallGround::sea(self.custom.sea_level as u8);
        let thresholds = self.bounds.and_then(|bounds| edge::thresholds(bounds, pos));
        let relief = ChunkDensity { density_offset: &offsets, thresholds: thresholds.as_ref() };
        if offsets.iter().all(|column| column[0].abs() + column[NODES - 1].abs() < LARGEST_ESTIMATED) {
            density.fill(pos, &relief, &mut ground);
        } else {
            self.density.fill(pos, &relief, &mut ground);
        }
        if let Some(bounds) = self.bounds.filter(|_| thresholds.is_some()) {
            edge::level_sea_floor(bounds, pos, &mut ground);
        }
        ground
    }

    fn create_inside(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let blend = self.settings.vectorised(
            #[inline(always)]
            || BiomeBlend::new(&self.settings, area, self.bounds, |depth, scale| self.reshape(depth, scale)),
        );
        let mut density = self.density.sampler(self.density_isa(area), area);
        let biomes = BlockBiomes::new(&self.settings, area);
        let build = |pos| {
            let ground = self.ground(pos, &blend, &mut density);
            self.surfaces.build(&self.settings, pos, &ground, biomes.of(pos))
        };
        let mut chunks: Vec<_> = area.positions().map(build).collect();
        for carver in self.carvers.iter().filter(|_| stage != Stage::Terrain) {
            carver.carve(&self.settings, area, &mut chunks);
        }
        chunks
    }

    fn create_outside(&self, pos: ChunkPos) -> Chunk {
        let mut ground = TallGround::sea(self.custom.sea_level as u8);
        self.bounds.into_iter().for_each(|bounds| edge::level_sea_floor(bounds, pos, &mut ground));
        self.surfaces.build(&self.settings, pos, &ground, [Biome::OCEAN; 256])
    }

    /// The instruction set for the density of `area`: scalar where customized steps void the estimate's error bounds.
    fn density_isa(&self, area: ChunkArea) -> Isa {
        let ends = [area.x, area.end_x(), area.z, area.end_z()];
        let farthest = ends.into_iter().map(|chunk| f64::from(chunk).abs() * 4.0).fold(NODES as f64, f64::max);
        let reach = |steps: [f64; 3]| steps.into_iter().fold(0.0, f64::max) * farthest;
        let is_precise = reach(self.layout.selector_step) < 1e9 && reach(self.layout.limit_step) < 1e11;
        let is_tame = self.layout.limit_divisors.iter().all(|divisor| *divisor >= 1.0);
        if is_precise && is_tame { self.settings.isa } else { Isa::Scalar }
    }
}

fn layout(custom: &Customized, rules: &TerrainRules) -> DensityParams<NODES> {
    let DensityParams { mut limit_step, mut selector_step, .. } = overworld_layout();
    if rules.float_steps {
        let steps = [custom.coordinate_scale, custom.height_scale, custom.coordinate_scale];
        let scales = [custom.main_noise_scale_x, custom.main_noise_scale_y, custom.main_noise_scale_z];
        limit_step = steps.map(f64::from);
        selector_step = std::array::from_fn(|axis| f64::from(steps[axis] / scales[axis]));
    }
    DensityParams {
        limit_step,
        selector_step,
        limit_divisors: [custom.lower_limit_scale, custom.upper_limit_scale],
        bias: 0.0,
        slides: Slide::ceiling(rules.land_height),
        steps_back: true,
    }
}

impl ChunkSource for TallLevelSource {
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
