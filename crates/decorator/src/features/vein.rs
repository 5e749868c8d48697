//! The shape of a vein: a string of balls along a line.

use std::f32::consts::PI;
use std::sync::LazyLock;

use worldloom_model::BlockPos;
use worldloom_noise::{JavaRandom, Jump, mth};

/// The largest vein that stays inside its window.
pub(super) const MAX_SIZE: usize = 40;

/// For each size and each ball, how much the vein swells there. It is thickest in the middle.
static SWELL: LazyLock<[[f32; MAX_SIZE + 1]; MAX_SIZE + 1]> = LazyLock::new(|| {
    std::array::from_fn(|size| std::array::from_fn(|step| mth::sin(step as f32 * PI / size as f32) + 1.0))
});

/// The line of a vein.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vein {
    /// Where it starts, and how far it runs, on x, y and z.
    pub(super) from: [f64; 3],
    pub(super) run: [f64; 3],
    /// One less than its number of balls.
    pub(super) size: usize,
}

impl Vein {
    #[inline]
    pub(super) fn draw(random: &mut JavaRandom, pos: BlockPos, size: usize, lift: i32) -> Self {
        let angle = random.next_float() * PI;
        // PARITY: the ends are floats, so far from the origin they snap to a coarse grid.
        let ends = |at: i32, lean: f32| {
            let (middle, half) = ((at + 8) as f32, lean * size as f32 / 8.0);
            (f64::from(middle + half), f64::from(middle - half))
        };
        let mut height = || f64::from(pos.y + random.next_int(3) + lift);
        let (x, y, z) = (ends(pos.x, mth::sin(angle)), (height(), height()), ends(pos.z, mth::cos(angle)));
        Self { from: [x.0, y.0, z.0], run: [x.1 - x.0, y.1 - y.0, z.1 - z.0], size }
    }

    /// The corners of a box that holds all its blocks.
    #[inline]
    pub(super) fn bounds(&self) -> (BlockPos, BlockPos) {
        let thickest = self.size as f64 / 16.0 + 0.5;
        let low = |axis: usize| mth::floor(self.from[axis] + self.run[axis].min(0.0) - thickest);
        let high = |axis: usize| mth::floor(self.from[axis] + self.run[axis].max(0.0) + thickest);
        (BlockPos::new(low(0), low(1), low(2)), BlockPos::new(high(0), high(1), high(2)))
    }

    /// Takes the draws of [`draw_radii`](Self::draw_radii) and no more.
    #[inline]
    pub(super) fn skip_radii(&self, random: &mut JavaRandom) {
        const JUMPS: [Jump; MAX_SIZE + 1] = {
            let (mut jumps, mut size) = ([Jump::STEP; MAX_SIZE + 1], 0);
            while size <= MAX_SIZE {
                jumps[size] = Jump::new(2 * (size as u64 + 1));
                size += 1;
            }
            jumps
        };
        random.jump(JUMPS[self.size]);
    }

    #[inline(always)]
    pub(super) fn draw_radii(&self, random: &mut JavaRandom) -> [f64; MAX_SIZE + 1] {
        let (mut radii, mut own) = ([0.0; MAX_SIZE + 1], random.clone());
        for (radius, swell) in radii[..=self.size].iter_mut().zip(&SWELL[self.size]) {
            *radius = (f64::from(*swell) * (own.clone().next_double() * self.size as f64 / 16.0) + 1.0) / 2.0;
            own.jump(const { Jump::new(2) });
        }
        *random = own;
        radii
    }

    #[inline(always)]
    pub(super) fn centre(&self, axis: usize, ball: usize) -> f64 {
        self.from[axis] + self.run[axis] * ball as f64 / self.size as f64
    }

    /// The blocks of one ball, the plain way.
    pub(super) fn blocks(self, ball: usize, radius: f64) -> impl Iterator<Item = BlockPos> {
        let centre = [0, 1, 2].map(|axis| self.centre(axis, ball));
        let span = move |axis: usize| mth::floor(centre[axis] - radius)..=mth::floor(centre[axis] + radius);
        let share = move |axis: usize, at: i32| {
            let distance = (f64::from(at) + 0.5 - centre[axis]) / radius;
            distance * distance
        };
        span(0)
            .flat_map(move |x| span(1).flat_map(move |y| span(2).map(move |z| BlockPos::new(x, y, z))))
            .filter(move |pos| share(0, pos.x) + share(1, pos.y) + share(2, pos.z) < 1.0)
    }
}
