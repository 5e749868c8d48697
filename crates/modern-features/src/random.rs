//! The RNG from which features and structures draw while a chunk is decorated.

use worldloom_model::{BlockPos, ChunkPos};
use worldloom_noise::{JavaRandom, Xoroshiro};

use crate::direction::Direction;

/// The draws of `java.util.Random`, over any source of bits.
pub trait Draws {
    /// The top `bits` bits of one step.
    fn next_bits(&mut self, bits: u32) -> i32;

    /// From 0 up to but not including `bound`. A bound below 1, on which the game would crash, gives 0.
    #[inline]
    fn next_int(&mut self, bound: i32) -> i32 {
        let bound = bound.max(1) as u32;
        if bound.is_power_of_two() {
            return ((u64::from(bound) * self.next_bits(31) as u64) >> 31) as i32;
        }
        loop {
            let bits = self.next_bits(31) as u32;
            let value = bits % bound;
            if bits - value + (bound - 1) < 1 << 31 {
                return value as i32;
            }
        }
    }

    /// From `least` to `most`, both included. It draws even where they are equal.
    #[inline]
    fn between(&mut self, least: i32, most: i32) -> i32 {
        least + self.next_int(most - least + 1)
    }

    /// [`between`](Self::between), but with no draw unless `least` is below `most`.
    #[inline]
    fn within(&mut self, least: i32, most: i32) -> i32 {
        if least >= most { least } else { self.between(least, most) }
    }

    /// The difference of two draws below `bound`.
    #[inline]
    fn scatter(&mut self, bound: i32) -> i32 {
        self.next_int(bound) - self.next_int(bound)
    }

    /// A position that is scattered about `centre`: in x and z by `spread`, and in y by `rise`.
    #[inline]
    fn near(&mut self, centre: BlockPos, spread: i32, rise: i32) -> BlockPos {
        centre.offset(self.scatter(spread), self.scatter(rise), self.scatter(spread))
    }

    /// Whether a draw below `count` is 0.
    #[inline]
    fn one_in(&mut self, count: i32) -> bool {
        self.next_int(count) == 0
    }

    /// Whether a float is below `probability`.
    #[inline]
    fn chance(&mut self, probability: f32) -> bool {
        self.next_float() < probability
    }

    /// Two draws of 32 bits.
    fn next_long(&mut self) -> i64 {
        (i64::from(self.next_bits(32)) << 32).wrapping_add(self.next_bits(32).into())
    }

    /// One bit.
    #[inline]
    fn next_bool(&mut self) -> bool {
        self.next_bits(1) != 0
    }

    /// From 0 up to 1.
    #[inline]
    fn next_float(&mut self) -> f32 {
        self.next_bits(24) as f32 / (1 << 24) as f32
    }

    /// From 0 up to 1, in two steps.
    #[inline]
    fn next_double(&mut self) -> f64 {
        ((i64::from(self.next_bits(26)) << 27) + i64::from(self.next_bits(27))) as f64 / (1_u64 << 53) as f64
    }

    /// A normal deviate. They are made in pairs, and an RNG that keeps no spare is exact only for its first.
    fn next_gaussian(&mut self) -> f64 {
        gaussian_pair(self)[0]
    }

    /// A normal deviate with this mean and deviation, held between two ends.
    fn clamped_normal(&mut self, mean: f32, deviation: f32, [least, most]: [f32; 2]) -> f32 {
        let value = mean + self.next_gaussian() as f32 * deviation;
        if value < least { least } else { value.min(most) }
    }

    /// One of the items, of which there must be some.
    #[inline]
    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.next_int(items.len() as i32) as usize]
    }

    /// One of the four level directions.
    fn horizontal(&mut self) -> Direction {
        *self.pick(&Direction::HORIZONTAL)
    }

    /// Shuffles from the last item down.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for count in (2..=items.len()).rev() {
            items.swap(count - 1, self.next_int(count as i32) as usize);
        }
    }

    /// A shuffled copy.
    fn shuffled<T, const N: usize>(&mut self, mut items: [T; N]) -> [T; N] {
        self.shuffle(&mut items);
        items
    }
}

impl Draws for JavaRandom {
    #[inline]
    fn next_bits(&mut self, bits: u32) -> i32 {
        JavaRandom::next_bits(self, bits)
    }
}

/// The RNG of one chunk's decoration: Java's draws over Xoroshiro's bits, seeded anew for each feature and structure.
#[derive(Clone, Debug)]
pub struct FeatureRandom {
    source: Xoroshiro,
    chunk_seed: i64,
    spare_gaussian: Option<f64>,
}

impl FeatureRandom {
    /// The RNG that decorates one chunk of a world.
    pub fn new(world_seed: i64, chunk: ChunkPos) -> Self {
        let mut random = Self { source: Xoroshiro::new(world_seed), chunk_seed: 0, spare_gaussian: None };
        let corner = chunk.block(0, 0, 0);
        let along_x = i64::from(corner.x).wrapping_mul(random.next_long() | 1);
        let along_z = i64::from(corner.z).wrapping_mul(random.next_long() | 1);
        random.chunk_seed = along_x.wrapping_add(along_z) ^ world_seed;
        random.source = Xoroshiro::new(random.chunk_seed);
        random
    }

    /// Seeds the RNG for the feature or the structure at `index` among those of a step.
    ///
    /// PARITY: a spare Gaussian outlives the reseeding, so one feature can leave it to the next.
    #[inline]
    pub fn reseed(&mut self, index: usize, step: usize) {
        self.source = Xoroshiro::new(self.chunk_seed.wrapping_add((index + 10_000 * step) as i64));
    }
}

impl Draws for FeatureRandom {
    #[inline]
    fn next_bits(&mut self, bits: u32) -> i32 {
        (self.source.next_long() as u64 >> (64 - bits)) as i32
    }

    fn next_gaussian(&mut self) -> f64 {
        self.spare_gaussian.take().unwrap_or_else(|| {
            let [first, second] = gaussian_pair(self);
            self.spare_gaussian = Some(second);
            first
        })
    }
}

fn gaussian_pair(random: &mut (impl Draws + ?Sized)) -> [f64; 2] {
    loop {
        let point = [(); 2].map(|()| 2.0 * random.next_double() - 1.0);
        let square = point[0] * point[0] + point[1] * point[1];
        if square < 1.0 && square != 0.0 {
            let scale = (-2.0 * libm::log(square) / square).sqrt();
            return point.map(|along| along * scale);
        }
    }
}
