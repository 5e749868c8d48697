//! The veins of the late consoles.
//!
//! PARITY: the game notes the blocks that a vein has reached. It walks each row of a ball from north to south, and leaves
//! the row at the first block that an earlier ball has reached, so a vein lacks some blocks on its south side.
//!
//! The fast path takes eight rows at a time in `f32`, and leaves a layer with a close call to the plain one.
//! Test: `fast_veins_equal_plain_ones`.

use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};
use worldloom_levelsource::Level;
use worldloom_model::{BlockPos, Chunk};

use super::vein::{BALLS, Vein, to_fixed_point};
use super::vein_lanes::{Swap, lanes};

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

/// Calls `visit` with the x and the z of each block of a layer whose north-west block is `corner`.
#[inline(always)]
fn for_each_block(layer: &[i32], corner: BlockPos, mut visit: impl FnMut(BlockPos)) {
    for (x, mut bits) in (0..).zip(layer.iter().copied()) {
        while bits != 0 {
            visit(corner.offset(x, 0, bits.trailing_zeros() as i32));
            bits &= bits - 1;
        }
    }
}

/// The vein's blocks.
pub(super) fn blocks(vein: &Vein) -> Vec<BlockPos> {
    let [first, last] = corners(vein);
    let mut blocks = Vec::new();
    for corner in (first.y..=last.y).map(|y| first.with_y(y)) {
        for_each_block(&plain_layer(vein, corner), corner, |pos| blocks.push(pos));
    }
    blocks
}

/// Estimates of a vein's balls, from the centre of the first block of its box.
struct Balls {
    centres: [[f32; BALLS]; 3],
    /// Negative beyond the last ball.
    squared_radii: [f32; BALLS],
    groups: usize,
}

impl Balls {
    #[inline(always)]
    fn new<S: Simd>(simd: S, vein: &Vein, first: BlockPos) -> Self {
        let groups = (vein.last_ball / 8 + 1).min(BALLS / 8);
        let mut balls = Self { centres: [[0.0; BALLS]; 3], squared_radii: [0.0; BALLS], groups };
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
            let mut left = reaching;
            while left != 0 {
                let ball = left.trailing_zeros() as usize;
                left &= left - 1;
                let (across, z) = (xs - self.centres[0][ball], self.centres[2][ball]);
                let squared_reach = across.mul_add(-across, discs[ball]);
                let reach = squared_reach.max(0.0).sqrt();
                let (north, south) = ((-reach + z).ceil(), (reach + z).floor() + 1.0);
                for edge in [north - 1.0, north, south - 1.0, south] {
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
    let mut chunks = level.chunks_mut().map(Chunk::bytes_mut);
    let low_ids = swap.target.id() < 256 && swap.block.id() < 256 && chunks.iter().all(|bytes| bytes.add.0.is_empty());
    dispatch!(simd, simd => {
        let balls = Balls::new(simd, vein, first);
        for corner in heights.map(|y| first.with_y(y)) {
            let layer = balls.layer(simd, (corner.y - first.y) as f32, width);
            let layer = layer.unwrap_or_else(|| plain_layer(vein, corner));
            for_each_block(&layer[..width], corner, #[inline(always)] |pos| {
                let (x, z) = ((pos.x - origin.x) as usize, (pos.z - origin.z) as usize);
                if x | z >= Level::WIDTH as usize {
                    return;
                }
                let (bytes, index) = (&mut *chunks[z >> 4 << 1 | x >> 4], Chunk::index(pos));
                if !low_ids || swap.spares_polished || swap.spares_variants {
                    if swap.replaces(bytes.state(pos)) {
                        bytes.set(pos, swap.block);
                    }
                } else if let Some(id) = bytes.ids.get_mut(index).filter(|id| **id == swap.target.id() as u8) {
                    *id = swap.block.id() as u8;
                    bytes.data.set(index, swap.block.data());
                }
            });
        }
    });
}
