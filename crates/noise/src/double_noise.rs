//! Two stacks of octaves, one a little finer than the other: the noise of modern climate.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use crate::octave_lanes::perlins;
use crate::shuffles::{OCTAVE_BATCH, four_permutations, sample_octave};
use crate::simd::Isa;
use crate::{Fork, ForkName, Permutation, Xoroshiro};

/// How much finer the second stack is, so that the two lattices never line up.
const STRETCHES: [f64; 2] = [1.0, 337.0 / 331.0];

/// One octave of a [`NoiseShape`], before it is seeded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OctaveShape {
    /// Which of the two stacks the octave belongs to: 0 or 1.
    pub stack: usize,
    /// The name of the octave's RNG within its stack's fork.
    pub name: ForkName,
    /// The power of two that is its frequency in the first stack.
    pub exponent: i32,
    /// The factor by which coordinates are multiplied.
    pub frequency: f64,
    pub(crate) amplitude: f64,
    pub(crate) share: f64,
    pub(crate) gain: f64,
}

impl OctaveShape {
    fn new(stack: usize, exponent: i32, amplitude: f64, share: f64, gain: f64) -> Self {
        let frequency = libm::ldexp(STRETCHES[stack], exponent);
        Self { stack, name: ForkName([0; 2]), exponent, frequency, amplitude, share, gain }
    }

    /// The factor by which the octave is multiplied in the double noise, up to rounding.
    #[inline]
    pub fn weight(&self) -> f64 {
        self.amplitude * self.share * self.gain
    }

    /// The octave's contribution to its stack at a point.
    #[inline]
    fn sample(&self, permutation: &Permutation, [x, y, z]: [f64; 3]) -> f64 {
        let noise = permutation.perlin(wrap(x * self.frequency), wrap(y * self.frequency), wrap(z * self.frequency));
        self.amplitude * noise * self.share
    }
}

pub(crate) const PERIOD: f64 = (1 << 25) as f64;
/// `wrap` does not change coordinates that are nearer to 0 than this.
pub(crate) const UNWRAPPED: f64 = PERIOD / 4.0;

/// Keeps a coordinate small, which is how the game did away with the Far Lands.
#[inline]
pub(crate) fn wrap(at: f64) -> f64 {
    if at.abs() < UNWRAPPED { at } else { at - (at / PERIOD + 0.5).floor() * PERIOD }
}

/// The part of a named [`DoubleNoise`] that is the same for every seed.
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseShape {
    name: ForkName,
    /// The octaves, coarse to fine, alternating between the two stacks.
    octaves: Vec<OctaveShape>,
}

impl NoiseShape {
    /// The noise whose octaves have these amplitudes, from the frequency 2^`first_octave` upward.
    pub fn new(name: &str, first_octave: i32, amplitudes: &[f64]) -> Self {
        let count = amplitudes.len() as i32;
        let used: Vec<_> = (0..).zip(amplitudes).filter(|(_, amplitude)| **amplitude != 0.0).collect();
        let spread = used.first().zip(used.last()).map_or(1, |(first, last)| last.0 - first.0 + 1);
        let gain = (1.0 / 6.0) / (0.1 * (1.0 + 1.0 / f64::from(spread)));
        let pair = |(place, &amplitude): (i32, &f64)| {
            let name = ForkName::new(&format!("octave_{}", first_octave + place));
            let share = libm::ldexp(1.0, count - 1 - place) / (libm::ldexp(1.0, count) - 1.0);
            [0, 1].map(|stack| OctaveShape {
                name,
                ..OctaveShape::new(stack, first_octave + place, amplitude, share, gain)
            })
        };
        Self { name: ForkName::new(name), octaves: used.into_iter().flat_map(pair).collect() }
    }

    /// The name of the noise's RNG within the world's fork. That RNG makes one fork for each stack.
    pub fn name(&self) -> ForkName {
        self.name
    }

    /// The noise's octaves, coarse to fine.
    pub fn octaves(&self) -> &[OctaveShape] {
        &self.octaves
    }

    /// No value of the noise is farther from 0, in any world.
    pub fn limit(&self) -> f64 {
        self.octaves.iter().map(|octave| octave.weight().abs() * Permutation::PERLIN_LIMIT).sum()
    }

    /// The RNG forks of the noise's two stacks in one world.
    #[inline]
    fn stacks(&self, world: Fork) -> [Fork; 2] {
        let mut random = world.child(self.name);
        [random.fork(), random.fork()]
    }

    /// Samples the contribution of one of the [`octaves`](Self::octaves), up to rounding, in many worlds, each at its
    /// own few points. This costs less than seeding the octave, and a search can stop at the octave that answers its
    /// question.
    ///
    /// # Panics
    /// If the noise has no such octave.
    #[doc(hidden)]
    pub fn sample_octave<const N: usize>(
        &self,
        octave: usize,
        worlds: &[(Fork, [[f64; 3]; N])],
        isa: Isa,
    ) -> Vec<[f64; N]> {
        let (shape, mut values) = (&self.octaves[octave], vec![[0.0; N]; worlds.len()]);
        let (mut generators, mut scaled) = ([const { Xoroshiro::new(0) }; OCTAVE_BATCH], [[[0.0; 3]; N]; OCTAVE_BATCH]);
        for (worlds, values) in worlds.chunks(OCTAVE_BATCH).zip(values.chunks_mut(OCTAVE_BATCH)) {
            for (((world, points), random), scaled) in worlds.iter().zip(&mut generators).zip(&mut scaled) {
                *random = self.stacks(*world)[shape.stack].child(shape.name);
                *scaled = points.map(|point| point.map(|at| wrap(at * shape.frequency)));
            }
            sample_octave(isa, &generators, &scaled[..worlds.len()], values);
        }
        values.as_flattened_mut().iter_mut().for_each(|value| *value *= shape.weight());
        values
    }
}

