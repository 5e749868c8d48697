//! The window of chunks that population works on.

mod assets;
mod climate;
mod context;
mod leaves;
mod memory;
mod search;
mod spawn_area;

use std::any::Any;
use std::sync::Arc;

use worldloom_model::{
    Biome, BiomeDef, Block, BlockDef, BlockEntity, BlockEntityKind, BlockKind, BlockPos, BlockTable, BoundingBox,
    Chunk, ChunkPos, Customized, DrawOrder, Entity, Game, Material, ScheduledTick, Versions,
};
use worldloom_noise::simd::Isa;

pub use self::assets::AssetSource;
pub use self::context::LevelContext;
pub use self::memory::Memory;
use crate::History;

/// One population window: the 2×2 chunks that populating one chunk touches, with a live heightmap.
///
/// Outside it, or outside a finite world, reads give air and writes are dropped. Placing a block tells no neighbour,
/// so nothing falls and nothing flows.
#[derive(Debug)]
pub struct Level {
    context: Arc<LevelContext>,
    origin: BlockPos,
    chunks: [Box<Chunk>; 4],
    present: [bool; 4],
    memory: Memory,
    history: Option<Box<History>>,
}

impl Level {
    /// The width of a window, in blocks.
    pub const WIDTH: i32 = 32;

    /// The chunks of the window that starts at `window`, z outer and x inner.
    pub fn positions(window: ChunkPos) -> [ChunkPos; 4] {
        [window, window.offset(1, 0), window.offset(0, 1), window.offset(1, 1)]
    }

    /// The window of these chunks, in the order of [`positions`](Self::positions); `None` lies outside the world.
    pub fn new(context: Arc<LevelContext>, window: ChunkPos, chunks: [Option<Box<Chunk>>; 4]) -> Self {
        let present = chunks.each_ref().map(Option::is_some);
        let chunks = chunks.map(|chunk| chunk.unwrap_or_else(|| Box::new(Chunk::new(window))));
        Self { context, origin: window.block(0, 0, 0), chunks, present, memory: Memory::default(), history: None }
    }

    /// Gives the chunks back.
    pub fn into_chunks(self) -> [Option<Box<Chunk>>; 4] {
        let mut present = self.present.into_iter();
        self.chunks.map(|chunk| present.next().unwrap_or(false).then_some(chunk))
    }

    /// The release that is being imitated.
    pub fn game(&self) -> Game {
        self.context.game
    }

