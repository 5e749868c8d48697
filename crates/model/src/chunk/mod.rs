//! A 16×16 column of the world.

mod bytes;
mod field;
mod light;
mod records;
mod states;

pub use self::bytes::{BlockBytes, Nibbles};
pub use self::field::BlockField;
pub use self::light::Light;
pub use self::records::{ChunkRecords, ChunkStatus};
pub use self::states::{BlockState, StateBlocks, StateTable};
use crate::{
    Biome, Block, BlockEntity, BlockKind, BlockPos, BlockTable, ChunkPos, Entity, Handover, HeightRange, ScheduledTick,
};

/// The blocks of one chunk, with all else that a save holds for it. The same methods read a chunk of any game, however
/// its generator stores it.
///
/// Methods that take a [`BlockPos`] use the low four bits of its x and z, so world and local positions both work.
#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    /// The chunk's position.
    pub pos: ChunkPos,
    /// The blocks, unless `states` has them. Not an enum, so that the old generators reach their bytes with no branch.
    bytes: BlockBytes,
    states: Option<Box<StateBlocks>>,
    /// The heightmap, z outer and x inner, in layers from the bottom of the [`range`](Self::range).
    pub heights: [u16; 256],
    /// Each column's biome, z outer and x inner. Where biomes vary with height, that of the surface.
    pub biomes: [Biome; 256],
    /// The chunk's sky light and block light, once it has been lit.
    pub light: Option<Light>,
    /// Whether the population window that starts at this chunk has been populated.
    pub populated: bool,
    /// The chunk's block entities (tile entities), such as chests and spawners.
    pub block_entities: Vec<BlockEntity>,
    /// Its mobs.
    pub entities: Vec<Entity>,
    /// The chunk's scheduled block updates (tile ticks).
    pub ticks: Vec<ScheduledTick>,
    /// What a save from Java 1.18 records besides. `None` in older games, and for bare land.
    pub records: Option<Box<ChunkRecords>>,
    /// The values that one step of generation leaves for a later one. Saves do not hold them.
    pub handover: Handover,
}

impl Chunk {
    /// The height of a chunk of numbered blocks.
    pub const HEIGHT: i32 = 256;
    /// The blocks in one horizontal layer.
    pub const LAYER: usize = 256;
    /// The blocks in one 16×16×16 section.
    pub const SECTION: usize = 4096;

    /// A chunk of air, from y 0 to 255, that holds numbered blocks.
    pub fn new(pos: ChunkPos) -> Self {
        Self {
            pos,
            bytes: BlockBytes::default(),
            states: None,
            heights: [0; 256],
            biomes: [Biome::OCEAN; 256],
            light: None,
            populated: false,
            block_entities: Vec::new(),
            entities: Vec::new(),
            ticks: Vec::new(),
            records: None,
            handover: Handover::default(),
        }
    }

    /// A chunk of named block states.
    pub fn of_states(pos: ChunkPos, states: StateBlocks) -> Self {
        Self { states: Some(Box::new(states)), ..Self::new(pos) }
    }

    /// The index of a column in `heights` and `biomes`.
    #[inline]
    pub const fn column(x: i32, z: i32) -> usize {
        ((z & 15) << 4 | x & 15) as usize
    }

    /// The place of a block in y, z, x order, counted from y 0. A height below 0 gives a place past the end.
    #[inline]
    pub const fn index(pos: BlockPos) -> usize {
        (pos.y as u16 as usize) << 8 | Self::column(pos.x, pos.z)
    }

    /// The heights at which the chunk can hold blocks.
    #[inline]
    pub fn range(&self) -> HeightRange {
        self.states.as_ref().map_or(HeightRange::new(0, Self::HEIGHT as u32), |states| states.range)
    }

    /// A height from which up the chunk is all air.
    #[inline]
    pub fn layers(&self) -> i32 {
        self.states.as_ref().map_or(self.bytes.layers(), |states| states.top())
    }

    /// The block at `pos` without its data, so that it compares with the constants of [`Block`].
    #[inline]
    pub fn block(&self, pos: BlockPos) -> Block {
        self.state(pos).with_data(0)
    }

    /// The kind of block at `pos`.
    #[inline]
    pub fn kind(&self, pos: BlockPos) -> BlockKind {
        self.state(pos).kind()
    }

    /// The block at `pos` with its data.
    #[inline]
    pub fn state(&self, pos: BlockPos) -> Block {
        match &self.states {
            None => self.bytes.state(pos),
            Some(states) => states.table().block(states.get(pos)),
        }
    }

    /// The blocks at height `y` with their data, z outer and x inner. Faster than asking for each.
    pub fn layer(&self, y: i32) -> [Block; Self::LAYER] {
        match &self.states {
            None => self.bytes.layer(y),
            Some(states) => states.layer(y).map(|state| states.table().block(state)),
        }
    }

