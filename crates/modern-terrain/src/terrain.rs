//! The land of one dimension of one seed.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use worldloom_climate::{Channel, Climate, Zoom};
use worldloom_model::{Area, BlockPos, ChunkPos};
use worldloom_noise::DoubleNoise;
use worldloom_noise::simd::Isa;

use crate::density::{Frame, Interpreter, NoiseId, Noises};
use crate::plan::Plan;
use crate::random::{Family, Name, PlaceRandom};
use crate::surface::{Bands, temperature};
use crate::{Beards, BiomeId, LandStage, Scratch, TerrainChunk, biomes, plain};

/// The land of one dimension of one seed. No answer depends on an earlier question.
///
/// Block coordinates must lie within 2³⁰ of zero, which is far beyond the world's border.
pub struct Terrain {
    pub(crate) plan: Arc<Plan>,
    pub(crate) noises: Noises,
    pub(crate) aquifer_family: Family,
    pub(crate) ore_family: Family,
    pub(crate) gradient_families: Vec<Family>,
    zoom: OnceLock<Zoom>,
    bands: OnceLock<Box<Bands>>,
}

impl Terrain {
    pub(crate) fn new(plan: Arc<Plan>, seed: i64, isa: Isa) -> Self {
        let noises = Noises::new(&plan.noises, seed, isa);
        let family = |name: Name| noises.family.named(name).fork();
        let [aquifer_family, ore_family] = plan.family_names.map(family);
        let gradient_families = plan.surface.gradients.iter().copied().map(family).collect();
        Self {
            plan,
            noises,
            aquifer_family,
            ore_family,
            gradient_families,
            zoom: OnceLock::new(),
            bands: OnceLock::new(),
        }
    }

    /// One chunk, with the land bent by the structures of `beards`.
    pub fn chunk(&self, scratch: &mut Scratch, pos: ChunkPos, stage: LandStage, beards: &Beards) -> TerrainChunk {
        match scratch.worker(self) {
            Some(mut worker) => worker.chunk(pos, stage, beards),
            None => plain::chunk(self, pos, stage, beards),
        }
    }

    /// The biome of the quart with this x, y and z, as the game finds it for a structure or the spawn.
    pub fn biome(&self, scratch: &mut Scratch, quart: [i32; 3]) -> BiomeId {
        self.quart_biomes(scratch, &[quart])[0]
    }

    pub(crate) fn quart_biomes(&self, scratch: &mut Scratch, quarts: &[[i32; 3]]) -> Vec<BiomeId> {
        if let Some(mut worker) = scratch.worker(self) {
            return worker.free_biomes(quarts);
        }
        let mut interpreter = Interpreter::new(self, Frame::default());
        quarts.iter().map(|&quart| plain::biome(self, &mut interpreter, quart)).collect()
    }

    /// The biomes of some quarts at one y, z outer and x inner, as the game's search for a stronghold's biome meets them.
    pub fn scan(&self, scratch: &mut Scratch, quarts: Area, y: i32) -> Vec<BiomeId> {
        let quarts = Vec::from_iter(quarts.tiles(1, 1).map(|it| [it.x, y >> 2, it.z]));
        if !self.plan.biomes.go_by_climate() {
            return self.quart_biomes(scratch, &quarts);
        }
        self.plan.biomes.in_turn(&self.climates(scratch, &quarts, &Channel::ALL))
    }

    /// The six readings at the quart with this x, y and z.
    pub fn climate(&self, scratch: &mut Scratch, quart: [i32; 3]) -> Climate {
        self.climates(scratch, &[quart], &Channel::ALL)[0]
    }

    /// Some readings of some quarts. The other readings may be wrong.
    fn climates(&self, scratch: &mut Scratch, quarts: &[[i32; 3]], channels: &[Channel]) -> Vec<Climate> {
        if let Some(mut worker) = scratch.worker(self) {
            return worker.free_climates(quarts, channels);
        }
        let mut interpreter = Interpreter::new(self, Frame::default());
        quarts.iter().map(|&quart| plain::climate(self, &mut interpreter, quart)).collect()
    }

    /// For each block column, the squared distance from its climate at depth 0 to the nearest in which the spawn is
    /// sought. `None` if the dimension has no such climate.
    pub fn spawn_distances(&self, scratch: &mut Scratch, columns: &[[i32; 2]]) -> Option<Vec<i64>> {
        let quarts = Vec::from_iter(columns.iter().map(|[x, z]| [x >> 2, 0, z >> 2]));
        let distance = |mut climate: Climate| {
            climate[Channel::Depth] = 0;
            self.plan.spawn_target.iter().map(|target| biomes::distance(target, climate)).min()
        };
        self.climates(scratch, &quarts, &Channel::NOISES).into_iter().map(distance).collect()
    }

    /// The world's seed.
    pub fn seed(&self) -> i64 {
        self.noises.seed
    }

    /// The temperature of one of the dimension's biomes at a block.
    pub fn temperature(&self, biome: BiomeId, pos: BlockPos) -> f32 {
        temperature::at(&self.plan, biome, pos)
    }

    /// The RNG of a block in the world's family of this name.
    pub fn random_at(&self, name: &str, pos: BlockPos) -> PlaceRandom {
        PlaceRandom(self.noises.family.named(Name::new(name)).fork().at(pos))
    }

    /// The rule by which a block finds the quart whose biome it takes.
    pub fn zoom(&self) -> &Zoom {
        self.zoom.get_or_init(|| Zoom::java(self.noises.seed))
    }

    #[inline]
    pub(crate) fn noise(&self, id: NoiseId) -> &DoubleNoise {
        self.noises.double(&self.plan.noises, id)
    }

    #[inline]
    pub(crate) fn sample(&self, id: NoiseId, [x, y, z]: [f64; 3]) -> f64 {
        self.noise(id).sample_with(self.noises.isa, x, y, z)
    }

    /// The instruction set of the fast path.
    #[inline]
    pub(crate) fn level(&self) -> Level {
        if let Isa::Vector(level) = self.noises.isa { level } else { Level::baseline() }
    }

    pub(crate) fn bands(&self) -> &Bands {
        self.bands.get_or_init(|| Box::new(Bands::new(self.noises.family)))
    }
}
