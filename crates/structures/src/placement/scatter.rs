//! The chunks in which a kind is attempted, before any biome is looked at.

use std::ops::Range;

use worldloom_model::{Area, ChunkArea, ChunkPos};
use worldloom_noise::JavaRandom;

use super::spread::Thinning;
use super::twister::TwisterPattern;
use crate::start_rule::{Chance, Grid, console_fortress, fortress_cells};

/// Picks the chunks in which a kind is attempted. Only the [low bits](Self::seed_bits) of a seed count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scatter(pub(super) Pattern);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pattern {
    Regions(Regions),
    /// Mineshafts up to Java 1.12, which thin out toward the origin.
    Fading(Chance),
    /// Mineshafts from Java 1.13.
    Even(f64),
    BuriedTreasure,
    JavaSlimes,
    Twister(TwisterPattern),
    FortressCells,
    /// One fortress near the origin, and in worlds of medium size or more Java's too.
    ConsoleFortresses,
    /// Only the fortress near the origin, as in the two smallest console worlds.
    LoneFortress,
    /// The same chunk in every world.
    Fixed(ChunkPos),
}

/// One attempt in each cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Regions {
    pub(super) grid: Grid,
    /// Whether each offset is the mean of two random numbers, which favours the middle of the cell.
    pub(super) triangular: bool,
    pub(super) filter: Filter,
}

/// Which attempts on a grid go on to the biome test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Filter {
    All,
    /// The cell's next random number, below `of`, must be at least `from` and below `to`. This is how fortresses and
    /// bastions share a grid.
    Share {
        from: i32,
        to: i32,
        of: i32,
    },
    /// One in five, and none near an attempt of these villages.
    Outpost {
        villages: Option<Grid>,
    },
}

/// No outpost stands within this many chunks of a village's chunk.
pub(super) const OUTPOST_CLEARANCE: u32 = 10;

#[inline]
pub(super) fn cell_seed(seed: i64, salt: i64, x: i32, z: i32) -> i64 {
    let cell = i64::from(x).wrapping_mul(341_873_128_712).wrapping_add(i64::from(z).wrapping_mul(132_897_987_541));
    cell.wrapping_add(seed).wrapping_add(salt)
}

impl Regions {
    /// The columns and rows of the cells that cover `area`.
    fn cells(&self, area: ChunkArea) -> (Range<i32>, Range<i32>) {
        let cells = Area::new(area.x, area.z, area.width, area.depth).coarsen(self.grid.spacing.into());
        (cells.x..cells.end_x(), cells.z..cells.end_z())
    }

    #[inline]
    pub(super) fn attempt(&self, seed: i64, x: i32, z: i32) -> Option<ChunkPos> {
        let mut random = JavaRandom::new(cell_seed(seed, self.grid.salt, x, z));
        let mut below = |bound| random.next_int(bound);
        let (spacing, range) = (i32::from(self.grid.spacing), i32::from(self.grid.spacing - self.grid.separation));
        let mut offset = || if self.triangular { (below(range) + below(range)) / 2 } else { below(range) };
        let chunk = ChunkPos::new(x * spacing + offset(), z * spacing + offset());
        match self.filter {
            Filter::Share { from, to, of } => (from..to).contains(&below(of)).then_some(chunk),
            _ => Some(chunk),
        }
    }

    fn passes(&self, seed: i64, chunk: ChunkPos) -> bool {
        let Filter::Outpost { villages } = self.filter else { return true };
        let around = ChunkArea::single(chunk).grow(OUTPOST_CLEARANCE);
        Thinning::Outpost.test(seed, 0, 0.2)(chunk)
            && villages.is_none_or(|grid| grid.candidates(seed, around).is_empty())
    }
}

/// The RNG whose first number below 10 is 0 in a slime chunk.
pub(super) fn java_slime_random(seed: i64, ChunkPos { x, z }: ChunkPos) -> JavaRandom {
    // PARITY: three of the products wrap at 32 bits, and one does not.
    let narrow = [x.wrapping_mul(x).wrapping_mul(4_987_142), x.wrapping_mul(5_947_611), z.wrapping_mul(389_711)];
    let mixed = narrow.into_iter().map(i64::from).sum::<i64>() + i64::from(z.wrapping_mul(z)) * 4_392_871;
    JavaRandom::new(seed.wrapping_add(mixed) ^ 987_234_911)
}

