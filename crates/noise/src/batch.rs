//! Noises at many points at once, with one point to each vector lane, bit for bit as at single points.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use crate::blended_noise::{STEP_MARGIN, mix, share_of_high};
use crate::double_noise::{PERIOD, UNWRAPPED};
use crate::simd::Isa;
use crate::{BlendedNoise, DoubleNoise, Octave, Permutation, Smeared};

/// The most points in a batch.
pub const LANES: usize = 64;

/// One number for each point of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Default for Lanes {
    fn default() -> Self {
        Self([0.0; LANES])
    }
}

/// The places of the set bits of a mask, lowest first.
#[inline]
pub fn lanes_of(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Adding it to a whole number leaves that number in the low bits.
const WHOLE: f64 = (3_u64 << 51) as f64;

/// For each axis and hash, the top byte of twice the gradient's component. The other seven bytes are zero.
const COMPONENTS: [[u8; 16]; 3] = {
    let (mut bytes, mut at) = ([[0; 16]; 3], 0);
    while at < 48 {
        bytes[at / 16][at % 16] = (Permutation::GRADIENTS[at % 16][at / 16] * 2.0).to_be_bytes()[0];
        at += 1;
    }
    bytes
};

/// The chosen points of a batch, packed together, and the buffers of one octave.
#[derive(Default)]
pub struct Sampler {
    points: [Lanes; 3],
    count: usize,
    /// The least and the greatest of each coordinate.
    extent: [[f64; 2]; 3],
    /// For each axis, the lattice cell in the low bits, and the place within it.
    cells: [Lanes; 3],
    within: [Lanes; 3],
    hashes: Hashes,
    /// The hashes of each lattice cell, where the points share a few.
    shared: Hashes,
}

/// The hashes of each point's eight corners, with z as the lowest bit of the corner and x as the highest.
#[repr(align(64))]
struct Hashes([[[u8; 2]; 4]; LANES]);

impl Default for Hashes {
    fn default() -> Self {
        Self([[[0; 2]; 4]; LANES])
    }
}

/// One octave to add: the sum gains `noise * scales[0] * scales[1]`.
struct Term<'a> {
    table: &'a Permutation,
    frequency: f64,
    /// The height of the steps in which y is smeared, at this frequency.
    step: Option<f64>,
    scales: [f64; 2],
}

impl Sampler {
    /// Writes a noise to the lanes of `out` that are in `mask`.
    pub fn double(&mut self, level: Level, noise: &DoubleNoise, points: [&Lanes; 3], mask: u64, out: &mut Lanes) {
        // With so few points, it is faster to give the lanes to the octaves.
        if mask.count_ones() <= 2 {
            for lane in lanes_of(mask) {
                let [x, y, z] = points.map(|it| it.0[lane]);
                out.0[lane] = noise.sample_with(Isa::Vector(level), x, y, z);
            }
            return;
        }
        self.octaves(level, noise.octaves(), points, mask, out);
    }

    /// Writes the sum of some of one noise's octaves to the lanes of `out` that are in `mask`.
    #[inline]
    pub fn octaves(&mut self, level: Level, octaves: &[Octave], points: [&Lanes; 3], mask: u64, out: &mut Lanes) {
        self.gather(level, points, mask);
        let mut sums = [Lanes::default(); 2];
        for octave in octaves {
            let shape = &octave.shape;
            let term = Term {
                table: &octave.permutation,
                frequency: shape.frequency,
                step: None,
                scales: [shape.amplitude, shape.share],
            };
            self.add(level, &term, &mut sums[shape.stack]);
        }
        let gain = octaves.first().map_or(0.0, |octave| octave.shape.gain);
        scatter(mask, out, |place| (sums[0].0[place] + sums[1].0[place]) * gain);
    }

    /// Writes the blended noise to the lanes of `out` that are in `mask`.
    pub fn blended(
        &mut self,
        level: Level,
        noise: &BlendedNoise,
        [limit, main]: [Smeared<&Lanes>; 2],
        mask: u64,
        out: &mut Lanes,
    ) {
        let mut shares = Lanes::default();
        self.stack(level, &noise.main, 0, main, mask, &mut shares);
        let mut masks = [0; 2];
        for lane in lanes_of(mask) {
            let share = share_of_high(shares.0[lane]);
            shares.0[lane] = share;
            masks[0] |= u64::from(share < 1.0) << lane;
            masks[1] |= u64::from(share > 0.0) << lane;
        }
        let [mut low, mut high] = [Lanes::default(); 2];
        self.stack(level, &noise.low, 0, limit, masks[0], &mut low);
        self.stack(level, &noise.high, 0, limit, masks[1], &mut high);
        lanes_of(mask).for_each(|lane| out.0[lane] = mix(shares.0[lane], low.0[lane], high.0[lane]));
    }

