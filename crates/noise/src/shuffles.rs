//! Several of Xoroshiro's shuffles at once. Seeding a noise is nearly all shuffling.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8, u64x4};

use crate::permutation::{blend, split};
use crate::simd::Isa;
use crate::{NoiseRandom, Permutation, Xoroshiro};

/// Four RNGs in SIMD lanes, which pick the swap partners of four shuffles.
struct ShuffleRngs<S: Simd> {
    low: u64x4<S>,
    high: u64x4<S>,
    bound: u64x4<S>,
    least: u32x8<S>,
}

impl<S: Simd> ShuffleRngs<S> {
    /// Takes each RNG's three noise offsets first.
    #[inline(always)]
    fn new(simd: S, mut generators: [Xoroshiro; 4], offsets: &mut [[f64; 3]; 4]) -> Self {
        for (offsets, random) in offsets.iter_mut().zip(&mut generators) {
            *offsets = [random.offset(), random.offset(), random.offset()];
        }
        // Without `black_box`, the compiler would keep the RNG states in eight scalar registers.
        let [low, high] = black_box([0, 1].map(|word| generators.each_ref().map(|random| random.state()[word])));
        Self {
            low: u64x4::load_array(simd, low),
            high: u64x4::load_array(simd, high),
            bound: u64x4::splat(simd, 256),
            least: u32x8::splat(simd, u32::MAX),
        }
    }

    /// The distance from the next table index to its swap partner.
    #[inline(always)]
    fn next(&mut self) -> u64x4<S> {
        let (low, sum, both) = (self.low, self.low + self.high, self.low ^ self.high);
        let output = (sum << 17 | sum >> 47) + low;
        self.low = (low << 49 | low >> 15) ^ both ^ both << 21;
        self.high = both << 28 | both >> 36;
        let product = (output & 0xffff_ffff) * (self.bound & 0xffff_ffff);
        self.least = self.least.min(product.bitcast::<u32x8<S>>());
        self.bound -= 1;
        product >> 32
    }

    /// Whether the game would have accepted all random numbers so far, with no rejection and retry.
    #[inline(always)]
    fn none_rejected(&self) -> bool {
        self.least.bitcast::<u64x4<S>>().to_array().iter().all(|&halves| halves as u32 >= 256)
    }
}

/// The result of [`Permutation::draw`] for each of four RNGs.
pub(crate) fn four_permutations(isa: Isa, generators: [Xoroshiro; 4]) -> impl Iterator<Item = Permutation> {
    // The partners of eight places at a time, for each generator.
    let (mut offsets, mut partners) = ([[0.0; 3]; 4], [[0; 4]; 32]);
    let sound = match isa {
        Isa::Vector(level) => dispatch!(level, simd => {
            let mut draws = ShuffleRngs::new(simd, generators.clone(), &mut offsets);
            for (eighth, partners) in (0_u64..).zip(&mut partners) {
                let mut gaps = u64x4::splat(simd, 0);
                for _ in 0..8 {
                    gaps = gaps >> 8 | draws.next() << 56;
                }
                *partners = (gaps + (0x0706_0504_0302_0100 + eighth * 0x0808_0808_0808_0808)).to_array();
            }
            draws.none_rejected()
        }),
        Isa::Scalar => false,
    };
    generators.into_iter().enumerate().map(move |(lane, mut random)| match sound {
        true => Permutation::shuffled(offsets[lane], |eighth| partners[eighth][lane]),
        false => Permutation::draw(&mut random),
    })
}

/// How many octaves [`sample_octave`] reads at once.
pub(crate) const OCTAVE_BATCH: usize = 32;

/// Samples each RNG's octave at its own points, as [`Permutation::perlin`] would.
///
/// A point needs only 14 entries of a table. So no table is made: those entries are followed back through the swaps.
pub(crate) fn sample_octave<const N: usize>(
    isa: Isa,
    generators: &[Xoroshiro; OCTAVE_BATCH],
    points: &[[[f64; 3]; N]],
    values: &mut [[f64; N]],
) {
    if !matches!(isa, Isa::Vector(level) if dispatch!(level, simd => sample_octave_lanes(simd, generators, points, values)))
    {
        for ((random, points), values) in generators.iter().zip(points).zip(values) {
            let permutation = Permutation::draw(&mut random.clone());
            *values = points.map(|[x, y, z]| permutation.perlin(x, y, z));
        }
    }
}

