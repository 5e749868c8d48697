//! The chunks in which Bedrock attempts a kind. A Mersenne Twister picks them, so only 32 bits of a seed count.

use worldloom_model::{Area, ChunkArea, ChunkPos};
use worldloom_noise::MersenneTwister;
use worldloom_noise::simd::Isa;

use crate::start_rule::Grid;

/// How many RNGs are seeded at once.
const BATCH: usize = 1024;

const MINESHAFT_CHANCE: f32 = 0.004;
/// Mineshafts thin out within this many chunks of the origin.
const MINESHAFT_FADE: u32 = 80;

/// The width in chunks of the cells of scattered strongholds, and of the square in a cell's middle where one can lie.
const STRONGHOLD_CELL: i32 = 200;
const STRONGHOLD_RANGE: i32 = 100;
const STRONGHOLD_CHANCE: f32 = 0.25;

/// Each pattern cuts the world into square cells, seeds an RNG for each, and makes at most one attempt there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TwisterPattern {
    /// One attempt in each cell of the grid.
    Linear(Grid),
    /// Like `Linear`, but each offset is the mean of two random numbers.
    Triangular(Grid),
    /// Like `Linear`, but one cell in three has a fortress, and the others have a bastion.
    NetherComplex {
        grid: Grid,
        fortress: bool,
    },
    /// PARITY: before 1.11 each chunk seeds the RNG as if it were a cell of the grid. It has a village attempt if the
    /// offsets drawn are its own, so a cell of the grid can have none or several.
    OldVillages(Grid),
    Mineshafts,
    /// Before 1.11 a chunk's coordinates are not multiplied, so chunks along diagonals repeat each other's roll.
    OldMineshafts,
    /// Every seed has the same slime chunks.
    Slimes,
    /// The strongholds that lie under no village.
    Strongholds,
}

/// A world's seed, and the factors by which its mineshafts multiply a chunk's x and z.
#[derive(Clone, Copy)]
struct TwisterSeed {
    seed: u32,
    factors: [u32; 2],
}

impl TwisterPattern {
    /// The width of a cell, in chunks.
    pub(super) fn cell_width(self) -> u32 {
        match self {
            Self::Linear(grid) | Self::Triangular(grid) | Self::NetherComplex { grid, .. } => grid.spacing.into(),
            Self::OldVillages(_) | Self::Mineshafts | Self::OldMineshafts | Self::Slimes => 1,
            Self::Strongholds => STRONGHOLD_CELL as u32,
        }
    }

    pub(super) fn chunks_per_attempt(self) -> u32 {
        match self {
            Self::Linear(_) | Self::Triangular(_) | Self::NetherComplex { .. } => self.cell_width().pow(2),
            Self::OldVillages(grid) => u32::from(grid.spacing).pow(2),
            Self::Mineshafts | Self::OldMineshafts => 250,
            Self::Slimes => 10,
            Self::Strongholds => 4 * self.cell_width().pow(2),
        }
    }

    /// Calls `found` with the index of a seed and one of its attempts inside `area`, for all of them in order.
    pub(super) fn attempts(self, seeds: &[i64], area: ChunkArea, found: &mut dyn FnMut(usize, ChunkPos)) {
        if area.is_empty() {
            return;
        }
        let cells = Area::new(area.x, area.z, area.width, area.depth).coarsen(self.cell_width());
        let capacity = BATCH.min(seeds.len().saturating_mul(cells.len()));
        let mut owners = Vec::with_capacity(capacity);
        let mut cell_seeds = Vec::with_capacity(capacity);
        let mut draw = |owners: &mut Vec<(usize, i32, i32)>, cell_seeds: &mut Vec<u32>| {
            let outputs = MersenneTwister::first_outputs(Isa::detect(), cell_seeds);
            for ((index, x, z), outputs) in owners.drain(..).zip(outputs) {
                if let Some(chunk) = self.attempt(x, z, outputs).filter(|&chunk| area.contains(chunk)) {
                    found(index, chunk);
                }
            }
            cell_seeds.clear();
        };
        for (index, world) in self.worlds(seeds).into_iter().enumerate() {
            for z in cells.z..cells.end_z() {
                for x in (cells.x..cells.end_x()).filter(|&x| self.may_attempt(x, z)) {
                    owners.push((index, x, z));
                    cell_seeds.push(self.cell_seed(world, x, z));
                    if owners.len() == BATCH {
                        draw(&mut owners, &mut cell_seeds);
                    }
                }
            }
        }
        draw(&mut owners, &mut cell_seeds);
    }

