//! The layers that double a map.
//!
//! Each cell of the parent becomes four. The north-west one keeps its value; the others lie between it and its
//! neighbours to the east and south, and draw from one generator in the order south, east, south-east.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32, u32x8, u64x4};

use crate::lanes::{LANES, first_lanes, load};
use crate::random::{INCREMENT, INVERSE_OF_MULTIPLIER, MULTIPLIER};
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
        Isa::Vector(level) if out.area().width < 48 => {
            dispatch!(level, simd => zoom_patches(simd, seed, parent, out, fuzzy))
        }
        Isa::Vector(level) => dispatch!(level, simd => zoom_runs(simd, seed, parent, out, fuzzy)),
        Isa::Scalar => out.fill_with(|x, z| cell(x, z).0),
    }
}

/// The generators of 32 squares, in the order in which their bytes interleave.
///
/// A zoom reads bits 24 and 25 of a state, and no bit depends on a higher one, so 32-bit lanes do. They hold the
/// low half of a [`Scaled`](crate::random::Scaled) state.
#[derive(Clone, Copy)]
struct Generators<S: Simd>([u32x8<S>; 4]);

const M: u32 = MULTIPLIER as u32;

impl<S: Simd> Generators<S> {
    /// Twice each square's column, or with `ROW` its row, times M, where they lie in rows of `WIDTH`. Vector `n` takes the
    /// squares `n`, `n + 4`, `n + 8` and so on.
    #[inline(always)]
    fn places<const WIDTH: usize, const ROW: bool>(simd: S, first: i32) -> Self {
        let places = const {
            let (mut places, mut square) = ([[0; 8]; 4], 0);
            while square < LANES {
                places[square % 4][square / 4] =
                    M.wrapping_mul(2 * if ROW { square / WIDTH } else { square % WIDTH } as u32);
                square += 1;
            }
            places
        };
        Self::of(
            #[inline(always)]
            |n| u32x8::load_array(simd, places[n]) + M.wrapping_mul((first << 1) as u32),
        )
    }

    #[inline(always)]
    fn of(vector: impl Fn(usize) -> u32x8<S>) -> Self {
        Self([vector(0), vector(1), vector(2), vector(3)])
    }

    /// The four vectors step together, so that their products overlap in the processor.
    #[inline(always)]
    fn mix(self, addend: Self) -> Self {
        Self::of(
            #[inline(always)]
            |n| self.0[n] * (self.0[n] + INCREMENT as u32) + addend.0[n],
        )
    }

    /// Bits 24 to 31 of each square's state.
    #[inline(always)]
    fn draw(self) -> u8x32<S> {
        let Self([a, b, c, d]) = Self::of(
            #[inline(always)]
            |n| self.0[n] * INVERSE_OF_MULTIPLIER as u32,
        );
        ((a >> 24) | ((b >> 24) << 8) | ((c >> 24) << 16) | (d & 0xff00_0000)).bitcast()
    }
}

/// The draws for the south, the east and the middle of 32 squares, in rows of `WIDTH` from the parent's cell (x, z).
#[inline(always)]
fn draws<S: Simd, const WIDTH: usize>(simd: S, seed: &LayerSeed, x: i32, z: i32) -> [u8x32<S>; 3] {
    let (x, z) = (Generators::places::<WIDTH, false>(simd, x), Generators::places::<WIDTH, true>(simd, z));
    let addend = Generators([u32x8::splat(simd, seed.addend.0 as u32); 4]);
    let south = Generators::of(
        #[inline(always)]
        |n| x.0[n] + seed.start.0 as u32,
    )
    .mix(z)
    .mix(x)
    .mix(z);
    let east = south.mix(addend);
    [south.draw(), east.draw(), east.mix(addend).draw()]
}