impl Scatter {
    /// Adds the attempts inside `area` to `out`.
    pub fn attempts(&self, seed: i64, area: ChunkArea, out: &mut Vec<ChunkPos>) {
        let mut roll = |wins: &dyn Fn(ChunkPos) -> bool| out.extend(area.positions().filter(|&chunk| wins(chunk)));
        match self.0 {
            Pattern::Regions(regions) => {
                let (columns, rows) = regions.cells(area);
                for z in rows {
                    let attempts = columns.clone().filter_map(|x| regions.attempt(seed, x, z));
                    out.extend(attempts.filter(|&chunk| area.contains(chunk) && regions.passes(seed, chunk)));
                }
            }
            Pattern::Fading(chance) => out.extend(chance.candidates(seed, area).iter().map(|it| it.chunk)),
            Pattern::Even(chance) => roll(&Thinning::Mineshaft.test(seed, 0, chance)),
            Pattern::BuriedTreasure => roll(&Thinning::Treasure.test(seed, 0, 0.01)),
            Pattern::JavaSlimes => roll(&|chunk| java_slime_random(seed, chunk).one_in(10)),
            Pattern::Twister(pattern) => pattern.attempts(&[seed], area, &mut |_, chunk| out.push(chunk)),
            Pattern::FortressCells => out.extend(fortress_cells(seed, area).iter().map(|it| it.chunk)),
            Pattern::LoneFortress => out.extend(Some(console_fortress(seed)).filter(|&chunk| area.contains(chunk))),
            Pattern::Fixed(chunk) => out.extend(area.contains(chunk).then_some(chunk)),
            Pattern::ConsoleFortresses => {
                let certain = console_fortress(seed);
                out.extend(fortress_cells(seed, area).iter().map(|it| it.chunk).filter(|&chunk| chunk != certain));
                out.extend(area.contains(certain).then_some(certain));
            }
        }
    }

    /// Calls `found` with the index of a seed and one of its attempts inside `area`, for all of them in order. In
    /// Bedrock this is much faster than asking for one seed after another.
    pub fn attempts_of_seeds(&self, seeds: &[i64], area: ChunkArea, found: &mut dyn FnMut(usize, ChunkPos)) {
        if let Pattern::Twister(pattern) = self.0 {
            return pattern.attempts(seeds, area, found);
        }
        let mut chunks = Vec::new();
        for (index, &seed) in seeds.iter().enumerate() {
            self.attempts(seed, area, &mut chunks);
            chunks.drain(..).for_each(|chunk| found(index, chunk));
        }
    }

    /// How many of a seed's low bits the attempts depend on: 48, or 32 for most of Bedrock's kinds.
    pub fn seed_bits(&self) -> u32 {
        if matches!(self.0, Pattern::Twister(_)) { 32 } else { 48 }
    }

    /// The width in chunks of the cells that have at most one attempt each; `None` for old fortresses.
    pub fn cell_width(&self) -> Option<u32> {
        match self.0 {
            Pattern::Regions(regions) => Some(regions.grid.spacing.into()),
            Pattern::Twister(pattern) => Some(pattern.cell_width()),
            Pattern::Fading(_) | Pattern::Even(_) | Pattern::BuriedTreasure | Pattern::JavaSlimes => Some(1),
            Pattern::FortressCells | Pattern::ConsoleFortresses | Pattern::LoneFortress | Pattern::Fixed(_) => None,
        }
    }

    /// About how many chunks there are for each attempt.
    pub fn chunks_per_attempt(&self) -> u32 {
        match self.0 {
            Pattern::Regions(regions) => u32::from(regions.grid.spacing).pow(2),
            Pattern::Twister(pattern) => pattern.chunks_per_attempt(),
            Pattern::JavaSlimes => 10,
            Pattern::BuriedTreasure => 100,
            Pattern::Fading(_) | Pattern::Even(_) => 250,
            Pattern::FortressCells | Pattern::ConsoleFortresses | Pattern::LoneFortress | Pattern::Fixed(_) => 768,
        }
    }

    /// This scatter as it is in a large console world, whose outer End island lies farther out.
    pub(super) fn in_large_world(self) -> Self {
        if let Pattern::Fixed(_) = self.0 { Self(Pattern::Fixed(ChunkPos::new(0, 128))) } else { self }
    }

    /// This scatter as it is in the two smallest console worlds.
    pub(super) fn with_half_spacing(self) -> Self {
        Self(match self.0 {
            Pattern::Regions(regions) => {
                Pattern::Regions(Regions { grid: Grid { spacing: 16, ..regions.grid }, ..regions })
            }
            Pattern::ConsoleFortresses => Pattern::LoneFortress,
            other => other,
        })
    }
}