/// The SIMD path. Returns false if the game might have rejected one of the random numbers and retried.
#[inline(always)]
fn sample_octave_lanes<S: Simd, const N: usize>(
    simd: S,
    generators: &[Xoroshiro; OCTAVE_BATCH],
    points: &[[[f64; 3]; N]],
    values: &mut [[f64; N]],
) -> bool {
    // Each four generators fill one byte of every word.
    let byte_of = |octave: usize| octave % 4 * 8 + octave / 4;
    let (mut offsets, mut gaps) = ([[0.0; 3]; OCTAVE_BATCH], [u64x4::splat(simd, 0); 256]);
    let fours = generators.as_chunks::<4>().0.iter().zip(offsets.as_chunks_mut().0);
    for (generators, offsets) in fours.take(points.len().div_ceil(4)).rev() {
        let mut draws = ShuffleRngs::new(simd, generators.clone(), offsets);
        for gaps in &mut gaps {
            *gaps = *gaps << 8 | draws.next();
        }
        if !draws.none_rejected() {
            return false;
        }
    }
    for point in 0..N {
        let (mut cells, mut within) = ([[0; OCTAVE_BATCH]; 3], [[0.0; 3]; OCTAVE_BATCH]);
        for (octave, (points, offsets)) in points.iter().zip(&offsets).enumerate() {
            for axis in 0..3 {
                (cells[axis][byte_of(octave)], within[octave][axis]) = split(points[point][axis] + offsets[axis]);
            }
        }
        let [x, y, z] = [0, 1, 2].map(
            #[inline(always)]
            |axis| u8x32::load_array(simd, cells[axis]),
        );
        let [west, east] = entries(simd, &gaps, [x, x + 1]);
        let [a, b, c, d] = entries(simd, &gaps, [west + y, east + y, west + y + 1, east + y + 1]);
        let hashes = entries(simd, &gaps, [a + z, b + z, c + z, d + z, a + z + 1, b + z + 1, c + z + 1, d + z + 1]);
        for (octave, (values, within)) in values.iter_mut().zip(within).enumerate() {
            let hash = |east: u8, up: u8, south: u8| hashes[usize::from(east + 2 * up + 4 * south)][byte_of(octave)];
            values[point] = blend(within, hash);
        }
    }
    true
}

/// The shuffled tables' entries at these indices. A table starts as the identity, so undoing the swaps on an index
/// gives its entry.
#[inline(always)]
fn entries<S: Simd, const N: usize>(simd: S, gaps: &[u64x4<S>; 256], mut places: [u8x32<S>; N]) -> [u8x32<S>; N] {
    let mut own = u8x32::splat(simd, 0);
    for gaps in gaps.iter().rev() {
        own -= 1;
        let partner = own + gaps.bitcast::<u8x32<S>>();
        for place in &mut places {
            let swapped: u8x32<S> = (place.simd_eq(own) | place.simd_eq(partner)).to_vector().bitcast();
            *place ^= swapped & (own ^ partner);
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffles_side_by_side_equal_single_ones() {
        // About one shuffle in 300,000 rejects a random number and retries.
        let rejected = (0..).map(Xoroshiro::new).find(|random| {
            let (mut plain, mut counted) = (random.clone(), random.clone());
            Permutation::draw(&mut plain);
            (0..259).for_each(|_| _ = counted.next_long());
            plain != counted
        });
        let points: [_; OCTAVE_BATCH] = std::array::from_fn(|octave| [[octave as f64 * 7.3, -0.4, 19.0]]);
        for isa in Isa::available() {
            for third in [Xoroshiro::new(4), rejected.clone().unwrap()] {
                let mut generators: [_; OCTAVE_BATCH] = std::array::from_fn(|seed| Xoroshiro::new(-1 - seed as i64));
                generators[2] = third;
                let plain = generators.clone().map(|mut random| Permutation::draw(&mut random));
                assert!(four_permutations(isa, generators.first_chunk().unwrap().clone()).eq(plain[..4].to_vec()));
                let mut values = [[0.0]; OCTAVE_BATCH];
                sample_octave(isa, &generators, &points, &mut values);
                for (([value], [[x, y, z]]), plain) in values.into_iter().zip(points).zip(&plain) {
                    assert_eq!(value, plain.perlin(x, y, z));
                }
            }
        }
    }
}