    fn worlds(self, seeds: &[i64]) -> Vec<TwisterSeed> {
        let seeds: Vec<u32> = seeds.iter().map(|&seed| seed as u32).collect();
        if self != Self::Mineshafts {
            return seeds.into_iter().map(|seed| TwisterSeed { seed, factors: [1, 1] }).collect();
        }
        let outputs = MersenneTwister::first_outputs(Isa::detect(), &seeds);
        seeds
            .into_iter()
            .zip(outputs)
            .map(|(seed, [x, z, ..])| TwisterSeed { seed, factors: [x >> 1, z >> 1] })
            .collect()
    }

    /// False for a cell that has no attempt in any world.
    #[inline]
    fn may_attempt(self, x: i32, z: i32) -> bool {
        let Self::OldVillages(grid) = self else { return true };
        let in_range = |at: i32| at.rem_euclid(grid.spacing.into()) < i32::from(grid.spacing - grid.separation);
        in_range(x) && in_range(z)
    }

    #[inline]
    fn cell_seed(self, TwisterSeed { seed, factors }: TwisterSeed, x: i32, z: i32) -> u32 {
        let times = |at: i32, factor: u64| (at as u32).wrapping_mul(factor as u32);
        match self {
            Self::Linear(grid)
            | Self::Triangular(grid)
            | Self::NetherComplex { grid, .. }
            | Self::OldVillages(grid) => {
                let cell = times(x, 341_873_128_712).wrapping_add(times(z, 132_897_987_541));
                cell.wrapping_add(seed).wrapping_add(grid.salt as u32)
            }
            Self::Mineshafts | Self::OldMineshafts => times(x, factors[0].into()) ^ times(z, factors[1].into()) ^ seed,
            Self::Slimes => times(x, 0x1f1f_1f1f) ^ z as u32,
            Self::Strongholds => {
                let cell = times(middle(x), 784_295_783_249).wrapping_add(times(middle(z), 827_828_252_345));
                cell.wrapping_add(seed).wrapping_add(97_858_791)
            }
        }
    }

    /// The attempt of the cell (x, z), from the first outputs of its RNG.
    #[inline]
    fn attempt(self, x: i32, z: i32, [first, second, third, fourth]: [u32; 4]) -> Option<ChunkPos> {
        let offset = |grid: Grid, output: u32| (output % u32::from(grid.spacing - grid.separation)) as i32;
        let in_cell = |grid: Grid, east: i32, south: i32| {
            ChunkPos::new(x * i32::from(grid.spacing) + east, z * i32::from(grid.spacing) + south)
        };
        let own = ChunkPos::new(x, z);
        match self {
            Self::Linear(grid) => Some(in_cell(grid, offset(grid, first), offset(grid, second))),
            Self::Triangular(grid) => {
                let mean = |one, other| (offset(grid, one) + offset(grid, other)) / 2;
                Some(in_cell(grid, mean(first, second), mean(third, fourth)))
            }
            Self::NetherComplex { grid, fortress } => {
                (fortress == (third % 6 < 2)).then(|| in_cell(grid, offset(grid, first), offset(grid, second)))
            }
            Self::OldVillages(grid) => {
                let is_own = |at: i32, output| at.rem_euclid(grid.spacing.into()) == offset(grid, output);
                (is_own(x, first) && is_own(z, second)).then_some(own)
            }
            Self::Mineshafts | Self::OldMineshafts => {
                let wins = MersenneTwister::float_of(second) < MINESHAFT_CHANCE;
                (wins && third % MINESHAFT_FADE < x.unsigned_abs().max(z.unsigned_abs())).then_some(own)
            }
            Self::Slimes => first.is_multiple_of(10).then_some(own),
            Self::Strongholds => {
                let near =
                    |cell, output| middle(cell) - STRONGHOLD_RANGE / 2 + (output % STRONGHOLD_RANGE as u32) as i32;
                let wins = MersenneTwister::float_of(third) < STRONGHOLD_CHANCE;
                wins.then(|| ChunkPos::new(near(x, first), near(z, second)))
            }
        }
    }
}

/// The chunk coordinate of the middle of a cell of strongholds.
fn middle(cell: i32) -> i32 {
    cell * STRONGHOLD_CELL + STRONGHOLD_CELL / 2
}
