//! The layers' own RNG, which is seeded afresh for every cell.

use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u64x8};
use worldloom_noise::ImprovedNoise;

use crate::Isa;
use crate::cache::LayerCache;

pub(crate) const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
pub(crate) const INCREMENT: u64 = 1_442_695_040_888_963_407;
pub(crate) const INVERSE_OF_MULTIPLIER: u64 = 13_877_824_140_714_322_085;
const _: () = assert!(MULTIPLIER.wrapping_mul(INVERSE_OF_MULTIPLIER) == 1);

/// A number times the multiplier M.
///
/// The game steps a state `s` to `s (M s + I) + a`. For `t = M s` that is `t (t + I) + M a`: one product, not two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scaled(pub(crate) u64);

impl Scaled {
    #[inline(always)]
    pub(crate) const fn new(number: u64) -> Self {
        Self(number.wrapping_mul(MULTIPLIER))
    }

    #[inline(always)]
    pub(crate) const fn get(self) -> u64 {
        self.0.wrapping_mul(INVERSE_OF_MULTIPLIER)
    }

    /// Steps this state and adds `addend` to it.
    #[inline(always)]
    pub(crate) const fn mix(self, addend: Self) -> Self {
        Self(self.0.wrapping_mul(self.0.wrapping_add(INCREMENT)).wrapping_add(addend.0))
    }

    #[inline(always)]
    const fn mix_thrice(self, addend: Self) -> Self {
        self.mix(addend).mix(addend).mix(addend)
    }
}

/// [`Scaled::mix`] for eight states.
#[inline(always)]
pub(crate) fn mix<S: Simd>(state: u64x8<S>, addend: u64) -> u64x8<S> {
    state * (state + INCREMENT) + addend
}

/// A bit for each of eight [`Scaled`] RNG states whose next number passes [`one_in`](CellRng::one_in) for its `n`.
#[inline(always)]
pub(crate) fn one_in<S: Simd>(state: u64x8<S>, n: f64x8<S>, reciprocal: f64x8<S>) -> u64 {
    /// The least double whose last bit is worth 1.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    const SIGN: u64 = 1 << 39;
    // The signed top 40 bits, as a double. Its nearest multiple of `n` comes out exact.
    let bits = ((state * INVERSE_OF_MULTIPLIER) >> 24) ^ (WHOLE.to_bits() | SIGN);
    let drawn = bits.bitcast::<f64x8<S>>() - (WHOLE + SIGN as f64);
    ((drawn * reciprocal).round_ties_even() * n).simd_eq(drawn).to_bitmask()
}

/// A layer's salt, which sets its random numbers apart from those of other layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Salt(pub(crate) Option<Scaled>);

impl Salt {
    /// PARITY: the game forgets to seed some side branches, whose layers then get the same random numbers in every
    /// world.
    pub(crate) const UNSEEDED: Self = Self(None);

    pub(crate) const fn new(salt: i64) -> Self {
        let salt = Scaled::new(salt as u64);
        Self(Some(salt.mix_thrice(salt)))
    }

    #[inline(always)]
    pub(crate) fn seed(self, world: &WorldSeed) -> LayerSeed<'_> {
        let addend = self.0.map_or(Scaled(0), |salt| Scaled::new(world.seed as u64).mix_thrice(salt));
        LayerSeed { world, addend, start: addend.mix(Scaled(0)), isa: world.isa }
    }
}

/// A world seed, and what has been worked out from it.
#[derive(Clone, Debug)]
pub(crate) struct WorldSeed {
    pub(crate) seed: i64,
    pub(crate) isa: Isa,
    /// The ocean temperature noise. Seeding it takes as long as a small query does, so it is cached.
    pub(crate) ocean_noise: OnceLock<Box<ImprovedNoise>>,
    pub(crate) memo: Option<Arc<LayerCache>>,
}

impl WorldSeed {
    pub(crate) const fn new(seed: i64, isa: Isa) -> Self {
        Self { seed, isa, ocean_noise: OnceLock::new(), memo: None }
    }
}

/// The world seed, mixed with one layer's salt.
#[derive(Clone, Copy, Debug)]
pub struct LayerSeed<'a> {
    pub(crate) world: &'a WorldSeed,
    pub(crate) addend: Scaled,
    pub(crate) start: Scaled,
    pub(crate) isa: Isa,
}

impl LayerSeed<'_> {
    /// The world seed itself.
    pub const fn world_seed(&self) -> i64 {
        self.world.seed
    }

    /// The RNG of one cell.
    #[inline(always)]
    pub const fn at(&self, x: i32, z: i32) -> CellRng {
        let (x, z) = (Scaled::new(x as u64), Scaled::new(z as u64));
        CellRng { state: Scaled(self.start.0.wrapping_add(x.0)).mix(z).mix(x).mix(z), addend: self.addend }
    }
}

/// The RNG of one cell of one layer in one world.
#[derive(Clone, Debug)]
pub struct CellRng {
    pub(crate) state: Scaled,
    pub(crate) addend: Scaled,
}

impl CellRng {
    /// A random number from 0 up to but not including `bound`: the game's `nextRandom`.
    ///
    /// # Panics
    /// If `bound` is 0.
    #[inline(always)]
    pub const fn next_int(&mut self, bound: u32) -> u32 {
        let drawn = (self.state.get() as i64 >> 24).rem_euclid(bound as i64);
        self.state = self.state.mix(self.addend);
        drawn as u32
    }

    /// True with a chance of one in `n`. Uses one RNG call.
    #[inline(always)]
    pub const fn one_in(&mut self, n: u32) -> bool {
        let drawn = self.state.get() as i64 >> 24;
        self.state = self.state.mix(self.addend);
        drawn % n as i64 == 0
    }

    /// Skips one to four RNG calls, without a branch.
    #[inline(always)]
    pub(crate) const fn skip(mut self, draws: u8) -> Self {
        let once = self.state.mix(self.addend);
        let twice = once.mix(self.addend);
        let thrice = twice.mix(self.addend);
        self.state = [thrice.mix(self.addend), once, twice, thrice][draws as usize % 4];
        self
    }

    /// Picks one of the choices at random. There must be at least one.
    #[inline(always)]
    pub const fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.next_int(choices.len() as u32) as usize]
    }
}
