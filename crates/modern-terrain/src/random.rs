//! The generators that a world derives from its seed, by name and by position.

use worldloom_model::BlockPos;
use worldloom_noise::{Fork, ForkName, JavaRandom, NoiseRandom, Xoroshiro, mth};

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
