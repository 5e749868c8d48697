//! The fast way to place a vein: all its balls at once, 32 blocks at a time.
//!
//! Take a block at `p` from the vein's middle, and a ball of radius `r` at `s · run`. The block is inside if
//! `2s (p · run) + (r² - s² |run|²) > |p|²`. The left side is a straight line in `p · run`, so the whole vein is the upper
//! envelope of its balls' lines, to which only about six contribute. That is worked out in `f32`, and the rare block
//! that is too close to call is judged the plain way. Test: `fast_veins_equal_plain_ones`.

use fearless_simd::{dispatch, f32x4, f32x8, mask8x64, prelude::*, u8x64};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk};

use super::vein::{BALLS, Vein};

/// Near the vein both sides of the test are below 128, where a few roundings add up to less than a quarter of this.
const DOUBT: f32 = 2e-4;
/// How many neighbours on each side may show that a ball adds nothing.
const NEAR: usize = 4;

struct Envelope {
    /// The slope and the height of each line that may contribute.
    lines: [[f32; 2]; BALLS],
    len: usize,
    run: [f32; 3],
    /// The vein's middle, from the centre of the window's first block.
    middle: [f32; 3],
    /// The corners of a box that holds its blocks, from that block.
    min: [i32; 4],
    max: [i32; 4],
}

/// Turns `target` into `block` inside a vein.
pub(super) fn swap(simd: fearless_simd::Level, level: &mut Level, vein: &Vein, target: Block, block: Block) {
    dispatch!(simd, simd => {
        let origin = level.origin();
        let envelope = Envelope::new(simd, vein, origin);
        let ([west, _, north, _], [east, _, south, _], chunks) = (envelope.min, envelope.max, level.chunks_mut());
        for z in starts(north, south, 4) {
            for x in starts(west, east, 8) {
                let chunk = &mut *chunks[(z >> 4 << 1 | x >> 4) as usize % 4];
                envelope.swap_in_column(simd, vein, chunk, origin, [x, z], [target, block]);
            }
        }
    });
}

/// Where stretches of `side` blocks start that cover the window from `min` to `max`, each within one chunk.
#[inline(always)]
fn starts(min: i32, max: i32, side: i32) -> impl Iterator<Item = i32> {
    let mut next = min.max(0);
    std::iter::from_fn(move || {
        let start = (next <= max.min(Level::WIDTH - 1)).then(|| next.min((next | 15) + 1 - side))?;
        next = start + side;
        Some(start)
    })
}

impl Envelope {
    #[inline(always)]
    fn new<S: Simd>(simd: S, vein: &Vein, origin: BlockPos) -> Self {
        let run = [vein.run[0] as f32, vein.run[1] as f32, vein.run[2] as f32];
        let from = |axis: usize, origin: i32| (vein.from[axis] + vein.run[axis] / 2.0 - f64::from(origin) - 0.5) as f32;
        let middle = [from(0, origin.x), from(1, 0), from(2, origin.z)];
        let (radii, step) = (vein.estimate_radii(), 1.0 / vein.size as f32);
        let length = run[0] * run[0] + run[1] * run[1] + run[2] * run[2];

        let groups = (0..vein.size / 8 + 1).map(|group| group * 8);
        let mut heights = [f32::MIN; BALLS + 2 * NEAR];
        for first in groups.clone() {
            let (ball, radius) = (lanes(simd) + first as f32, f32x8::from_slice(simd, &radii[first..][..8]));
            let along = ball * step - 0.5;
            let height = radius * radius - along * along * length;
            let height = ball.simd_le(vein.size as f32).select(height, f32x8::splat(simd, f32::MIN));
            height.store_slice(&mut heights[first + NEAR..][..8]);
        }
        // A line is never on top if its height lies under a chord between two others'.
        let mut shown = 0;
        for first in groups {
            let own = f32x8::from_slice(simd, &heights[first + NEAR..][..8]);
            let (mut before, mut after) = (f32x8::splat(simd, f32::MAX), f32x8::splat(simd, f32::MIN));
            for gap in 1..NEAR + 1 {
                let per_ball = 1.0 / gap as f32;
                before = before.min((own - f32x8::from_slice(simd, &heights[first + NEAR - gap..][..8])) * per_ball);
                after = after.max((f32x8::from_slice(simd, &heights[first + NEAR + gap..][..8]) - own) * per_ball);
            }
            shown |= after.simd_le(before + DOUBT).to_bitmask() << first;
        }
        shown &= (2 << vein.size) - 1;

        let (mut lines, mut len) = ([[0.0; 2]; BALLS], 0);
        let (mut min, mut max) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
        while shown != 0 {
            let ball = shown.trailing_zeros() as usize;
            let along = ball as f32 * step - 0.5;
            let centre = f32x4::load_array(simd, [run[0], run[1], run[2], 0.0]) * along;
            (min, max) = (min.min(centre - radii[ball]), max.max(centre + radii[ball]));
            lines[len] = [2.0 * along, heights[ball + NEAR]];
            (shown, len) = (shown & (shown - 1), len + 1);
        }
        let shift = f32x4::load_array(simd, [middle[0], middle[1], middle[2], 0.0]);
        let min = (min + shift - DOUBT).ceil().to_int::<fearless_simd::i32x4<S>>().to_array();
        let max = (max + shift + DOUBT).floor().to_int::<fearless_simd::i32x4<S>>().to_array();
        Self { lines, len, run, middle, min, max }
    }