    /// Every block but air, with its data and its position in the world, in y, z, x order.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockPos, Block)> {
        let placed =
            move |y| (0..).zip(self.layer(y)).map(move |(at, block)| (self.pos.block(at & 15, y, at >> 4), block));
        (self.range().min_y..self.layers()).flat_map(placed).filter(|(_, block)| *block != Block::AIR)
    }

    /// How many blocks are of the same kind as `block`, whatever their data.
    pub fn count(&self, block: Block) -> usize {
        let in_layer = |y| self.layer(y).iter().filter(|found| found.kind() == block.kind()).count();
        let top = if block == Block::AIR { self.range().end_y() } else { self.layers() };
        (self.range().min_y..top).map(in_layer).sum()
    }

    /// The chunk's named block states, in a game that has them.
    pub fn states(&self) -> Option<&StateBlocks> {
        self.states.as_deref()
    }

    /// The arrays of a chunk of numbered blocks, for a generator or a codec. Empty if it has [`states`](Self::states).
    #[inline(always)]
    pub fn bytes(&self) -> &BlockBytes {
        &self.bytes
    }

    /// The arrays of a chunk of numbered blocks, to be written.
    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut BlockBytes {
        &mut self.bytes
    }

    /// Writes a block, and leaves the heightmap as it is. A height outside the [`range`](Self::range) is ignored.
    #[inline]
    pub fn set_block(&mut self, pos: BlockPos, block: Block) {
        match &mut self.states {
            None => self.bytes.set(pos, block),
            Some(states) => states.set(pos, block),
        }
    }

    /// A column's heightmap value: one above its highest block that dims light.
    #[inline]
    pub fn height(&self, x: i32, z: i32) -> i32 {
        self.range().min_y + i32::from(self.heights[Self::column(x, z)])
    }

    /// The biome of a column.
    #[inline]
    pub fn biome(&self, x: i32, z: i32) -> Biome {
        self.biomes[Self::column(x, z)]
    }

    /// The biome that a save stores for `pos`: that of its 4×4×4 cell where biomes vary with height, else its column's.
    pub fn biome_at(&self, pos: BlockPos) -> Biome {
        self.states.as_ref().and_then(|states| states.biome(pos)).unwrap_or(self.biome(pos.x, pos.z))
    }

    /// The sky light and the block light at `pos`, if the chunk has been lit.
    pub fn light_at(&self, pos: BlockPos) -> Option<[u8; 2]> {
        let index = Self::index(pos.offset(0, -self.range().min_y, 0));
        self.light.as_ref().map(|light| [light.sky_at(index), light.block.get(index)])
    }

    /// Works out the heightmap from the blocks.
    pub fn compute_heights(&mut self, blocks: &BlockTable) {
        let min_y = self.range().min_y;
        for column in 0..256 {
            let dims = |y: &i32| blocks.get(self.state(BlockPos::new(column & 15, *y, column >> 4))).opacity > 0;
            self.heights[column as usize] = (min_y..self.layers()).rfind(dims).map_or(0, |y| (y - min_y) as u16 + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_keeps_its_high_id_and_data() {
        let mut chunk = Chunk::new(ChunkPos::new(-3, 7));
        let (pos, block) = (BlockPos::new(-33, 200, 113), Block::new(3001, 9));
        chunk.set_block(pos, block);
        chunk.compute_heights(BlockTable::stock());
        assert_eq!((chunk.state(pos), chunk.block(pos), chunk.height(pos.x, pos.z)), (block, block.with_data(0), 201));
        assert_eq!(chunk.block(pos.offset(-1, 0, 0)), Block::AIR);
    }

    #[test]
    fn a_count_tells_a_mods_block_from_the_one_with_its_low_byte() {
        let mut chunk = Chunk::new(ChunkPos::default());
        chunk.set_block(BlockPos::new(0, 9, 0), Block::new(256 + Block::LOG.id(), 0));
        chunk.set_block(BlockPos::new(1, 9, 0), Block::LOG.with_data(1));
        assert_eq!([Block::LOG, Block::AIR].map(|block| chunk.count(block)), [1, 65_534]);
        assert_eq!(chunk.blocks().last(), Some((BlockPos::new(1, 9, 0), Block::LOG.with_data(1))));
    }

    #[test]
    fn named_states_read_as_blocks_below_y_0() {
        let spruce = Block::LOG.with_data(1);
        let names = [("minecraft:air", Block::AIR), ("minecraft:spruce_log[axis=y]", spruce)];
        let table = StateTable::new(names.map(|(name, block)| (name.to_owned(), block))).into();
        let biomes = [vec![Biome::DESERT; 16], vec![Biome::PLAINS; 95 * 16]].concat();
        let states = StateBlocks::new(HeightRange::new(-64, 384), table, vec![BlockState(1); 512], biomes);
        let mut chunk = Chunk::of_states(ChunkPos::new(-1, 2), states);
        let at = |y| BlockPos::new(-5, y, 40);
        assert_eq!([-65, -64, -63, -62].map(|y| chunk.state(at(y))), [Block::AIR, spruce, spruce, Block::AIR]);
        assert_eq!([-61, -60].map(|y| chunk.biome_at(at(y))), [Biome::DESERT, Biome::PLAINS]);

        chunk.set_block(at(300), Block::STONE);
        chunk.compute_heights(BlockTable::stock());
        assert_eq!((chunk.height(-5, 40), chunk.height(-6, 40), chunk.count(Block::LOG)), (301, -62, 512));
    }

    #[test]
    fn heights_outside_the_world_hold_air() {
        let mut chunk = Chunk::new(ChunkPos::default());
        for y in [-1, 256] {
            chunk.set_block(BlockPos::new(0, y, 0), Block::STONE);
            assert_eq!(chunk.block(BlockPos::new(0, y, 0)), Block::AIR);
        }
        assert_eq!(chunk.layers(), 0);
    }
}
