//! Clears an ellipsoid two rows of 16 blocks at a time. Bare rock is cleared in lanes, and any other block one by one.
//!
//! Each layer of an ellipsoid is a disc. Squared distances in 16-bit fixed point place nearly every block in or out of it,
//! and the game's own test decides those on the rim.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i16x32, i32x16, mask8x16, mask8x32, u8x16, u8x32};
use worldloom_model::{Biome, BiomeTable, Block, BlockPos, Chunk};

use super::digging::Digging;
use super::ellipsoid::{Ellipsoid, Extent, Outline};
use crate::ground::ones;

/// One squared radius, in fixed point.
const ONE: f32 = 8192.0;
/// Three truncations, and rounding that is far smaller, cannot move a comparison by this much.
const RIM: i8 = 3;
/// No ellipsoid spans more layers than this.
const TALLEST: usize = 64;

const fn id(block: Block) -> u8 {
    block.id() as u8
}

/// The carver of a chunk whose ids all fit in a byte, as do those of any soil that a carver may put there.
#[derive(Clone, Copy)]
pub(super) struct RowCarver<'a> {
    digging: &'a Digging,
    biomes: &'a BiomeTable,
    /// A bit for each layer that has the liquid that stops an ellipsoid. The last stands for all higher layers too.
    wet_layers: u128,
}

