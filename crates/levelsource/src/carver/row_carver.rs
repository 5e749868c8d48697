//! Clears an ellipsoid two rows of 16 blocks at a time. It reads only the low byte of each id, and writes no data.
//!
//! Each layer of an ellipsoid is a disc. Squared distances in 16-bit fixed point place nearly every block in or out of it,
//! and the game's own test decides those on the rim.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i16x32, i32x16, mask8x16, mask8x32, u8x16, u8x32};
use worldloom_model::{Biome, BiomeTable, Block, Chunk};

use super::ellipsoid::{Ellipsoid, Extent, LAVA_LEVEL, Outline};
use crate::ground::{is_byte, ones};

/// One squared radius, in fixed point.
const ONE: f32 = 8192.0;
/// Three truncations, and rounding that is far smaller, cannot move a comparison by this much.
const RIM: i8 = 3;

const fn id(block: Block) -> u8 {
    block.id() as u8
}

/// A chunk whose soil, and any that a carver may put there, can be handled as bytes.
#[derive(Clone, Copy)]
pub(super) struct RowCarver {
    rock: u8,
    /// The still liquid that stops an ellipsoid. The flowing one has the even id before it.
    liquid: u8,
    /// A bit for each layer that has that liquid.
    wet_layers: u128,
}

impl RowCarver {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, chunk: &Chunk, biomes: &BiomeTable, in_nether: bool) -> Option<Self> {
        let (rock, liquid) = if in_nether { (Block::NETHERRACK, Block::LAVA) } else { (Block::STONE, Block::WATER) };
        let mut wet_layers = 0;
        for (y, layer) in chunk.bytes().ids.as_chunks::<{ Chunk::LAYER }>().0.iter().take(128).enumerate() {
            let mut wet = mask8x32::splat(simd, false);
            for blocks in layer.chunks_exact(32) {
                wet |= (u8x32::from_slice(simd, blocks) | 1).simd_eq(id(liquid));
            }
            wet_layers |= u128::from(wet.any_true()) << y;
        }
        let has_byte_top = |biome: &Biome| is_byte(biomes.get(*biome).top) && !biomes.get(*biome).top.is_water();
        let is_uniform = chunk.biomes == [chunk.biomes[0]; 256];
        let suits = chunk.bytes().add.0.is_empty()
            && chunk.bytes().data.0.is_empty()
            && chunk.biomes[..if is_uniform { 1 } else { 256 }].iter().all(has_byte_top);
        suits.then_some(Self { rock: id(rock), liquid: id(liquid), wet_layers })
    }

    /// The twin of [`Ellipsoid::carve`].
    #[inline(always)]
    pub(super) fn carve<S: Simd>(
        &self,
        simd: S,
        ellipsoid: &Ellipsoid,
        outline: &Outline,
        biomes: &BiomeTable,
        chunk: &mut Chunk,
    ) -> bool {
        let extent = &ellipsoid.extent().within(chunk.pos);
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
        let column_biomes = chunk.biomes;
        let layers = chunk.bytes_mut().ids.as_chunks_mut::<32>().0.as_chunks_mut::<8>().0;

        let heights = ellipsoid.layers(outline);
        let heights = heights.start as usize..heights.end.clamp(0, (layers.len() as i32 - 1).max(0)) as usize;
        // For each layer, its disc's squared radius.
        let mut discs = [0; 128 + 16];
        for first in heights.clone().step_by(16) {
            let rises = squares(simd, ellipsoid.centre[1] - first as f64, ellipsoid.half_height);
            let disc = match outline {
                Outline::Canyon(ledges) => {
                    (rises * (-1.0 / 6.0) + 1.0) / f32x16::from_fn(simd, |lane| ledges[(first + lane) % 128])
                }
                _ => -rises + 1.0,
            };
            fixed(disc.max(-0.5)).store_slice(&mut discs[first..][..16]);
        }

        for pair in rows.trailing_zeros() as usize / 2..(17 - rows.leading_zeros() as usize) / 2 {
            let distances: i16x32<S> = (across + along[2 * pair]).combine(across + along[2 * pair + 1]);
            let mut cut_grass = 0;
            for y in heights.clone().rev() {
                let (first, second) = (distances - discs[y]).split();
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
                let [under, layer] = &mut layers[y..][..2] else { unreachable!("it has two layers") };
                let is_lava = self.liquid == id(Block::WATER) && (y as i32) < LAVA_LEVEL;
                let blocks = u8x32::from_slice(simd, &layer[pair]);
                let grass = blocks.simd_eq(id(Block::GRASS)) & inside;
                let cleared = (blocks.simd_eq(self.rock) | blocks.simd_eq(id(Block::DIRT))) & inside | grass;
                let fill = u8x32::splat(simd, if is_lava { id(Block::FLOWING_LAVA) } else { 0 });
                cleared.select(fill, blocks).store_slice(&mut layer[pair]);
                cut_grass |= grass.to_bitmask();
                if cut_grass != 0 && !is_lava {
                    let dirt = u8x32::from_slice(simd, &under[pair]).simd_eq(id(Block::DIRT));
                    for at in ones(cut_grass & (cleared & dirt).to_bitmask()) {
                        under[pair][at] = id(biomes.get(column_biomes[pair * 32 + at]).top);
                    }
                }
            }
        }
        true
    }

    #[inline(always)]
    fn meets_liquid<S: Simd>(&self, simd: S, extent: &Extent, layers: &[[[u8; 16]; 16]]) -> bool {
        let (floor, ceiling) = (extent.y.start - 1, extent.y.end + 1);
        if ceiling < floor || (self.wet_layers >> floor).trailing_zeros() as i32 > ceiling - floor {
            return false;
        }
        let (north, south) = (extent.z.start as usize % 16, (extent.z.end - 1) as usize % 16);
        // The lanes in which there is liquid anywhere, and those in which a row that counts in full has some.
        let (mut anywhere, mut in_full) = (mask8x16::splat(simd, false), mask8x16::splat(simd, false));
        for y in floor..(ceiling + 1).min(layers.len() as i32) {
            for (z, row) in (north..).zip(&layers[y as usize][north..=south]) {
                let found = (u8x16::from_slice(simd, row) | 1).simd_eq(self.liquid);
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
