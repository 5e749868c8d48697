//! The fast way to place a vein: gather its balls into one mask, then write each row of blocks once.

use fearless_simd::{dispatch, f64x8, mask8x16, prelude::*, u8x16};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk};

use super::ore::Ball;

/// More layers than any vein spans.
const LAYERS: usize = 16;
const WIDTH: usize = Level::WIDTH as usize;

/// The blocks of a vein: for each layer and z of the window, one bit for each x.
struct Mask {
    rows: [[u32; WIDTH]; LAYERS],
    /// For each layer, one bit for each z that may have any.
    used: [u32; LAYERS],
    corner: BlockPos,
}

/// Turns `target` into `block` inside `balls`, which lie evenly along a line.
pub(super) fn swap(simd: fearless_simd::Level, level: &mut Level, balls: &[Ball], target: Block, block: Block) {
    let corner = level.origin().with_y(balls[0].centre[1] as i32 - LAYERS as i32 / 2);
    let mut mask = Mask { rows: [[0; WIDTH]; LAYERS], used: [0; LAYERS], corner };
    let hidden = hidden_balls(balls);
    dispatch!(simd, simd => {
        let mut shown = !hidden & ((1 << balls.len()) - 1);
        while shown != 0 {
            mask.add(simd, &balls[shown.trailing_zeros() as usize]);
            shown &= shown - 1;
        }
        mask.write(simd, level, target, block);
    });
}

/// One bit for each ball that lies inside another: about two in three of a large vein's.
#[inline]
fn hidden_balls(balls: &[Ball]) -> u64 {
    /// Far above any rounding error, even at the world's border.
    const SLACK: f64 = 1e-4;
    let step = |axis: usize| balls[1].centre[axis] - balls[0].centre[axis];
    let spacing = (step(0) * step(0) + step(1) * step(1) + step(2) * step(2)).sqrt() + SLACK;
    let (mut hidden, mut from_left, mut from_right) = (0, 0.0, 0.0);
    for left in 0..balls.len() {
        for (index, cover) in [(left, &mut from_left), (balls.len() - 1 - left, &mut from_right)] {
            let radius = balls[index].radius;
            hidden |= u64::from(*cover > radius) << index;
            *cover = if *cover > radius { *cover } else { radius } - spacing;
        }
    }
    hidden
}

impl Mask {
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, ball: &Ball) {
        // The blocks whose centres may be inside, with a hair to spare.
        let mut first = [0.0; 3];
        let mut shares = [f64x8::splat(simd, 0.0); 3];
        for axis in 0..3 {
            first[axis] = (ball.centre[axis] - ball.radius + 0.499).floor();
            let centres = f64x8::load_array(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + first[axis];
            let distance = (centres - ball.centre[axis]) / ball.radius;
            shares[axis] = distance * distance;
        }
        let ([x, y, z], count) = (shares, (2.0 * ball.radius + 1.002) as usize);
        let (x0, z0) = (first[0] as i32 - self.corner.x, first[2] as i32 - self.corner.z);
        let y0 = (first[1] as i32 - self.corner.y) as usize;
        for (layer, y) in y.as_slice().iter().take(count).enumerate() {
            let (layer, xy) = ((y0 + layer) % LAYERS, x + *y);
            for (row, z) in (z0..).zip(z.as_slice().iter().take(count)) {
                if (0..WIDTH as i32).contains(&row) {
                    let inside = (xy + *z).simd_lt(1.0).to_bitmask();
                    self.rows[layer][row as usize] |= (inside << (x0 + 16).clamp(0, 55) >> 16) as u32;
                    self.used[layer] |= u32::from(inside != 0) << row;
                }
            }
        }
    }

    #[inline(always)]
    fn write<S: Simd>(&self, simd: S, level: &mut Level, target: Block, block: Block) {
        let mut chunks = level.chunks_mut();
        let plain = target.id() < 256 && block == Block::new(block.id() & 255, 0);
        for (layer, mut used) in self.used.into_iter().enumerate() {
            while used != 0 {
                let z = used.trailing_zeros() as usize % WIDTH;
                used &= used - 1;
                let start = BlockPos::new(0, self.corner.y + layer as i32, z as i32);
                let index = Chunk::index(start);
                for (half, bits) in [self.rows[layer][z] & 0xffff, self.rows[layer][z] >> 16].into_iter().enumerate() {
                    let chunk = &mut chunks[z / 16 * 2 + half];
                    let has_data = chunk.data.0.get(index / 2..index / 2 + 8).is_some_and(|data| data != [0; 8]);
                    let Some(ids) = chunk.ids.get_mut(index..index + 16) else { continue };
                    if plain && !has_data && chunk.add.0.is_empty() {
                        let old = u8x16::from_slice(simd, ids);
                        let hit = old.simd_eq(target.id() as u8) & mask8x16::from_bitmask(simd, bits.into());
                        hit.select(u8x16::splat(simd, block.id() as u8), old).store_slice(ids);
                    } else {
                        swap_each(chunk, start, bits, target, block);
                    }
                }
            }
        }
    }
}

fn swap_each(chunk: &mut Chunk, start: BlockPos, bits: u32, target: Block, block: Block) {
    for pos in (0..16).filter(|x| bits >> x & 1 == 1).map(|x| start.offset(x, 0, 0)) {
        if chunk.block(pos) == target {
            chunk.set_block(pos, block);
        }
    }
}
