//! The narrow seam between a [`World`](crate::World) and the generator of its blocks.

use std::any::Any;
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, HeightRange, Stage};

use crate::{GameFileError, StoredLand};

/// The generator of one dimension's blocks. Callers have checked that every position lies inside the world's border.
pub(crate) trait ChunkEngine: Any + Send + Sync {
    /// The heights at which the dimension can hold blocks.
    fn range(&self) -> HeightRange;

    /// The stages at which it can give chunks.
    fn stages(&self) -> RangeInclusive<Stage> {
        Stage::Terrain..=Stage::Lit
    }

    /// One chunk, taken as far as the engine can, through a bounded cache.
    fn chunk(&self, pos: ChunkPos) -> Arc<Chunk>;

    /// Fails if finished chunks of `area` would lack something that is built from the player's jar.
    fn check_jar(&self, area: ChunkArea) -> Result<(), GameFileError> {
        let _ = area;
        Ok(())
    }

    /// Works out what it takes to make some chunks, and makes none yet.
    fn plan(&self, request: ChunkRequest) -> Box<dyn ChunkWork + '_>;

    /// [`plan`](Self::plan) for a choice among the chunks. An engine that cannot skip the others plans them all.
    fn plan_chosen<'a>(&'a self, request: ChunkRequest, choice: ChunkChoice<'a>) -> Box<dyn ChunkWork + 'a> {
        let _ = choice;
        self.plan(request)
    }

    /// The spawn point, as a save stores it.
    fn spawn(&self) -> BlockPos;

    /// Whether the game's own search for the spawn is followed exactly.
    fn spawn_is_exact(&self) -> bool;

    /// The chunks of `area` in which a ravine starts, each with the ravine's middle; `None` if the dimension has none.
    fn ravines(&self, area: ChunkArea) -> Option<Vec<(ChunkPos, BlockPos)>>;
}

/// The usual width of a strip: three regions.
pub(crate) const STRIP: u32 = 96;

/// The chunks that a job asks for.
#[derive(Clone, Copy)]
pub(crate) struct ChunkRequest {
    pub(crate) area: ChunkArea,
    pub(crate) stage: Stage,
    /// Whether to add the half-made chunks around the area, from which the game carries on.
    pub(crate) rim: bool,
}

/// The parts of a job that only some engines heed.
#[derive(Clone, Copy, Default)]
pub(crate) struct ChunkChoice<'a> {
    /// The test for the chunks of the area that are wanted.
    pub(crate) only: Option<&'a (dyn Fn(ChunkPos) -> bool + Sync)>,
    /// The chunks that exist already.
    pub(crate) stored: Option<&'a dyn StoredLand>,
    /// Whether bare land is bent around structures.
    pub(crate) with_beards: bool,
}

/// Takes each chunk that an engine has finished, on any worker thread and in any order.
pub(crate) type ChunkSink<'a> = &'a (dyn Fn(Cow<Chunk>) + Sync);

/// The planned work for one [`ChunkRequest`].
pub(crate) trait ChunkWork: Send + Sync {
    /// The smallest area with all the chunks that are given.
    fn hull(&self) -> ChunkArea;

    /// How many chunks are given.
    fn len(&self) -> usize;

    /// Whether the chunk at `pos` is given.
    fn gives(&self, pos: ChunkPos) -> bool;

    /// Whether its bands take little memory at any width, so that the hull need not be cut into strips.
    fn takes_any_width(&self) -> bool {
        false
    }

    /// The width in chunks, a whole number of regions, of the strips in which a wide area is made. Each strip repeats
    /// about four columns of its neighbours' work.
    fn strip_width(&self) -> u32 {
        STRIP
    }

    /// The depth, a whole number of regions, at which strips are cut so that each can hand its work to the next one.
    fn strip_depth(&self) -> Option<u32> {
        None
    }

    /// Starts on one part of the [`hull`](Self::hull).
    fn bands(&self, part: ChunkArea) -> Box<dyn Bands + '_>;
}

/// Makes an area in bands from north to south. A band is some whole rows, or the next part of one row.
pub(crate) trait Bands: Send {
    /// Whether every row has been given.
    fn is_done(&self) -> bool;

    /// Does the work of one more band on the current `rayon` pool, and gives the rows that this finishes.
    fn advance(&mut self, sink: ChunkSink);
}
