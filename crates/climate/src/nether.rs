//! The Nether from Java 1.16: the nearest of five points on a plane of temperature and humidity.

use std::sync::OnceLock;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use worldloom_model::{Area, Biome, BiomeSource, Height, Scale, WorldOptions};
use worldloom_noise::simd::Isa;
use worldloom_noise::{DoubleNoise, JavaRandom, Jump, MersenneTwister, Permutation};

use crate::channel::Climate;
use crate::estimate::{
    CellCache, Fixed, IN_DOUBT, Lanes, NearestTwo, NoiseSheet, POINTS, PatchPos, PointPatch, fill_by_patches,
    regular_extent,
};
use crate::grid::{QuartGrid, Quarts};
use crate::versions::{NETHER, NetherRules, Seeding};
use crate::zoom::Zoom;

/// The ideal climate of one Nether biome, as a point on the plane of temperature and humidity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prototype {
    /// The biome.
    pub biome: Biome,
    /// The biome's ideal temperature.
    pub temperature: f32,
    /// The biome's ideal humidity.
    pub humidity: f32,
    /// The game's `offset`: how far the point lies off the plane, which makes the biome rarer.
    pub penalty: f32,
}

const fn prototype(biome: Biome, temperature: f32, humidity: f32, penalty: f32) -> Prototype {
    Prototype { biome, temperature, humidity, penalty }
}

/// Each stack's octaves, with their weights, in the order in which they are seeded.
const OCTAVES: [(i32, f64); 2] = [(-6, 1.0 / 3.0), (-7, 2.0 / 3.0)];

/// Java seeds the six octaves finer than `OCTAVES`, and throws them away.
const UNUSED_OCTAVES: Jump = Jump::new(6 * 262);

/// A bound on how far quantising both readings moves a point.
const QUANTISING: f32 = 1.5 / Climate::UNIT as f32;

/// The Nether's biomes in Java from 1.16 and in Bedrock.
pub struct Nether {
    rules: NetherRules,
    /// Temperature and humidity.
    noises: [DoubleNoise; 2],
    sheets: OnceLock<[NoiseSheet; 2]>,
    zoom: Zoom,
    isa: Isa,
}

impl Nether {
    /// The Nether's five biomes. In a tie, the earlier one wins.
    pub const PROTOTYPES: [Prototype; 5] = [
        prototype(Biome::NETHER_WASTES, 0.0, 0.0, 0.0),
        prototype(Biome::CRIMSON_FOREST, 0.4, 0.0, 0.0),
        prototype(Biome::SOUL_SAND_VALLEY, 0.0, -0.5, 0.0),
        prototype(Biome::BASALT_DELTAS, -0.5, 0.0, 0.175),
        prototype(Biome::WARPED_FOREST, 0.0, 0.5, 0.375),
    ];

    /// The Nether of these options, if their game gives it more than one biome.
    pub fn new(options: &WorldOptions) -> Option<Self> {
        let rules = *NETHER.get(options.game)?;
        let noises = [options.seed, options.seed.wrapping_add(1)].map(|seed| match rules.seeding {
            Seeding::Java => {
                let mut random = JavaRandom::new(seed);
                DoubleNoise::sequential(&OCTAVES, 10.0 / 9.0, |place| {
                    if place == 0 {
                        random.jump(UNUSED_OCTAVES);
                    }
                    Permutation::draw(&mut random)
                })
            }
            Seeding::Bedrock => {
                let mut random = MersenneTwister::new(seed as u32);
                DoubleNoise::sequential(&OCTAVES, 1.25, |_| Permutation::draw(&mut random))
            }
        });
        let zoom = Zoom::new(rules.zoom, options.seed & options.game.seed_mask());
        Some(Self { rules, noises, sheets: OnceLock::new(), zoom, isa: Isa::detect() })
    }

    /// This world, computed with another instruction set.
    #[must_use]
    pub(crate) fn with_isa(self, isa: Isa) -> Self {
        Self { isa, ..self }
    }

