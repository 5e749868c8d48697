//! How far each chunk of a save has come, and which may be carried on with.

use rayon::prelude::*;
use worldloom_model::{BoundingBox, Chunk, ChunkArea, ChunkPos, ChunkStatus};
use worldloom_save::{Outline, Region, Save, SaveError};

use crate::export::regions_of;
use crate::{SaveNames, StoredLand, World};

/// How many chunks beyond those that it finishes a job reads or writes.
pub(super) const JOB_REACH: u32 = 9;
/// How many chunks from land of before Java 1.18 the game blends new land into it.
const BLENDING_REACH: u32 = 8;

/// What is known of one chunk.
#[derive(Clone, Copy, Default)]
struct Entry {
    status: ChunkStatus,
    is_stored: bool,
    /// It must be neither written nor made, though it is not finished.
    is_kept: bool,
    /// It must not be decorated.
    is_barred: bool,
    /// It is to be finished, if it is not yet.
    is_asked: bool,
}

/// What the reading of one stored chunk has found.
struct Finding {
    status: ChunkStatus,
    is_kept: bool,
    is_old_land: bool,
    begun_pieces: Vec<BoundingBox>,
}

/// The chunks in and about an outline.
pub(super) struct Census {
    area: ChunkArea,
    entries: Vec<Entry>,
    pub(super) names: SaveNames,
}

impl Census {
    /// Reads the save, on the current `rayon` pool. `data_version` is that of the chunks that will be written.
    pub(super) fn take(save: &Save, world: &World, outline: Outline, data_version: i32) -> Result<Self, SaveError> {
        let area = outline.hull().grow(JOB_REACH + BLENDING_REACH);
        let mut census = Self { area, entries: vec![Entry::default(); area.len()], names: world.save_names() };
        let mut old_land = Vec::new();
        for pos in regions_of(area) {
            let Some(region) = save.forgive(save.region_to_extend(world.dimension(), pos))? else {
                census.mark(ChunkArea::of_region(pos), |entry| entry.is_kept = true);
                continue;
            };
            let stored: Vec<_> = region.positions().filter(|pos| area.contains(*pos)).collect();
            let findings: Vec<_> = stored.par_iter().map(|pos| census.examine(&region, *pos, data_version)).collect();
            for (pos, finding) in stored.into_iter().zip(findings) {
                let finding = save.forgive(finding)?.flatten();
                let (status, is_kept) =
                    finding.as_ref().map_or((ChunkStatus::Empty, true), |it| (it.status, it.is_kept));
                census.mark(ChunkArea::single(pos), |entry| {
                    *entry = Entry { status, is_kept, is_stored: true, ..*entry };
                });
                old_land.extend(finding.as_ref().is_some_and(|it| it.is_old_land).then_some(pos));
                // We would measure the ground afresh for the rest of such a piece, and might shear it.
                for piece in finding.into_iter().flat_map(|it| it.begun_pieces) {
                    let near = ChunkArea::single(pos).grow(JOB_REACH);
                    let [first, last] = [piece.min, piece.max].map(|corner| ChunkArea::single(corner.chunk()));
                    census.mark(first.hull(last).intersection(near), |entry| entry.is_barred = true);
                }
            }
        }
        for pos in old_land {
            let blended = ChunkArea::single(pos).grow(BLENDING_REACH);
            census.mark(blended, |entry| entry.is_kept |= entry.status != ChunkStatus::Full);
        }
        census.choose(outline);
        Ok(census)
    }

    fn examine(&self, region: &Region, pos: ChunkPos, data_version: i32) -> Result<Option<Finding>, SaveError> {
        let Some(summary) = region.summary(pos)? else { return Ok(None) };
        let is_of_this_release = summary.data_version == data_version;
        let is_kept = match summary.status {
            ChunkStatus::Full => false,
            // Its record of the piece's height would be lost.
            _ if !summary.begun_pieces.is_empty() => true,
            // It is made afresh, and no neighbour has written into it.
            status if status < ChunkStatus::Carvers => !is_of_this_release && summary.has_starts,
            // Only the game can upgrade a chunk, or keep a mod's blocks.
            _ if !is_of_this_release => true,
            _ => !region.chunk_with(pos, &self.names)?.is_some_and(|chunk| self.names.knows_blocks_of(&chunk)),
        };
        let (status, is_old_land) = (summary.status, summary.is_old_land);
        Ok(Some(Finding { status, is_kept, is_old_land, begun_pieces: summary.begun_pieces }))
    }

    /// Bars each decoration that would write into a kept chunk, and asks for the chunks that need none of the barred.
    fn choose(&mut self, outline: Outline) {
        let nine = |pos| ChunkArea::single(pos).grow(1);
        for pos in self.area.positions() {
            if self.get(pos).is_kept {
                self.mark(nine(pos), |entry| entry.is_barred = true);
            }
        }
        let hinders = |entry: Entry| entry.is_kept || entry.is_barred && entry.status < ChunkStatus::Features;
        for pos in outline.hull().positions().filter(|pos| outline.contains(*pos)) {
            let is_asked = !nine(pos).positions().any(|near| hinders(self.get(near)));
            self.mark(ChunkArea::single(pos), |entry| entry.is_asked = is_asked);
        }
    }

    fn get(&self, pos: ChunkPos) -> Entry {
        self.area.index(pos).map(|index| self.entries[index]).unwrap_or_default()
    }

    fn mark(&mut self, area: ChunkArea, change: impl Fn(&mut Entry)) {
        for index in area.positions().filter_map(|pos| self.area.index(pos)) {
            change(&mut self.entries[index]);
        }
    }

    /// Notes a chunk that has been committed.
    pub(super) fn enter(&mut self, pos: ChunkPos, status: ChunkStatus) {
        self.mark(ChunkArea::single(pos), |entry| *entry = Entry { status, is_stored: true, ..*entry });
    }

    pub(super) fn is_stored(&self, pos: ChunkPos) -> bool {
        self.get(pos).is_stored
    }

    pub(super) fn is_finished(&self, pos: ChunkPos) -> bool {
        self.get(pos).status == ChunkStatus::Full
    }

    /// Whether the chunk has yet to be finished, and can be.
    pub(super) fn is_wanted(&self, pos: ChunkPos) -> bool {
        self.get(pos).is_asked && !self.is_finished(pos)
    }
}

/// A census has no blocks, so a job over it can be planned but not run.
impl StoredLand for Census {
    fn status(&self, pos: ChunkPos) -> ChunkStatus {
        self.get(pos).status
    }

    fn chunk(&self, _: ChunkPos) -> Option<Chunk> {
        None
    }

    fn is_barred(&self, pos: ChunkPos) -> bool {
        self.get(pos).is_barred
    }
}

pub(super) fn status_of(chunk: &Chunk) -> ChunkStatus {
    chunk.records.as_ref().map_or(ChunkStatus::Empty, |records| records.status)
}
