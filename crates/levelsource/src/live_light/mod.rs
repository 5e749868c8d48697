//! Sky light as the game keeps it while it populates.
//!
//! A new chunk is lit by column. Light moves sideways only from a block that has just changed, and only if every chunk
//! within 17 blocks is loaded. The result is far from settled, and since it decides where plants stand, and plants block
//! trees, the game's steps are followed one by one.

mod glow;
mod lit_chunk;
mod relight;
mod rules;
mod waiting;

use std::collections::HashMap;

use worldloom_model::{BlockPos, BlockTable, Chunk, ChunkArea, ChunkPos, Game};
use worldloom_noise::simd::Isa;

pub(crate) use self::glow::Glow;
use self::lit_chunk::{LightCell, LitChunk};
use self::rules::{LIGHT_RULES, LightRules};
use self::waiting::Waiting;

/// How far one update reaches, in steps from block to block.
const REACH: i32 = 17;
/// The length of the game's queue of blocks to visit.
const QUEUE: usize = 32768;
/// An update that starts in a window stays within this many chunks of it.
const MARGIN: i32 = 2;
const SIDE: i32 = 2 + 2 * MARGIN;

/// The sky light of every loaded chunk.
#[derive(Debug, Default)]
pub(crate) struct LiveLight {
    rules: LightRules,
    /// Whether to skip settled blocks and read neighbours by offset. The plain twin does neither.
    shortcuts: bool,
    /// Whether a chunk has been scanned again since the window last took its heights.
    rescanned: bool,
    chunks: Vec<LitChunk>,
    places: HashMap<ChunkPos, usize>,
    /// The indices in `chunks` of the chunks around the window that is being populated. `corner` is the first of them.
    near: [[Option<usize>; SIDE as usize]; SIDE as usize],
    corner: ChunkPos,
    /// A bit for each chunk of `near` that is loaded, with eight bits to a row.
    loaded: u64,
    queue: Vec<(BlockPos, u8)>,
    /// The blocks whose light waits for the end of the window.
    waiting: Waiting,
}

impl LiveLight {
    pub(crate) fn new(game: Game, isa: Isa) -> Self {
        Self { rules: *LIGHT_RULES.of(game), shortcuts: !matches!(isa, Isa::Scalar), ..Self::default() }
    }

    /// Whether updates of block light load chunks in the Nether.
    pub(crate) fn glow_loads_chunks(&self) -> bool {
        self.rules.glow_loads_chunks
    }

    pub(crate) fn load(&mut self, chunk: &Chunk, blocks: &BlockTable) {
        self.places.insert(chunk.pos, self.chunks.len());
        self.chunks.push(LitChunk::new(chunk, blocks, self.rules));
    }

    /// Prepares for the changes of one window.
    pub(crate) fn focus(&mut self, window: ChunkPos) {
        self.corner = window.offset(-MARGIN, -MARGIN);
        self.waiting.focus(window);
        let place = |x: usize, z: usize| self.places.get(&self.corner.offset(x as i32, z as i32)).copied();
        self.near = std::array::from_fn(|z| std::array::from_fn(|x| place(x, z)));
        let rows =
            self.near.iter().map(|row| row.iter().rfold(0, |bits, place| bits << 1 | u64::from(place.is_some())));
        self.loaded = rows.rfold(0, |bits, row| bits << 8 | row);
    }

    #[inline]
    fn place(&self, chunk: ChunkPos) -> Option<usize> {
        *self.near.get((chunk.z - self.corner.z) as usize)?.get((chunk.x - self.corner.x) as usize)?
    }

    #[inline]
    fn cell(&self, pos: BlockPos) -> LightCell {
        let (Some(place), pos) = (self.place(pos.chunk()), pos.with_y(pos.y.max(0))) else { return LightCell::DARK };
        match &self.chunks[place] {
            lit if lit.has_section(pos.y) => lit.cell(pos),
            lit if self.rules.dark_gaps && pos.y < lit.height(pos) => LightCell::DARK,
            _ => LightCell::SKY,
        }
    }

    #[inline]
    fn sky(&self, pos: BlockPos) -> u8 {
        self.cell(pos).light()
    }

    /// The light that a plant finds at `pos`. To plants, a missing section is always open sky.
    pub(crate) fn seen_at(&self, pos: BlockPos) -> u8 {
        let lit = self.place(pos.chunk()).map(|place| &self.chunks[place]);
        lit.filter(|lit| lit.has_section(pos.y)).map_or(15, |lit| lit.cell(pos).light())
    }