    /// Works up the 8×4 columns that start `x` and `z` blocks into the window.
    #[inline(always)]
    fn swap_in_column<S: Simd>(
        &self,
        simd: S,
        vein: &Vein,
        chunk: &mut Chunk,
        origin: BlockPos,
        [x, z]: [i32; 2],
        [target, block]: [Block; 2],
    ) {
        let xs = lanes(simd) + (x as f32 - self.middle[0]);
        let (mut along, mut squares) = ([xs * self.run[0]; 4], [xs * xs; 4]);
        for row in 0..4 {
            let z = (z + row as i32) as f32 - self.middle[2];
            (along[row], squares[row]) = (along[row] + z * self.run[2], squares[row] + z * z);
        }
        let plain = target.id() < 256 && block == Block::new(block.id() & 255, 0) && chunk.add.0.is_empty();
        for y in self.min[1].max(0)..chunk.layers().min(self.max[1] + 1) {
            // Four whole rows of the chunk, with a bit for each block.
            let start = origin.offset(x & 16, y, z);
            let index = Chunk::index(start);
            let old = u8x64::from_slice(simd, &chunk.ids[index..][..64]);
            let targets = old.simd_eq(target.id() as u8);
            if !targets.any_true() {
                continue;
            }
            let (inside, unsure) = self.judge(simd, &along, &squares, y as f32 - self.middle[1]);
            let inside = if unsure { judge_plainly(vein, origin.offset(x, y, z)) } else { inside } << (x & 15);
            let has_data = chunk.data.0.get(index / 2..index / 2 + 32).is_some_and(|data| data != [0; 32]);
            if plain && !has_data {
                let hit = targets & mask8x64::from_bitmask(simd, inside);
                hit.select(u8x64::splat(simd, block.id() as u8), old).store_slice(&mut chunk.ids[index..][..64]);
            } else {
                swap_each(chunk, start, inside & targets.to_bitmask(), target, block);
            }
        }
    }

    /// Which of 8×4 blocks are inside, with 16 bits to a row, and whether any is too close to call.
    #[inline(always)]
    fn judge<S: Simd>(&self, simd: S, along: &[f32x8<S>; 4], squares: &[f32x8<S>; 4], y: f32) -> (u64, bool) {
        let rise = y * self.run[1];
        let along = [along[0] + rise, along[1] + rise, along[2] + rise, along[3] + rise];
        let mut top = [f32x8::splat(simd, f32::MIN); 4];
        for [slope, height] in &self.lines[..self.len] {
            for row in 0..4 {
                top[row] = top[row].max(along[row].mul_add(*slope, *height));
            }
        }
        let (mut inside, mut closest) = (0, f32x8::splat(simd, f32::MAX));
        for row in 0..4 {
            let depth = top[row] - squares[row] - y * y;
            inside |= depth.simd_gt(0.0).to_bitmask() << (16 * row);
            closest = closest.min(depth.abs());
        }
        (inside, closest.simd_lt(DOUBT).any_true())
    }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[cold]
fn judge_plainly(vein: &Vein, corner: BlockPos) -> u64 {
    let blocks = vein.balls().flat_map(|ball| ball.blocks_between(corner, corner.offset(7, 0, 3)));
    blocks.fold(0, |inside, pos| inside | 1 << ((pos.z - corner.z) * 16 + pos.x - corner.x))
}

fn swap_each(chunk: &mut Chunk, start: BlockPos, mut bits: u64, target: Block, block: Block) {
    while bits != 0 {
        let bit = bits.trailing_zeros() as i32;
        let pos = start.offset(bit % 16, 0, bit / 16);
        if chunk.block(pos) == target {
            chunk.set_block(pos, block);
        }
        bits &= bits - 1;
    }
}
