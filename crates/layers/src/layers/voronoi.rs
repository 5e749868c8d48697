//! The last zoom, from 1:4 to blocks.
//!
//! Each cell of the parent has a centre that strays from its place, and each block joins the nearest of the centres
//! around it. The blocks between the same four cells form a *square* of 4 by 4.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u8x16, u32x16};
use sha2::{Digest, Sha256};
use smallvec::SmallVec;

use crate::grid::LANES;
use crate::lanes::{load, set_lanes};
use crate::random::Scaled;
use crate::{Area, Biome, BiomeSet, Grid, Isa, Layer, LayerSeed};

/// Zooms by four, with ragged borders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VoronoiZoom {
    /// Up to Java 1.14: cell centres are jittered in two dimensions, by the layer's own RNG.
    #[default]
    Salted,
    /// From Java 1.15: cell centres are jittered in three dimensions, by a hash of the world seed. The overworld is
    /// read at y 0.
    Hashed,
}

/// The four cells around a square, as steps east and south.
const CORNERS: [(i32, i32); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// A cell is this many units wide, and a centre strays in steps of 9 units, so distances are exact in 32 bits.
const CELL: i32 = 10_240;

/// One of the two ways to place centres.
trait Centres {
    /// The jitter of a cell's centre along x and z, and the centre's squared distance from the plane, in units. In
    /// three dimensions, a cell has one centre below the plane and one above.
    fn of(&self, x: i32, z: i32) -> impl IntoIterator<Item = [i32; 3]>;

    /// Picks the corner for a block that is equally near to several centres. Each centre is given as its corner, and 1
    /// if it is above the plane.
    fn break_tie(&self, nearest: impl Iterator<Item = (usize, usize)>) -> usize;

    /// The corner that a block joins. Its x and z are counted from the first square.
    fn nearest(&self, x: i32, z: i32) -> usize {
        let mut distances = SmallVec::<[_; 8]>::new();
        for (corner, (east, south)) in CORNERS.into_iter().enumerate() {
            for (level, [stray_x, stray_z, off_plane]) in
                self.of((x >> 2) + east, (z >> 2) + south).into_iter().enumerate()
            {
                let along_x = (x & 3) * (CELL / 4) - (stray_x + CELL * east);
                let along_z = (z & 3) * (CELL / 4) - (stray_z + CELL * south);
                distances.push((along_x * along_x + along_z * along_z + off_plane, (corner, level)));
            }
        }
        distances.sort_unstable();
        let (least, (corner, _)) = distances[0];
        let nearest = distances.iter().take_while(|(distance, _)| *distance == least).map(|&(_, centre)| centre);
        if distances[1].0 == least { self.break_tie(nearest) } else { corner }
    }
}

struct Salted<'a>(&'a LayerSeed<'a>);

impl Centres for Salted<'_> {
    #[inline(always)]
    fn of(&self, x: i32, z: i32) -> impl IntoIterator<Item = [i32; 3]> {
        let mut rng = self.0.at(x << 2, z << 2);
        [[9 * (rng.next_int(1024) as i32 - 512), 9 * (rng.next_int(1024) as i32 - 512), 0]]
    }

    fn break_tie(&self, _: impl Iterator<Item = (usize, usize)>) -> usize {
        // PARITY: a tie goes to the south-east corner, even if that is the farthest.
        3
    }
}

struct Hashed(Scaled);

impl Hashed {
    fn new(seed: i64) -> Self {
        let hash = Sha256::digest(seed.to_le_bytes());
        Self(Scaled::new(u64::from_le_bytes(std::array::from_fn(|byte| hash[byte]))))
    }

    /// The random jitter of a cell's centre along x, y and z.
    #[inline(always)]
    fn draws(&self, x: i32, y: i32, z: i32) -> [i32; 3] {
        let (x, y, z) = (Scaled::new(x as u64), Scaled::new(y as u64), Scaled::new(z as u64));
        let first = self.0.mix(x).mix(y).mix(z).mix(x).mix(y).mix(z);
        let (second, draw) = (first.mix(self.0), |state: Scaled| ((state.get() >> 24) & 1023) as i32 - 512);
        [draw(first), draw(second), draw(second.mix(self.0))]
    }
}

impl Centres for Hashed {
    #[inline(always)]
    fn of(&self, x: i32, z: i32) -> impl IntoIterator<Item = [i32; 3]> {
        let (below, above) = (self.draws(x, -1, z), self.draws(x, 0, z));
        let centre = |[x, y, z]: [i32; 3], height: i32| [-9 * x, -9 * z, (9 * y + height).pow(2)];
        [centre(below, CELL / 2), centre(above, -CELL / 2)]
    }

