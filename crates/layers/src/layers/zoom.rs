//! The layers that double a map.
//!
//! Each cell of the parent becomes four. The north-west one keeps its value; the others lie between it and its
//! neighbours to the east and south, and use one RNG in the order south, east, south-east.

use fearless_simd::dispatch;

use super::zoom_lanes::{zoom_blocks, zoom_patches};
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

pub(super) fn parent_area(area: Area) -> Area {
    Area::between(area.x >> 1, area.z >> 1, (area.end_x() >> 1) + 1, (area.end_z() >> 1) + 1)
}

/// The parent's cells around (x, z): north-west, north-east, south-west, south-east. On an even row or column two of
/// them coincide.
fn corners(x: i32, z: i32) -> [(i32, i32); 4] {
    let (west, east, north, south) = (x >> 1, (x + 1) >> 1, z >> 1, (z + 1) >> 1);
    [(west, north), (east, north), (west, south), (east, south)]
}

/// The index of the value that is more common than any other of the four, if there is one.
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

/// Doubles `parent` into `out`. Only the bits of `mask` need to be right in the result.
pub(super) fn zoom<const FUZZY: bool>(seed: &LayerSeed, parent: &Grid, out: &mut Grid, mask: u8) {
    let cell = |x, z| {
        let (x, z) = origin(seed, parent, x, z, FUZZY);
        (parent.get(x, z), parent.number(x, z))
    };
    match seed.isa {
        _ if parent.has_numbers() => out.fill_with_numbers(cell),
        Isa::Vector(level) if out.area().width < 48 => {
            dispatch!(level, simd => zoom_patches(simd, seed, parent, out, FUZZY))
        }
        Isa::Vector(level) => dispatch!(level, simd => zoom_blocks::<_, FUZZY>(simd, *seed, parent, out, mask)),
        Isa::Scalar => out.fill_with(|x, z| cell(x, z).0),
    }
}

macro_rules! copying_zoom {
    ($layer:ty, fuzzy: $fuzzy:literal) => {
        impl Layer for $layer {
            fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
                zoom::<$fuzzy>(seed, parents[0], out, u8::MAX);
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
