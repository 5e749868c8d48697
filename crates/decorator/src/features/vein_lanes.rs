//! The fast way to place a vein: all its balls at once, 32 blocks at a time.
//!
//! Take a block at `p` from the vein's middle, and a ball of radius `r` at `s · run`. The block is inside if
//! `2s (p · run) + (r² - s² |run|²) > |p|²`. The left side is a straight line in `p · run`, so the whole vein is the upper
//! envelope of its balls' lines, to which only about six contribute. That is worked out in `f32`, and the rare block
//! that is too close to call is judged the plain way. Test: `fast_veins_equal_plain_ones`.

use fearless_simd::{dispatch, f32x4, f32x8, i8x32, i32x4, i32x8, prelude::*, u8x32, u8x64, u16x16, u32x8};
use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, Chunk};

use super::vein::{BALLS, Vein};

/// The margin within which the test is too close to call. Near the vein both sides are below 128, where a few roundings
/// add up to less than a quarter of this.
const TOLERANCE: f32 = 2e-4;
/// How many neighbours on each side may show that a ball adds nothing.
const NEAR: usize = 4;

struct Envelope {
    /// The slope and the height of each line that may contribute.
    lines: [[f32; 2]; BALLS],
    len: usize,
    run: [f32; 3],
    /// The vein's middle, from the centre of the window's first block.
    middle: [f32; 3],
    /// The corners of a box that holds the vein's blocks in the window, from the window's first block.
    min: [i32; 4],
    max: [i32; 4],
}

/// What a vein replaces, and with what.
#[derive(Clone, Copy)]
pub(super) struct Swap {
    /// The kind of block to replace, without data.
    pub(super) target: Block,
    pub(super) block: Block,
    /// Whether to leave the polished stones, whose data values are even and not 0.
    pub(super) spares_polished: bool,
    /// Whether to leave every block with a data value. Only the veins of [`super::vein_runs`] do.
    pub(super) spares_variants: bool,
}

impl Swap {
    #[inline]
    pub(super) fn replaces(self, old: Block) -> bool {
        let is_spared = self.spares_variants || self.spares_polished && old.data() & 1 == 0;
        old.kind() == self.target.kind() && !(old.data() != 0 && is_spared)
    }
}

/// Makes the swap inside a vein.
pub(super) fn swap(simd: fearless_simd::Level, level: &mut Level, vein: &Vein, swap: Swap) {
    dispatch!(simd, simd => {
        let origin = level.origin();
        let mut envelope = Envelope::EMPTY;
        envelope.fit(simd, vein, origin);
        let ([west, _, north, _], [east, _, south, _], chunks) = (envelope.min, envelope.max, level.chunks_mut());
        let mut z = north;
        while z <= south {
            // Each step stays within one chunk.
            z = z.min((z | 15) - 3);
            let mut x = west;
            while x <= east {
                let chunk = &mut *chunks[(z >> 4 << 1 | x >> 4) as usize % 4];
                envelope.swap_in_column(simd, vein, chunk, origin, [x, z], swap);
                x = (x + 8).min((x | 15) + 1);
            }
            z += 4;
        }
    });
}

impl Envelope {
    const EMPTY: Self =
        Self { lines: [[0.0; 2]; BALLS], len: 0, run: [0.0; 3], middle: [0.0; 3], min: [0; 4], max: [0; 4] };

