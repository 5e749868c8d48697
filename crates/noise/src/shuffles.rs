//! Several of Xoroshiro's shuffles at once. Seeding a noise is nearly all shuffling.

use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8, u64x4};

use crate::permutation::{blend, split};
use crate::simd::Isa;
use crate::{NoiseRandom, Permutation, Xoroshiro};

/// Four generators that draw a shuffle's partners.
struct Draws<S: Simd> {
    low: u64x4<S>,
    high: u64x4<S>,
    bound: u64x4<S>,
    least: u32x8<S>,
}

impl<S: Simd> Draws<S> {
    /// Draws each generator's offsets first.
    #[inline(always)]
    fn new(simd: S, mut generators: [Xoroshiro; 4], offsets: &mut [[f64; 3]; 4]) -> Self {
        for (offsets, random) in offsets.iter_mut().zip(&mut generators) {
            *offsets = [random.offset(), random.offset(), random.offset()];
        }
        // Seeing where they come from, the compiler would keep the states in eight plain registers.
        let [low, high] = black_box([0, 1].map(|word| generators.each_ref().map(|random| random.state()[word])));
        Self {
            low: u64x4::load_array(simd, low),
            high: u64x4::load_array(simd, high),
            bound: u64x4::splat(simd, 256),
            least: u32x8::splat(simd, u32::MAX),
        }
    }

    /// How far the next place's partner lies after it.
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

    /// Whether the game would have taken none of these draws again.
    #[inline(always)]
    fn are_sound(&self) -> bool {
        self.least.bitcast::<u64x4<S>>().to_array().iter().all(|&halves| halves as u32 >= 256)
    }
}

/// What [`Permutation::draw`] gives for each of four generators.
pub(crate) fn four_permutations(isa: Isa, generators: [Xoroshiro; 4]) -> impl Iterator<Item = Permutation> {
    // The partners of eight places at a time, for each generator.
    let (mut offsets, mut partners) = ([[0.0; 3]; 4], [[0; 4]; 32]);
    let sound = match isa {
        Isa::Vector(level) => dispatch!(level, simd => {
            let mut draws = Draws::new(simd, generators.clone(), &mut offsets);
            for (eighth, partners) in (0_u64..).zip(&mut partners) {
                let mut gaps = u64x4::splat(simd, 0);
                for _ in 0..8 {
                    gaps = gaps >> 8 | draws.next() << 56;
                }
                *partners = (gaps + (0x0706_0504_0302_0100 + eighth * 0x0808_0808_0808_0808)).to_array();
            }
            draws.are_sound()
        }),
        Isa::Scalar => false,
    };
    generators.into_iter().enumerate().map(move |(lane, mut random)| match sound {
        true => Permutation::shuffled(offsets[lane], |eighth| partners[eighth][lane]),
        false => Permutation::draw(&mut random),
    })
}

/// How many octaves [`glimpse`] reads at once.
pub(crate) const GLIMPSED: usize = 32;

/// Reads each generator's octave at its own points, as [`Permutation::perlin`] would.
///
/// A point needs only 14 entries of a table. So no table is made: those entries are followed back through the swaps.
pub(crate) fn glimpse<const N: usize>(
    isa: Isa,
    generators: &[Xoroshiro; GLIMPSED],
    points: &[[[f64; 3]; N]],
    values: &mut [[f64; N]],
) {
    if !matches!(isa, Isa::Vector(level) if dispatch!(level, simd => glimpse_lanes(simd, generators, points, values))) {
        for ((random, points), values) in generators.iter().zip(points).zip(values) {
            let permutation = Permutation::draw(&mut random.clone());
            *values = points.map(|[x, y, z]| permutation.perlin(x, y, z));
        }
    }
}

/// False if some draw is not sound.
#[inline(always)]
fn glimpse_lanes<S: Simd, const N: usize>(
    simd: S,
    generators: &[Xoroshiro; GLIMPSED],
    points: &[[[f64; 3]; N]],
    values: &mut [[f64; N]],
) -> bool {
    // Each four generators fill one byte of every word.
    let byte_of = |octave: usize| octave % 4 * 8 + octave / 4;
    let (mut offsets, mut gaps) = ([[0.0; 3]; GLIMPSED], [u64x4::splat(simd, 0); 256]);
    let fours = generators.as_chunks::<4>().0.iter().zip(offsets.as_chunks_mut().0);
    for (generators, offsets) in fours.take(points.len().div_ceil(4)).rev() {
        let mut draws = Draws::new(simd, generators.clone(), offsets);
        for gaps in &mut gaps {
            *gaps = *gaps << 8 | draws.next();
        }
        if !draws.are_sound() {
            return false;
        }
    }
    for point in 0..N {
        let (mut cells, mut within) = ([[0; GLIMPSED]; 3], [[0.0; 3]; GLIMPSED]);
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

/// What the tables hold at these places. A table starts with each place's own number, so that is where it came from.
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
        // About one shuffle in 300,000 takes a draw again.
        let rejected = (0..).map(Xoroshiro::new).find(|random| {
            let (mut plain, mut counted) = (random.clone(), random.clone());
            Permutation::draw(&mut plain);
            (0..259).for_each(|_| _ = counted.next_long());
            plain != counted
        });
        let points: [_; GLIMPSED] = std::array::from_fn(|octave| [[octave as f64 * 7.3, -0.4, 19.0]]);
        for isa in Isa::available() {
            for third in [Xoroshiro::new(4), rejected.clone().unwrap()] {
                let mut generators: [_; GLIMPSED] = std::array::from_fn(|seed| Xoroshiro::new(-1 - seed as i64));
                generators[2] = third;
                let plain = generators.clone().map(|mut random| Permutation::draw(&mut random));
                assert!(four_permutations(isa, generators.first_chunk().unwrap().clone()).eq(plain[..4].to_vec()));
                let mut values = [[0.0]; GLIMPSED];
                glimpse(isa, &generators, &points, &mut values);
                for (([value], [[x, y, z]]), plain) in values.into_iter().zip(points).zip(&plain) {
                    assert_eq!(value, plain.perlin(x, y, z));
                }
            }
        }
    }
}
