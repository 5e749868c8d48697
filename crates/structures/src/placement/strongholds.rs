//! Strongholds lie on rings about the origin, each moved to a biome that suits it.

use std::f64::consts::PI;

use worldloom_layers::{BiomeSet, find_biome_position, find_biome_position_evenly};
use worldloom_model::{Area, Biome, BiomeSource, BlockPos, ChunkArea, ChunkPos, Dimension, Height, Scale};
use worldloom_noise::JavaRandom;

use super::attempt_world::AttemptWorld;
use crate::start_rule::{Rings, console_stronghold, polar};

/// How far a stronghold is moved at most, in blocks.
const SEARCH: u32 = 112;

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
    One,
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
                let mut near = |at| at - SEARCH as i32 + random.next_int(2 * SEARCH as i32 + 1);
                suits.then(|| (near(x), near(z)))?
            } else {
                find(&Scanned(trial.biomes), x, z, SEARCH, !self.excluded_biomes, random)?
            };
            Some(BlockPos::new(x, 0, z).chunk())
        };
        let mut chunks = match self.count {
            Count::One => vec![console_stronghold(trial.seed, trial.options.size.chunks(Dimension::Overworld), search)],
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

    /// The chunks of the strongholds from Java 1.9. Those outside `area` may be missing, or not moved to their biome.
    fn many(
        &self,
        seed: i64,
        area: ChunkArea,
        search: impl Fn(ChunkPos, &mut JavaRandom) -> Option<ChunkPos>,
    ) -> Vec<ChunkPos> {
        let Rings { count, distance, spread } = self.rings();
        let all = usize::from(count);
        let ring_width = 2.5 * distance;
        let near = area.grow(SEARCH / 16 + 1);
        let farthest = |from: i32, to: i32| f64::from(from.abs().max(to.abs()));
        let reach = farthest(near.x, near.end_x()).hypot(farthest(near.z, near.end_z()));

        let mut random = JavaRandom::new(seed);
        let mut angle = random.next_double() * PI * 2.0;
        let (mut chunks, mut on_ring) = (Vec::new(), usize::from(spread));
        for (ring, radius) in (0..all).map(|ring| (ring, (4 + 6 * ring) as f64 * distance)) {
            if chunks.len() == all || radius - ring_width / 2.0 > reach {
                break;
            }
            for _ in 0..on_ring.min(all - chunks.len()) {
                let chunk = polar(angle, radius + (random.next_double() - 0.5) * ring_width);
                let found = if self.independent {
                    let mut own = JavaRandom::new(random.next_long());
                    near.contains(chunk).then(|| search(chunk, &mut own)).flatten()
                } else {
                    search(chunk, &mut random)
                };
                chunks.push(found.unwrap_or(chunk));
                angle += PI * 2.0 / on_ring as f64;
            }
            // PARITY: the last ring is spaced for one more than it has.
            on_ring = (on_ring + 2 * on_ring / (ring + 2)).min(all + 1 - chunks.len());
            angle += random.next_double() * PI * 2.0;
        }
        chunks
    }
}