    /// Computes a vein's envelope in place, since the struct is too large to move cheaply.
    #[inline(always)]
    fn fit<S: Simd>(&mut self, simd: S, vein: &Vein, origin: BlockPos) {
        let run = [vein.run[0] as f32, vein.run[1] as f32, vein.run[2] as f32];
        let from = |axis: usize, origin: i32| (vein.from[axis] + vein.run[axis] / 2.0 - f64::from(origin) - 0.5) as f32;
        let middle = [from(0, origin.x), from(1, 0), from(2, origin.z)];
        let (step, length) = (1.0 / vein.size as f32, run[0] * run[0] + run[1] * run[1] + run[2] * run[2]);

        let groups = 0..(vein.last_ball / 8 + 1).min(BALLS / 8);
        let (mut radii, mut heights) = ([[0.0; 8]; BALLS / 8], [f32::MIN; BALLS + 2 * NEAR]);
        for group in groups.clone() {
            let (ball, radius) = (lanes(simd) + (group * 8) as f32, vein.estimate_radii(simd, group));
            let along = ball.mul_sub(step, 0.5);
            let height = radius.mul_sub(radius, along * along * length);
            let height = ball.simd_le(vein.last_ball as f32).select(height, f32x8::splat(simd, f32::MIN));
            height.store_slice(&mut heights[group * 8 + NEAR..][..8]);
            radii[group] = radius.to_array();
        }
        // A line beats another from where `-2 (p · run) / size` passes the slope of the chord between their heights.
        // It counts only if it beats its neighbours somewhere within its own ball.
        let mut shown = 0;
        for group in groups {
            let heights = &heights[group * 8..][..8 + 2 * NEAR];
            let centre = (lanes(simd) + (group * 8) as f32).mul_sub(step, 0.5) * (-2.0 * step * length);
            let reach = f32x8::load_array(simd, radii[group]) * (2.0 * step * length.sqrt());
            let (own, mut before, mut after) =
                (f32x8::from_slice(simd, &heights[NEAR..][..8]), centre + reach, centre - reach);
            for gap in 1..NEAR + 1 {
                let per_ball = 1.0 / gap as f32;
                before = before.min((own - f32x8::from_slice(simd, &heights[NEAR - gap..][..8])) * per_ball);
                after = after.max((f32x8::from_slice(simd, &heights[NEAR + gap..][..8]) - own) * per_ball);
            }
            shown |= after.simd_le(before + TOLERANCE).to_bitmask() << (group * 8);
        }
        shown &= (2 << vein.last_ball) - 1;

        let mut len = 0;
        let (mut min, mut max) = (f32x4::splat(simd, f32::MAX), f32x4::splat(simd, f32::MIN));
        while shown != 0 {
            let ball = shown.trailing_zeros() as usize;
            let (along, radius) = (ball as f32 * step - 0.5, radii.as_flattened()[ball]);
            let centre = f32x4::load_array(simd, [run[0], run[1], run[2], 0.0]) * along;
            (min, max) = (min.min(centre - radius), max.max(centre + radius));
            self.lines[len] = [2.0 * along, heights[ball + NEAR]];
            (shown, len) = (shown & (shown - 1), len + 1);
        }
        let shift = f32x4::load_array(simd, [middle[0], middle[1], middle[2], 0.0]);
        let last = i32x4::load_array(simd, [Level::WIDTH - 1, Chunk::HEIGHT - 1, Level::WIDTH - 1, 0]);
        let min = (min + shift - TOLERANCE).ceil().to_int::<i32x4<S>>().max(0).to_array();
        let max = (max + shift + TOLERANCE).floor().to_int::<i32x4<S>>().min(last).to_array();
        (self.len, self.run, self.middle, self.min, self.max) = (len, run, middle, min, max);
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
        swap: Swap,
    ) {
        let Swap { target, block, .. } = swap;
        let (west, north) = (x as f32 - self.middle[0], z as f32 - self.middle[2]);
        let (heights, first) = (self.min[1]..chunk.bytes().layers().min(self.max[1] + 1), z as usize % 16 * 16);
        let xs = lanes(simd) + west;
        let (along, mut squares) = (xs.mul_add(self.run[0], north * self.run[2]), [xs * xs; 4]);
        for (row, squares) in squares.iter_mut().enumerate() {
            *squares += (north + row as f32) * (north + row as f32);
        }
        // The chunk is read in whole rows. These shuffle indices take each row's blocks from their lanes.
        let columns = u8x32::from_fn(simd, |lane| lane as u8 % 16) - (x & 15) as u8;
        let (columns, in_reach) = (columns & 7, columns.combine(columns).simd_lt(8));

        let low_ids = target.id() < 256 && block.id() < 256 && chunk.bytes().add.0.is_empty();
        let mut above_middle = heights.start as f32 - self.middle[1];
        let mut tops = squares;
        for y in heights.clone() {
            // One vein in three is level.
            if y == heights.start || self.run[1] != 0.0 {
                tops = self.tops(simd, along + above_middle * self.run[1]);
            }
            let (excess, unsure) = judge(simd, &tops, &squares, above_middle);
            let excess =
                excess.swizzle_dyn_within_blocks(columns).combine(excess.swizzle_dyn_within_blocks(columns + 8));
            let index = y as usize * Chunk::LAYER + first;
            let bytes = chunk.bytes_mut();
            let ids = &mut bytes.ids[index..index + 64];
            let old = u8x64::from_slice(simd, ids);
            let mut hit = old.simd_eq(target.id() as u8) & in_reach;
            let data = bytes.data.0.get_mut(index / 2..index / 2 + 32);
            let old_data = data.as_deref().map_or(u8x32::splat(simd, 0), |data| u8x32::from_slice(simd, data));
            // A chunk's first block with data in a section goes the slow way, which makes room for it.
            let has_room = data.is_some() || block.data() == 0;
            if low_ids && has_room && !unsure && !(swap.spares_polished && may_be_polished(old_data)) {
                hit &= excess.simd_lt(0);
                hit.select(u8x64::splat(simd, block.id() as u8), old).store_slice(ids);
                if let Some(data) = data {
                    let nibbles = nibble_mask(hit.select(u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0)));
                    (old_data & !nibbles | nibbles & (block.data() * 0x11)).store_slice(data);
                }
            } else {
                let inside = if unsure {
                    judge_plainly(vein, origin.offset(x, y, z)) << (x & 15)
                } else {
                    excess.simd_lt(0).to_bitmask()
                };
                swap_each(chunk, origin.offset(x & 16, y, z), inside & hit.to_bitmask(), swap);
            }
            above_middle += 1.0;
        }
    }

    /// The envelope in four rows of blocks, given `p · run` in the first.
    #[inline(always)]
    fn tops<S: Simd>(&self, simd: S, along: f32x8<S>) -> [f32x8<S>; 4] {
        let mut tops = [f32x8::splat(simd, f32::MIN); 4];
        let rows = [along, along + self.run[2], along + 2.0 * self.run[2], along + 3.0 * self.run[2]];
        for [slope, height] in &self.lines[..self.len] {
            for (top, along) in tops.iter_mut().zip(rows) {
                *top = top.max(along.mul_add(*slope, *height));
            }
        }
        tops
    }
}