    #[inline]
    fn set_sky(&mut self, pos: BlockPos, light: u8) {
        let Some(place) = self.place(pos.chunk()).filter(|_| (0..Chunk::HEIGHT).contains(&pos.y)) else { return };
        let lit = &mut self.chunks[place];
        if !lit.has_section(pos.y) {
            lit.add_section(pos.y);
            lit.rescan();
            self.rescanned = true;
        }
        lit.set_light(pos, light);
    }

    /// Gives `chunk` the heightmap that the game has for it by now.
    pub(crate) fn copy_heights(&self, chunk: &mut Chunk) {
        if let Some(place) = self.place(chunk.pos) {
            chunk.heights = self.chunks[place].heights;
        }
    }

    /// Whether heights may have changed in other columns than the last block's, since this was last asked.
    pub(crate) fn take_rescanned(&mut self) -> bool {
        std::mem::take(&mut self.rescanned)
    }

    #[inline]
    pub(crate) fn is_loaded_around(&self, pos: BlockPos, reach: i32) -> bool {
        let (first, last) = (pos.offset(-reach, 0, -reach).chunk(), pos.offset(reach, 0, reach).chunk());
        if !self.shortcuts {
            let chunks = ChunkArea::between(first.x, first.z, last.x + 1, last.z + 1);
            return chunks.positions().all(|chunk| self.place(chunk).is_some());
        }
        let [x, end_x] = [first.x - self.corner.x, last.x - self.corner.x + 1];
        let [z, end_z] = [first.z - self.corner.z, last.z - self.corner.z + 1];
        x.min(z) >= 0 && end_x.max(end_z) <= SIDE && {
            let needed = (((1 << end_x) - (1 << x)) * 0x0101_0101_0101) & ((1 << (8 * end_z)) - (1 << (8 * z)));
            self.loaded & needed == needed
        }
    }

    /// Updates heightmap and light for a block written at `pos`. `opacity` is `None` if the block did not change, and
    /// `is_alike` says that it takes and gives light as the old one did. Returns the height of its column.
    pub(crate) fn block_placed(&mut self, pos: BlockPos, opacity: Option<u8>, is_alike: bool) -> u16 {
        let Some(place) = self.place(pos.chunk()) else { return 0 };
        if let Some(opacity) = opacity {
            let lit = &mut self.chunks[place];
            let (height, is_new) = (lit.height(pos), !lit.has_section(pos.y));
            if is_new {
                // PARITY: a section that is made under a roof stays dark, even where the sky is open.
                lit.add_section(pos.y);
            }
            lit.set_opacity(pos, opacity);
            if is_new && pos.y >= height {
                lit.rescan();
                self.rescanned = true;
            } else if opacity > 0 && pos.y >= height {
                self.height_changed(place, pos, pos.y + 1);
            } else if opacity == 0 && pos.y == height - 1 {
                let lower = lit.scan_down(pos);
                self.height_changed(place, pos, lower);
            }
        }
        if !self.rules.queued {
            if !(is_alike && self.rules.skips_like_blocks) {
                self.update_column(pos, pos.y..pos.y + 1, REACH);
            }
        } else if opacity.is_some() {
            self.queue_around(pos, self.chunks[place].height(pos));
        }
        self.chunks[place].height(pos) as u16
    }

    /// Queues a changed block, and in each column beside it the blocks between that column's height and `height`.
    fn queue_around(&mut self, pos: BlockPos, height: i32) {
        self.waiting.add(pos, pos.y..pos.y + 1);
        for beside in pos.sides() {
            let other = self.place(beside.chunk()).map_or(height, |place| self.chunks[place].height(beside));
            if other != height {
                self.waiting.add(beside, other.min(height)..other.max(height) + 1);
            }
        }
    }

    /// Works off the updates that a window has queued.
    pub(crate) fn run_queued(&mut self) {
        for (column, heights) in self.waiting.take() {
            self.update_column(column, heights, 1);
        }
    }

