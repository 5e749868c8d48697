//! A SIMD prefilter on the positions at which a grid tries its structures, for eight seeds at once.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8, i64x8, u64x8};
use worldloom_model::Area;
use worldloom_noise::Jump;
use worldloom_noise::simd::Isa;
use worldloom_structures::start_rule::Grid;

use super::shape::Shape;

/// How many values a 31-bit random number can have.
const DRAWS: f64 = (1_u32 << 31) as f64;

/// The condition that a grid makes at least `count` structure attempts in a place. Only a seed's low 48 bits matter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempts {
    /// The structure's placement grid.
    pub(super) grid: Grid,
    /// An attempt stands this many blocks east and south of its chunk's corner.
    pub(super) offset: i32,
    /// An attempt counts if it stands in this shape's blocks, and within its radius if it has one.
    pub(super) place: Shape,
    /// How many attempts must count.
    pub(super) count: usize,
}

impl Attempts {
    /// The cells of the grid that touch the place.
    pub(super) fn regions(&self) -> Area {
        self.place.blocks.coarsen(16 * u32::from(self.grid.spacing))
    }

    /// Keeps the seeds that meet the condition, and a few in a billion that do not.
    pub(super) fn retain(&self, seeds: &mut Vec<i64>) {
        if let Isa::Vector(level) = Isa::detect() {
            dispatch!(level, simd => self.retain_in_lanes(simd, seeds));
        }
    }

    #[inline(always)]
    fn retain_in_lanes<S: Simd>(&self, simd: S, seeds: &mut Vec<i64>) {
        let Self { grid, offset, place: Shape { blocks, centre, radius }, count } = *self;
        let range = grid.spacing - grid.separation;
        // For each region: the number that it adds to the seed, and its first position relative to the place's centre.
        let region = |Area { x, z, .. }| {
            let addend = i64::from(x) * 341_873_128_712 + i64::from(z) * 132_897_987_541 + grid.salt;
            let first = |region: i32, middle: i32| f64::from(region * 16 * i32::from(grid.spacing) + offset - middle);
            (addend as u64, first(x, centre.0), first(z, centre.1))
        };
        let regions: Vec<_> = self.regions().tiles(1, 1).map(region).collect();
        let [west, east] = [blocks.x, blocks.end_x()].map(|x| f64::from(x - centre.0));
        let [north, south] = [blocks.z, blocks.end_z()].map(|z| f64::from(z - centre.1));
        let farthest = radius.map_or(f64::INFINITY, |radius| f64::from(radius).powi(2));

        let (len, mut kept) = (seeds.len(), 0);
        seeds.resize(len.next_multiple_of(8), 0);
        for first in (0..len).step_by(8) {
            let worlds: u64x8<S> = i64x8::from_slice(simd, &seeds[first..first + 8]).bitcast();
            let mut inside = f64x8::splat(simd, 0.0);
            for &(addend, first_x, first_z) in &regions {
                let once = step((worlds + addend) ^ Jump::STEP.multiplier);
                let (bits_x, bits_z) = (top_bits(once), top_bits(step(once)));
                let (x, z) = (below(bits_x, range) * 16.0 + first_x, below(bits_z, range) * 16.0 + first_z);
                let in_blocks = x.simd_ge(west) & x.simd_lt(east) & z.simd_ge(north) & z.simd_lt(south);
                // After the very highest values Java's `nextInt` calls the RNG again, so the attempt may be anywhere.
                let unknown = bits_x.max(bits_z).simd_gt(DRAWS - f64::from(range));
                inside = (in_blocks & (x * x + z * z).simd_le(farthest) | unknown).select(inside + 1.0, inside);
            }
            let mut passed = inside.simd_ge(count as f64).to_bitmask() & ((1 << (len - first).min(8)) - 1);
            while passed != 0 {
                seeds[kept] = seeds[first + passed.trailing_zeros() as usize];
                (kept, passed) = (kept + 1, passed & (passed - 1));
            }
        }
        seeds.truncate(kept);
    }
}

/// One step of Java's LCG. Bits above the 48th are not masked off, since they never affect a lower one.
#[inline(always)]
fn step<S: Simd>(state: u64x8<S>) -> u64x8<S> {
    state * Jump::STEP.multiplier + Jump::STEP.addend
}

/// The top 31 of a state's 48 bits.
#[inline(always)]
fn top_bits<S: Simd>(state: u64x8<S>) -> f64x8<S> {
    /// The least double whose last bit is worth 1.
    const WHOLE: f64 = (1_u64 << 52) as f64;
    (((state << 16) >> 33) ^ WHOLE.to_bits()).bitcast::<f64x8<S>>() - WHOLE
}

/// Java's `nextInt(range)`. Adding 0.5 keeps the quotient clear of whole numbers, so rounding cannot change its floor.
#[inline(always)]
fn below<S: Simd>(bits: f64x8<S>, range: u16) -> f64x8<S> {
    let size = f64::from(range);
    if range.is_power_of_two() {
        (bits * (size / DRAWS)).floor()
    } else {
        bits - ((bits + 0.5) * size.recip()).floor() * size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_keep_the_seeds_that_the_grid_gives() {
        let border = Area::around(0, 0, 30_000_000);
        let places =
            [Shape::circle((-70, 29_000_000), 300, border), Shape::rectangle(Area::new(-400, 16, 640, 320), border)];
        for (place, separation) in places.into_iter().zip([8, 16]).chain(places.into_iter().zip([16, 9])) {
            let attempts =
                Attempts { grid: Grid { spacing: 32, separation, salt: 14_357_620 }, offset: 9, place, count: 2 };
            let counts = |seed: i64, Area { x, z, .. }| {
                let block = attempts.grid.chunk_in(seed, x, z).block(9, 0, 9);
                let is_near = |radius| place.squared_distance(block.x, block.z) <= i64::from(radius).pow(2);
                place.blocks.contains(block.x, block.z) && place.radius.is_none_or(is_near)
            };
            let all: Vec<i64> = super::super::Seeds::random(1).take(3001).iter().collect();
            let enough =
                |seed: &i64| attempts.regions().tiles(1, 1).filter(|&region| counts(*seed, region)).count() >= 2;
            let expected: Vec<i64> = all.iter().copied().filter(enough).collect();
            assert!((1..all.len()).contains(&expected.len()), "{place:?}");
            for isa in Isa::available() {
                let (Isa::Vector(level), mut seeds) = (isa, all.clone()) else { continue };
                dispatch!(level, simd => attempts.retain_in_lanes(simd, &mut seeds));
                assert_eq!(seeds, expected, "{isa:?}");
            }
        }
    }
}
