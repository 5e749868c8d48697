//! The space about players' work, in which new windows must change nothing.

use ahash::AHashSet;
use rayon::prelude::*;
use worldloom_model::{BlockPos, Chunk, ChunkArea, ChunkPos, Dimension};
use worldloom_save::Save;

use super::begun::Begun;
use super::block_set::BlockSet;
use super::ledger::WindowLedger;
use super::players::{ChunkVersions, Surroundings};
use super::stored;
use crate::{ExportError, Patch};

/// The blocks about a home that stay too. Lava cannot set fire to a wall from further away.
const MARGIN: i32 = 3;
/// The widest yard between two walls or fences that counts as enclosed.
const WIDEST_YARD: i32 = 32;
/// The steps from a torch, a door or the like within which a cave counts as a room.
const CAVE_ROOM: usize = 8;

/// All that players have built and dug near the chunks that an extension writes.
///
/// It is worked out once from the save as it was, so that every region is made with the same answer.
#[derive(Default)]
pub(super) struct Homes {
    /// The stored chunks that hold such work, and that new windows reach into.
    pub(super) chunks: Vec<ChunkPos>,
    /// The work, the space that it covers or encloses, and the margin.
    pub(super) space: BlockSet,
}

impl Homes {
    pub(super) fn survey(save: &Save, ledger: &WindowLedger, begun: &Begun) -> Result<Self, ExportError> {
        let mut survey = Survey::default();
        for region in ledger.regions() {
            let is_near = |pos: &ChunkPos| ring(*pos).any(|near| ledger.is_written(near));
            let stored = ChunkArea::of_region(region).positions().filter(|pos| ledger.is_stored(*pos));
            survey.add(save, ledger, begun, &stored.filter(is_near).collect())?;
        }
        survey.fill_yards();
        survey.chunks.sort();
        Ok(Self { chunks: survey.chunks, space: survey.space.grow(MARGIN) })
    }

    /// Whether any of the space lies in this chunk or beside it.
    pub(super) fn is_near(&self, pos: ChunkPos) -> bool {
        ring(pos).any(|near| self.space.has_any_in(near))
    }
}

/// A chunk and its eight neighbours.
fn ring(pos: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    ChunkArea::single(pos).grow(1).positions()
}

#[derive(Default)]
struct Survey {
    chunks: Vec<ChunkPos>,
    space: BlockSet,
    /// The work that stands above the bare ground.
    walls: BlockSet,
}

impl Survey {
    fn add(
        &mut self,
        save: &Save,
        ledger: &WindowLedger,
        begun: &Begun,
        wanted: &AHashSet<ChunkPos>,
    ) -> Result<(), ExportError> {
        let world = ledger.world;
        let blocks = world.block_table();
        let with_ring: AHashSet<_> = wanted.iter().copied().flat_map(ring).collect();
        let stored = stored::read(save, ledger, with_ring.into_iter())?;
        let around = Surroundings { dimension: world.dimension(), chunks: &stored };
        let bare = world.patch(wanted.iter().copied())?;
        let replayed = begun.replay(ledger, wanted);
        let judge = |pos: &ChunkPos| {
            let evidence = ChunkVersions {
                blocks,
                stored: stored.get(pos)?,
                bare: bare.get(*pos)?,
                replayed: replayed.get(*pos)?,
            };
            Some((*pos, evidence.work(&around))).filter(|(_, work)| !work.is_empty())
        };
        let found: Vec<_> = Vec::from_iter(wanted).into_par_iter().filter_map(judge).collect();

        let is_open = |pos: BlockPos| {
            let material = around.state(pos).map(|block| blocks.get(block).material);
            (0..Chunk::HEIGHT).contains(&pos.y) && material.is_some_and(|it| !it.is_solid() && !it.is_liquid())
        };
        let is_underground = |pos: BlockPos| world.dimension() == Dimension::Nether || is_below_ground(&bare, pos);
        for (chunk, work) in found {
            if ledger.is_written(chunk) {
                self.chunks.push(chunk);
            }
            for &pos in &work {
                self.space.insert(pos);
                // All under a roof is indoors, down to the floor.
                let below = (0..pos.y).rev().map(|y| pos.with_y(y));
                below.take_while(|pos| is_open(*pos)).for_each(|pos| self.space.insert(pos));
                if !is_below_ground(&bare, pos) {
                    self.walls.insert(pos);
                }
            }
            let mut reached: AHashSet<_> = work.iter().copied().collect();
            let mut edge = work;
            for _ in 0..CAVE_ROOM {
                let next = edge.iter().flat_map(|pos| pos.neighbours());
                edge = next.filter(|pos| is_open(*pos) && is_underground(*pos) && reached.insert(*pos)).collect();
                edge.iter().for_each(|pos| self.space.insert(*pos));
            }
        }
        Ok(())
    }

    /// Adds the space between walls that face one another, which may have no roof.
    fn fill_yards(&mut self) {
        for wall in self.walls.iter() {
            for (x, z) in [(1, 0), (0, 1)] {
                let step = |count: i32| wall.offset(x * count, 0, z * count);
                let width = (1..=WIDEST_YARD).find(|count| self.walls.contains(step(*count))).unwrap_or(0);
                (1..width).for_each(|count| self.space.insert(step(count)));
            }
        }
    }
}

fn is_below_ground(bare: &Patch, pos: BlockPos) -> bool {
    bare.get(pos.chunk()).is_some_and(|chunk| pos.y < chunk.height(pos.x, pos.z) - 1)
}