    /// The game's row of the decorator's version table. The row is looked up once for a world, and not for each feature.
    ///
    /// # Panics
    /// If the table does not cover the game.
    #[inline]
    pub fn rules<T: Send + Sync>(&self, table: &Versions<T>) -> &'static T {
        let kept: &'static dyn Any = *self.context.decoration_rules.get_or_init(|| table.of(self.game()));
        kept.downcast_ref().unwrap_or_else(|| table.of(self.game()))
    }

    /// The world seed.
    pub fn seed(&self) -> i64 {
        self.context.seed
    }

    /// The world's customized settings, which are the defaults in any other type of world.
    #[inline]
    pub fn customized(&self) -> &Customized {
        &self.context.customized
    }

    /// The sea fills the layers below this.
    #[inline]
    pub fn sea_level(&self) -> i32 {
        self.context.sea_level
    }

    /// The order in which this platform makes the RNG calls of one expression.
    #[inline]
    pub fn draw_order(&self) -> DrawOrder {
        self.context.draw_order
    }

    /// Whether fast paths may run, and with which instructions.
    #[inline]
    pub fn isa(&self) -> Isa {
        self.context.isa
    }

    /// One above the highest block that the game can hold.
    #[inline]
    pub fn build_height(&self) -> i32 {
        self.context.build_height
    }

    /// Whether the dimension has a sky.
    #[inline]
    pub fn has_sky(&self) -> bool {
        self.context.has_sky
    }

    /// The window's north-west chunk.
    #[inline]
    pub fn window(&self) -> ChunkPos {
        self.origin.chunk()
    }

    /// The window's north-west corner, at y 0.
    #[inline]
    pub fn origin(&self) -> BlockPos {
        self.origin
    }

    /// The middle 16×16 columns, to which structures are clipped.
    pub fn bounds(&self) -> BoundingBox {
        BoundingBox::new(self.origin.offset(8, 1, 8), self.origin.offset(23, 512, 23))
    }

    #[inline]
    fn slot(&self, x: i32, z: i32) -> Option<usize> {
        let (x, z) = (x.wrapping_sub(self.origin.x) as usize, z.wrapping_sub(self.origin.z) as usize);
        (x | z < Self::WIDTH as usize).then_some(z >> 4 << 1 | x >> 4)
    }

    #[inline]
    fn chunk_at(&self, x: i32, z: i32) -> Option<&Chunk> {
        self.slot(x, z).map(|slot| &*self.chunks[slot & 3])
    }

    #[inline]
    fn chunk_at_mut(&mut self, pos: BlockPos) -> Option<&mut Chunk> {
        self.slot(pos.x, pos.z).filter(|slot| self.present[slot & 3]).map(|slot| &mut *self.chunks[slot & 3])
    }

    /// One of the window's chunks.
    #[inline]
    pub fn chunk(&self, pos: ChunkPos) -> Option<&Chunk> {
        self.slot(pos.x * 16, pos.z * 16).filter(|slot| self.present[*slot]).map(|slot| &*self.chunks[slot])
    }

    /// The four chunks, for a feature that swaps blocks in bulk. Neither heights nor light follow such a change, so
    /// the new block must dim light as the old one did. A chunk outside the world is empty.
    pub fn chunks_mut(&mut self) -> [&mut Chunk; 4] {
        self.chunks.each_mut().map(|chunk| &mut **chunk)
    }

    /// Whether a block can be written at `pos`.
    #[inline]
    pub fn contains(&self, pos: BlockPos) -> bool {
        (0..self.build_height()).contains(&pos.y) && self.slot(pos.x, pos.z).is_some_and(|slot| self.present[slot & 3])
    }

    /// A height at and above which the whole window is air.
    #[inline]
    pub fn ceiling(&self) -> i32 {
        self.chunks.iter().map(|chunk| chunk.bytes().layers()).fold(0, i32::max)
    }

    /// The block at `pos` without its data, so that it compares with the constants of [`Block`].
    #[inline]
    pub fn block(&self, pos: BlockPos) -> Block {
        self.chunk_at(pos.x, pos.z).map_or(Block::AIR, |chunk| chunk.bytes().block(pos))
    }

    /// The kind of block at `pos`.
    #[inline]
    pub fn kind(&self, pos: BlockPos) -> BlockKind {
        self.block(pos).kind()
    }

    /// The block at `pos` with its data.
    #[inline]
    pub fn state(&self, pos: BlockPos) -> Block {
        self.chunk_at(pos.x, pos.z).map_or(Block::AIR, |chunk| chunk.bytes().state(pos))
    }

    /// Whether there is air at `pos`.
    #[inline]
    pub fn is_air(&self, pos: BlockPos) -> bool {
        self.block(pos) == Block::AIR
    }

    /// The world's blocks.
    #[inline]
    pub fn blocks(&self) -> &BlockTable {
        &self.context.blocks
    }

    /// The properties of the block at `pos`.
    #[inline]
    pub fn def(&self, pos: BlockPos) -> &BlockDef {
        self.blocks().get(self.block(pos))
    }

    /// The material of the block at `pos`.
    #[inline]
    pub fn material(&self, pos: BlockPos) -> Material {
        self.def(pos).material
    }

    /// The biome of a column; outside the window, that of its first column.
    #[inline]
    pub fn biome(&self, x: i32, z: i32) -> Biome {
        let slot = self.slot(x, z).filter(|slot| self.present[slot & 3]);
        slot.map_or(self.chunks[0].biomes[0], |slot| self.chunks[slot & 3].biome(x, z))
    }

    /// The biome at the window's centre, which decides how all of it is decorated.
    pub fn centre_biome(&self) -> Biome {
        // At the edge of a finite world the centre lies outside, so the nearest column inside stands in for it.
        let reach = |slot: usize| if self.present[slot] { 16 } else { 15 };
        self.biome(self.origin.x + reach(1), self.origin.z + reach(2))
    }

    /// The properties of a biome.
    #[inline]
    pub fn biome_def(&self, biome: Biome) -> &BiomeDef {
        self.context.biomes.get(biome)
    }

    /// A column's heightmap value: one above its highest block that dims light, leaves and water included.
    #[inline]
    pub fn height(&self, x: i32, z: i32) -> i32 {
        self.chunk_at(x, z).map_or(0, |chunk| chunk.height(x, z))
    }

    /// The sky light at `pos` as population sees it: by column alone, except in the spawn area.
    pub fn sky_light(&self, pos: BlockPos) -> u8 {
        let height = self.height(pos.x, pos.z);
        match &self.history {
            _ if !self.context.has_sky => 0,
            Some(history) if self.contains(pos) => history.light.seen_at(pos),
            _ => (pos.y..height)
                .try_fold(15_u8, |light, y| light.checked_sub(self.def(pos.with_y(y)).opacity.max(1)))
                .unwrap_or(0),
        }
    }

    /// Places a block, and keeps the height map true. As in the game, replacing a log or leaves sets the decay bit of
    /// the leaves nearby.
    pub fn set_block(&mut self, pos: BlockPos, block: Block) {
        self.write(pos, block, true);
    }

    /// Places a block as [`set_block`](Self::set_block) does, but sets no decay bit: for a tree whose leaves would find
    /// no log to hold them.
    pub fn set_block_sparing_leaves(&mut self, pos: BlockPos, block: Block) {
        self.write(pos, block, false);
    }

    #[inline(always)]
    fn write(&mut self, pos: BlockPos, mut block: Block, flags_leaves: bool) {
        let Some(slot) = self.slot(pos.x, pos.z).filter(|_| self.contains(pos)) else { return };
        let old = self.chunks[slot & 3].state(pos);
        if flags_leaves && (old.is_log() || old.is_leaves()) && old != block {
            block = self.flag_leaves_around(pos, old, block);
        }
        let chunk = &mut *self.chunks[slot & 3];
        let layers = chunk.bytes().layers();
        if old != block {
            chunk.bytes_mut().set(pos, block);
        }
        let is_special = self.history.is_some() || !chunk.block_entities.is_empty() || chunk.bytes().layers() > layers;
        // Most blocks are placed well below the top of their column.
        if is_special || pos.y + 1 >= chunk.height(pos.x, pos.z) {
            self.follow_block(slot & 3, pos, [old, block], layers);
        }
    }

    /// Updates block entities, heightmap and light after `block` replaced `old`. `layers` is the chunk's layer count
    /// before the change.
    #[inline(never)]
    fn follow_block(&mut self, slot: usize, pos: BlockPos, [old, block]: [Block; 2], layers: i32) {
        let (context, chunk) = (&*self.context, &mut *self.chunks[slot & 3]);
        if !chunk.block_entities.is_empty() && old.kind() != block.kind() {
            remove_block_entity(chunk, pos);
        }
        let (opacity, column) = (context.blocks.get(block).opacity, Chunk::column(pos.x, pos.z));
        let height = i32::from(chunk.heights[column]);
        if let Some(glow) = self.history.as_mut().and_then(|history| history.glow.as_mut()) {
            glow.block_placed(pos, block);
        }
        if let Some(history) = self.history.as_mut().filter(|_| context.has_sky) {
            let [old_def, def] = [old, block].map(|block| context.blocks.get(block));
            let is_alike = (old_def.opacity, old_def.light) == (def.opacity, def.light);
            chunk.heights[column] = history.light.block_placed(pos, (old != block).then_some(opacity), is_alike);
            if history.light.take_rescanned() {
                self.take_live_heights();
            }
        } else if chunk.bytes().layers() > layers && context.has_sections() {
            context.rescan_heights(chunk, layers, pos);
        } else if old != block && opacity > 0 && pos.y >= height {
            chunk.heights[column] = pos.y as u16 + 1;
        } else if opacity == 0 && pos.y == height - 1 {
            chunk.heights[column] = context.scan_down(chunk, pos);
        }
    }

    /// Places a block, and leaves the heightmap and light alone if it has the old block's opacity.
    pub fn swap_block(&mut self, pos: BlockPos, block: Block) {
        if self.def(pos).opacity != self.blocks().get(block).opacity || self.is_air(pos) {
            self.set_block(pos, block);
        } else if let Some(chunk) = self.chunk_at_mut(pos) {
            chunk.bytes_mut().set(pos, block);
        }
    }

    /// Sets the block entity at `pos`, such as a chest's contents or a spawner's mob.
    pub fn set_block_entity(&mut self, pos: BlockPos, kind: BlockEntityKind) {
        let inside = self.contains(pos);
        if let Some(chunk) = self.chunk_at_mut(pos).filter(|_| inside) {
            remove_block_entity(chunk, pos);
            chunk.block_entities.push(BlockEntity { pos, kind });
        }
    }

    /// Adds a mob, cart or crystal to the chunk that it stands in.
    pub fn add_entity(&mut self, entity: Entity) {
        if let Some(chunk) = self.chunk_at_mut(entity.block_pos()) {
            chunk.entities.push(entity);
        }
    }

    /// Asks the game to update the block at `pos` once the world runs.
    pub fn schedule_tick(&mut self, pos: BlockPos, delay: i32) {
        let block = self.block(pos);
        if let Some(chunk) = self.chunk_at_mut(pos) {
            chunk.ticks.retain(|tick| tick.pos != pos);
            chunk.ticks.push(ScheduledTick { pos, block, delay });
        }
    }
}

