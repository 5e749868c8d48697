//! The veins of the late consoles.
//!
//! PARITY: the game notes the blocks that a vein has reached. It walks each row of a ball from north to south, and leaves
//! the row at the first block that an earlier ball has reached, so a vein lacks some blocks on its south side.
//!
//! The fast path takes eight rows at a time in `f32`, and leaves a layer with a close call to the plain one.
//! Test: `fast_veins_equal_plain_ones`.

use fearless_simd::{dispatch, f32x8, i32x8, mask8x64, prelude::*, u8x32, u8x64};
use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, Chunk};

use super::vein::{BALLS, Vein, to_fixed_point};
use super::vein_lanes::{Swap, lanes, nibble_mask, swap_each};

/// The margin within which a squared distance is too close to call. Rounding adds up to less than a quarter of this.
const TOLERANCE: f32 = 1e-4;
/// The width of a box that holds the largest vein, in whole vectors.
const WIDTH: usize = 24;

/// One layer of a vein's box: for each x, a bit for each z.
type Layer = [i32; WIDTH];

/// The first and the last block of a box that holds the vein.
fn corners(vein: &Vein) -> [BlockPos; 2] {
    let widest = vein.size as f64 / 16.0 + 0.51;
    let first = |axis: usize| (vein.from[axis] + vein.run[axis].min(0.0) - widest - 0.5).ceil() as i32;
    let last = |axis: usize| (vein.from[axis] + vein.run[axis].max(0.0) + widest - 0.5).floor() as i32;
    [BlockPos::new(first(0), first(1), first(2)), BlockPos::new(last(0), last(1), last(2))]
}

/// The layer whose north-west block is `corner`, as the game works it out.
#[cold]
fn plain_layer(vein: &Vein, corner: BlockPos) -> Layer {
    let mut layer = [0; WIDTH];
    for ball in vein.balls() {
        let mut abandoned = [false; WIDTH];
        for pos in ball.blocks_between(corner, corner.offset(WIDTH as i32 - 1, 0, WIDTH as i32 - 1)) {
            let (x, bit) = ((pos.x - corner.x) as usize, 1 << (pos.z - corner.z));
            abandoned[x] |= layer[x] & bit != 0;
            if !abandoned[x] {
                layer[x] |= bit;
            }
        }
    }
    layer
}

/// The vein's blocks.
pub(super) fn blocks(vein: &Vein) -> Vec<BlockPos> {
    let [first, last] = corners(vein);
    let mut blocks = Vec::new();
    for corner in (first.y..=last.y).map(|y| first.with_y(y)) {
        for (x, bits) in (0..).zip(plain_layer(vein, corner)) {
            blocks.extend((0..WIDTH as i32).filter(|z| bits >> z & 1 == 1).map(|z| corner.offset(x, 0, z)));
        }
    }
    blocks
}

/// Estimates of a vein's balls, from the centre of the first block of its box.
struct Balls {
    centres: [[f32; BALLS]; 3],
    /// Negative beyond the last ball.
    squared_radii: [f32; BALLS],
    groups: usize,
    /// For each eight rows of the box, a bit for each ball that may reach them.
    near_rows: [u64; WIDTH / 8],
}

impl Balls {
    #[inline(always)]
    fn new<S: Simd>(simd: S, vein: &Vein, first: BlockPos) -> Self {
        let groups = (vein.last_ball / 8 + 1).min(BALLS / 8);
        let mut balls = Self { centres: [[0.0; BALLS]; 3], squared_radii: [0.0; BALLS], groups, near_rows: [0; _] };
        for group in 0..groups {
            let numbers = lanes(simd) + (group * 8) as f32;
            for (axis, origin) in [first.x, first.y, first.z].into_iter().enumerate() {
                for (centre, number) in balls.centres[axis][group * 8..][..8].iter_mut().zip(numbers.to_array()) {
                    let exact = vein.from[axis] + vein.run[axis] * f64::from(number) / vein.size as f64;
                    *centre = (to_fixed_point(exact) - (f64::from(origin) + 0.5)) as f32;
                }
            }
            let radii = vein.estimate_radii(simd, group);
            let squares = numbers.simd_le(vein.last_ball as f32).select(radii * radii, f32x8::splat(simd, -1.0));
            squares.store_slice(&mut balls.squared_radii[group * 8..][..8]);
            let xs = f32x8::from_slice(simd, &balls.centres[0][group * 8..][..8]);
            for (rows, near) in balls.near_rows.iter_mut().enumerate() {
                let gap = (xs - (8.0 * rows as f32 + 3.5)).abs() - 3.5;
                *near |= gap.simd_lt(radii + 0.01).to_bitmask() << (group * 8);
            }
        }
        balls
    }

