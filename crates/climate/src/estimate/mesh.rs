//! Several noises at every whole quart of a rectangle, and between the quarts by parabolas.
//!
//! Shifted points share no rows or columns, so each pays for each octave. The whole quarts do share them.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x16};

use super::{EPSILON, Lanes, MOST_ROWS, NoiseSheet, POINTS, PointPatch, ROUNDING, SLOPE, Strips};

/// Bounds an octave's third derivative along one axis: the fade's 60, times a difference of 3.
const JERK: f64 = 180.0;

/// Within half a step of its middle node, a parabola is off by at most 1/16 of the third derivative, and its weights
/// have sizes that add up to at most 1.25. So the second axis adds 1.25 times the error of the first.
const BETWEEN_NODES: f64 = (1.0 + 1.25) / 16.0 * JERK;

const STRIDE: usize = MOST_ROWS;

/// The noises at one quart, in one vector.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct MeshNode([f32; 8]);

/// `N` noises, at most 8, sampled at every whole quart of a rectangle.
pub(crate) struct Mesh<const N: usize> {
    /// The quart of the first node.
    start: [i32; 2],
    nodes: Vec<MeshNode>,
    strips: [Strips; N],
    /// The error that reading each noise from the mesh adds to its [error](NoiseSheet::error).
    pub(crate) errors: [f64; N],
}

impl<const N: usize> Mesh<N> {
    pub(crate) fn new() -> Self {
        Self { start: [0; 2], nodes: Vec::new(), strips: [(); N].map(|()| Strips::default()), errors: [0.0; N] }
    }

    /// Samples the given number of each sheet's first octaves, for points within `reach` of `origin` on each axis.
    #[inline(always)]
    pub(crate) fn cover<S: Simd>(
        &mut self,
        simd: S,
        sheets: [(&NoiseSheet, usize); N],
        origin: [i32; 2],
        reach: [[f32; 2]; 2],
    ) {
        // A point reads its nearest node and one to each side. The hundredth covers rounding.
        let first = reach.map(|[lowest, _]| (lowest - 0.51).floor() as i32);
        let size = [0, 1].map(|axis| ((reach[axis][1] + 0.51).ceil() as i32 + 1 - first[axis]) as usize);
        self.start = [0, 1].map(|axis| origin[axis].wrapping_add(first[axis]));
        for (((sheet, octaves), strips), error) in sheets.into_iter().zip(&mut self.strips).zip(&mut self.errors) {
            sheet.sample_rows(simd, octaves, self.start, size, strips);
            let jerk: f64 = sheet.slices[..octaves].iter().map(|it| it.weight * it.frequency.powi(3)).sum();
            // The nodes' own rounding counts up to 1.25² times, and a point's place is rounded once more.
            let rounding = sheet.weight * ROUNDING + sheet.steepness * 2.0 * SLOPE * EPSILON * MOST_ROWS as f64;
            *error = jerk * BETWEEN_NODES + rounding;
        }

        let (across, depth) = (size[0].div_ceil(POINTS), size[1]);
        self.nodes.resize(self.nodes.len().max(STRIDE * depth), MeshNode([0.0; 8]));
        for (v, line) in self.nodes.chunks_exact_mut(STRIDE).take(depth).enumerate() {
            for (strip, nodes) in line.as_chunks_mut::<POINTS>().0[..across].iter_mut().enumerate() {
                let mut rows = [Lanes::splat(simd, 0.0); 8];
                for (row, strips) in rows.iter_mut().zip(&self.strips) {
                    *row = Lanes::load_array(simd, strips.rows[strip * depth + v].0);
                }
                for (pair, values) in nodes.as_chunks_mut::<2>().0.iter_mut().zip(zip(zip(zip(rows)))) {
                    let (first, second) = values.split();
                    *pair = [MeshNode(first.to_array()), MeshNode(second.to_array())];
                }
            }
        }
    }

