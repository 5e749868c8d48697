//! The game's `random_spread`, by which the JSON of Java 1.19 and later places most structures.

use worldloom_levelsource::LargeFeature;
use worldloom_model::{ChunkArea, ChunkPos};
use worldloom_noise::JavaRandom;

use super::scatter::{Filter, Pattern, Regions, Scatter, cell_seed};
use crate::start_rule::Grid;

/// One attempt in each cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RandomSpread {
    /// The grid, whose spacing must exceed its separation.
    pub grid: Grid,
    /// Whether attempts favour the middle of their cells.
    pub triangular: bool,
}

impl RandomSpread {
    /// The attempts inside `area`.
    pub fn attempts(self, seed: i64, area: ChunkArea) -> Vec<ChunkPos> {
        if self.grid.spacing == 1 {
            return area.positions().collect();
        }
        let mut chunks = Vec::new();
        let regions = Regions { grid: self.grid, triangular: self.triangular, filter: Filter::All };
        Scatter(Pattern::Regions(regions)).attempts(seed, area, &mut chunks);
        chunks
    }
}

/// A way to keep only a share of the attempts: the game's `frequency_reduction_method`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinning {
    /// `default`.
    Salted,
    /// `legacy_type_1`, which gives one answer for 16×16 chunks.
    Outpost,
    /// `legacy_type_2`.
    Treasure,
    /// `legacy_type_3`.
    Mineshaft,
}

impl Thinning {
    /// The test that keeps a share of `frequency` among a world's attempts.
    #[inline]
    pub fn test(self, seed: i64, salt: i32, frequency: f64) -> impl Fn(ChunkPos) -> bool {
        let seeding = LargeFeature::new(seed);
        let wins = move |seed| JavaRandom::new(seed).next_float() < frequency as f32;
        move |chunk| match self {
            // PARITY: the game passes the salt, x and z where x, z and the salt belong.
            Self::Salted => wins(cell_seed(seed, chunk.z.into(), salt, chunk.x)),
            Self::Outpost => {
                let mut random = JavaRandom::new(i64::from((chunk.x >> 4) ^ (chunk.z >> 4 << 4)) ^ seed);
                random.next_i32();
                random.one_in(((1.0 / frequency as f32) as i32).max(1))
            }
            Self::Treasure => wins(cell_seed(seed, 10_387_320, chunk.x, chunk.z)),
            Self::Mineshaft => seeding.random(chunk).next_double() < frequency,
        }
    }
}
