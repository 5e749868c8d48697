//! The stored chunks that one batch works on.

use std::collections::HashMap;
use std::sync::OnceLock;

use worldloom_model::{Chunk, ChunkArea, ChunkPos, ChunkStatus, RegionPos};
use worldloom_save::{EncodedChunk, PalettedEncoder, Region, Save, SaveError};

use super::census::{Census, JOB_REACH};
use crate::export::regions_of;
use crate::{StoredLand, World};

/// The half-made chunks in and about an area, and the finished ones beside them, still compressed.
pub(super) struct Batch<'a> {
    census: &'a Census,
    regions: HashMap<RegionPos, Region>,
    /// The first half-made chunk that could not be read after all.
    failure: OnceLock<SaveError>,
}

impl<'a> Batch<'a> {
    pub(super) fn read(save: &Save, world: &World, census: &'a Census, area: ChunkArea) -> Result<Self, SaveError> {
        let reach = area.grow(JOB_REACH);
        let is_needed = |pos: ChunkPos| {
            let mut nine = ChunkArea::single(pos).grow(1).positions();
            census.is_stored(pos) && reach.contains(pos) && nine.any(|near| !census.is_finished(near))
        };
        let mut regions = HashMap::new();
        for pos in regions_of(reach).filter(|pos| ChunkArea::of_region(*pos).positions().any(is_needed)) {
            let mut region = save.region(world.dimension(), pos)?;
            region.retain(is_needed);
            regions.insert(pos, region);
        }
        Ok(Self { census, regions, failure: OnceLock::new() })
    }

    /// Encodes a chunk, with the tags that must stay of any that it replaces.
    pub(super) fn encode(&self, encoder: &PalettedEncoder, chunk: &Chunk) -> Result<EncodedChunk, SaveError> {
        let Some(region) = self.regions.get(&chunk.pos.region()) else { return Ok(encoder.encode(chunk)) };
        match region.stored(chunk.pos)? {
            Some(stored) => encoder.encode_over(chunk, &stored).map_err(|damage| region.error(chunk.pos, damage)),
            None => Ok(encoder.encode(chunk)),
        }
    }

    /// Fails if the job has had to do without a half-made chunk, so that its work must not be committed.
    pub(super) fn check(self) -> Result<(), SaveError> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }
}

impl StoredLand for Batch<'_> {
    fn status(&self, pos: ChunkPos) -> ChunkStatus {
        self.census.status(pos)
    }

    fn chunk(&self, pos: ChunkPos) -> Option<Chunk> {
        match self.regions.get(&pos.region())?.chunk_with(pos, &self.census.names) {
            Ok(chunk) => chunk,
            // A finished chunk is only looked at, so the seed's bare land can stand in for it.
            Err(_) if self.census.is_finished(pos) => None,
            Err(error) => {
                self.failure.get_or_init(|| error);
                None
            }
        }
    }

    fn is_barred(&self, pos: ChunkPos) -> bool {
        self.census.is_barred(pos)
    }
}
