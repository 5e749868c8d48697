//! Two stacks of octaves, one a little finer than the other: the noise of modern climate.

use crate::simd::Isa;
use crate::xoroshiro::Shuffles;
use crate::{Fork, ForkName, Permutation, Xoroshiro};

/// How much finer the second stack is, so that the two lattices never line up.
const STRETCHES: [f64; 2] = [1.0, 337.0 / 331.0];

/// One octave of a [`NoiseShape`], before it is seeded.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OctaveShape {
    /// Which of the two stacks it belongs to.
    pub stack: usize,
    /// Its generator's name within the stack's fork.
    pub name: ForkName,
    /// What coordinates are multiplied by.
    pub frequency: f64,
    amplitude: f64,
    share: f64,
    gain: f64,
}

impl OctaveShape {
    fn new(stack: usize, exponent: i32, amplitude: f64, share: f64, gain: f64) -> Self {
        let frequency = libm::ldexp(STRETCHES[stack], exponent);
        Self { stack, name: ForkName([0; 2]), frequency, amplitude, share, gain }
    }

    /// What it is multiplied by in the double noise, up to rounding.
    #[inline]
    pub fn weight(&self) -> f64 {
        self.amplitude * self.share * self.gain
    }

    /// What it adds to its stack.
    #[inline]
    fn sample(&self, permutation: &Permutation, [x, y, z]: [f64; 3]) -> f64 {
        let noise = permutation.perlin(wrap(x * self.frequency), wrap(y * self.frequency), wrap(z * self.frequency));
        self.amplitude * noise * self.share
    }
}

/// Keeps a coordinate small, which is how the game did away with the Far Lands.
#[inline]
fn wrap(at: f64) -> f64 {
    const PERIOD: f64 = (1 << 25) as f64;
    if at.abs() < PERIOD / 4.0 { at } else { at - (at / PERIOD + 0.5).floor() * PERIOD }
}

/// What all seeds share of a named [`DoubleNoise`].
#[derive(Clone, Debug, PartialEq)]
pub struct NoiseShape {
    name: ForkName,
    /// Coarse to fine, and the two stacks in turn.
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

    /// Its generator's name within the world's fork. That generator draws one fork for each stack.
    pub fn name(&self) -> ForkName {
        self.name
    }

    /// Its octaves, coarse to fine.
    pub fn octaves(&self) -> &[OctaveShape] {
        &self.octaves
    }

    /// Seeds the octaves of some noises of one world, in order, as they are asked for. Four are drawn at a time.
    pub fn seed<'a>(shapes: impl IntoIterator<Item = &'a Self>, world: Fork, isa: Isa) -> impl Iterator<Item = Octave> {
        let mut waiting = shapes.into_iter().flat_map(move |shape| {
            let mut random = world.child(shape.name);
            let stacks = [random.fork(), random.fork()];
            shape.octaves.iter().map(move |octave| (octave, stacks[octave.stack].child(octave.name)))
        });
        let (mut shuffles, mut drawn, mut lanes) = (Shuffles::new(), [None; 4], (0..4).cycle());
        std::iter::from_fn(move || {
            let lane = lanes.next()?;
            if lane == 0 {
                let mut generators = [const { Xoroshiro::new(0) }; 4];
                drawn = [None; 4];
                for (lane, (shape, random)) in (0..4).zip(&mut waiting) {
                    (drawn[lane], generators[lane]) = (Some(shape), random);
                }
                drawn[0]?;
                shuffles.draw(isa, generators);
            }
            Some(Octave { shape: *drawn[lane]?, permutation: shuffles.permutation(lane) })
        })
    }

    /// Ever closer lower and upper bounds, up to rounding, on this noise at one point, one for each of its `octaves`.
    /// Stopping once the bounds answer a question spares the seeding of the rest.
    pub fn narrowing(
        &self,
        octaves: impl Iterator<Item = Octave>,
        point: [f64; 3],
    ) -> impl Iterator<Item = (f64, f64)> {
        let reach = |shape: &OctaveShape| shape.weight().abs() * Permutation::PERLIN_LIMIT;
        let (mut sum, mut unknown) = (0.0, self.octaves.iter().map(reach).sum::<f64>());
        octaves.take(self.octaves.len()).map(move |octave| {
            sum += octave.shape.sample(&octave.permutation, point) * octave.shape.gain;
            unknown = (unknown - reach(&octave.shape)).max(0.0);
            (sum - unknown, sum + unknown)
        })
    }

    /// This noise, from the next of `octaves`.
    pub fn assemble(&self, octaves: impl Iterator<Item = Octave>) -> DoubleNoise {
        let mut own = Vec::with_capacity(self.octaves.len());
        own.extend(octaves.take(self.octaves.len()));
        DoubleNoise { octaves: own }
    }
}

/// One seeded octave of a [`DoubleNoise`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Octave {
    /// Its frequency and weight.
    pub shape: OctaveShape,
    /// Its offsets and table.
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
        shape.assemble(NoiseShape::seed([shape], world, isa))
    }

    /// The older kind, whose octaves all come from one generator. `octaves` holds the exponent and the weight of
    /// each, fine to coarse. `draw` is called with the place of each, for one stack and then for the other.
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

    /// Its octaves, coarse to fine and from the two stacks in turn.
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
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bounds_close_in_on_the_value() {
        let shape = NoiseShape::new("minecraft:erosion", -9, &[1.0, 1.0, 0.0, 1.0, 1.0]);
        let world = Xoroshiro::new(0).fork();
        let value = DoubleNoise::forked(world, &shape, Isa::Scalar).sample(123.5, 0.0, -456.25);
        assert_eq!(value, -0.41682071279015104);
        let octaves = NoiseShape::seed([&shape], world, Isa::detect());
        let bounds: Vec<_> = shape.narrowing(octaves, [123.5, 0.0, -456.25]).collect();
        assert!(bounds.iter().all(|(lowest, highest)| lowest - 1e-12 < value && value < highest + 1e-12));
        assert!(bounds[7].1 - bounds[7].0 < 1e-12);
    }
}
