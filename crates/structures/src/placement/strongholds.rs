//! Strongholds lie on rings about the origin, each moved to a biome that suits it.

use std::f64::consts::PI;

use worldloom_layers::{BiomeSet, find_biome_position, find_biome_position_evenly};
use worldloom_model::{Area, Biome, BiomeSource, BlockPos, ChunkArea, ChunkPos, Dimension, Height, Scale};
use worldloom_noise::JavaRandom;

use super::attempt_world::AttemptWorld;
use crate::start_rule::{Rings, console_stronghold, polar};

/// How far a stronghold is moved at most, in blocks.
pub(super) const SEARCH: u32 = 112;

#[derive(Clone, Copy, Debug)]
pub(super) struct Strongholds {
    pub(super) count: Count,
    /// The biomes that a stronghold is not moved to.
    pub(super) excluded_biomes: BiomeSet,
    /// Whether every cell that suits has the same chance.
    pub(super) even_search: bool,
    /// Whether each biome search has its own RNG, so that none depends on those before it.
    pub(super) independent: bool,
    /// Whether the rings come from the world's seed, and not from 0.
    pub(super) seeded: bool,
    /// The rings of a superflat preset, in place of those that `count` stands for.
    pub(super) preset: Option<Rings>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Count {
    /// A console's one. A search that fails is repeated at a random angle below `retry_arc`, in radians.
    One {
        retry_arc: f64,
    },
    Three,
    /// 128, on eight rings.
    Many,
}

/// The biomes at y 0, as the game's search meets them.
struct Scanned<'a>(&'a dyn BiomeSource);

impl BiomeSource for Scanned<'_> {
    fn fill(&self, _: Scale, area: Area, _: Height, out: &mut [Biome]) {
        out.copy_from_slice(&self.0.scan(area, Height::At(0)));
    }
}

impl Strongholds {
    pub(super) fn starts(&self, trial: &AttemptWorld, area: ChunkArea) -> Vec<ChunkPos> {
        let find = if self.even_search { find_biome_position_evenly } else { find_biome_position };
        let search = |chunk: ChunkPos, random: &mut JavaRandom| {
            let BlockPos { x, z, .. } = chunk.block(8, 0, 8);
            let (x, z) = if trial.options.has_one_biome(Dimension::Overworld) {
                let suits = !self.excluded_biomes.contains(trial.biomes.at(Scale::Quart, 0, 0, Height::Surface));
                suits.then(|| anywhere_near(chunk, random))?
            } else {
                find(&Scanned(trial.biomes), x, z, SEARCH, !self.excluded_biomes, random)?
            };
            Some(BlockPos::new(x, 0, z).chunk())
        };
        let mut chunks = match self.count {
            Count::One { retry_arc } => {
                let width = trial.options.size.chunks(Dimension::Overworld);
                vec![console_stronghold(trial.seed, width, retry_arc, search)]
            }
            Count::Three => self.rings().chunks(trial.seed, search),
            Count::Many => self.many(if self.seeded { trial.seed } else { 0 }, area, search),
        };
        chunks.retain(|&chunk| area.contains(chunk));
        chunks
    }

    pub(super) fn rings(&self) -> Rings {
        let count = if matches!(self.count, Count::Many) { 128 } else { Rings::DEFAULT.count };
        self.preset.unwrap_or(Rings { count, ..Rings::DEFAULT })
    }

    /// The inner edge of the first ring in blocks, less the farthest that rounding and the biome search can move a start.
    pub(super) fn least_distance(&self) -> u32 {
        let inner_edge = match self.count {
            Count::One { .. } => 0.0,
            Count::Three => 1.25,
            Count::Many => 2.75,
        };
        let moved = f64::from(SEARCH + 24) * std::f64::consts::SQRT_2;
        (16.0 * inner_edge * self.rings().distance - moved) as u32
    }

