//! The overworld's six noises, each seeded when it is first read.

use std::sync::{LazyLock, OnceLock};

use worldloom_noise::simd::Isa;
use worldloom_noise::{DoubleNoise, Fork, NoiseShape, Xoroshiro};

use crate::channel::Channel;
use crate::estimate::{Fixed, NoiseSheet};

/// One of the six noises, by the index of its [`Channel`]. The shift noise takes the index of depth, which has no
/// noise.
#[derive(Clone, Copy)]
pub(crate) struct Noise(usize);

/// Name, first octave, amplitudes, and whether Large Biomes stretches it.
const NOISES: [(&str, i32, &[f64], bool); 6] = [
    ("temperature", -10, &[1.5, 0.0, 1.0, 0.0, 0.0, 0.0], true),
    ("vegetation", -8, &[1.0, 1.0, 0.0, 0.0, 0.0, 0.0], true),
    ("continentalness", -9, &[1.0, 1.0, 2.0, 2.0, 2.0, 1.0, 1.0, 1.0, 1.0], true),
    ("erosion", -9, &[1.0, 1.0, 0.0, 1.0, 1.0], true),
    ("offset", -3, &[1.0, 1.0, 1.0, 0.0], false),
    ("ridge", -7, &[1.0, 2.0, 1.0, 0.0, 0.0, 0.0], false),
];

/// How many quarts a shift of 1 moves a point.
pub(crate) const SHIFT_SCALE: f64 = 4.0;
/// Bounds how far the shift moves a point, in quarts.
pub(super) const FARTHEST_SHIFT: f64 = 10.0;

impl Noise {
    /// Moves each point a little, which roughens the borders.
    pub(crate) const SHIFT: Self = Self(Channel::Depth as usize);
    #[cfg(test)]
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The noise of one of [`Channel::NOISES`].
    pub(crate) const fn of(channel: Channel) -> Self {
        Self(channel as usize)
    }

    pub(crate) fn shape(self, large: bool) -> &'static NoiseShape {
        static SHAPES: LazyLock<[[NoiseShape; 6]; 2]> = LazyLock::new(|| {
            [false, true].map(|large| {
                NOISES.map(|(name, first, amplitudes, stretches)| match large && stretches {
                    true => NoiseShape::new(&format!("minecraft:{name}_large"), first - 2, amplitudes),
                    false => NoiseShape::new(&format!("minecraft:{name}"), first, amplitudes),
                })
            })
        });
        &SHAPES[usize::from(large)][self.0]
    }
}

pub(crate) struct Noises {
    fork: Fork,
    pub(crate) large: bool,
    pub(crate) isa: Isa,
    noises: [OnceLock<DoubleNoise>; 6],
    sheets: [OnceLock<NoiseSheet>; 6],
    /// The shift along z reads its noise in another plane.
    upright_shift: OnceLock<NoiseSheet>,
}

impl Noises {
    pub(crate) fn new(seed: i64, large: bool, isa: Isa) -> Self {
        let fork = Xoroshiro::new(seed).fork();
        Self {
            fork,
            large,
            isa,
            noises: Default::default(),
            sheets: Default::default(),
            upright_shift: OnceLock::new(),
        }
    }

    #[inline]
    pub(crate) fn get(&self, noise: Noise) -> &DoubleNoise {
        self.noises[noise.0].get_or_init(|| DoubleNoise::forked(self.fork, noise.shape(self.large), self.isa))
    }

    #[inline]
    pub(super) fn sheet(&self, noise: Noise) -> &NoiseSheet {
        self.sheets[noise.0].get_or_init(|| NoiseSheet::new(self.get(noise), Fixed::Y))
    }

    #[inline]
    pub(super) fn upright_shift(&self) -> &NoiseSheet {
        self.upright_shift.get_or_init(|| NoiseSheet::new(self.get(Noise::SHIFT), Fixed::Z))
    }

    /// A noise at a place that has been shifted.
    #[inline]
    pub(super) fn sample(&self, noise: Noise, (x, z): (f64, f64)) -> f64 {
        self.get(noise).sample_with(self.isa, x, 0.0, z)
    }

    /// Where the noises are read for the quart (x, z).
    pub(super) fn shifted(&self, x: i32, z: i32) -> (f64, f64) {
        let (x, z) = (f64::from(x), f64::from(z));
        let along_z = self.get(Noise::SHIFT).sample_with(self.isa, z, x, 0.0);
        (x + SHIFT_SCALE * self.sample(Noise::SHIFT, (x, z)), z + SHIFT_SCALE * along_z)
    }
}