impl<'a> RowCarver<'a> {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, chunk: &Chunk, digging: &'a Digging, biomes: &'a BiomeTable) -> Option<Self> {
        let mut wet_layers = 0;
        for (y, layer) in chunk.bytes().ids.as_chunks::<{ Chunk::LAYER }>().0.iter().enumerate() {
            let mut wet = mask8x32::splat(simd, false);
            for blocks in layer.chunks_exact(32) {
                wet |= (u8x32::from_slice(simd, blocks) | 1).simd_eq(id(digging.liquid));
            }
            wet_layers |= u128::from(wet.any_true()) << y.min(127);
        }
        let has_byte_top = |biome: &Biome| biomes.get(*biome).top.id() < 256 && !biomes.get(*biome).top.is_water();
        let is_uniform = chunk.biomes == [chunk.biomes[0]; 256];
        let suits =
            chunk.bytes().add.0.is_empty() && chunk.biomes[..if is_uniform { 1 } else { 256 }].iter().all(has_byte_top);
        suits.then_some(Self { digging, biomes, wet_layers })
    }

    /// The twin of [`Ellipsoid::carve`].
    #[inline(always)]
    pub(super) fn carve<S: Simd>(&self, simd: S, ellipsoid: &Ellipsoid, outline: &Outline, chunk: &mut Chunk) -> bool {
        let extent = &ellipsoid.extent(self.digging.height).within(chunk.pos);
        if extent.x.is_empty() || extent.z.is_empty() {
            return true;
        }
        if self.meets_liquid(simd, extent, chunk.bytes().ids.as_chunks().0.as_chunks().0) {
            return false;
        }
        let corner = chunk.pos.block(0, 0, 0);
        let across = fixed(squares(simd, ellipsoid.centre[0] - f64::from(corner.x), ellipsoid.radius).min(1.5));
        let along = fixed(squares(simd, ellipsoid.centre[2] - f64::from(corner.z), ellipsoid.radius).min(1.5));
        let rows = along.simd_lt(ONE as i16 + i16::from(RIM)).to_bitmask() as u16;

        let heights = ellipsoid.layers(outline, extent.y.clone());
        let heights =
            heights.start as usize..heights.end.min(chunk.bytes().layers() - self.digging.lift).max(0) as usize;
        // For each of those layers, its disc's squared radius.
        let mut discs = [0; TALLEST];
        for first in heights.clone().step_by(16) {
            let rises = squares(simd, ellipsoid.centre[1] - first as f64, ellipsoid.half_height);
            let disc = match outline {
                Outline::Canyon(ledges) => {
                    (rises * (-1.0 / 6.0) + 1.0) / f32x16::from_fn(simd, |lane| ledges[(first + lane) % ledges.len()])
                }
                _ => -rises + 1.0,
            };
            fixed(disc.max(-0.5)).store_slice(&mut discs[first - heights.start..][..16]);
        }

        for pair in rows.trailing_zeros() as usize / 2..(17 - rows.leading_zeros() as usize) / 2 {
            let distances: i16x32<S> = (across + along[2 * pair]).combine(across + along[2 * pair + 1]);
            let mut cut_grass = 0;
            for y in heights.clone().rev() {
                let (first, second) = (distances - discs[y - heights.start]).split();
                let excess = first.saturating_narrow(second);
                let (mut inside, rim) =
                    (excess.simd_lt(-RIM), (excess + RIM).bitcast::<u8x32<S>>().simd_le(2 * RIM as u8));
                if rim.any_true() {
                    let holds = |at: &i32| {
                        ellipsoid.holds(outline, corner.offset(at % 16, y as i32, 2 * pair as i32 + at / 16))
                    };
                    let held = (0..32).filter(|at| rim.test(*at as usize)).filter(holds).map(|at| 1 << at).sum();
                    inside |= mask8x32::from_bitmask(simd, held);
                }
                let first = corner.offset(0, y as i32 + self.digging.lift, 2 * pair as i32);
                cut_grass = self.clear(simd, inside, first, cut_grass, chunk);
            }
        }
        true
    }

    /// Clears the blocks that are `inside` of the two rows from `first`. `cut_grass` has a bit for each column in which the
    /// ellipsoid has met grass, and so has the result.
    #[inline(always)]
    fn clear<S: Simd>(
        &self,
        simd: S,
        inside: mask8x32<S>,
        first: BlockPos,
        mut cut_grass: u64,
        chunk: &mut Chunk,
    ) -> u64 {
        let start = Chunk::index(first);
        let bytes = chunk.bytes();
        let rows = |start: usize| u8x32::from_slice(simd, &bytes.ids[start..][..32]);
        let mut blocks = rows(start);
        let is_rock = blocks.simd_eq(id(self.digging.rock));
        let stays = blocks.simd_eq(0) | (blocks | 1).simd_eq(id(Block::LAVA)) | blocks.simd_eq(id(Block::BEDROCK));
        let mut by_block = !is_rock;
        if bytes.data.0.get(start / 2..start / 2 + 16).is_some_and(|data| data != [0; 16]) {
            by_block |= is_rock;
        }
        if self.digging.props_sand && start + Chunk::LAYER < bytes.ids.len() {
            by_block |= rows(start + Chunk::LAYER).simd_eq(id(Block::SAND));
        }
        if cut_grass != 0 {
            by_block |= rows(start - Chunk::LAYER).simd_eq(id(Block::DIRT));
        }
        let by_block = by_block & inside & !stays;
        if by_block.any_true() {
            for at in ones(by_block.to_bitmask()) {
                let pos = first.offset(at as i32 % 16, 0, at as i32 / 16);
                cut_grass |= u64::from(self.digging.dig(chunk, pos, cut_grass >> at & 1 == 1, self.biomes)) << at;
            }
            blocks = u8x32::from_slice(simd, &chunk.bytes().ids[start..][..32]);
        }
        let fill = u8x32::splat(simd, id(self.digging.fill(first.y)));
        (is_rock & inside).select(fill, blocks).store_slice(&mut chunk.bytes_mut().ids[start..][..32]);
        cut_grass
    }

    #[inline(always)]
    fn meets_liquid<S: Simd>(&self, simd: S, extent: &Extent, layers: &[[[u8; 16]; 16]]) -> bool {
        let (floor, ceiling) = (extent.y.start - 1, extent.y.end + 1);
        if ceiling < floor || (self.wet_layers >> floor.min(127)).trailing_zeros() as i32 > ceiling - floor {
            return false;
        }
        let (north, south) = (extent.z.start as usize % 16, (extent.z.end - 1) as usize % 16);
        // The lanes in which there is liquid anywhere, and those in which a row that counts in full has some.
        let (mut anywhere, mut in_full) = (mask8x16::splat(simd, false), mask8x16::splat(simd, false));
        for y in floor..(ceiling + 1).min(layers.len() as i32) {
            for (z, row) in (north..).zip(&layers[y as usize][north..=south]) {
                let found = (u8x16::from_slice(simd, row) | 1).simd_eq(id(self.digging.liquid));
                anywhere |= found;
                in_full |= found & mask8x16::splat(simd, (y == floor) | (y == ceiling) | (z == north) | (z == south));
            }
        }
        let (west, east) = (1 << extent.x.start, 1 << (extent.x.end - 1));
        anywhere.to_bitmask() & (west | east) | in_full.to_bitmask() & (2 * east - west) != 0
    }
}

/// For each of 16 rows, columns or layers: the square of the distance from its middle to `centre`, in radii.
#[inline(always)]
fn squares<S: Simd>(simd: S, centre: f64, radius: f64) -> f32x16<S> {
    let distances = (f32x16::from_fn(simd, |lane| lane as f32 + 0.5) - centre as f32) * (1.0 / radius as f32);
    distances * distances
}

#[inline(always)]
fn fixed<S: Simd>(squares: f32x16<S>) -> i16x16<S> {
    let (first, second) = (squares * ONE).to_int::<i32x16<S>>().split();
    first.saturating_narrow(second)
}
