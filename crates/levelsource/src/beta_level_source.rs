//! The overworld up to Beta 1.7.3.

use worldloom_layers::{BetaClimate, Weather};
use worldloom_model::{Block, BlockPos, Chunk, ChunkArea, ChunkPos, Stage};
use worldloom_noise::{Axis, JavaRandom, PerlinNoise};

use crate::carver::Carver;
use crate::density::{ChunkDensity, DensityField};
use crate::ground::{Ground, ones, settle_heights};
use crate::random_level_source::{NODES, density_offset, depth_offset, overworld_layout};
use crate::surface::Surface;
use crate::{ChunkSource, SourceSettings};

/// The column whose weather each column of nodes reads, x outer and z inner.
/// PARITY: those lie 3 blocks apart, so neighbouring chunks differ on the nodes that they share.
const WEATHER_COLUMNS: [u8; 25] = {
    let (mut columns, mut node) = ([0; 25], 0);
    while node < 25 {
        columns[node as usize] = (node % 5 * 3 + 1) * 16 + node / 5 * 3 + 1;
        node += 1;
    }
    columns
};

/// Beta's terrain: density shaped by noise and rainfall, an icy or open sea, beaches, soil, bedrock and caves. From
/// 12,550,821 blocks out its noise overflows into the Far Lands.
///
/// The land depends on the weather and not just on the biomes, so both come from its own [`BetaClimate`] and not from
/// the settings.
pub struct BetaLevelSource {
    settings: SourceSettings,
    climate: BetaClimate,
    density: DensityField<NODES>,
    surface: Surface,
    scale_noise: PerlinNoise,
    depth_noise: PerlinNoise,
    forest_noise: PerlinNoise,
    carvers: Vec<Carver>,
}

impl BetaLevelSource {
    /// The overworld chunk source of a Beta world.
    pub fn new(settings: &SourceSettings) -> Self {
        let (mut random, coordinates) = (JavaRandom::new(settings.options.seed), settings.rules().coordinates);
        let density = DensityField::new(&mut random, coordinates, overworld_layout());
        let [beaches, depth, scale_noise, depth_noise, forest_noise] =
            [4, 4, 10, 16, 8].map(|octaves| PerlinNoise::new(&mut random, octaves, coordinates));
        Self {
            settings: settings.clone(),
            climate: BetaClimate::new(settings.options.seed, settings.isa),
            density,
            surface: Surface { depth, beaches: Some(beaches), bedrock: true },
            scale_noise,
            depth_noise,
            forest_noise,
            carvers: Carver::overworld(settings),
        }
    }

    /// The world's temperature, humidity and biomes.
    pub fn climate(&self) -> &BetaClimate {
        &self.climate
    }

    /// The noise that thickens or thins the trees of the window that starts at this chunk: about -100 to 100.
    pub fn forest_noise(&self, window: ChunkPos) -> f64 {
        self.forest_noise.sample(f64::from(window.x * 16) * 0.5, f64::from(window.z * 16) * 0.5, 0.0)
    }

    /// A lower bound on the temperature of a chunk's blocks, if a `BetaLevelSource` made the chunk.
    pub fn lowest_temperature(chunk: &Chunk) -> Option<f64> {
        chunk.handover.lowest_temperature
    }

    /// The scale noise and the depth noise at each column of nodes in an area, x outer and z inner.
    #[inline(always)]
    fn shape_noises(&self, area: ChunkArea) -> [Vec<f64>; 2] {
        let [width, depth] = [area.width, area.depth].map(|chunks| chunks as usize * 4 + 1);
        let mut all = [(); 2].map(|()| vec![0.0; width * depth]);
        for (values, (noise, step)) in all.iter_mut().zip([(&self.scale_noise, 1.121), (&self.depth_noise, 200.0)]) {
            noise.fill_2d(Axis::new(area.x * 4, width, step), Axis::new(area.z * 4, depth, step), values);
        }
        all
    }

    #[inline(always)]
    fn density_offsets(
        pos: ChunkPos,
        weather: &[Weather],
        area: ChunkArea,
        [scales, depths]: &[Vec<f64>; 2],
    ) -> [[f64; NODES]; 25] {
        let [x, z] = [pos.x - area.x, pos.z - area.z].map(|chunks| chunks as usize * 4);
        let mut density_offsets = [[0.0; NODES]; 25];
        for (column, density_offsets) in density_offsets.iter_mut().enumerate() {
            let node = (x + column / 5) * (area.depth as usize * 4 + 1) + z + column % 5;
            let Weather { temperature, humidity } = weather[column];
            let dryness = 1.0 - humidity * temperature;
            let wetness = 1.0 - (dryness * dryness) * (dryness * dryness);
            let depth = depth_offset(depths[node]);
            let roughness = if depth < 0.0 { 0.0 } else { ((scales[node] + 256.0) / 512.0 * wetness).clamp(0.0, 1.0) };
            *density_offsets = density_offset(depth, roughness + 0.5);
        }
        density_offsets
    }

    fn freeze(&self, chunk: &mut Chunk, ground: &Ground, frozen: [u16; 16]) {
        let y = i32::from(self.settings.rules().sea_level) - 1;
        for column in (0..16).flat_map(|z| ones(frozen[z].into()).map(move |x| z * 16 + x)) {
            let at = BlockPos::new(column as i32 & 15, y, column as i32 >> 4);
            // PARITY: water that the surface pass leaves in the place of rock stays open.
            if ground.rock(column) >> y & 1 == 0 {
                chunk.set_block(at, Block::ICE);
            }
        }
    }
}

impl ChunkSource for BetaLevelSource {
    fn create(&self, area: ChunkArea, stage: Stage) -> Vec<Chunk> {
        let (mut density, mut chunks) = (self.density.sampler(self.settings.isa, area), Vec::with_capacity(area.len()));
        let noises = self.settings.vectorised(
            #[inline(always)]
            || self.shape_noises(area),
        );
        for pos in area.positions() {
            let weather = self.climate.sketch(pos, &WEATHER_COLUMNS);
            let mut ground = Ground::sea(self.settings.rules().sea_level);
            let density_offsets = self.settings.vectorised(
                #[inline(always)]
                || Self::density_offsets(pos, &weather.wanted, area, &noises),
            );
            density.fill(pos, &ChunkDensity { density_offset: &density_offsets, thresholds: None }, &mut ground);
            let mut chunk = self.surface.build(&self.settings, pos, &ground, weather.biomes, None);
            self.freeze(&mut chunk, &ground, weather.frozen);
            chunk.handover.lowest_temperature = Some(weather.lowest_temperature);
            chunks.push(chunk);
        }
        for carver in self.carvers.iter().filter(|_| stage != Stage::Terrain) {
            carver.carve(&self.settings, area, &mut chunks);
        }
        chunks.iter_mut().for_each(|chunk| settle_heights(chunk, &self.settings.blocks));
        chunks
    }
}