    /// The first `width` rows of the layer `y` above the box's floor. `None` if a block is too close to call.
    #[inline(always)]
    fn layer<S: Simd>(&self, simd: S, y: f32, width: usize) -> Option<Layer> {
        // For each ball that reaches the layer: a bit, and the squared radius of its disc there.
        let mut reaching = 0;
        let mut discs = [0.0; BALLS];
        for first in (0..self.groups * 8).step_by(8) {
            let rises = f32x8::from_slice(simd, &self.centres[1][first..][..8]) - y;
            let squares = f32x8::from_slice(simd, &self.squared_radii[first..][..8]) - rises * rises;
            squares.store_slice(&mut discs[first..][..8]);
            reaching |= squares.simd_gt(-TOLERANCE).to_bitmask() << first;
        }
        let mut layer = [0; WIDTH];
        let mut closest = f32x8::splat(simd, f32::MAX);
        let [none, one] = [0, 1].map(|bits| i32x8::splat(simd, bits));
        for west in (0..width.min(WIDTH)).step_by(8) {
            let xs = lanes(simd) + west as f32;
            let mut reached = none;
            let mut left = reaching & self.near_rows[west / 8];
            while left != 0 {
                let ball = left.trailing_zeros() as usize;
                left &= left - 1;
                let (across, z) = (xs - self.centres[0][ball], self.centres[2][ball]);
                let squared_reach = across.mul_add(-across, discs[ball]);
                let reach = squared_reach.max(0.0).sqrt();
                let (north, south) = ((-reach + z).ceil(), (reach + z).floor() + 1.0);
                // Only the block nearest to each end of a run can be a close call.
                for edge in [(-reach + z).round_ties_even(), (reach + z).round_ties_even()] {
                    closest = closest.min((edge - z).mul_sub(edge - z, squared_reach).abs());
                }
                let run = (one << south.to_int::<i32x8<S>>()) - (one << north.to_int::<i32x8<S>>());
                let run = squared_reach.simd_gt(0.0).select(run, none);
                let met = run & reached;
                reached |= run & (met - 1) & !met;
            }
            reached.store_slice(&mut layer[west..][..8]);
        }
        (!closest.simd_lt(TOLERANCE).any_true()).then_some(layer)
    }
}

/// Makes the swap inside a vein whose block dims light as its target does.
pub(super) fn swap(simd: fearless_simd::Level, level: &mut Level, vein: &Vein, swap: Swap) {
    let [first, last] = corners(vein);
    let (origin, heights) = (level.origin(), first.y.max(0)..level.ceiling().min(last.y + 1));
    let width = (last.x - first.x + 1).clamp(0, WIDTH as i32) as usize;
    let within = |from: i32, to: i32| from.max(0)..=to.min(Level::WIDTH - 1);
    let (xs, zs) = (within(first.x - origin.x, last.x - origin.x), within(first.z - origin.z, last.z - origin.z));
    let chunks = level.chunks_mut();
    dispatch!(simd, simd => {
        let balls = Balls::new(simd, vein, first);
        for corner in heights.map(|y| first.with_y(y)) {
            let layer = balls.layer(simd, (corner.y - first.y) as f32, width);
            let layer = layer.unwrap_or_else(|| plain_layer(vein, corner));
            for z in (zs.start() & !3..zs.end() + 1).step_by(4) {
                let rows = four_rows(simd, &layer, width, origin.z + z - first.z);
                for x in (xs.start() & !15..xs.end() + 1).step_by(16) {
                    // The box's first column may lie on either side of the chunk's.
                    let in_chunk = |row: u32| u64::from((u64::from(row) << 16 >> (origin.x + x - first.x + 16)) as u16);
                    let inside = rows.into_iter().rev().fold(0, |inside, row| inside << 16 | in_chunk(row));
                    if inside != 0 {
                        let chunk = &mut *chunks[(z >> 4 << 1 | x >> 4) as usize % 4];
                        swap_in_rows(simd, chunk, origin.offset(x, 0, z).with_y(corner.y), inside, swap);
                    }
                }
            }
        }
    });
}

/// The rows of a layer from `north` on, each with a bit for each x. Those outside the layer are empty.
#[inline(always)]
fn four_rows<S: Simd>(simd: S, layer: &Layer, width: usize, north: i32) -> [u32; 4] {
    let mut rows = [0; 4];
    for (west, columns) in (0..width).step_by(8).zip(layer.as_chunks::<8>().0) {
        // `north` is at least -3. Its row comes to the lowest bit.
        let columns = (i32x8::load_array(simd, *columns) << 3_u32) >> (north + 3) as u32;
        for (row, bits) in (0_u32..).zip(&mut rows) {
            *bits |= ((columns << (31 - row)).simd_lt(0).to_bitmask() as u32) << west;
        }
    }
    rows
}

/// Makes the swap in the blocks that are `inside`, among the four whole rows of a chunk from `start` on.
#[inline(always)]
fn swap_in_rows<S: Simd>(simd: S, chunk: &mut Chunk, start: BlockPos, inside: u64, swap: Swap) {
    let (Swap { target, block, .. }, index) = (swap, Chunk::index(start));
    let bytes = chunk.bytes_mut();
    let Some(ids) = bytes.ids.get_mut(index..index + 64) else { return };
    let data = bytes.data.0.get_mut(index / 2..index / 2 + 32);
    // A chunk's first block with data in a section goes the slow way, which makes room for it.
    if target.id() >= 256 || block.id() >= 256 || !bytes.add.0.is_empty() || data.is_none() && block.data() != 0 {
        return swap_each(chunk, start, inside, swap);
    }
    let old = u8x64::from_slice(simd, ids);
    let mut hit = old.simd_eq(target.id() as u8) & mask8x64::from_bitmask(simd, inside);
    if let Some(data) = data {
        let old_data = u8x32::from_slice(simd, data);
        if swap.spares_variants || swap.spares_polished {
            let (first, second) = (old_data & 15).interleave(old_data >> 4);
            let values = first.combine(second);
            hit &= values.simd_eq(0) | (values & u8::from(!swap.spares_variants)).simd_ne(0);
        }
        let nibbles = nibble_mask(hit.select(u8x64::splat(simd, u8::MAX), u8x64::splat(simd, 0)));
        (old_data & !nibbles | nibbles & (block.data() * 0x11)).store_slice(data);
    }
    hit.select(u8x64::splat(simd, block.id() as u8), old).store_slice(ids);
}