#[inline(always)]
fn middle<S: Simd>([a, b, c, d]: [u8x32<S>; 4], draw: u8x32<S>, fuzzy: bool) -> u8x32<S> {
    let (western, northern) = ((draw & 1).simd_eq(0), (draw & 2).simd_eq(0));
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

/// The parent's cells that become the squares which cover `area`, and those squares.
fn squares(area: Area) -> (Area, Area) {
    let squares = Area::between(area.x >> 1, area.z >> 1, (area.end_x() + 1) >> 1, (area.end_z() + 1) >> 1);
    (squares, Area::new(squares.x * 2, squares.z * 2, squares.width * 2, squares.depth * 2))
}

/// For a narrow map, in which most of a run would be wasted: 8 by 4 squares at a time.
#[inline(always)]
fn zoom_patches<S: Simd>(simd: S, seed: &LayerSeed, parent: &Grid, out: &mut Grid, fuzzy: bool) {
    let ((squares, frame), stride) = (squares(out.area()), parent.stride());
    let places = out.framed(Area { width: 64, ..frame }).as_chunks_mut::<16>().0.as_chunks_mut::<4>().0;
    for (z, places) in (squares.z..squares.end_z()).step_by(4).zip(places.as_chunks_mut::<8>().0) {
        for (column, x) in (0..4).zip((squares.x..squares.end_x()).step_by(8)) {
            let cells = &Biome::as_bytes(parent.onward(x, z))[..4 * stride + 9];
            let word = |row: usize, east: usize| {
                u64::from_ne_bytes(*cells[row * stride + east..].first_chunk().unwrap_or(&[0; 8]))
            };
            let words = |south: usize, east: usize| {
                [word(south, east), word(south + 1, east), word(south + 2, east), word(south + 3, east)]
            };
            let (a, b) =
                (u64x4::load_array(simd, words(0, 0)).bitcast(), u64x4::load_array(simd, words(0, 1)).bitcast());
            let (c, d) =
                (u64x4::load_array(simd, words(1, 0)).bitcast(), u64x4::load_array(simd, words(1, 1)).bitcast());
            let (mut upper, mut lower) = ([0; 2 * LANES], [0; 2 * LANES]);
            store_squares([a, b, c, d], draws::<S, 8>(simd, seed, x, z), fuzzy, &mut upper, &mut lower);
            for (row, (upper, lower)) in upper.as_chunks().0.iter().zip(lower.as_chunks().0).enumerate() {
                (places[2 * row][column], places[2 * row + 1][column]) = (*upper, *lower);
            }
        }
    }
}

#[inline(always)]
fn zoom_runs<S: Simd>(simd: S, seed: &LayerSeed, parent: &Grid, out: &mut Grid, fuzzy: bool) {
    let (squares, frame) = squares(out.area());
    // Rows get room for whole runs, as one run writes to two of them.
    let runs = (squares.width as usize).div_ceil(LANES);
    let stride = runs * 2 * LANES;
    let rows = out.framed(Area { width: stride as u32, ..frame }).chunks_exact_mut(2 * stride);
    for (z, rows) in (squares.z..squares.end_z()).zip(rows) {
        let north = parent.onward(squares.x, z);
        let (north, south) = (&north[..=runs * LANES], &north[parent.stride()..][..=runs * LANES]);
        let (upper, lower) = rows.split_at_mut(stride);
        let (upper, lower) = (&mut upper.as_chunks_mut().0[..runs], &mut lower.as_chunks_mut().0[..runs]);
        for run in 0..runs {
            let (at, upper, lower) = (run * LANES, &mut upper[run], &mut lower[run]);
            let [a, b] = [load(simd, north, at), load(simd, north, at + 1)];
            let [c, d] = [load(simd, south, at), load(simd, south, at + 1)];
            let mixed = ((a ^ b) | (a ^ c) | (a ^ d)).simd_ne(0).to_bitmask();
            if mixed & first_lanes(squares.width as usize - at) == 0 {
                (*upper, *lower) = ([north[at].0; 2 * LANES], [north[at].0; 2 * LANES]);
                continue;
            }
            store_squares([a, b, c, d], draws::<S, LANES>(simd, seed, squares.x + at as i32, z), fuzzy, upper, lower);
        }
    }
}

#[inline(always)]
fn store_squares<S: Simd>(
    [a, b, c, d]: [u8x32<S>; 4],
    [south, east, any]: [u8x32<S>; 3],
    fuzzy: bool,
    upper: &mut [u8; 2 * LANES],
    lower: &mut [u8; 2 * LANES],
) {
    store_pairs(a, (east & 1).simd_eq(0).select(a, b), upper);
    store_pairs((south & 1).simd_eq(0).select(a, c), middle([a, b, c, d], any, fuzzy), lower);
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
