//! The land of one dimension of one seed.

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;
use worldloom_climate::Zoom;
use worldloom_model::BlockPos;
use worldloom_noise::DoubleNoise;
use worldloom_noise::simd::Isa;

use crate::BiomeId;
use crate::density::{NoiseId, Noises};
use crate::plan::Plan;
use crate::random::{Family, Name, PlaceRandom};
use crate::surface::{Bands, temperature};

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