    fn height_changed(&mut self, place: usize, pos: BlockPos, new: i32) {
        let old = self.chunks[place].height(pos);
        let changed = old.min(new)..old.max(new);
        if self.rules.relights_own_column {
            self.update_column(pos, changed.start..changed.end + 1, REACH);
        }
        let lit = &mut self.chunks[place];
        lit.heights[Chunk::column(pos.x, pos.z)] = new as u16;
        changed.clone().for_each(|y| lit.set_light(pos.with_y(y), if new < old { 15 } else { 0 }));
        let mut light = 15_u8;
        let mut lowest = new;
        while lowest > 0 && light > 0 {
            lowest -= 1;
            light = light.saturating_sub(lit.cell(pos.with_y(lowest)).opacity().max(1));
            lit.set_light(pos.with_y(lowest), light);
        }
        if self.rules.queued {
            let ground = lit.scan_down(pos.with_y(lowest)).min(old);
            for at in 0..9 {
                self.waiting.add(pos.offset(at % 3 - 1, 0, at / 3 - 1), ground..new + 1);
            }
            return;
        }
        for beside in pos.sides().into_iter().chain([pos]) {
            self.update_column(beside, changed.clone(), REACH);
        }
    }

    /// Updates some blocks of a column, if all chunks within `needed` blocks are loaded.
    #[inline]
    fn update_column(&mut self, column: BlockPos, heights: impl Iterator<Item = i32>, needed: i32) {
        let Some(place) = self.place(column.chunk()).filter(|_| self.is_loaded_around(column, needed)) else { return };
        for pos in heights.map(|y| column.with_y(y)) {
            if !(self.shortcuts && self.chunks[place].is_plainly_settled(pos)) {
                self.update(pos);
            }
        }
    }

    /// The cells of [`BlockPos::neighbours`].
    #[inline(always)]
    fn neighbours(&self, pos: BlockPos) -> [LightCell; 6] {
        let place = self.place(pos.chunk()).filter(|_| self.shortcuts);
        let inner = place.and_then(|place| self.chunks[place].inner_neighbours(pos));
        inner.unwrap_or_else(|| self.outer_neighbours(pos))
    }

    #[inline(never)]
    fn outer_neighbours(&self, pos: BlockPos) -> [LightCell; 6] {
        pos.neighbours().map(|beside| self.cell(beside))
    }

    /// The light that `pos` should have, given its neighbours'.
    #[inline(always)]
    fn due(&self, pos: BlockPos) -> u8 {
        let Some(lit) = self.place(pos.chunk()).map(|place| &self.chunks[place]) else { return 0 };
        if pos.y >= lit.height(pos) {
            return 15;
        }
        match lit.cell(pos).opacity() {
            15 => 0,
            opacity => {
                self.neighbours(pos).iter().fold(0, |most, cell| cell.light().max(most)).saturating_sub(opacity.max(1))
            }
        }
    }

    /// Takes away the light that came from `start` if it has too much, then lets light spread from all that changed.
    #[inline(never)]
    fn update(&mut self, start: BlockPos) {
        let (held, due) = (self.sky(start), self.due(start));
        if held == due {
            return;
        }
        let in_reach = |at: BlockPos| (at.x - start.x).abs() + (at.y - start.y).abs() + (at.z - start.z).abs() < REACH;
        let mut queue = std::mem::take(&mut self.queue);
        queue.clear();
        queue.push((start, held));
        let mut next = 0;
        while let Some(&(pos, light)) = queue.get(next).filter(|_| due < held) {
            next += 1;
            if self.sky(pos) != light {
                continue;
            }
            self.set_sky(pos, 0);
            if light > 0 && in_reach(pos) {
                let (places, cells) = (pos.neighbours(), self.neighbours(pos));
                // The game starts below, and ends with the west and the east.
                for side in [2, 3, 4, 5, 0, 1] {
                    let (beside, cell) = (places[side], cells[side]);
                    if cell.light() + cell.opacity().max(1) == light && cell.opacity() < 15 && queue.len() < QUEUE {
                        queue.push((beside, cell.light()));
                    }
                }
            }
        }
        next = 0;
        while let Some(&(pos, _)) = queue.get(next) {
            next += 1;
            let (held, due) = (self.sky(pos), self.due(pos));
            if due != held {
                self.set_sky(pos, due);
            }
            if due > held && in_reach(pos) && queue.len() < QUEUE - 6 {
                for (beside, cell) in pos.neighbours().into_iter().zip(self.neighbours(pos)) {
                    if cell.light() < due {
                        queue.push((beside, 0));
                    }
                }
            }
        }
        self.queue = queue;
    }
}
