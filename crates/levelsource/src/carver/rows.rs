//! Clears a hollow a row of 16 blocks at a time. It reads only the low byte of each id, and writes no data.

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, f64x8, mask8x16, u8x16};
use worldloom_model::{BiomeTable, Block, Chunk};

use super::hollow::{Extent, Form, Hollow, LAVA_LEVEL};

const fn id(block: Block) -> u8 {
    block.id() as u8
}

/// Whether a chunk's soil, and any that a carver may put there, can be handled as bytes.
pub(super) fn suits(chunk: &Chunk, biomes: &BiomeTable) -> bool {
    let is_byte = |block: Block| block == Block::new(block.id() & 255, 0);
    chunk.add.0.is_empty()
        && chunk.data.0.is_empty()
        && chunk.biomes.iter().all(|biome| is_byte(biomes.get(*biome).top))
}

/// The twin of [`Hollow::carve`], for the part of its extent that is in this chunk.
#[inline(always)]
pub(super) fn carve<S: Simd>(
    simd: S,
    hollow: &Hollow,
    extent: &Extent,
    form: &Form,
    biomes: &BiomeTable,
    chunk: &mut Chunk,
) -> bool {
    let in_nether = matches!(form, Form::NetherCave);
    let (rock, liquid) = if in_nether { (Block::NETHERRACK, Block::LAVA) } else { (Block::STONE, Block::WATER) };
    let layers = chunk.ids.as_chunks_mut::<16>().0.as_chunks_mut::<16>().0;
    if extent.x.is_empty() || extent.z.is_empty() {
        return true;
    }
    if meets_liquid(simd, extent, layers, id(liquid)) {
        return false;
    }
    let corner = chunk.pos.block(0, 0, 0);
    let across = squares(simd, corner.x, hollow.centre[0], hollow.radius);
    let along = squares(simd, corner.z, hollow.centre[2], hollow.radius);
    let along: [f64; 16] = std::array::from_fn(|z| along[z / 8][z % 8]);
    // The extent is a block too wide on each side.
    let (mut north, mut south) = (extent.z.start as usize, extent.z.end as usize & 31);
    while north < south && along[north % 16] >= 1.0 {
        north += 1;
    }
    while north < south && along[(south - 1) % 16] >= 1.0 {
        south -= 1;
    }
    let mut cut_grass = [0_u16; 16];
    for y in (extent.y.start..extent.y.end.min(layers.len() as i32 - 1)).rev() {
        let dy = (f64::from(y) + 0.5 - hollow.centre[1]) / hollow.half_height;
        // A cave's sum is (x² + y²) + z², and a canyon's (x² + z²) × ledge + y² / 6.
        let (first, factor, last) = match form {
            Form::Canyon(ledges) => (0.0, f64::from(ledges[y as usize]), dy * dy / 6.0),
            _ if dy > -0.7 && dy < 1.0 => (dy * dy, 1.0, 0.0),
            _ => continue,
        };
        let (west, east) = (across[0] + first, across[1] + first);
        let is_lava = !in_nether && y < LAVA_LEVEL;
        let fill = u8x16::splat(simd, if is_lava { id(Block::FLOWING_LAVA) } else { 0 });
        let [under, layer] = &mut layers[y as usize..][..2] else { unreachable!("the slice has two layers") };
        for z in (north..south).map(|z| z % 16) {
            let inside = match form {
                Form::Canyon(_) => below_one((west + along[z]) * factor + last, (east + along[z]) * factor + last),
                _ => below_one(west + along[z], east + along[z]),
            };
            let row = u8x16::from_slice(simd, &layer[z]);
            let grass = row.simd_eq(id(Block::GRASS)) & inside;
            let cleared = (row.simd_eq(id(rock)) | row.simd_eq(id(Block::DIRT))) & inside | grass;
            cleared.select(fill, row).store_slice(&mut layer[z]);
            cut_grass[z] |= grass.to_bitmask() as u16;
            if cut_grass[z] != 0 && !is_lava {
                let bared = cut_grass[z] & cleared.to_bitmask() as u16;
                for (x, block) in under[z].iter_mut().enumerate() {
                    if bared >> x & 1 == 1 && *block == id(Block::DIRT) {
                        *block = id(biomes.get(chunk.biomes[z * 16 + x]).top);
                    }
                }
            }
        }
    }
    true
}

/// For 16 blocks from `start`: the square of the distance from their middle to `centre`, in radii.
#[inline(always)]
fn squares<S: Simd>(simd: S, start: i32, centre: f64, radius: f64) -> [f64x8<S>; 2] {
    let middles = f64x8::from_fn(simd, |lane| lane as f64 + 0.5) + f64::from(start);
    let (first, second) = ((middles - centre) / radius, (middles + 8.0 - centre) / radius);
    [first * first, second * second]
}

#[inline(always)]
fn below_one<S: Simd>(west: f64x8<S>, east: f64x8<S>) -> mask8x16<S> {
    #[inline(always)]
    fn bits<S: Simd>(sums: f64x4<S>) -> u64 {
        sums.simd_lt(1.0).to_bitmask()
    }
    let ((a, b), (c, d)) = (west.split(), east.split());
    mask8x16::from_bitmask(west.simd, bits(a) | bits(b) << 4 | bits(c) << 8 | bits(d) << 12)
}

#[inline(always)]
fn meets_liquid<S: Simd>(simd: S, extent: &Extent, layers: &[[[u8; 16]; 16]], still: u8) -> bool {
    let (floor, ceiling) = (extent.y.start - 1, extent.y.end + 1);
    let (north, south) = (extent.z.start as usize % 16, (extent.z.end - 1) as usize % 16);
    // The lanes in which there is liquid anywhere, and those in which a row that counts in full has some.
    let (mut anywhere, mut in_full) = (mask8x16::splat(simd, false), mask8x16::splat(simd, false));
    for y in floor..(ceiling + 1).min(layers.len() as i32) {
        let layer = &layers[y as usize];
        let mut found = is_liquid(simd, &layer[north], still) | is_liquid(simd, &layer[south], still);
        in_full |= found;
        for row in layer.get(north + 1..south).unwrap_or_default() {
            found |= is_liquid(simd, row, still);
        }
        anywhere |= found;
        if y == floor || y == ceiling {
            in_full |= found;
        }
    }
    let (west, east) = (1 << extent.x.start, 1 << (extent.x.end - 1));
    anywhere.to_bitmask() & (west | east) | in_full.to_bitmask() & (2 * east - west) != 0
}

/// A flowing liquid's id is the even one before the still liquid's.
#[inline(always)]
fn is_liquid<S: Simd>(simd: S, row: &[u8; 16], still: u8) -> mask8x16<S> {
    (u8x16::from_slice(simd, row) | 1).simd_eq(still)
}