    /// Each noise at the points of a patch.
    #[inline(always)]
    pub(crate) fn sample<S: Simd>(&self, simd: S, patch: &PointPatch<S>) -> [Lanes<S>; N] {
        let (u, across) = self.weights(patch, 0);
        let (v, along) = self.weights(patch, 1);
        let firsts = (v.mul_add(STRIDE as f32, u) - (STRIDE + 1) as f32).to_int::<i32x16<S>>().to_array();
        let mut values = [f32x8::splat(simd, 0.0); POINTS];
        for (point, value) in values.iter_mut().enumerate() {
            let nodes = &self.nodes[firsts[point] as usize..][..2 * STRIDE + 3];
            for (row, along) in along.iter().enumerate() {
                let mut sum = f32x8::load_array(simd, nodes[row * STRIDE].0) * across[0][point];
                for column in 1..3 {
                    sum = f32x8::load_array(simd, nodes[row * STRIDE + column].0).mul_add(across[column][point], sum);
                }
                *value = sum.mul_add(along[point], *value);
            }
        }
        let mut pairs = [u; 8];
        for (pair, values) in pairs.iter_mut().zip(values.as_chunks::<2>().0) {
            *pair = values[0].combine(values[1]);
        }
        let noises = unzip(unzip(unzip(pairs)));
        *noises.first_chunk().expect("a node holds every noise")
    }

    /// Along one axis: each point's nearest node, and the weights of the three about it.
    #[inline(always)]
    fn weights<S: Simd>(&self, patch: &PointPatch<S>, axis: usize) -> (Lanes<S>, [[f32; POINTS]; 3]) {
        let at = patch.offsets[axis] + (patch.corner[axis] - f64::from(self.start[axis])) as f32;
        let nearest = at.round_ties_even();
        let (t, half) = (at - nearest, (at - nearest) * 0.5);
        (nearest, [half.mul_sub(t, half).to_array(), t.mul_add(-t, 1.0).to_array(), half.mul_add(t, half).to_array()])
    }
}

/// Interleaves the two halves of the 128 values. Doing so three times turns 8 rows of 16 into 16 rows of 8.
#[inline(always)]
fn zip<S: Simd>(rows: [Lanes<S>; 8]) -> [Lanes<S>; 8] {
    let mut zipped = rows;
    for (place, pair) in zipped.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        *pair = rows[place].interleave(rows[place + 4]).into();
    }
    zipped
}

/// Undoes one [`zip`].
#[inline(always)]
fn unzip<S: Simd>(zipped: [Lanes<S>; 8]) -> [Lanes<S>; 8] {
    let mut rows = zipped;
    for (place, &[first, second]) in zipped.as_chunks::<2>().0.iter().enumerate() {
        (rows[place], rows[place + 4]) = first.deinterleave(second);
    }
    rows
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use worldloom_noise::JavaRandom;
    use worldloom_noise::simd::Isa;

    use super::*;
    use crate::estimate::{Fixed, regular_extent};
    use crate::overworld::{Noise, Noises};

    #[test]
    fn it_stays_well_within_its_bound() {
        let mut random = JavaRandom::new(2);
        for _ in 0..40 {
            let noises = Noises::new(random.next_long(), false, Isa::detect());
            let sheets = Noise::ALL.map(|noise| NoiseSheet::new(noises.get(noise), Fixed::Y));
            let (mut mesh, origin) = (Mesh::new(), [random.next_i32() >> 8, random.next_i32() >> 8]);
            let whole = sheets.each_ref().map(|sheet| (sheet, sheet.len()));
            dispatch!(Level::new(), simd => mesh.cover(simd, whole, origin, [[-9.5, 72.5]; 2]));
            for _ in 0..50 {
                let [x, z] = origin.map(|first| first + random.next_int(61));
                let moves = [(); 2].map(|()| [(); POINTS].map(|()| (random.next_int(1217) - 608) as f32 / 64.0));
                let estimates = dispatch!(Level::new(), simd => {
                    let patch = PointPatch::regular(simd, x, z, 1).moved(moves.map(|by| Lanes::load_array(simd, by)));
                    mesh.sample(simd, &patch).map(|values| values.to_array())
                });
                for (place, noise) in Noise::ALL.into_iter().enumerate() {
                    let bound = sheets[place].error(regular_extent(1), 0.0) + mesh.errors[place];
                    for (point, estimate) in estimates[place].into_iter().enumerate() {
                        let u = f64::from(x + point as i32 % 4) + f64::from(moves[0][point]);
                        let v = f64::from(z + point as i32 / 4) + f64::from(moves[1][point]);
                        assert!((noises.get(noise).sample(u, 0.0, v) - f64::from(estimate)).abs() < bound / 2.0);
                    }
                }
            }
        }
    }
}
