//! The rules that choose the chunks in which structures may start. Only [`Rings`] knows of biomes.
//!
//! ```
//! use worldloom_model::{ChunkArea, ChunkPos};
//! use worldloom_structures::start_rule::Grid;
//!
//! let villages = Grid { spacing: 32, separation: 8, salt: 10_387_312 };
//! assert_eq!(villages.chunk_in(4027056945941446167, 0, 0), ChunkPos::new(6, 5));
//! assert_eq!(villages.candidates(1, ChunkArea::new(-32, -32, 64, 64)).len(), 4);
//! ```

use std::f64::consts::{PI, TAU};

use worldloom_levelsource::{FlatFeature, LargeFeature};
use worldloom_model::{Area, ChunkArea, ChunkPos};
use worldloom_noise::JavaRandom;

/// A chunk in which a structure may start.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The chunk.
    pub chunk: ChunkPos,
    /// The RNG that lays the structure out.
    pub random: JavaRandom,
}

impl Candidate {
    /// A candidate with its chunk's own RNG, seeded as the game does.
    pub fn new(seed: i64, chunk: ChunkPos) -> Self {
        Self::seeded(&LargeFeature::new(seed), chunk)
    }

    fn seeded(seeding: &LargeFeature, chunk: ChunkPos) -> Self {
        let mut random = seeding.random(chunk);
        random.next_i32();
        Self { chunk, random }
    }
}

/// The cells, each `size` chunks wide, that cover `area`.
fn cells(area: ChunkArea, size: u32) -> impl Iterator<Item = (i32, i32)> {
    Area::new(area.x, area.z, area.width, area.depth).coarsen(size).tiles(1, 1).map(|cell| (cell.x, cell.z))
}

/// One try in each cell of a grid, as villages and temples have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The width of a cell, in chunks.
    pub spacing: u16,
    /// How many chunks along a cell's east and south sides stay free.
    pub separation: u16,
    /// The RNG salt that sets this grid apart from others of the same spacing.
    pub salt: i64,
}

impl Grid {
    /// The chunk that the cell (x, z) tries.
    pub fn chunk_in(self, seed: i64, x: i32, z: i32) -> ChunkPos {
        let cell = i64::from(x).wrapping_mul(341_873_128_712).wrapping_add(i64::from(z).wrapping_mul(132_897_987_541));
        let mut random = JavaRandom::new(cell.wrapping_add(seed).wrapping_add(self.salt));
        let spacing = i32::from(self.spacing.max(1));
        let range = (spacing - i32::from(self.separation)).max(1);
        ChunkPos::new(x * spacing + random.next_int(range), z * spacing + random.next_int(range))
    }

    /// The tries inside `area`.
    pub fn candidates(self, seed: i64, area: ChunkArea) -> Vec<Candidate> {
        let chunks = cells(area, self.spacing.max(1).into()).map(|(x, z)| self.chunk_in(seed, x, z));
        chunks.filter(|chunk| area.contains(*chunk)).map(|chunk| Candidate::new(seed, chunk)).collect()
    }
}

/// The roll that a chunk makes under [`Chance`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Roll {
    /// Wins one time in n: a random whole number below n must be 0.
    OneIn(u16),
    /// Wins if a random fraction is below this value.
    Below(f64),
}

/// A roll in every chunk, as mineshafts have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    /// The roll.
    pub roll: Roll,
    /// The chance grows from nothing at the origin to its full size this many chunks out; 0 makes it even.
    pub fade: u16,
    /// The RNG salt that sets these rolls apart from those of other structures; 0 for mineshafts.
    pub salt: i64,
}

impl Chance {
    /// The chunks of `area` that win their roll.
    pub fn candidates(self, seed: i64, area: ChunkArea) -> Vec<Candidate> {
        let seeding = LargeFeature::new(seed.wrapping_add(self.salt));
        let roll = |chunk: ChunkPos| {
            let Candidate { mut random, .. } = Candidate::seeded(&seeding, chunk);
            let won = match self.roll {
                Roll::OneIn(n) => random.one_in(n.max(1).into()),
                Roll::Below(chance) => random.next_double() < chance,
            };
            let kept = won && (self.fade == 0 || random.next_int(self.fade.into()) < chunk.x.abs().max(chunk.z.abs()));
            kept.then_some(Candidate { chunk, random })
        };
        area.positions().filter_map(roll).collect()
    }
}

