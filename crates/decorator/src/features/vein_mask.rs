//! The fast way to place a vein: gather its balls into one mask, then write each row of blocks once.

use fearless_simd::{dispatch, f64x4, mask8x16, prelude::*, u8x16, u16x16};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk};
use worldloom_noise::JavaRandom;

use super::vein::Vein;

/// The largest vein whose balls are at most five blocks wide. Its box must also be at most 16 blocks on a side.
pub(super) const MAX_SIZE: usize = 32;

/// The blocks of a vein's box: for each y and z, one bit for each x. There is room to spare for a whole [`Cube`] to be
/// added at the far edges.
struct Mask {
    rows: [[u16; 24]; 16],
    corner: BlockPos,
}

/// For each axis, the parts that four blocks in a row have in the test for being inside a ball.
type Cube<S> = [f64x4<S>; 3];

/// Draws the radii of a vein, and turns `target` into `block` inside it.
pub(super) fn swap(
    simd: fearless_simd::Level,
    level: &mut Level,
    random: &mut JavaRandom,
    vein: &Vein,
    [target, block]: [Block; 2],
) {
    dispatch!(simd, simd => {
        let (min, max) = vein.bounds();
        let radii = vein.draw_radii(random);
        let mut mask = Mask { rows: [[0; 24]; 16], corner: min };
        let mut shown = shown_balls(vein, &radii[..=vein.size]);
        while shown != 0 {
            let ball = shown.trailing_zeros() as usize;
            mask.add(simd, vein, ball, radii[ball]);
            shown &= shown - 1;
        }
        mask.write(simd, level, max.y, target, block);
    });
}

/// One bit for each ball that lies inside no other: about one in three of a large vein's.
#[inline(always)]
fn shown_balls(vein: &Vein, radii: &[f64]) -> u64 {
    /// Far above any rounding error, even at the world's border.
    const SLACK: f64 = 1e-4;
    let [x, y, z] = vein.run;
    let spacing = (x * x + y * y + z * z).sqrt() / vein.size as f64 + SLACK;
    // A ball hides a later one if its radius, less the distance between them, is larger; so each is compared with a
    // running maximum from either end.
    let (mut hidden, mut from_left, mut from_right, mut offset) = (0, 0.0, 0.0, 0.0);
    for (left, (near, far)) in radii.iter().zip(radii.iter().rev()).enumerate() {
        let (near, far) = (near + offset, far + offset);
        hidden |= u64::from(from_left > near) << left | u64::from(from_right > far) << (vein.size - left);
        from_left = if from_left > near { from_left } else { near };
        from_right = if from_right > far { from_right } else { far };
        offset += spacing;
    }
    !hidden & ((1 << radii.len()) - 1)
}

impl Mask {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, vein: &Vein, ball: usize, radius: f64) {
        let corner = [self.corner.x, self.corner.y, self.corner.z];
        let (mut near, mut far, mut start) = ([f64x4::splat(simd, 0.0); 3], [f64x4::splat(simd, 0.0); 3], [0; 3]);
        // A ball holds the centres of at most four blocks in a row unless it is this wide.
        let wide = radius > 1.999;
        for axis in 0..3 {
            let centre = vein.centre(axis, ball);
            // The first block whose centre may be inside, with a hair to spare.
            let first = (centre - radius + 0.4999).floor();
            let centres = f64x4::load_array(simd, [0.5, 1.5, 2.5, 3.5]) + first;
            let distance = (centres - centre) / radius;
            near[axis] = distance * distance;
            if wide {
                let distance = (centres + 4.0 - centre) / radius;
                far[axis] = distance * distance;
            }
            start[axis] = (first as i32 - corner[axis]) as usize;
        }
        let [x, y, z] = start;
        if radius < 0.999 {
            self.add_cube::<S, 2, 2>(near, start);
        } else if radius < 1.499 {
            self.add_cube::<S, 3, 3>(near, start);
        } else {
            self.add_cube::<S, 4, 4>(near, start);
        }
        if wide {
            // The widest ball reaches two blocks further.
            self.add_cube::<S, 4, 4>([far[0], near[1], near[2]], [x + 4, y, z]);
            for (across, x) in [(near[0], x), (far[0], x + 4)] {
                self.add_cube::<S, 2, 4>([across, far[1], near[2]], [x, y + 4, z]);
                self.add_cube::<S, 4, 2>([across, near[1], far[2]], [x, y, z + 4]);
            }
            self.add_cube::<S, 2, 2>([near[0], far[1], far[2]], [x, y + 4, z + 4]);
            self.add_cube::<S, 2, 2>(far, [x + 4, y + 4, z + 4]);
        }
    }

    #[inline(always)]
    fn add_cube<S: Simd, const LAYERS: usize, const ROWS: usize>(
        &mut self,
        [xs, ys, zs]: Cube<S>,
        [x, y, z]: [usize; 3],
    ) {
        for layer in 0..LAYERS {
            let (xy, rows) = (xs + ys[layer], &mut self.rows[(y + layer) % 16][z % 20..][..ROWS]);
            for (index, row) in rows.iter_mut().enumerate() {
                *row |= ((xy + zs[index]).simd_lt(1.0).to_bitmask() << (x % 32)) as u16;
            }
        }
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, level: &mut Level, top: i32, target: Block, block: Block) {
        let origin = level.origin();
        let (x, z) = (self.corner.x - origin.x, self.corner.z - origin.z);
        let mut chunks = level.chunks_mut();
        let plain = target.id() < 256
            && block == Block::new(block.id() & 255, 0)
            && chunks.iter().all(|chunk| chunk.add.0.is_empty());
        // The rows of the box that lie in the window.
        let inside = (u64::from(u32::MAX) << 16 >> (z + 16).clamp(0, 63)) & 0xffff;
        for (y, rows) in (self.corner.y..top + 1).zip(&self.rows) {
            let mut used = u16x16::from_slice(simd, &rows[..16]).simd_ne(0).to_bitmask() & inside;
            while used != 0 {
                let row = used.trailing_zeros() as usize % 16;
                used &= used - 1;
                let start = BlockPos::new(0, y, z + row as i32);
                let (index, bits) = (Chunk::index(start), u64::from(rows[row]) << (x + 16).clamp(0, 48) >> 16);
                for half in 0..2 {
                    let (chunk, bits) =
                        (&mut chunks[(start.z as usize / 16 * 2 + half) % 4], bits >> (16 * half) & 0xffff);
                    if bits == 0 {
                        continue;
                    }
                    let has_data = chunk.data.0.get(index / 2..index / 2 + 8).is_some_and(|data| data != [0; 8]);
                    let Some(ids) = chunk.ids.get_mut(index..index + 16) else { continue };
                    if plain && !has_data {
                        let old = u8x16::from_slice(simd, ids);
                        let hit = old.simd_eq(target.id() as u8) & mask8x16::from_bitmask(simd, bits);
                        hit.select(u8x16::splat(simd, block.id() as u8), old).store_slice(ids);
                    } else {
                        swap_each(chunk, start, bits, target, block);
                    }
                }
            }
        }
    }
}

fn swap_each(chunk: &mut Chunk, start: BlockPos, bits: u64, target: Block, block: Block) {
    for pos in (0..16).filter(|x| bits >> x & 1 == 1).map(|x| start.offset(x, 0, 0)) {
        if chunk.block(pos) == target {
            chunk.set_block(pos, block);
        }
    }
}
