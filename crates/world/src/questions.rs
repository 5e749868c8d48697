//! The game's other queries to a chunk source: mob spawn lists and statistics.

use std::cmp::Reverse;
use std::convert::Infallible;

use worldloom_model::{Area, Biome, BlockPos, Height, MobCategory, MobSpawn, Scale};

use crate::{World, stream_biomes};

/// The most cells that biomes are counted in.
const MOST_SAMPLES: usize = 1 << 20;

/// The biome counts that [`World::gather_stats`] returns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The area that was counted, in blocks: whole cells, and only the middle of a vast area.
    pub area: Area,
    /// The size of the cells that were counted.
    pub scale: Scale,
    /// Each biome that occurs with its number of cells, the commonest first.
    pub biomes: Vec<(Biome, u64)>,
}

impl World {
    /// The mobs that may spawn at `pos`: the game's `getMobsAt`, for all categories at once. A fortress or a swamp hut
    /// replaces the biome's monsters with its own.
    pub fn mobs_at(&self, pos: BlockPos) -> Vec<MobSpawn> {
        let biome = self.biome_source().at(Scale::Block, pos.x, pos.z, Height::At(pos.y));
        let mut mobs = self.biome_table().get(biome).mobs.clone();
        let states = || {
            self.has_blocks()
                .then(|| self.chunk(pos.chunk()))
                .flatten()
                .map(|chunk| chunk.handover.pieces.clone())
                .unwrap_or_default()
        };
        if let Some(own) = self.structures().mobs_at(pos, states) {
            mobs.retain(|mob| mob.category != MobCategory::Monster);
            mobs.extend(own);
        }
        mobs
    }

    /// Counts the biomes of `area`, given in blocks, in about a million cells at most. This stands in for the game's
    /// `gatherStats`, which only names the chunk source.
    pub fn gather_stats(&self, area: Area, y: Height) -> Stats {
        let mut scales = Scale::ALL[1..].iter().copied();
        let scale = scales.find(|scale| area.coarsen(scale.blocks()).len() <= MOST_SAMPLES).unwrap_or(Scale::Coarsest);
        let whole = area.coarsen(scale.blocks());
        let middle = Area::around(whole.x + (whole.width / 2) as i32, whole.z + (whole.depth / 2) as i32, 512);
        let cells = if whole.len() > MOST_SAMPLES { whole.intersection(middle) } else { whole };

        let mut counts = [0_u64; 256];
        let Ok(()) = stream_biomes(self.biome_source(), scale, cells, y, |_, biomes| {
            biomes.iter().for_each(|biome| counts[biome.index()] += 1);
            Ok::<(), Infallible>(())
        });
        let mut biomes: Vec<_> = (0..=u8::MAX).map(Biome).zip(counts).filter(|(_, count)| *count > 0).collect();
        biomes.sort_by_key(|(_, count)| Reverse(*count));
        let size = scale.blocks();
        let area = Area::new(cells.x * size as i32, cells.z * size as i32, cells.width * size, cells.depth * size);
        Stats { area, scale, biomes }
    }
}
