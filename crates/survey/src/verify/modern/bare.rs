//! The seed's bare land under a stored chunk, which no order of decoration changes.

use worldloom_model::{BlockPos, Chunk, ChunkStatus};
use worldloom_modern_terrain::{Beards, LandStage, TerrainChunk};
use worldloom_world::Land;

use super::kinds::Kind;
use super::names::{Named, NamedChunk};
use crate::verify::Share;

/// One chunk of bare land, without what structures add to it.
pub(super) struct Bare<'a> {
    land: &'a Land,
    chunk: TerrainChunk,
    palette: Vec<Named<'a>>,
}

impl<'a> Bare<'a> {
    /// The land as far as the game had taken `real` before any feature.
    pub(super) fn under(land: &'a Land, real: &Chunk) -> Self {
        let stage = match real.records.as_ref().map(|records| records.status) {
            Some(ChunkStatus::Noise) => LandStage::Noise,
            Some(ChunkStatus::Surface) => LandStage::Surface,
            _ => LandStage::Carved,
        };
        let chunk = land.with(|terrain, scratch| terrain.chunk(scratch, real.pos, stage, &Beards::default()));
        Self { land, chunk, palette: land.blueprint().palette().iter().map(|state| Named::of(state)).collect() }
    }

    pub(super) fn get(&self, pos: BlockPos) -> Named<'a> {
        let index = Chunk::index(pos.offset(0, -self.chunk.range.min_y, 0));
        self.chunk.states.get(index).map_or(Named::AIR, |state| self.palette[usize::from(*state)])
    }

    /// The quarts in which `real` has this land's biome.
    pub(super) fn biomes(&self, real: &Chunk) -> Share {
        let min_y = self.chunk.range.min_y;
        let quart = |at: i32| BlockPos::new(at % 4 * 4, min_y + at / 16 * 4, at & 12);
        (0..).zip(&self.chunk.biomes).map(|(at, id)| real.biome_at(quart(at)) == self.land.biome(*id)).collect()
    }

    /// The columns in which `real` has no hollow where this land has ground, and no ground where it has a hollow.
    /// Empty ones do not count.
    pub(super) fn ground(&self, real: &Chunk) -> Share {
        let real = NamedChunk::new(real);
        let column = |at: i32| {
            let places = self.chunk.range.ys().map(|y| self.chunk.pos.block(at & 15, y, at >> 4));
            let pairs = places.map(|pos| [real.get(pos).kind, self.get(pos).kind]);
            let mut telling = pairs.filter(|kinds| kinds.iter().any(|kind| kind.is_ground())).peekable();
            telling.peek()?;
            Some(telling.all(|kinds| !kinds.iter().any(|kind| matches!(kind, Kind::Air | Kind::Fluid))))
        };
        (0..256).filter_map(column).collect()
    }

    /// Whether `real` has this land's pattern of bedrock, which outlasts any digging. False in a land with none.
    pub(super) fn shares_bedrock(&self, real: &NamedChunk) -> bool {
        let min_y = self.chunk.range.min_y;
        let places = (0..4 * 256).map(|at| self.chunk.pos.block(at & 15, min_y + 1 + at / 256, at >> 4 & 15));
        let pairs = places.map(|pos| [real.get(pos), self.get(pos)].map(|block| block.id == "bedrock"));
        let share: Share = pairs.filter(|pair| pair.contains(&true)).map(|[real, ours]| real == ours).collect();
        share.total > 0 && share.reaches(90)
    }
}