#[inline(never)]
fn remove_block_entity(chunk: &mut Chunk, pos: BlockPos) {
    chunk.block_entities.retain(|entity| entity.pos != pos);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_height_map_follows_every_block() {
        let mut level = Level::scratch(Game::java(1, 6, 4));
        let leaf = BlockPos::new(17, 70, 3);
        level.set_block(leaf, Block::LEAVES);
        level.set_block(leaf.above(), Block::ROSE);
        assert_eq!((level.height(17, 3), level.sky_light(leaf.with_y(64))), (71, 8));
        level.set_block(leaf, Block::AIR);
        assert_eq!((level.height(17, 3), level.sky_light(leaf.with_y(64))), (64, 15));
    }

    #[test]
    fn outside_the_window_is_air() {
        let mut level = Level::scratch(Game::beta(1, 7, 3));
        for pos in [BlockPos::new(-1, 10, 0), BlockPos::new(0, 10, 32), BlockPos::new(0, 128, 0)] {
            level.set_block(pos, Block::SPONGE);
            assert_eq!(level.block(pos), Block::AIR);
        }
    }

    #[test]
    fn the_top_layer_is_missed_until_a_section_is_added() {
        let mut level = Level::scratch(Game::java(1, 6, 4));
        level.context.begin(&mut level.chunks[0]);
        assert_eq!(level.height(5, 5), 63);
        level.set_block(BlockPos::new(0, 64, 0), Block::ROSE);
        assert_eq!(level.height(5, 5), 64);
    }
}
