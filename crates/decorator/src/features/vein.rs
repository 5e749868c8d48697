//! The shape of a vein: a string of balls along a line.

use std::f32::consts::PI;
use std::sync::LazyLock;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use worldloom_model::BlockPos;
use worldloom_noise::{JavaRandom, Jump, Jumps, mth};

use crate::rules::DecorationRules;

/// The largest vein of any release.
const MAX_SIZE: usize = 50;
/// The array length that holds the largest vein's balls, in whole vectors.
pub(super) const BALLS: usize = (MAX_SIZE + 1).next_multiple_of(8);

/// For closed and for open-ended veins, each size and each ball, the factor of the ball's radius. A vein is thickest in
/// the middle.
static RADIUS_FACTORS: LazyLock<[[[f32; BALLS]; MAX_SIZE + 1]; 2]> = LazyLock::new(|| {
    let angles: [fn(f32, f32) -> f32; 2] = [|ball, size| ball * PI / size, |ball, size| PI * (ball / size)];
    angles.map(|angle| {
        std::array::from_fn(|size| std::array::from_fn(|ball| mth::sin(angle(ball as f32, size as f32)) + 1.0))
    })
});

/// For each number of balls, the jump over the RNG calls for their radii.
static PAST_BALLS: [Jump; MAX_SIZE + 2] = {
    let (mut jumps, mut balls) = ([Jump::STEP; MAX_SIZE + 2], 0);
    while balls < jumps.len() {
        jumps[balls] = Jump::new(2 * balls as u64);
        balls += 1;
    }
    jumps
};

#[derive(Clone, Debug)]
pub(super) struct Vein {
    /// The start of the vein's line on x, y and z. `run` is the offset from there to its end.
    pub(super) from: [f64; 3],
    pub(super) run: [f64; 3],
    /// The number of steps from the start of the vein's line to its end.
    pub(super) size: usize,
    /// The number of the last ball: `size`, or in an open-ended vein one less.
    pub(super) last_ball: usize,
    /// Whether the centres of the balls are rounded down to 256ths of a block.
    is_fixed_point: bool,
    radius_factors: &'static [f32; BALLS],
    /// The RNG state from which the balls' radii are computed.
    pub(super) random: JavaRandom,
}

impl Vein {
    /// Advances the RNG past all of a vein's calls, but leaves the radii to be computed when they are needed.
    #[inline(always)]
    pub(super) fn draw(random: &mut JavaRandom, pos: BlockPos, size: u8, rules: &DecorationRules) -> Self {
        let size = usize::from(size.clamp(1, rules.largest_vein));
        let last_ball = size - usize::from(rules.open_ended_veins);
        let angle = random.next_float() * PI;
        // PARITY: the ends are floats, so far from the origin they snap to a coarse grid.
        let ends = |at: i32, lean: f32| {
            let (middle, half) = ((at + 8) as f32, lean * size as f32 / 8.0);
            (f64::from(middle + half), f64::from(middle - half))
        };
        let mut height = || f64::from(pos.y + random.next_int(3) + rules.vein_y_offset);
        let (x, y, z) = (ends(pos.x, mth::sin(angle)), (height(), height()), ends(pos.z, mth::cos(angle)));
        let vein = Self {
            from: [x.0, y.0, z.0],
            run: [x.1 - x.0, y.1 - y.0, z.1 - z.0],
            size,
            last_ball,
            is_fixed_point: rules.veins_leave_rows,
            radius_factors: &RADIUS_FACTORS[usize::from(rules.open_ended_veins)][size],
            random: random.clone(),
        };
        random.jump(PAST_BALLS[last_ball + 1]);
        vein
    }

    /// A lower bound on the y of the vein's blocks.
    #[inline]
    pub(super) fn floor(&self) -> i32 {
        (self.from[1] + self.run[1].min(0.0)) as i32 - self.size as i32 / 16 - 1
    }

    /// The vein's balls, computed exactly: the reference for the fast path.
    pub(super) fn balls(&self) -> impl Iterator<Item = Ball> {
        let mut random = self.random.clone();
        (0..=self.last_ball).map(move |index| self.ball(index, &mut random))
    }

    /// One ball, with the radius that `random` gives it.
    pub(super) fn ball(&self, index: usize, random: &mut JavaRandom) -> Ball {
        let size = self.size as f64;
        let is_open_ended = self.last_ball < self.size;
        let along = |run: f64| {
            if is_open_ended { run * f64::from(index as f32 / size as f32) } else { run * index as f64 / size }
        };
        let centre = [0, 1, 2].map(|axis| self.from[axis] + along(self.run[axis]));
        Ball {
            centre: if self.is_fixed_point { centre.map(to_fixed_point) } else { centre },
            radius: (f64::from(self.radius_factors[index]) * (random.next_double() * size / 16.0) + 1.0) / 2.0,
        }
    }

    /// Estimates the radii of a group of eight balls, to within a millionth. The groups are counted from 0.
    #[inline(always)]
    pub(super) fn estimate_radii<S: Simd>(&self, simd: S, group: usize) -> f32x8<S> {
        static FIRST_STEPS: [Jumps; BALLS / 8] = {
            let (mut all, mut group) = ([Jumps::new(0, 0); BALLS / 8], 0);
            while group < all.len() {
                all[group] = Jumps::new(16 * group as u64 + 1, 2);
                group += 1;
            }
            all
        };
        let drawn: f32x8<S> = FIRST_STEPS[group].bits(simd, &self.random, 24).to_float();
        let radius_factors = f32x8::load_array(simd, self.radius_factors.as_chunks().0[group]);
        radius_factors.mul_add(drawn * (self.size as f32 / (32 << 24) as f32), 0.5)
    }
}

/// Rounds down to 256ths of a block.
#[inline(always)]
pub(super) fn to_fixed_point(coordinate: f64) -> f64 {
    (coordinate * 256.0).floor() / 256.0
}

pub(super) struct Ball {
    centre: [f64; 3],
    radius: f64,
}

impl Ball {
    /// The ball's blocks that lie in a box.
    pub(super) fn blocks_between(self, min: BlockPos, max: BlockPos) -> impl Iterator<Item = BlockPos> {
        let Self { centre, radius } = self;
        let span = move |axis: usize, min: i32, max: i32| {
            mth::floor(centre[axis] - radius).max(min)..=mth::floor(centre[axis] + radius).min(max)
        };
        let share = move |axis: usize, at: i32| {
            let distance = (f64::from(at) + 0.5 - centre[axis]) / radius;
            distance * distance
        };
        let column = move |x, y| span(2, min.z, max.z).map(move |z| BlockPos::new(x, y, z));
        span(1, min.y, max.y)
            .flat_map(move |y| span(0, min.x, max.x).flat_map(move |x| column(x, y)))
            .filter(move |pos| share(0, pos.x) + share(1, pos.y) + share(2, pos.z) < 1.0)
    }
}