    /// The zoom that maps the Nether's blocks to quarts (4×4 biome cells).
    pub fn zoom(&self) -> &Zoom {
        &self.zoom
    }

    /// The noises of temperature and humidity.
    pub fn noises(&self) -> &[DoubleNoise; 2] {
        &self.noises
    }

    /// Temperature and humidity at the quart (x, z).
    pub fn climate(&self, x: i32, z: i32) -> [f64; 2] {
        self.noises.each_ref().map(|noise| noise.sample(x.into(), 0.0, z.into()))
    }

    /// The biome that this game gives a temperature and a humidity.
    pub fn biome(&self, [temperature, humidity]: [f64; 2]) -> Biome {
        let distance = |it: &Prototype| {
            let axes = [(temperature, it.temperature), (humidity, it.humidity), (0.0, it.penalty)];
            if self.rules.quantised {
                let gap = |(value, own): (f64, f32)| {
                    f64::from(Climate::quantise(value)) - f64::from(Climate::quantise(own.into()))
                };
                axes.map(gap).iter().map(|gap| gap * gap).sum()
            } else {
                f64::from(axes.map(|(value, own)| value as f32 - own).iter().map(|gap| gap * gap).sum::<f32>())
            }
        };
        let distances = Self::PROTOTYPES.iter().map(|it| (distance(it), it.biome));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Biome::NETHER_WASTES, |(_, biome)| biome)
    }

    #[inline(always)]
    fn estimate<S: Simd>(&self, simd: S, cells: &mut [CellCache; 2], spot: &PatchPos) -> [Biome; POINTS] {
        let ((x, z), step) = (spot.quart(), spot.tile.step);
        let sheets = self.sheets.get_or_init(|| self.noises.each_ref().map(|noise| NoiseSheet::new(noise, Fixed::Y)));
        let patch = PointPatch::regular(simd, x, z, step);
        let temperature = sheets[0].sample(simd, &patch, &mut cells[0]);
        let humidity = sheets[1].sample(simd, &patch, &mut cells[1]);
        let mut contest = NearestTwo::new(simd, Lanes::splat(simd, f32::MAX));
        for (place, it) in Self::PROTOTYPES.iter().enumerate() {
            let (along, across) = (temperature - it.temperature, humidity - it.humidity);
            contest.enter(simd, place, along * along + across * across + it.penalty * it.penalty);
        }
        let error = 2.0 * sheets[0].error(regular_extent(step), 0.0) as f32 + QUANTISING;
        let mut biomes = [IN_DOUBT; POINTS];
        for (biome, winner) in biomes.iter_mut().zip(contest.winners(simd, error).to_array()) {
            *biome = Self::PROTOTYPES.get(winner as usize).map_or(IN_DOUBT, |it| it.biome);
        }
        biomes
    }
}

impl Quarts for Nether {
    const HAS_CAVES: bool = false;
    const CENTRED: bool = false;

    fn has_fast_paths(&self) -> bool {
        matches!(self.isa, Isa::Vector(_))
    }

    fn quart(&self, x: i32, _: Option<i32>, z: i32) -> Biome {
        self.biome(self.climate(x, z))
    }

    fn fill_fast(&self, grid: QuartGrid, _: Option<i32>, out: &mut [Biome]) {
        let mut cells = Default::default();
        let estimate = |spot: &PatchPos| match self.isa {
            Isa::Vector(level) => dispatch!(level, simd => self.estimate(simd, &mut cells, spot)),
            Isa::Scalar => [IN_DOUBT; POINTS],
        };
        fill_by_patches(grid, out, estimate, |x, z| self.quart(x, None, z));
    }
}

impl BiomeSource for Nether {
    fn fill(&self, scale: Scale, area: Area, y: Height, out: &mut [Biome]) {
        self.zoom.fill(self, scale, area, y, out);
    }
}