/// One seeded octave of a [`DoubleNoise`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Octave {
    /// The octave's frequency and weight.
    pub shape: OctaveShape,
    /// The octave's offsets and permutation table.
    pub permutation: Permutation,
}

/// The sum of two stacks of Perlin octaves, scaled to lie mostly between -1 and 1.
#[derive(Clone, Debug, PartialEq)]
pub struct DoubleNoise {
    octaves: Vec<Octave>,
}

impl DoubleNoise {
    /// The noise of this shape in the world with this fork.
    pub fn forked(world: Fork, shape: &NoiseShape, isa: Isa) -> Self {
        let (stacks, mut octaves) = (shape.stacks(world), Vec::with_capacity(shape.octaves.len()));
        for shapes in shape.octaves.chunks(4) {
            let generators =
                [0, 1, 2, 3].map(|lane| &shapes[lane % shapes.len()]).map(|it| stacks[it.stack].child(it.name));
            let seeded = shapes.iter().zip(four_permutations(isa, generators));
            octaves.extend(seeded.map(|(&shape, permutation)| Octave { shape, permutation }));
        }
        Self { octaves }
    }

    /// The noise of this shape, with each octave's table from `draw`.
    pub fn drawn(shape: &NoiseShape, mut draw: impl FnMut(&OctaveShape) -> Permutation) -> Self {
        Self { octaves: shape.octaves.iter().map(|shape| Octave { shape: *shape, permutation: draw(shape) }).collect() }
    }

    /// Builds the legacy kind of noise, whose octaves all come from one RNG. `octaves` holds each octave's exponent and
    /// weight, fine to coarse. `draw` is called with each octave's index, for one stack and then for the other.
    pub fn sequential(octaves: &[(i32, f64)], gain: f64, mut draw: impl FnMut(usize) -> Permutation) -> Self {
        let mut drawn = Vec::new();
        for stack in 0..2 {
            for (place, &(exponent, share)) in octaves.iter().enumerate() {
                drawn.push(Octave {
                    shape: OctaveShape::new(stack, exponent, 1.0, share, gain),
                    permutation: draw(place),
                });
            }
        }
        drawn.sort_by(|a, b| a.shape.frequency.total_cmp(&b.shape.frequency));
        Self { octaves: drawn }
    }

    /// The noise's octaves, coarse to fine, alternating between the two stacks.
    pub fn octaves(&self) -> &[Octave] {
        &self.octaves
    }

    /// The noise at a point.
    pub fn sample(&self, x: f64, y: f64, z: f64) -> f64 {
        let (mut first, mut second) = (0.0, 0.0);
        for [a, b] in self.octaves.as_chunks().0 {
            first += a.shape.sample(&a.permutation, [x, y, z]);
            second += b.shape.sample(&b.permutation, [x, y, z]);
        }
        (first + second) * self.octaves.first().map_or(0.0, |octave| octave.shape.gain)
    }

    /// Equals [`sample`](Self::sample) bit for bit, but uses SIMD to compute four octaves at a time.
    pub fn sample_with(&self, isa: Isa, x: f64, y: f64, z: f64) -> f64 {
        let (Isa::Vector(level), Some(finest)) = (isa, self.octaves.last()) else { return self.sample(x, y, z) };
        if (x.abs() + y.abs() + z.abs()) * finest.shape.frequency >= UNWRAPPED {
            return self.sample(x, y, z);
        }
        let mut sums = [0.0; 2];
        dispatch!(level, simd => {
            for octaves in self.octaves.chunks(4) {
                let four = [&octaves[0], &octaves[1], &octaves[octaves.len() - 2], &octaves[octaves.len() - 1]];
                let frequencies = f64x4::from_fn(simd, |lane| four[lane].shape.frequency);
                let tables = [&four[0].permutation, &four[1].permutation, &four[2].permutation, &four[3].permutation];
                let noises = perlins(simd, tables, frequencies, [x, y, z]).to_array();
                for (lane, (octave, noise)) in octaves.iter().zip(noises).enumerate() {
                    sums[lane % 2] += octave.shape.amplitude * noise * octave.shape.share;
                }
            }
        });
        (sums[0] + sums[1]) * finest.shape.gain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_read_a_noise_agrees() {
        let shape = NoiseShape::new("minecraft:erosion", -9, &[1.0, 1.0, 0.0, 1.0, 1.0]);
        let noise = |world: Fork| DoubleNoise::forked(world, &shape, Isa::Scalar);
        assert_eq!(noise(Xoroshiro::new(0).fork()).sample(123.5, 0.0, -456.25), -0.41682071279015104);
        let points = |seed: f64| [[seed * 977.1, 0.0, -456.25], [-3e7, seed * -13.3, seed * 31.0]];
        let worlds: Vec<_> = (0..203).map(|seed| (Xoroshiro::new(seed).fork(), points(seed as f64))).collect();
        for isa in Isa::available() {
            let samples: Vec<_> = (0..8).map(|octave| shape.sample_octave(octave, &worlds, isa)).collect();
            for (place, &(world, points)) in worlds.iter().enumerate() {
                assert_eq!(DoubleNoise::forked(world, &shape, isa), noise(world));
                for (point, [x, y, z]) in points.into_iter().enumerate() {
                    assert_eq!(noise(world).sample_with(isa, x, y, z), noise(world).sample(x, y, z));
                    let sum: f64 = samples.iter().map(|values| values[place][point]).sum();
                    assert!((sum - noise(world).sample(x, y, z)).abs() < 1e-12, "{} {place}", isa.name());
                }
            }
        }
    }
}
