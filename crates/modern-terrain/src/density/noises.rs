//! The noises of a dimension, each seeded when it is first read.

use std::sync::OnceLock;

use worldloom_climate::End;
use worldloom_gamedata::{DataError, Id, NoiseParameters, Worldgen};
use worldloom_model::{Game, WorldOptions};
use worldloom_noise::batch::{Lanes, lanes_of};
use worldloom_noise::simd::Isa;
use worldloom_noise::{BlendedNoise, DoubleNoise, JavaRandom, NoiseShape, Permutation};

use crate::random::{Family, Name, Random, named_octaves};

/// A noise's place in its [`NoiseList`].
pub(crate) type NoiseId = usize;

/// The steps of `java.util.Random` that one octave takes.
const OCTAVE_STEPS: u64 = 262;

#[derive(Clone, Copy, PartialEq)]
enum Seeding {
    Named(Name),
    /// As the Nether's climate has been since 1.16: all octaves from one generator, at the seed plus this.
    InTurn(i64),
}

/// The noises that a dimension reads, before they are seeded.
pub(crate) struct NoiseList {
    entries: Vec<(NoiseShape, Seeding)>,
    /// Whether the settings ask for the legacy generator.
    legacy: bool,
    /// Whether the Nether's climate has noises of its own names.
    nether_noises: bool,
}

impl NoiseList {
    pub(crate) fn new(legacy: bool, nether_noises: bool) -> Self {
        Self { entries: Vec::new(), legacy, nether_noises }
    }

    pub(crate) fn add(&mut self, worldgen: &Worldgen, id: &Id) -> Result<NoiseId, DataError> {
        Ok(self.insert(id, parameters(worldgen, id)?, Seeding::Named(Name::new(id.as_str()))))
    }

    /// As [`add`](Self::add), but with the noises that the game replaces within density functions.
    pub(crate) fn for_density(&mut self, worldgen: &Worldgen, id: &Id) -> Result<NoiseId, DataError> {
        let replaced = self.legacy && !self.nether_noises;
        let nether = NoiseParameters { first_octave: -7, amplitudes: vec![1.0, 1.0] };
        let (parameters, offset) = match id.stock_path() {
            Some("temperature") if replaced => (&nether, 0),
            Some("vegetation") if replaced => (&nether, 1),
            Some("offset") if replaced => (&NoiseParameters { first_octave: 0, amplitudes: Vec::new() }, 0),
            Some("nether/temperature") if self.nether_noises => (parameters(worldgen, id)?, 0),
            Some("nether/vegetation") if self.nether_noises => (parameters(worldgen, id)?, 1),
            _ => return self.add(worldgen, id),
        };
        if parameters.first_octave + parameters.amplitudes.len() as i32 > 1 {
            return Err(DataError::new(id.as_str(), "amplitudes", "this noise can have no octave above 0"));
        }
        Ok(self.insert(id, parameters, Seeding::InTurn(offset)))
    }

    fn insert(&mut self, id: &Id, parameters: &NoiseParameters, seeding: Seeding) -> NoiseId {
        let name = worldloom_noise::ForkName::new(id.as_str());
        self.entries.iter().position(|it| it.0.name() == name && it.1 == seeding).unwrap_or_else(|| {
            self.entries.push((NoiseShape::new(id.as_str(), parameters.first_octave, &parameters.amplitudes), seeding));
            self.entries.len() - 1
        })
    }

    pub(crate) fn shape(&self, id: NoiseId) -> &NoiseShape {
        &self.entries[id].0
    }
}

fn parameters<'a>(worldgen: &'a Worldgen, id: &Id) -> Result<&'a NoiseParameters, DataError> {
    worldgen.noises.get(id).ok_or_else(|| DataError::new(id.as_str(), "", "no pack defines this noise"))
}

/// The noises of one seed.
pub(crate) struct Noises {
    pub(crate) seed: i64,
    pub(crate) family: Family,
    pub(crate) isa: Isa,
    doubles: Box<[OnceLock<DoubleNoise>]>,
    blended: OnceLock<BlendedNoise>,
    end: OnceLock<Option<Box<End>>>,
}

impl Noises {
    pub(crate) fn new(list: &NoiseList, seed: i64, isa: Isa) -> Self {
        let doubles = list.entries.iter().map(|_| OnceLock::new()).collect();
        let family = Family::of_world(seed, list.legacy);
        Self { seed, family, isa, doubles, blended: OnceLock::new(), end: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn double(&self, list: &NoiseList, id: NoiseId) -> &DoubleNoise {
        self.doubles[id].get_or_init(|| match (&list.entries[id], self.family) {
            ((shape, Seeding::Named(_)), Family::Xoroshiro(world)) => DoubleNoise::forked(world, shape, self.isa),
            ((shape, Seeding::Named(name)), Family::Legacy(_)) => named_octaves(self.family.named(*name), shape),
            ((shape, Seeding::InTurn(offset)), _) => in_turn(shape, self.seed.wrapping_add(*offset)),
        })
    }

    pub(crate) fn blended(&self) -> &BlendedNoise {
        self.blended.get_or_init(|| match self.family.named(Name::new("minecraft:terrain")) {
            Random::Xoroshiro(mut random) => BlendedNoise::new(&mut random),
            Random::Legacy(_) => BlendedNoise::new(&mut JavaRandom::new(self.seed)),
        })
    }

    /// The End's islands, which are the same in every release from 1.18.
    pub(crate) fn end(&self) -> Option<&End> {
        self.end.get_or_init(|| End::new(&WorldOptions::new(Game::java(1, 18, 2), self.seed)).map(Box::new)).as_deref()
    }

    /// The density of the End's islands in a block column.
    pub(crate) fn end_islands(&self, x: f64, z: f64) -> f64 {
        let height = self.end().map_or(f32::NAN, |end| end.height(x as i32 / 8, z as i32 / 8));
        island_density(height)
    }

    /// [`end_islands`](Self::end_islands) in the lanes of `mask`.
    pub(crate) fn many_end_islands(&self, [x, z]: [&Lanes; 2], mask: u64, out: &mut Lanes) {
        let cells: Vec<_> = lanes_of(mask).map(|lane| [x.0[lane] as i32 / 8, z.0[lane] as i32 / 8]).collect();
        let heights = self.end().map(|end| end.heights(&cells)).unwrap_or_default();
        lanes_of(mask).zip(heights).for_each(|(lane, height)| out.0[lane] = island_density(height));
    }
}

fn island_density(height: f32) -> f64 {
    (f64::from(height) - 8.0) / 128.0
}

/// Each stack draws from octave 0 downward, and skips the octaves that it lacks, but for the first.
fn in_turn(shape: &NoiseShape, seed: i64) -> DoubleNoise {
    let mut random = JavaRandom::new(seed);
    let exponents: Vec<_> = shape.octaves().iter().map(|it| it.exponent).collect();
    let stacks = [(); 2].map(|()| {
        let mut tables = vec![Permutation::draw(&mut random)];
        for exponent in (exponents.first().copied().unwrap_or(0)..0).rev() {
            if exponents.contains(&exponent) {
                tables.push(Permutation::draw(&mut random));
            } else {
                random.skip(OCTAVE_STEPS);
                tables.push(tables[0].clone());
            }
        }
        tables
    });
    DoubleNoise::drawn(shape, |it| stacks[it.stack][-it.exponent as usize].clone())
}