/// Tests 8×4 blocks. Returns a byte for each, negative if it is inside, in the row order 0, 2, 1, 3, and whether any is
/// too close to call. `squares` are `|p|²` at the vein's middle height, and the blocks lie `y` above that.
#[inline(always)]
fn judge<S: Simd>(simd: S, tops: &[f32x8<S>; 4], squares: &[f32x8<S>; 4], y: f32) -> (i8x32<S>, bool) {
    let (mut bits, mut closest) = ([i32x8::splat(simd, 0); 4], u32x8::splat(simd, u32::MAX));
    for row in 0..4 {
        // As unsigned bits, all negative floats come after the small positive ones.
        let excess = squares[row] + (y * y + TOLERANCE) - tops[row];
        (bits[row], closest) = (excess.bitcast(), closest.min(excess.to_bits()));
    }
    let excess = bits[0].saturating_narrow(bits[2]).saturating_narrow(bits[1].saturating_narrow(bits[3]));
    (excess, closest.simd_lt((2.0 * TOLERANCE).to_bits()).any_true())
}

/// Packs a mask of a byte for each block into one of four bits for each, as data values are stored.
#[inline(always)]
pub(super) fn nibble_mask<S: Simd>(bytes: u8x64<S>) -> u8x32<S> {
    let (low, high) = bytes.split();
    let pairs: [u16x16<S>; 2] = [low.bitcast(), high.bitcast()];
    (pairs[0] >> 4).narrow(pairs[1] >> 4)
}

/// Whether any of these data values is even and not 0.
#[inline(always)]
fn may_be_polished<S: Simd>(data: u8x32<S>) -> bool {
    let words: u16x16<S> = data.bitcast();
    let odd = words & 0x1111;
    !(words & !((odd << 4) - odd)).simd_eq(0).all_true()
}

#[inline(always)]
pub(super) fn lanes<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[cold]
fn judge_plainly(vein: &Vein, corner: BlockPos) -> u64 {
    let blocks = vein.balls().flat_map(|ball| ball.blocks_between(corner, corner.offset(7, 0, 3)));
    blocks.fold(0, |inside, pos| inside | 1 << ((pos.z - corner.z) * 16 + pos.x - corner.x))
}

/// Makes the swap block by block, in those of four whole rows from `start` on that have their bit set.
#[inline(never)]
pub(super) fn swap_each(chunk: &mut Chunk, start: BlockPos, mut bits: u64, swap: Swap) {
    while bits != 0 {
        let bit = bits.trailing_zeros() as i32;
        let pos = start.offset(bit % 16, 0, bit / 16);
        if swap.replaces(chunk.bytes().state(pos)) {
            chunk.bytes_mut().set(pos, swap.block);
        }
        bits &= bits - 1;
    }
}
