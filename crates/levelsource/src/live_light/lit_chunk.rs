//! One chunk's share of the live light.

use worldloom_model::{Block, BlockPos, BlockTable, Chunk};

use super::rules::LightRules;

/// One block: its opacity in the high half, and in the low half 15 minus its light, so that open sky is 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct LightCell(u8);

impl LightCell {
    pub(super) const SKY: Self = Self(0);
    pub(super) const DARK: Self = Self(15);

    pub(super) fn light(self) -> u8 {
        15 - (self.0 & 15)
    }

    pub(super) fn opacity(self) -> u8 {
        self.0 >> 4
    }

    fn set_light(&mut self, light: u8) {
        self.0 = self.0 & 0xf0 | (15 - light);
    }
}

#[derive(Debug)]
pub(super) struct LitChunk {
    cells: Vec<LightCell>,
    pub(super) heights: [u16; 256],
    /// A bit for each section that the game has made. A tall tree's crown can leave a gap below it.
    sections: u16,
    pub(super) is_populated: bool,
    rules: LightRules,
}

impl LitChunk {
    pub(super) fn new(chunk: &Chunk, blocks: &BlockTable, rules: LightRules) -> Self {
        let dark = |block: Block| LightCell(blocks.get(block).opacity.min(15) << 4 | 15);
        let by_id: [LightCell; 256] = std::array::from_fn(|id| dark(Block::new(id as u16, 0)));
        // Most rows are all stone, all water or all air.
        let row = |ids: &[u8; 16]| {
            if *ids == [ids[0]; 16] { [by_id[usize::from(ids[0])]; 16] } else { ids.map(|id| by_id[usize::from(id)]) }
        };
        let mut cells = chunk.bytes().ids.as_chunks().0.iter().map(row).collect::<Vec<_>>().into_flattened();
        for (index, cell) in cells.iter_mut().enumerate().take(chunk.bytes().add.0.len() * 2) {
            *cell =
                dark(Block::new(u16::from(chunk.bytes().ids[index]) | u16::from(chunk.bytes().add.get(index)) << 8, 0));
        }
        let filled = chunk.bytes().ids.as_chunks().0.iter().map(|section| *section != [0; Chunk::SECTION]);
        let sections = if rules.sections { filled.rfold(0, |bits, filled| bits << 1 | u16::from(filled)) } else { !0 };
        let mut lit = Self { cells, heights: chunk.heights, sections, is_populated: false, rules };
        lit.light_columns();
        lit
    }

    #[inline]
    pub(super) fn has_section(&self, y: i32) -> bool {
        u32::from(self.sections) >> (y >> 4 & 31) & 1 == 1
    }

    /// Makes the section that holds `y`, all dark.
    pub(super) fn add_section(&mut self, y: i32) {
        let start = y as usize / 16 * Chunk::SECTION;
        self.cells.resize(self.cells.len().max(start + Chunk::SECTION), LightCell::DARK);
        self.cells[start..][..Chunk::SECTION].fill(LightCell::DARK);
        self.sections |= 1 << (y / 16);
    }

    #[inline]
    pub(super) fn height(&self, pos: BlockPos) -> i32 {
        self.heights[Chunk::column(pos.x, pos.z)].into()
    }

    #[inline]
    pub(super) fn cell(&self, pos: BlockPos) -> LightCell {
        self.cells.get(Chunk::index(pos)).copied().unwrap_or(LightCell::SKY)
    }

    /// Whether a block has the light that it should, whatever its neighbours have: it is bright sky or dark rock.
    #[inline(always)]
    pub(super) fn is_plainly_settled(&self, pos: BlockPos) -> bool {
        let cell = self.cell(pos);
        self.has_section(pos.y)
            && if pos.y >= self.height(pos) { cell.light() == 15 } else { cell.light() == 0 && cell.opacity() == 15 }
    }

    /// The cells of [`BlockPos::neighbours`], if they all lie in its own sections.
    #[inline(always)]
    pub(super) fn inner_neighbours(&self, pos: BlockPos) -> Option<[LightCell; 6]> {
        let is_inner = ((pos.x + 1) & 14 != 0) & ((pos.z + 1) & 14 != 0) & (pos.y > 0);
        let first =
            (is_inner & self.has_section(pos.y - 1) & self.has_section(pos.y + 1)).then(|| Chunk::index(pos) - 256)?;
        let cells: &[LightCell; 513] = self.cells.get(first..)?.first_chunk()?;
        Some([cells[255], cells[257], cells[0], cells[512], cells[240], cells[272]])
    }

    #[inline]
    pub(super) fn set_light(&mut self, pos: BlockPos, light: u8) {
        if let Some(cell) = self.cells.get_mut(Chunk::index(pos)) {
            cell.set_light(light);
        }
    }

    pub(super) fn set_opacity(&mut self, pos: BlockPos, opacity: u8) {
        let index = Chunk::index(pos);
        if index >= self.cells.len() {
            self.cells.resize((index + 1).next_multiple_of(Chunk::SECTION), LightCell::SKY);
        }
        self.cells[index].0 = opacity.min(15) << 4 | self.cells[index].0 & 15;
    }

    /// The y of a column's highest block that dims light, even if the heightmap has missed it.
    pub(super) fn roof(&self, column: BlockPos) -> i32 {
        let top = column.with_y((self.cells.len() / Chunk::LAYER) as i32 - 1);
        if self.cell(top).opacity() > 0 { top.y } else { self.height(column) - 1 }
    }

    /// One above the first block under `from` that dims light.
    pub(super) fn scan_down(&self, from: BlockPos) -> i32 {
        (0..from.y).rfind(|y| self.cell(from.with_y(*y)).opacity() > 0).map_or(0, |y| y + 1)
    }

    /// Works out heights and light anew, as the game does when a chunk gains a section. Up to Java 1.7 it misses the top
    /// layer again.
    pub(super) fn rescan(&mut self) {
        let mut heights = [0; 256];
        let layers = self.cells.len() / Chunk::LAYER - usize::from(self.rules.misses_top_layer);
        for (y, layer) in (1..layers as u16 + 1).zip(self.cells.as_chunks::<256>().0) {
            for (height, cell) in heights.iter_mut().zip(layer) {
                *height = if cell.opacity() > 0 { y } else { *height };
            }
        }
        self.heights = heights;
        self.light_columns();
    }

    /// Lets light fall down each column. Blocks that it does not reach keep what they have.
    fn light_columns(&mut self) {
        let mut falling = [15_u8; 256];
        let air_dims = self.rules.air_dims;
        for layer in self.cells.chunks_exact_mut(Chunk::LAYER).skip(1).rev() {
            for (cell, light) in layer.iter_mut().zip(&mut falling) {
                *light = light.saturating_sub(cell.opacity().max(u8::from(air_dims & (*light < 15))));
                cell.set_light(if *light > 0 { *light } else { cell.light() });
            }
            if falling == [0; 256] {
                break;
            }
        }
    }
}