/// The fortresses inside `area`. One cell of 16×16 chunks in three has a fortress.
pub(crate) fn fortress_cells(seed: i64, area: ChunkArea) -> Vec<Candidate> {
    let roll = |(x, z): (i32, i32)| {
        let mut random = JavaRandom::new(i64::from(x ^ (z << 4)) ^ seed);
        random.next_i32();
        random.one_in(3).then(|| {
            let chunk = ChunkPos::new(x * 16 + 4 + random.next_int(8), z * 16 + 4 + random.next_int(8));
            Candidate { chunk, random }
        })
    };
    cells(area, 16).filter_map(roll).filter(|candidate| area.contains(candidate.chunk)).collect()
}

/// The fortress that every console world has, just south-east of the origin.
pub(crate) fn console_fortress(seed: i64) -> ChunkPos {
    let mut random = JavaRandom::new(seed);
    random.next_i32();
    let place = random.next_int(49);
    ChunkPos::new(place % 7, place / 7)
}

/// Rings about the origin, as Java's strongholds have up to 1.8.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rings {
    /// How many structures there are on all rings together.
    pub count: u16,
    /// The first ring lies 1.25 to 2.25 times this many chunks out.
    pub distance: f64,
    /// How many structures share a full turn of the first ring.
    pub spread: u16,
}

impl Rings {
    /// Three structures, 40 to 72 chunks out.
    pub const DEFAULT: Self = Self { count: 3, distance: 32.0, spread: 3 };

    /// These rings, with the options that a superflat preset gives its strongholds.
    pub(crate) fn with_options(self, feature: &FlatFeature) -> Self {
        Self {
            count: feature.option("count").map_or(self.count, |count| count as u16),
            distance: feature.option("distance").unwrap_or(self.distance),
            spread: feature.option("spread").map_or(self.spread, |spread| spread as u16),
        }
    }

    /// The start chunks. `search` moves each from its place on the ring to a biome that suits it, if there is one.
    pub fn chunks(
        self,
        seed: i64,
        mut search: impl FnMut(ChunkPos, &mut JavaRandom) -> Option<ChunkPos>,
    ) -> Vec<ChunkPos> {
        let mut random = JavaRandom::new(seed);
        let mut angle = random.next_double() * PI * 2.0;
        let (mut ring, mut spread) = (1.0, i32::from(self.spread.max(1)));
        let place = |index| {
            let chunk = polar(angle, (1.25 * ring + random.next_double()) * (self.distance * ring));
            let found = search(chunk, &mut random);
            angle += PI * 2.0 * ring / f64::from(spread);
            if index == spread {
                ring += f64::from(2 + random.next_int(5));
                spread += 1 + random.next_int(2);
            }
            found.unwrap_or(chunk)
        };
        (0..i32::from(self.count)).map(place).collect()
    }
}

/// The one stronghold of a console world that is `width` chunks wide; `search` is as for [`Rings::chunks`].
///
/// Saves confirm the first try. Later tries, which pick a new random angle below `retry_arc`, are an estimate.
pub(crate) fn console_stronghold(
    seed: i64,
    width: u32,
    retry_arc: f64,
    mut search: impl FnMut(ChunkPos, &mut JavaRandom) -> Option<ChunkPos>,
) -> ChunkPos {
    let mut random = JavaRandom::new(seed);
    let large = width >= 72;
    let mut chunk = ChunkPos::default();
    for tried in 0..if large { 30 } else { 10 } {
        let angle = random.next_double() * if tried == 0 { TAU } else { retry_arc };
        let distance = (1.25 + random.next_double()) * f64::from(if large { 32 } else { 3 + random.next_int(4) });
        chunk = polar(angle, distance);
        if let Some(found) = search(chunk, &mut random) {
            return found;
        }
    }
    chunk
}

pub(crate) fn polar(angle: f64, distance: f64) -> ChunkPos {
    // Rings far outside any world must not overflow when they are counted in blocks.
    let round = |chunks: f64| (chunks + 0.5).floor().clamp(-1e7, 1e7) as i32;
    ChunkPos::new(round(libm::cos(angle) * distance), round(libm::sin(angle) * distance))
}
