//! The layers that double a map.
//!
//! Each cell of the parent becomes four. The north-west one keeps its value; the others lie between it and its
//! neighbours to the east and south, and draw from one generator in the order south, east, south-east.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8};

use crate::lanes::{LANES, load};
use crate::random::{INCREMENT, MULTIPLIER};
use crate::{Area, Biome, BiomeSet, CellRng, Grid, Isa, Layer, LayerSeed};

/// Doubles the map. The middle of four cells takes the value that most of them have.
#[derive(Clone, Copy, Debug)]
pub struct ZoomLayer;

/// Doubles the map. The middle of four cells takes any of their values.
#[derive(Clone, Copy, Debug)]
pub struct FuzzyZoomLayer;

/// Doubles a map of numbers, with random values between each two. In a map without numbers it blends the ids.
#[derive(Clone, Copy, Debug)]
pub struct SmoothZoomLayer;

fn parent_area(area: Area) -> Area {
    Area::between(area.x >> 1, area.z >> 1, (area.end_x() >> 1) + 1, (area.end_z() >> 1) + 1)
}

/// The parent's cells around (x, z): north-west, north-east, south-west, south-east. On an even row or column two of
/// them coincide.
fn corners(x: i32, z: i32) -> [(i32, i32); 4] {
    let (west, east, north, south) = (x >> 1, (x + 1) >> 1, z >> 1, (z + 1) >> 1);
    [(west, north), (east, north), (west, south), (east, south)]
}

/// Which of the four is more common than any other.
fn commonest(values: [i32; 4]) -> Option<usize> {
    let counts = values.map(|value| values.iter().filter(|&&other| other == value).count());
    let most = counts.into_iter().max()?;
    counts.iter().position(|&count| count == most).filter(|_| most > 2 || counts.contains(&1) && most == 2)
}

/// The parent's cell that (x, z) copies.
fn origin(seed: &LayerSeed, parent: &Grid, x: i32, z: i32, fuzzy: bool) -> (i32, i32) {
    let corners = corners(x, z);
    if (x | z) & 1 == 0 {
        return corners[0];
    }
    let mut rng = seed.at(x & !1, z & !1);
    let (south, east, any) = (rng.pick(&[0, 2]), rng.pick(&[0, 1]), rng.pick(&[0, 1, 2, 3]));
    corners[match (x & 1, z & 1) {
        (0, _) => south,
        (_, 0) => east,
        _ if fuzzy => any,
        _ => commonest(corners.map(|(x, z)| parent.number(x, z))).unwrap_or(any),
    }]
}

fn zoom(seed: &LayerSeed, parent: &Grid, out: &mut Grid, fuzzy: bool) {
    let cell = |x, z| {
        let (x, z) = origin(seed, parent, x, z, fuzzy);
        (parent.get(x, z), parent.number(x, z))
    };
    match seed.isa {
        _ if parent.has_numbers() => out.fill_with_numbers(cell),
        Isa::Vector(level) => dispatch!(level, simd => zoom_runs(simd, seed, parent, out, fuzzy)),
        Isa::Scalar => out.fill_with(|x, z| cell(x, z).0),
    }
}

#[inline(always)]
fn mix<S: Simd>(state: u32x8<S>, addend: u32x8<S>) -> u32x8<S> {
    state * (state * MULTIPLIER as u32 + INCREMENT as u32) + addend
}

/// The three draws of 32 squares from the parent's cell (x, z) eastward: south in bit 0, east in bit 1, and the middle
/// in bits 2 and 3.
///
/// They are bits 24 and 25 of a state, and no bit of a state depends on a higher one, so 32-bit lanes do.
#[inline(always)]
fn draws<S: Simd>(simd: S, seed: &LayerSeed, x: i32, z: i32) -> u8x32<S> {
    let (z, addend) = (u32x8::splat(simd, (z << 1) as u32), u32x8::splat(simd, seed.addend as u32));
    let mut bytes = u32x8::splat(simd, 0);
    // Each round fills one byte of every lane, so it takes every fourth square.
    for round in 0..4 {
        let x = u32x8::from_slice(simd, &[0, 8, 16, 24, 32, 40, 48, 56]) + ((x + round) << 1) as u32;
        let south = mix(mix(mix(x + seed.start as u32, z), x), z);
        let east = mix(south, addend);
        let middle = mix(east, addend);
        bytes = (bytes >> 8) | (south & (1 << 24)) | ((east & (1 << 24)) << 1) | ((middle & (3 << 24)) << 2);
    }
    bytes.bitcast()
}

