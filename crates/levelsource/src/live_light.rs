//! Sky light as the game keeps it while it populates.
//!
//! A new chunk is lit by column. Light moves sideways only from a block that has just changed, and only if every chunk
//! within 17 blocks is loaded. The result is far from settled, and since it decides where plants stand, and plants block
//! trees, the game's steps are followed one by one.

use std::collections::HashMap;

use worldloom_model::{Block, BlockPos, BlockTable, Chunk, ChunkPos, Game};

/// How far one update reaches, in steps from block to block.
const REACH: i32 = 17;
/// The length of the game's queue of blocks to visit.
const QUEUE: usize = 32768;
/// An update that starts in a window stays within this many chunks of it.
const MARGIN: i32 = 2;
const SIDE: i32 = 2 + 2 * MARGIN;

/// Whether a column whose height changes is first relit where it stands. Older releases pass the wrong coordinates.
const RELIGHTS_OWN_COLUMN: &[(Game, bool)] = &[(Game::java(1, 3, 0), true), (Game::console(0), true)];

/// One block: its opacity in the high half, and in the low half 15 minus its light, so that open sky is 0.
#[derive(Clone, Copy, Debug, Default)]
struct Cell(u8);

impl Cell {
    fn light(self) -> u8 {
        15 - (self.0 & 15)
    }

    fn opacity(self) -> u8 {
        self.0 >> 4
    }

    fn set_light(&mut self, light: u8) {
        self.0 = self.0 & 0xf0 | (15 - light);
    }
}

#[derive(Debug)]
struct LitChunk {
    cells: Vec<Cell>,
    heights: [u16; 256],
}

impl LitChunk {
    fn cell(&self, pos: BlockPos) -> Cell {
        self.cells.get(Chunk::index(pos)).copied().unwrap_or_default()
    }

    fn set_light(&mut self, pos: BlockPos, light: u8) {
        if let Some(cell) = self.cells.get_mut(Chunk::index(pos)) {
            cell.set_light(light);
        }
    }

    /// Lets light fall down each column. Air takes none of it, and blocks that it does not reach keep what they have.
    fn light_columns(&mut self) {
        let mut falling = [15_u8; 256];
        for layer in self.cells.chunks_exact_mut(Chunk::LAYER).skip(1).rev() {
            for (cell, light) in layer.iter_mut().zip(&mut falling) {
                *light = light.saturating_sub(cell.opacity());
                cell.set_light(if *light > 0 { *light } else { cell.light() });
            }
            if falling == [0; 256] {
                break;
            }
        }
    }
}

/// The sky light of every loaded chunk.
#[derive(Debug, Default)]
pub(crate) struct LiveLight {
    relights_own_column: bool,
    chunks: Vec<LitChunk>,
    places: HashMap<ChunkPos, usize>,
    /// The places of the chunks around the window that is being populated, and the first of those chunks.
    near: [[Option<usize>; SIDE as usize]; SIDE as usize],
    corner: ChunkPos,
    /// A bit for each of those that is loaded, with eight bits to a row.
    loaded: u64,
    queue: Vec<(BlockPos, u8)>,
}

impl LiveLight {
    pub(crate) fn new(game: Game) -> Self {
        Self { relights_own_column: game.row(RELIGHTS_OWN_COLUMN) == Some(&true), ..Self::default() }
    }

    pub(crate) fn load(&mut self, chunk: &Chunk, blocks: &BlockTable) {
        let dark = |block: Block| Cell(blocks.get(block).opacity.min(15) << 4 | 15);
        let by_id: [Cell; 256] = std::array::from_fn(|id| dark(Block::new(id as u16, 0)));
        // Most rows are all stone, all water or all air.
        let row = |ids: &[u8; 16]| {
            if *ids == [ids[0]; 16] { [by_id[usize::from(ids[0])]; 16] } else { ids.map(|id| by_id[usize::from(id)]) }
        };
        let mut cells = chunk.ids.as_chunks().0.iter().map(row).collect::<Vec<_>>().into_flattened();
        for (index, cell) in cells.iter_mut().enumerate().take(chunk.add.0.len() * 2) {
            *cell = dark(Block::new(u16::from(chunk.ids[index]) | u16::from(chunk.add.get(index)) << 8, 0));
        }
        let mut lit = LitChunk { cells, heights: chunk.heights };
        lit.light_columns();
        self.places.insert(chunk.pos, self.chunks.len());
        self.chunks.push(lit);
    }