    /// Writes a lower and an upper bound of the blended noise, from so many of its coarsest octaves.
    pub fn blended_bounds(
        &mut self,
        level: Level,
        noise: &BlendedNoise,
        limit: Smeared<&Lanes>,
        octaves: usize,
        mask: u64,
        [lows, highs]: [&mut Lanes; 2],
    ) {
        let skipped = noise.low.len() - octaves;
        self.stack(level, &noise.low, skipped, limit, mask, lows);
        self.stack(level, &noise.high, skipped, limit, mask, highs);
        let rest = BlendedNoise::LIMIT / f64::from(1 << octaves);
        for lane in lanes_of(mask) {
            let [a, b] = [lows.0[lane] / 65536.0, highs.0[lane] / 65536.0];
            lows.0[lane] = a.min(b) - rest;
            highs.0[lane] = a.max(b) + rest;
        }
    }

    /// One stack of the blended noise, without its first `skipped` octaves.
    fn stack(
        &mut self,
        level: Level,
        tables: &[Permutation],
        skipped: usize,
        at: Smeared<&Lanes>,
        mask: u64,
        out: &mut Lanes,
    ) {
        if mask == 0 {
            return;
        }
        self.gather(level, at.point, mask);
        let mut sum = Lanes::default();
        for (octave, table) in tables.iter().enumerate().skip(skipped) {
            let weight = f64::from(1 << octave);
            let term = Term { table, frequency: 1.0 / weight, step: Some(at.step / weight), scales: [weight, 1.0] };
            self.add(level, &term, &mut sum);
        }
        scatter(mask, out, |place| sum.0[place]);
    }

    fn gather(&mut self, level: Level, points: [&Lanes; 3], mask: u64) {
        self.count = mask.count_ones() as usize;
        dispatch!(level, simd => for ((packed, points), extent) in self.points.iter_mut().zip(points).zip(&mut self.extent) {
            if is_prefix(mask) {
                *packed = *points;
            } else {
                lanes_of(mask).enumerate().for_each(#[inline(always)] |(place, lane)| packed.0[place % LANES] = points.0[lane]);
            }
            // The rest of the last vector repeats the first point.
            let first = packed.0[0];
            packed.0[self.count..self.count.next_multiple_of(8)].fill(first);
            let [mut low, mut high] = [f64x4::splat(simd, first); 2];
            let mut sum = low;
            for four in &packed.0.as_chunks::<4>().0[..self.count.div_ceil(4)] {
                let four = f64x4::load_array(simd, *four);
                (low, high, sum) = (low.min(four), high.max(four), sum + four);
            }
            *extent = if sum.reduce_sum().is_finite() { [low.reduce_min(), high.reduce_max()] } else { [f64::MIN, f64::MAX] };
        });
    }

    fn add(&mut self, level: Level, term: &Term, sum: &mut Lanes) {
        dispatch!(level, simd => {
            let wraps = self.extent.iter().any(|[low, high]| high.max(-low) * term.frequency >= UNWRAPPED);
            // The first lattice cell along each axis, and how many the points span.
            let mut cells = [[0.0; 2]; 3];
            for ((cells, [low, high]), offset) in cells.iter_mut().zip(self.extent).zip(term.table.offsets()) {
                let first = (low * term.frequency + offset).floor();
                *cells = [first, (high * term.frequency + offset).floor() - first + 1.0];
            }
            if !wraps && 1.5 * cells[0][1] * cells[1][1] * cells[2][1] <= self.count as f64 {
                self.locate_among(simd, term, cells);
            } else {
                self.locate(simd, term, wraps);
            }
            match term.step {
                Some(step) => self.blend::<_, true>(simd, term, step, sum),
                None => self.blend::<_, false>(simd, term, 0.0, sum),
            }
        });
    }

    /// The first lane of each vector that holds a point.
    #[inline(always)]
    fn vectors<S: Simd>(&self) -> impl Iterator<Item = usize> + use<S> {
        (0..self.count.min(LANES).div_ceil(S::f64s::LEN)).map(|vector| vector * S::f64s::LEN)
    }

    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, term: &Term, wraps: bool) {
        for first in self.vectors::<S>() {
            for axis in 0..3 {
                let mut at = load(simd, &self.points[axis], first) * term.frequency;
                if wraps {
                    at -= (at * (1.0 / PERIOD) + 0.5).floor() * PERIOD;
                }
                at += term.table.offsets()[axis];
                let cell = at.floor();
                store::<S>(at - cell, &mut self.within[axis], first);
                store::<S>(cell + WHOLE, &mut self.cells[axis], first);
            }
        }
        for (lane, hashes) in self.hashes.0.iter_mut().enumerate().take(self.count) {
            let cell = |axis: usize| self.cells[axis].0[lane].to_bits() as u8;
            *hashes = corner_hashes(term.table, [cell(0), cell(1), cell(2)]);
        }
    }