    /// The chunks of the strongholds from Java 1.9. Those outside `area` may be missing, or not moved to their biome.
    fn many(
        &self,
        seed: i64,
        area: ChunkArea,
        search: impl Fn(ChunkPos, &mut JavaRandom) -> Option<ChunkPos>,
    ) -> Vec<ChunkPos> {
        let near = area.grow(SEARCH / 16 + 1);
        let farthest = |from: i32, to: i32| f64::from(from.abs().max(to.abs()));
        let reach = farthest(near.x, near.end_x()).hypot(farthest(near.z, near.end_z()));
        walk_rings(self.rings(), seed, reach, |chunk, random| {
            let found = if self.independent {
                let mut own = JavaRandom::new(random.next_long());
                near.contains(chunk).then(|| search(chunk, &mut own)).flatten()
            } else {
                search(chunk, random)
            };
            found.unwrap_or(chunk)
        })
    }
}

/// Calls `place` for each chunk of the rings of Java 1.9 and later, as far as `reach` chunks from the origin.
fn walk_rings<T>(rings: Rings, seed: i64, reach: f64, mut place: impl FnMut(ChunkPos, &mut JavaRandom) -> T) -> Vec<T> {
    let Rings { count, distance, spread } = rings;
    let all = usize::from(count);
    let ring_width = 2.5 * distance;
    let mut random = JavaRandom::new(seed);
    let mut angle = random.next_double() * PI * 2.0;
    let (mut places, mut on_ring) = (Vec::new(), usize::from(spread));
    for (ring, radius) in (0..all).map(|ring| (ring, (4 + 6 * ring) as f64 * distance)) {
        if places.len() == all || radius - ring_width / 2.0 > reach {
            break;
        }
        for _ in 0..on_ring.min(all - places.len()) {
            let chunk = polar(angle, radius + (random.next_double() - 0.5) * ring_width);
            places.push(place(chunk, &mut random));
            angle += PI * 2.0 / on_ring as f64;
        }
        // PARITY: the last ring is spaced for one more than it has.
        on_ring = (on_ring + 2 * on_ring / (ring + 2)).min(all + 1 - places.len());
        angle += random.next_double() * PI * 2.0;
    }
    places
}

/// One place of the game's `concentric_rings` from Java 1.19.3, before the biomes have moved it.
#[derive(Clone, Debug)]
pub struct RingPlace {
    chunk: ChunkPos,
    random: JavaRandom,
}

impl RingPlace {
    /// Every place of some rings.
    pub fn all(rings: Rings, seed: i64) -> Vec<Self> {
        let place = |chunk, random: &mut JavaRandom| Self { chunk, random: JavaRandom::new(random.next_long()) };
        walk_rings(rings, seed, f64::INFINITY, place)
    }

    /// The chunks to which the place can be moved.
    pub fn range(&self) -> ChunkArea {
        ChunkArea::single(self.chunk).grow(SEARCH / 16)
    }

    /// The chunk of the attempt. `suits` says of each quart of an area, z outer, whether its biome at y 0 is preferred.
    pub fn moved(&self, suits: impl FnOnce(Area) -> Vec<bool>) -> ChunkPos {
        let middle = self.chunk.block(8, 0, 8).quart();
        let quarts = Area::new(middle.x, middle.z, 1, 1).grow(SEARCH / 4);
        let mut random = self.random.clone();
        let suitable = quarts.tiles(1, 1).zip(suits(quarts)).filter(|(_, suits)| *suits);
        let picks = suitable.zip(1..).filter(|(_, seen)| *seen == 1 || random.one_in(*seen));
        picks.last().map_or(self.chunk, |((quart, _), _)| ChunkPos::new(quart.x >> 2, quart.z >> 2))
    }

    /// [`moved`](Self::moved) in a world that has only one biome, which is preferred.
    pub fn moved_anywhere(&self) -> ChunkPos {
        let (x, z) = anywhere_near(self.chunk, &mut self.random.clone());
        BlockPos::new(x, 0, z).chunk()
    }
}

/// A random column within the search's reach of a chunk's middle.
fn anywhere_near(chunk: ChunkPos, random: &mut JavaRandom) -> (i32, i32) {
    let middle = chunk.block(8, 0, 8);
    let mut near = |at| at - SEARCH as i32 + random.next_int(2 * SEARCH as i32 + 1);
    (near(middle.x), near(middle.z))
}