    fn break_tie(&self, nearest: impl Iterator<Item = (usize, usize)>) -> usize {
        nearest.min_by_key(|&(corner, level)| (CORNERS[corner].0, level, corner)).map_or(0, |(corner, _)| corner)
    }
}

/// The squares that cover an area of blocks. A square starts two blocks into its north-west cell.
fn squares(area: Area) -> Area {
    Area { x: area.x - 2, z: area.z - 2, ..area }.coarsen(4)
}

fn zoom(centres: &impl Centres, isa: Isa, parent: &Grid, out: &mut Grid) {
    match isa {
        Isa::Vector(level) => dispatch!(level, simd => zoom_squares(simd, centres, parent, out)),
        Isa::Scalar => out.fill_with(|x, z| {
            let (east, south) = CORNERS[centres.nearest(x - 2, z - 2)];
            parent.get(((x - 2) >> 2) + east, ((z - 2) >> 2) + south)
        }),
    }
}

/// Fills every square with its north-west cell, then works out those whose corners differ.
#[inline(always)]
fn zoom_squares<S: Simd>(simd: S, centres: &impl Centres, parent: &Grid, out: &mut Grid) {
    let squares = squares(out.area());
    let (count, stride) = (squares.width as usize, (squares.width as usize * 4).next_multiple_of(64));
    let frame = Area::new(squares.x * 4 + 2, squares.z * 4 + 2, stride as u32, squares.depth * 4);
    for (z, rows) in (squares.z..squares.end_z()).zip(out.framed(frame).chunks_exact_mut(4 * stride)) {
        let (north, south) = (parent.onward(squares.x, z), parent.onward(squares.x, z + 1));
        for at in (0..count).step_by(16) {
            let cells = u8x16::from_slice(simd, &Biome::as_bytes(north)[at..at + 16]);
            for row in 0..4 {
                u8x16::store_four_interleaved([cells; 4], &mut rows[row * stride + 4 * at..][..64]);
            }
        }
        for at in (0..count).step_by(LANES) {
            let own = load(simd, north, at);
            let differences =
                (own ^ load(simd, north, at + 1)) | (own ^ load(simd, south, at)) | (own ^ load(simd, south, at + 1));
            for lane in set_lanes(differences.simd_ne(0), count - at) {
                let at = at + lane;
                let blocks = square(
                    simd,
                    centres,
                    squares.x + at as i32,
                    z,
                    [north[at], north[at + 1], south[at], south[at + 1]],
                );
                for row in 0..4 {
                    rows[row * stride + 4 * at..][..4].copy_from_slice(&blocks[4 * row..][..4]);
                }
            }
        }
    }
}

/// The 16 blocks of one square.
#[inline(always)]
fn square<S: Simd>(simd: S, centres: &impl Centres, x: i32, z: i32, corners: [Biome; 4]) -> [u8; 16] {
    let blocks_x = i32x16::from_slice(simd, &[0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3]) * (CELL / 4);
    let blocks_z = i32x16::from_slice(simd, &[0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]) * (CELL / 4);
    let (mut least, mut chosen) = (i32x16::splat(simd, i32::MAX), u32x16::splat(simd, 0));
    let mut tied = least.simd_eq(0);
    for ((east, south), biome) in CORNERS.into_iter().zip(corners) {
        for [stray_x, stray_z, off_plane] in centres.of(x + east, z + south) {
            let (along_x, along_z) = (blocks_x - (stray_x + CELL * east), blocks_z - (stray_z + CELL * south));
            let distance = along_x * along_x + along_z * along_z + off_plane;
            tied |= distance.simd_eq(least);
            chosen = distance.simd_lt(least).select(u32x16::splat(simd, biome.0.into()), chosen);
            least = least.min(distance);
        }
    }
    if tied.any_true() {
        return std::array::from_fn(|block| {
            corners[centres.nearest(4 * x + block as i32 % 4, 4 * z + block as i32 / 4)].0
        });
    }
    let (north, south) = chosen.split();
    let (north, south) = north.relaxed_narrow(south).split();
    north.relaxed_narrow(south).to_array()
}

impl Layer for VoronoiZoom {
    fn fill(&self, seed: &LayerSeed, parents: &[&Grid], out: &mut Grid) {
        match self {
            Self::Salted => zoom(&Salted(seed), seed.isa, parents[0], out),
            Self::Hashed => zoom(&Hashed::new(seed.world_seed()), seed.isa, parents[0], out),
        }
    }

    fn zoom(&self) -> u32 {
        4
    }

    fn needs(&self, _: usize, area: Area) -> Area {
        let squares = squares(area);
        Area { width: squares.width + 1, depth: squares.depth + 1, ..squares }
    }

    fn offspring(&self, from: Biome) -> BiomeSet {
        BiomeSet::of(&[from])
    }
}