    /// The same for points that share a few lattice cells, each of which is hashed once.
    #[inline(always)]
    fn locate_among<S: Simd>(&mut self, simd: S, term: &Term, cells: [[f64; 2]; 3]) {
        let strides = [cells[1][1] * cells[2][1], cells[2][1], 1.0];
        let origin = WHOLE - (cells[0][0] * strides[0] + cells[1][0] * strides[1] + cells[2][0]);
        for first in self.vectors::<S>() {
            let mut place = S::f64s::splat(simd, origin);
            for (axis, stride) in strides.into_iter().enumerate() {
                let at = load(simd, &self.points[axis], first) * term.frequency + term.table.offsets()[axis];
                store::<S>(at - at.floor(), &mut self.within[axis], first);
                place = at.floor().mul_add(stride, place);
            }
            store::<S>(place, &mut self.cells[0], first);
        }
        let steps = |axis: usize| {
            (0..cells[axis][1] as u8).map(move |step| ((cells[axis][0] + WHOLE).to_bits() as u8).wrapping_add(step))
        };
        let mut count = 0;
        for x in steps(0) {
            for y in steps(1) {
                for z in steps(2) {
                    self.shared.0[count % LANES] = corner_hashes(term.table, [x, y, z]);
                    count += 1;
                }
            }
        }
        if count == 1 {
            self.hashes.0 = [self.shared.0[0]; LANES];
            return;
        }
        let groups = self.hashes.0.as_chunks_mut::<4>().0.iter_mut().zip(self.cells[0].0.as_chunks::<4>().0);
        for (hashes, places) in groups.take(self.count.div_ceil(4)) {
            for (hashes, place) in hashes.iter_mut().zip(places) {
                *hashes = self.shared.0[place.to_bits() as usize % LANES];
            }
        }
    }

    #[inline(always)]
    fn blend<S: Simd, const SMEARED: bool>(&self, simd: S, term: &Term, step: f64, sum: &mut Lanes) {
        let tables = [0, 1, 2].map(
            #[inline(always)]
            |axis| S::u8s::from_fn(simd, |hash| COMPONENTS[axis][hash % 16]),
        );
        for first in self.vectors::<S>() {
            let x = load(simd, &self.within[0], first);
            let mut y = load(simd, &self.within[1], first);
            let z = load(simd, &self.within[2], first);
            let fades = [fade::<S>(x), fade::<S>(y), fade::<S>(z)];
            if SMEARED {
                let height = load(simd, &self.points[1], first) * term.frequency;
                let capped = height.simd_ge(0.0).select(height.min(y), y);
                y -= (capped / step + STEP_MARGIN).floor() * step;
            }
            let hashes = &self.hashes.0.as_flattened().as_flattened()[8 * first..][..S::u8s::LEN];
            let hashes = S::u8s::from_slice(simd, hashes) & 15;
            let gradients: [S::u64s; 3] = [
                tables[0].swizzle_dyn_within_blocks(hashes.to_bytes()).bitcast(),
                tables[1].swizzle_dyn_within_blocks(hashes.to_bytes()).bitcast(),
                tables[2].swizzle_dyn_within_blocks(hashes.to_bytes()).bitcast(),
            ];
            let gaps = [[x, x - 1.0], [y, y - 1.0], [z, z - 1.0]];
            let north =
                lerp::<S>(fades[1], edge::<S>(gradients, gaps, fades[0], 0), edge::<S>(gradients, gaps, fades[0], 2));
            let south =
                lerp::<S>(fades[1], edge::<S>(gradients, gaps, fades[0], 1), edge::<S>(gradients, gaps, fades[0], 3));
            // The gradients are doubled, which changes no rounding.
            let noise = lerp::<S>(fades[2], north, south) * (0.5 * term.scales[0]);
            store::<S>(load(simd, sum, first) + if SMEARED { noise } else { noise * term.scales[1] }, sum, first);
        }
    }
}

/// Whether a mask's lanes are the first ones, which need no packing.
#[inline(always)]
fn is_prefix(mask: u64) -> bool {
    mask & mask.wrapping_add(1) == 0
}