#[inline(always)]
fn middle<S: Simd>([a, b, c, d]: [u8x32<S>; 4], draws: u8x32<S>, fuzzy: bool) -> u8x32<S> {
    let (western, northern) = ((draws & 4).simd_eq(0), (draws & 8).simd_eq(0));
    let any = northern.select(western.select(a, b), western.select(c, d));
    if fuzzy {
        return any;
    }
    let first_paired = a.simd_eq(b) | a.simd_eq(c) | a.simd_eq(d);
    let second_paired = b.simd_eq(c) | b.simd_eq(d);
    let rest_paired = second_paired | c.simd_eq(d);
    // Two pairs and no pair are ties. With three alike, the first is one of them if the others hold a pair.
    let three = (a.simd_eq(b) & second_paired) | (a.simd_eq(c) & c.simd_eq(d));
    let tie = !(first_paired ^ rest_paired) & !three;
    tie.select(any, first_paired.select(a, second_paired.select(b, c)))
}

#[inline(always)]
fn zoom_runs<S: Simd>(simd: S, seed: &LayerSeed, parent: &Grid, out: &mut Grid, fuzzy: bool) {
    let area = out.area();
    let squares = Area::between(area.x >> 1, area.z >> 1, (area.end_x() + 1) >> 1, (area.end_z() + 1) >> 1);
    let frame = Area::new(squares.x * 2, squares.z * 2, squares.width * 2, squares.depth * 2);
    // Rows get room for whole runs, as one run writes to two of them.
    let stride = (frame.width as usize).next_multiple_of(2 * LANES);
    let rows = out.framed(Area { width: stride as u32, ..frame }).chunks_exact_mut(2 * stride);
    for (z, rows) in (squares.z..squares.end_z()).zip(rows) {
        let north = parent.onward(squares.x, z);
        let (north, south) = (&north[..stride / 2 + 1], &north[parent.stride()..][..stride / 2 + 1]);
        let (upper, lower) = rows.split_at_mut(stride);
        let runs = upper.as_chunks_mut().0.iter_mut().zip(lower.as_chunks_mut().0);
        for (at, (upper, lower)) in (0..stride / 2).step_by(LANES).zip(runs) {
            let [a, b] = [load(simd, north, at), load(simd, north, at + 1)];
            let [c, d] = [load(simd, south, at), load(simd, south, at + 1)];
            if ((a ^ b) | (a ^ c) | (a ^ d)).simd_eq(0).all_true() {
                store_pairs(a, a, upper);
                store_pairs(a, a, lower);
                continue;
            }
            let draws = draws(simd, seed, squares.x + at as i32, z);
            store_pairs(a, (draws & 2).simd_eq(0).select(a, b), upper);
            store_pairs((draws & 1).simd_eq(0).select(a, c), middle([a, b, c, d], draws, fuzzy), lower);
        }
    }
}

#[inline(always)]
fn store_pairs<S: Simd>(even: u8x32<S>, odd: u8x32<S>, out: &mut [u8; 2 * LANES]) {
    let (first, second) = even.interleave(odd);
    first.store_slice(&mut out[..LANES]);
    second.store_slice(&mut out[LANES..]);
}

macro_rules! copying_zoom {
    ($layer:ty, fuzzy: $fuzzy:literal) => {
        impl Layer for $layer {
            fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
                zoom(seed, parents[0], out, $fuzzy);
            }

            fn zoom(&self) -> u32 {
                2
            }

            fn needs(&self, _: usize, area: Area) -> Area {
                parent_area(area)
            }

            fn offspring(&self, from: Biome) -> BiomeSet {
                BiomeSet::of(&[from])
            }
        }
    };
}

copying_zoom!(ZoomLayer, fuzzy: false);
copying_zoom!(FuzzyZoomLayer, fuzzy: true);

fn between(from: i32, to: i32, rng: &mut CellRng) -> i32 {
    from.wrapping_add(to.wrapping_sub(from).wrapping_mul(rng.next_int(256) as i32) / 256)
}

impl Layer for SmoothZoomLayer {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        let parent = parents[0];
        let number = |x, z| {
            let [north_west, north_east, south_west, south_east] = corners(x, z).map(|(x, z)| parent.number(x, z));
            let rng = &mut seed.at(x & !1, z & !1);
            let (south, east) = (between(north_west, south_west, rng), between(north_west, north_east, rng));
            match (x & 1, z & 1) {
                (0, _) => south,
                (_, 0) => east,
                _ => between(between(north_west, north_east, rng), between(south_west, south_east, rng), rng),
            }
        };
        if parent.has_numbers() {
            out.fill_with_numbers(|x, z| super::weather::shaded(number(x, z)));
        } else {
            out.fill_with(|x, z| Biome(number(x, z) as u8));
        }
    }

    fn zoom(&self) -> u32 {
        2
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        parent_area(area)
    }
}