    /// Prepares for the changes of one window.
    pub(crate) fn focus(&mut self, window: ChunkPos) {
        self.corner = window.offset(-MARGIN, -MARGIN);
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
    fn cell(&self, pos: BlockPos) -> Cell {
        self.place(pos.chunk()).map_or(Cell(15), |place| self.chunks[place].cell(pos.with_y(pos.y.max(0))))
    }

    #[inline]
    pub(crate) fn sky(&self, pos: BlockPos) -> u8 {
        self.cell(pos).light()
    }

    fn set_sky(&mut self, pos: BlockPos, light: u8) {
        if let Some(place) = self.place(pos.chunk()) {
            self.chunks[place].set_light(pos, light);
        }
    }

    #[inline]
    pub(crate) fn is_loaded_around(&self, pos: BlockPos, reach: i32) -> bool {
        let (first, last) = (pos.offset(-reach, 0, -reach).chunk(), pos.offset(reach, 0, reach).chunk());
        let [x, end_x] = [first.x - self.corner.x, last.x - self.corner.x + 1];
        let [z, end_z] = [first.z - self.corner.z, last.z - self.corner.z + 1];
        x.min(z) >= 0 && end_x.max(end_z) <= SIDE && {
            let needed = (((1 << end_x) - (1 << x)) * 0x0101_0101_0101) & ((1 << (8 * end_z)) - (1 << (8 * z)));
            self.loaded & needed == needed
        }
    }

    /// Follows a block that was just written to `chunk`, which `grew` a section for it or not.
    pub(crate) fn block_placed(&mut self, chunk: &Chunk, pos: BlockPos, opacity: u8, grew: bool) {
        let Some(place) = self.place(pos.chunk()) else { return };
        let lit = &mut self.chunks[place];
        lit.cells.resize(chunk.ids.len(), Cell::default());
        if let Some(cell) = lit.cells.get_mut(Chunk::index(pos)) {
            cell.0 = opacity.min(15) << 4 | cell.0 & 15;
        }
        let column = Chunk::column(pos.x, pos.z);
        if grew {
            lit.heights = chunk.heights;
            lit.light_columns();
        } else if lit.heights[column] != chunk.heights[column] {
            self.height_changed(place, pos, chunk.heights[column]);
        }
        self.update_column(pos, pos.y..pos.y + 1);
    }

    fn height_changed(&mut self, place: usize, pos: BlockPos, height: u16) {
        let column = Chunk::column(pos.x, pos.z);
        let (old, new) = (i32::from(self.chunks[place].heights[column]), i32::from(height));
        let changed = old.min(new)..old.max(new);
        if self.relights_own_column {
            self.update_column(pos, changed.start..changed.end + 1);
        }
        let lit = &mut self.chunks[place];
        lit.heights[column] = height;
        changed.clone().for_each(|y| lit.set_light(pos.with_y(y), if new < old { 15 } else { 0 }));
        let mut light = 15_u8;
        for y in (0..new).rev() {
            light = light.saturating_sub(lit.cell(pos.with_y(y)).opacity().max(1));
            lit.set_light(pos.with_y(y), light);
            if light == 0 {
                break;
            }
        }
        for beside in pos.sides().into_iter().chain([pos]) {
            self.update_column(beside, changed.clone());
        }
    }

    #[inline]
    fn update_column(&mut self, column: BlockPos, heights: std::ops::Range<i32>) {
        if self.is_loaded_around(column, REACH) {
            heights.for_each(|y| self.update(column.with_y(y)));
        }
    }

    /// The light that `pos` should have, given its neighbours'.
    #[inline]
    fn due(&self, pos: BlockPos) -> u8 {
        let Some(lit) = self.place(pos.chunk()).map(|place| &self.chunks[place]) else { return 0 };
        if pos.y >= lit.heights[Chunk::column(pos.x, pos.z)].into() {
            return 15;
        }
        match lit.cell(pos).opacity() {
            15 => 0,
            opacity => {
                pos.neighbours().iter().fold(0, |most, at| self.sky(*at).max(most)).saturating_sub(opacity.max(1))
            }
        }
    }

    /// Takes away the light that came from `start` if it has too much, then lets light spread from all that changed.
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
                let [west, east, down, up, north, south] = pos.neighbours();
                for beside in [down, up, north, south, west, east] {
                    let cell = self.cell(beside);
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
            self.set_sky(pos, due);
            if due > held && in_reach(pos) && queue.len() < QUEUE - 6 {
                for beside in pos.neighbours() {
                    if self.sky(beside) < due {
                        queue.push((beside, 0));
                    }
                }
            }
        }
        self.queue = queue;
    }
}