/// Writes the value of each packed place to its lane.
#[inline(always)]
fn scatter(mask: u64, out: &mut Lanes, value: impl Fn(usize) -> f64) {
    if is_prefix(mask) {
        out.0.iter_mut().take(mask.count_ones() as usize).enumerate().for_each(|(place, out)| *out = value(place));
    } else {
        lanes_of(mask).enumerate().for_each(|(place, lane)| out.0[lane] = value(place % LANES));
    }
}

#[inline(always)]
fn corner_hashes(table: &Permutation, [x, y, z]: [u8; 3]) -> [[u8; 2]; 4] {
    let [west, east] = table.hash_pair(x, 0);
    let [a, b] = table.hash_pair(y, west);
    let [c, d] = table.hash_pair(y, east);
    [table.hash_pair(z, a), table.hash_pair(z, b), table.hash_pair(z, c), table.hash_pair(z, d)]
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes, first: usize) -> S::f64s {
    S::f64s::from_slice(simd, &lanes.0[first..][..S::f64s::LEN])
}

#[inline(always)]
fn store<S: Simd>(vector: S::f64s, lanes: &mut Lanes, first: usize) {
    vector.store_slice(&mut lanes.0[first..][..S::f64s::LEN]);
}

#[inline(always)]
fn fade<S: Simd>(t: S::f64s) -> S::f64s {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

#[inline(always)]
fn lerp<S: Simd>(share: S::f64s, from: S::f64s, to: S::f64s) -> S::f64s {
    from + share * (to - from)
}

/// The noise along the edge that runs east from a corner.
#[inline(always)]
fn edge<S: Simd>(gradients: [S::u64s; 3], gaps: [[S::f64s; 2]; 3], fade: S::f64s, west: usize) -> S::f64s {
    lerp::<S>(fade, corner::<S>(gradients, gaps, west), corner::<S>(gradients, gaps, west + 4))
}

/// Every product is exact and one of them is zero, so the sum has one rounding, fused or not.
#[inline(always)]
fn corner<S: Simd>(gradients: [S::u64s; 3], [x, y, z]: [[S::f64s; 2]; 3], corner: usize) -> S::f64s {
    let shift = 56 - 8 * corner as u32;
    let along_x: S::f64s = (gradients[0] << shift & 0xff << 56).bitcast();
    let along_y: S::f64s = (gradients[1] << shift & 0xff << 56).bitcast();
    let along_z: S::f64s = (gradients[2] << shift & 0xff << 56).bitcast();
    along_z.mul_add(z[corner & 1], along_y.mul_add(y[corner >> 1 & 1], along_x * x[corner >> 2]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{NoiseShape, Xoroshiro};

    #[test]
    fn every_lane_equals_its_single_point() {
        let mut random = Xoroshiro::new(5);
        let shape = NoiseShape::new("minecraft:test", -4, &[0.3, 0.0, 2.0, 1.0]);
        let double = DoubleNoise::forked(random.fork(), &shape, Isa::Scalar);
        let blended = BlendedNoise::new(&mut random);
        let mut sampler = Sampler::default();
        for round in 0..120 {
            let spread = [0.7, 40.0, 9e4, 7e9][round % 4];
            let mut points = [(); 3].map(|()| Lanes(std::array::from_fn(|_| (random.next_double() - 0.4) * spread)));
            if round % 3 == 0 {
                points[1] = Lanes::default();
            }
            let mask = (random.next_long() as u64 | if round % 5 == 0 { u64::MAX } else { 1 << 63 }) >> (round % 64);
            let at = |step| Smeared { point: points.each_ref(), step };
            for isa in Isa::available() {
                let Isa::Vector(level) = isa else { continue };
                let [mut doubles, mut blends, mut lows, mut highs] = [Lanes::default(); 4];
                sampler.double(level, &double, points.each_ref(), mask, &mut doubles);
                sampler.blended(level, &blended, [at(684.4), at(4.2)], mask, &mut blends);
                sampler.blended_bounds(level, &blended, at(684.4), 3, mask, [&mut lows, &mut highs]);
                for lane in lanes_of(mask) {
                    let point @ [x, y, z] = points.map(|it| it.0[lane]);
                    let blend = blended.sample(Smeared { point, step: 684.4 }, Smeared { point, step: 4.2 });
                    assert_eq!([doubles.0[lane], blends.0[lane]], [double.sample(x, y, z), blend], "{}", isa.name());
                    assert!((lows.0[lane]..=highs.0[lane]).contains(&blend));
                }
            }
        }
    }
}
