//! The old terrain noise as Java has it from 1.18: two noises, and a third that blends them.

use crate::double_noise::wrap;
use crate::permutation::lerp;
use crate::{NoiseRandom, Permutation};

/// PARITY: the game has this margin as an f32.
pub(crate) const STEP_MARGIN: f64 = 1e-7_f32 as f64;

/// A point, already scaled, and the height of the steps in which its y is smeared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Smeared<T> {
    /// The x, y and z.
    pub point: [T; 3],
    /// The height of a step.
    pub step: f64,
}

/// Sixteen low octaves, sixteen high ones, and eight that choose between the two.
#[derive(Clone, Debug, PartialEq)]
pub struct BlendedNoise {
    /// Each stack runs from fine to coarse.
    pub(crate) low: Vec<Permutation>,
    pub(crate) high: Vec<Permutation>,
    pub(crate) main: Vec<Permutation>,
}

impl BlendedNoise {
    /// No value is farther from 0, whatever the tables. Smearing lets an octave exceed [`Permutation::PERLIN_LIMIT`].
    pub const LIMIT: f64 = 1.56;

    /// Draws the octaves.
    pub fn new(random: &mut impl NoiseRandom) -> Self {
        let [low, high, main] = [16, 16, 8].map(|count| (0..count).map(|_| Permutation::draw(random)).collect());
        Self { low, high, main }
    }

    /// The noise, mostly from -1 to 1, with the low and high stacks read at `limit` and the third at `main`.
    pub fn sample(&self, limit: Smeared<f64>, main: Smeared<f64>) -> f64 {
        let share = share_of_high(stack(&self.main, main));
        let low = if share >= 1.0 { 0.0 } else { stack(&self.low, limit) };
        let high = if share <= 0.0 { 0.0 } else { stack(&self.high, limit) };
        mix(share, low, high)
    }
}

#[inline(always)]
pub(crate) fn share_of_high(main: f64) -> f64 {
    (main / 10.0 + 1.0) / 2.0
}

#[inline(always)]
pub(crate) fn mix(share: f64, low: f64, high: f64) -> f64 {
    let mixed = if share > 1.0 { high } else { lerp(share.max(0.0), low, high) };
    mixed / 65536.0
}

fn stack(octaves: &[Permutation], Smeared { point, step }: Smeared<f64>) -> f64 {
    let mut sum = 0.0;
    let mut frequency = 1.0;
    for octave in octaves {
        let y = point[1] * frequency;
        let step = step * frequency;
        // PARITY: near y 0 the drop follows y itself, and not the place in the cell.
        let drop = |within: f64| (if y >= 0.0 && y < within { y } else { within } / step + STEP_MARGIN).floor() * step;
        sum += octave.smeared_perlin(point.map(|at| wrap(at * frequency)), drop) / frequency;
        frequency /= 2.0;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::permutation::fade;

    #[test]
    fn no_table_exceeds_the_limit() {
        // A corner gives at most 1 for y, wherever that is smeared to, and the greater of its gaps in x and z.
        let envelope = |x: f64, z: f64| -> f64 {
            let corners = [[x, z], [1.0 - x, z], [x, 1.0 - z], [1.0 - x, 1.0 - z]];
            corners.iter().map(|&[x, z]| (1.0 - fade(x)) * (1.0 - fade(z)) * (1.0 + x.max(z))).sum()
        };
        // The envelope's slope is below 3 on each axis.
        let steps = || (0..=500).map(|step| f64::from(step) / 1000.0);
        let highest = steps().flat_map(|x| steps().map(move |z| envelope(x, z))).fold(0.0, f64::max);
        assert!(highest + 0.006 < BlendedNoise::LIMIT, "{highest}");
    }
}
