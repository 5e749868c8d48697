//! The generators that a world derives from its seed, by name and by position.

use worldloom_gamedata::NoiseParameters;
use worldloom_model::BlockPos;
use worldloom_noise::{DoubleNoise, Fork, ForkName, JavaRandom, NoiseRandom, NoiseShape, Permutation, Xoroshiro, mth};

/// A name, hashed for both kinds of generator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Name {
    md5: ForkName,
    java: i32,
}

impl Name {
    pub(crate) fn new(name: &str) -> Self {
        let java = name.encode_utf16().fold(0_i32, |hash, unit| hash.wrapping_mul(31).wrapping_add(unit.into()));
        Self { md5: ForkName::new(name), java }
    }
}

/// A family of generators.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Family {
    Xoroshiro(Fork),
    Legacy(i64),
}

impl Family {
    pub(crate) fn of_world(seed: i64, legacy: bool) -> Self {
        if legacy { Random::Legacy(JavaRandom::new(seed)) } else { Random::Xoroshiro(Xoroshiro::new(seed)) }.fork()
    }

    pub(crate) fn named(self, name: Name) -> Random {
        match self {
            Self::Xoroshiro(fork) => Random::Xoroshiro(fork.child(name.md5)),
            Self::Legacy(base) => Random::Legacy(JavaRandom::new(base ^ i64::from(name.java))),
        }
    }

    #[inline]
    pub(crate) fn at(self, BlockPos { x, y, z }: BlockPos) -> Random {
        match self {
            Self::Xoroshiro(fork) => Random::Xoroshiro(fork.at(x, y, z)),
            Self::Legacy(base) => Random::Legacy(JavaRandom::new(base ^ mth::position_seed(x, y, z))),
        }
    }
}

pub(crate) enum Random {
    Xoroshiro(Xoroshiro),
    Legacy(JavaRandom),
}

impl Random {
    pub(crate) fn fork(&mut self) -> Family {
        match self {
            Self::Xoroshiro(random) => Family::Xoroshiro(random.fork()),
            Self::Legacy(random) => Family::Legacy(random.next_long()),
        }
    }

    #[inline]
    pub(crate) fn int(&mut self, bound: u32) -> i32 {
        self.below(bound) as i32
    }

    #[inline]
    pub(crate) fn float(&mut self) -> f32 {
        match self {
            Self::Xoroshiro(random) => random.next_float(),
            Self::Legacy(random) => random.next_float(),
        }
    }

    #[inline]
    pub(crate) fn double(&mut self) -> f64 {
        match self {
            Self::Xoroshiro(random) => random.next_double(),
            Self::Legacy(random) => random.next_double(),
        }
    }

    pub(crate) fn bool(&mut self) -> bool {
        match self {
            Self::Xoroshiro(random) => random.next_long() & 1 != 0,
            Self::Legacy(random) => random.next_bool(),
        }
    }
}

/// The RNG of one place, of the kind that its dimension uses.
pub struct PlaceRandom(pub(crate) Random);

impl PlaceRandom {
    /// From 0 up to but not including `bound`, which must be positive.
    pub fn next_int(&mut self, bound: u32) -> i32 {
        self.0.int(bound)
    }

    /// From 0 up to 1.
    pub fn next_float(&mut self) -> f32 {
        self.0.float()
    }

    /// Heads or tails.
    pub fn next_bool(&mut self) -> bool {
        self.0.bool()
    }
}

/// The noise of this shape whose octaves are named children of two forks of `random`.
pub(crate) fn named_octaves(mut random: Random, shape: &NoiseShape) -> DoubleNoise {
    let stacks = [random.fork(), random.fork()];
    DoubleNoise::drawn(shape, |it| {
        Permutation::draw(&mut stacks[it.stack].named(Name::new(&format!("octave_{}", it.exponent))))
    })
}

/// A noise that is seeded from `java.util.Random`, as those of geodes and of bands of flowers are.
pub fn legacy_noise(seed: i64, parameters: &NoiseParameters) -> DoubleNoise {
    let shape = NoiseShape::new("", parameters.first_octave, &parameters.amplitudes);
    named_octaves(Random::Legacy(JavaRandom::new(seed)), &shape)
}

impl NoiseRandom for Random {
    #[inline]
    fn offset(&mut self) -> f64 {
        self.double() * 256.0
    }

    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        match self {
            Self::Xoroshiro(random) => random.below(bound),
            Self::Legacy(random) => random.below(bound),
        }
    }
}
