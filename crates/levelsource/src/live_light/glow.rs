//! Block light in the Nether's spawn area, from Java 1.10, for the sake of the chunks that it loads.
//!
//! PARITY: only Bukkit's servers make this area. They update light wherever the eight chunks around are loaded, though an
//! update reaches 17 blocks. A sea of lava starts dark, so magma at a chunk's east edge can light it all the way into a
//! chunk that is not loaded. The game then makes that chunk, which seeds anew the RNG that is placing the magma.
//! Test: `light_loads_chunks_out_of_turn_in_the_nether`.

use std::collections::HashMap;
use std::sync::Arc;

use worldloom_model::{Block, BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos};

use super::{MARGIN, QUEUE, REACH, SIDE};

#[derive(Clone, Copy, Debug)]
struct GlowCell {
    /// The light that the block takes from its neighbours' light, from 1 to 15.
    opacity: u8,
    emission: u8,
    light: u8,
}

impl GlowCell {
    const ROCK: Self = Self { opacity: 15, emission: 0, light: 0 };

    fn dark(blocks: &BlockTable, block: Block) -> Self {
        let def = blocks.get(block);
        Self { opacity: def.opacity.max(1), emission: def.light, light: 0 }
    }
}

/// The block light of every loaded chunk.
#[derive(Debug)]
pub(crate) struct Glow {
    blocks: Arc<BlockTable>,
    chunks: Vec<Vec<GlowCell>>,
    places: HashMap<ChunkPos, usize>,
    /// The indices in `chunks` of the chunks around the window that is being populated. `corner` is the first of them.
    near: [[Option<usize>; SIDE as usize]; SIDE as usize],
    corner: ChunkPos,
    queue: Vec<(BlockPos, u8)>,
    /// The state in which each chunk that light may load leaves the RNG.
    surface_randoms: HashMap<ChunkPos, u64>,
    /// The chunks that light has loaded in this window.
    pub(crate) reached: Vec<ChunkPos>,
    /// The state that the last of those has given the RNG, until population takes it.
    pub(crate) new_random: Option<u64>,
}

impl Glow {
    pub(crate) fn new(blocks: Arc<BlockTable>, surface_randoms: HashMap<ChunkPos, u64>) -> Self {
        Self {
            blocks,
            chunks: Vec::new(),
            places: HashMap::new(),
            near: Default::default(),
            corner: ChunkPos::default(),
            queue: Vec::new(),
            surface_randoms,
            reached: Vec::new(),
            new_random: None,
        }
    }

    pub(crate) fn load(&mut self, chunk: &Chunk) {
        let by_id: [GlowCell; 256] = std::array::from_fn(|id| GlowCell::dark(&self.blocks, Block::new(id as u16, 0)));
        self.surface_randoms.remove(&chunk.pos);
        self.places.insert(chunk.pos, self.chunks.len());
        self.chunks.push(chunk.bytes().ids.iter().map(|id| by_id[usize::from(*id)]).collect());
    }

    /// Prepares for the changes of one window.
    pub(crate) fn focus(&mut self, window: ChunkPos) {
        self.corner = window.offset(-MARGIN, -MARGIN);
        let place = |x: usize, z: usize| self.places.get(&self.corner.offset(x as i32, z as i32)).copied();
        self.near = std::array::from_fn(|z| std::array::from_fn(|x| place(x, z)));
        self.new_random = None;
    }

    #[inline]
    fn place(&self, chunk: ChunkPos) -> Option<usize> {
        *self.near.get((chunk.z - self.corner.z) as usize)?.get((chunk.x - self.corner.x) as usize)?
    }

    #[inline]
    fn cell(&self, pos: BlockPos) -> Option<GlowCell> {
        Some(self.chunks[self.place(pos.chunk())?].get(Chunk::index(pos)).copied().unwrap_or(GlowCell::ROCK))
    }

    #[inline]
    fn cell_mut(&mut self, pos: BlockPos) -> Option<&mut GlowCell> {
        self.place(pos.chunk()).and_then(|place| self.chunks[place].get_mut(Chunk::index(pos)))
    }

    #[inline]
    fn light(&self, pos: BlockPos) -> u8 {
        self.cell(pos).map_or(0, |cell| cell.light)
    }

    /// Reads a block as the game does, which loads its chunk if need be.
    #[inline]
    fn read(&mut self, pos: BlockPos) -> GlowCell {
        self.cell(pos).unwrap_or_else(|| {
            if let Some(state) = self.surface_randoms.remove(&pos.chunk()) {
                self.reached.push(pos.chunk());
                self.new_random = Some(state);
            }
            GlowCell::ROCK
        })
    }

    /// The light that `pos` should have, given its neighbours'.
    #[inline]
    fn due(&mut self, pos: BlockPos) -> u8 {
        let loss = match self.read(pos) {
            GlowCell { emission: emission @ 14.., .. } => return emission,
            GlowCell { opacity: 15, emission: 0, .. } => return 0,
            GlowCell { opacity: 15, .. } => 1,
            GlowCell { opacity, .. } => opacity,
        };
        let brightest = pos.neighbours().into_iter().fold(0, |most, beside| self.light(beside).max(most));
        brightest.saturating_sub(loss).max(self.read(pos).emission)
    }

    /// Updates the light for a block written at `pos`.
    pub(crate) fn block_placed(&mut self, pos: BlockPos, block: Block) {
        let new = GlowCell::dark(&self.blocks, block);
        let Some(cell) = self.cell_mut(pos) else { return };
        if (cell.opacity, cell.emission) == (new.opacity, new.emission) {
            return;
        }
        *cell = GlowCell { light: cell.light, ..new };
        let is_loaded = |chunk| self.place(chunk).is_some() || self.reached.contains(&chunk);
        if ChunkArea::single(pos.chunk()).grow(1).positions().all(is_loaded) {
            self.update(pos);
        }
    }

    /// Takes away the light that came from `start` if it has too much, then lets light spread from all that changed.
    fn update(&mut self, start: BlockPos) {
        let in_reach = |at: BlockPos| (at.x - start.x).abs() + (at.y - start.y).abs() + (at.z - start.z).abs() < REACH;
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.push((start, self.light(start)));
        if self.due(start) < self.light(start) {
            self.darken(&mut queue, in_reach);
        }
        let mut next = 0;
        while let Some(&(pos, _)) = queue.get(next) {
            next += 1;
            let due = self.due(pos);
            let Some(cell) = self.cell_mut(pos) else { continue };
            let held = std::mem::replace(&mut cell.light, due);
            if due > held && in_reach(pos) && queue.len() < QUEUE - 6 {
                queue.extend(
                    pos.neighbours().into_iter().filter(|beside| self.light(*beside) < due).map(|beside| (beside, 0)),
                );
            }
        }
        self.queue = queue;
    }

    /// Puts out the blocks of `queue`, and adds to it those that had their light from them.
    fn darken(&mut self, queue: &mut Vec<(BlockPos, u8)>, in_reach: impl Fn(BlockPos) -> bool) {
        let mut next = 0;
        while let Some(&(pos, light)) = queue.get(next) {
            next += 1;
            let Some(cell) = self.cell_mut(pos).filter(|cell| cell.light == light) else { continue };
            cell.light = 0;
            if light == 0 || !in_reach(pos) {
                continue;
            }
            let [west, east, down, up, north, south] = pos.neighbours();
            for beside in [down, up, north, south, west, east] {
                let cell = self.read(beside);
                if cell.opacity < 15 && cell.light + cell.opacity == light && queue.len() < QUEUE {
                    queue.push((beside, cell.light));
                }
            }
        }
    }
}
