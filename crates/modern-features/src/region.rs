//! The 3×3 chunks to which the decoration of the middle one can write.

use worldloom_climate::ZoomCell;
use worldloom_model::{BlockPos, BoundingBox, ChunkPos, Compound, Entity, Game, HeightRange};
use worldloom_modern_terrain::{BiomeId, PlaceRandom, Terrain};
use worldloom_noise::simd::Isa;

use crate::blocks::{BlockType, Fluid, POST_PROCESSED, Property, State, StateSet};
use crate::chunk::{HeightmapKind, ProtoChunk};
use crate::direction::{Direction, Step};
use crate::known_tags::KnownTags;
use crate::random::Draws;
use crate::setting::Setting;
use crate::versions::Rules;

/// The temperature below which water freezes and snow falls.
const FREEZING: f32 = 0.15;

/// A chunk that is being decorated, with its eight neighbours. Outside them it reads air and drops writes.
pub struct Region<'a> {
    /// In rows from the north-west.
    pub(crate) chunks: [&'a mut ProtoChunk; 9],
    /// The north-west chunk.
    corner: ChunkPos,
    pub(crate) setting: &'a Setting,
    terrain: &'a Terrain,
    zoom_cell: ZoomCell,
    own_random: Option<PlaceRandom>,
}

impl<'a> Region<'a> {
    pub(crate) fn new(setting: &'a Setting, terrain: &'a Terrain, chunks: [&'a mut ProtoChunk; 9]) -> Self {
        let corner = chunks[0].pos();
        for (place, chunk) in (0..).zip(&chunks) {
            assert_eq!(chunk.pos(), corner.offset(place % 3, place / 3), "a region is 3×3 chunks, z outer and x inner");
            assert_eq!(chunk.range(), setting.range, "a region's chunks are of its dimension");
        }
        Self { chunks, corner, setting, terrain, zoom_cell: ZoomCell::default(), own_random: None }
    }

    /// The chunk that is being decorated.
    pub fn centre(&self) -> ChunkPos {
        self.corner.offset(1, 1)
    }

    /// The blocks of the nine chunks.
    pub fn bounds(&self) -> BoundingBox {
        let range = self.range();
        BoundingBox::new(self.corner.block(0, range.min_y, 0), self.corner.block(47, range.end_y() - 1, 47))
    }

    /// The release.
    pub fn game(&self) -> Game {
        self.setting.game
    }

    /// The world's seed.
    pub fn seed(&self) -> i64 {
        self.terrain.seed()
    }

    /// The dimension's heights.
    #[inline]
    pub fn range(&self) -> HeightRange {
        self.setting.range
    }

    /// The first y above the sea.
    pub fn sea_level(&self) -> i32 {
        self.setting.sea_level
    }

    #[inline]
    pub(crate) fn tags(&self) -> &'a KnownTags {
        &self.setting.tags
    }

    /// Whether features are to run their plain twins.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.setting.isa, Isa::Scalar)
    }

    #[inline]
    pub(crate) fn rules(&self) -> &'a Rules {
        &self.setting.rules
    }

    /// The region's own RNG, from which blocks draw where a feature's RNG is not passed to them.
    pub fn own_random(&mut self) -> &mut PlaceRandom {
        let corner = self.centre().block(0, 0, 0);
        self.own_random.get_or_insert_with(|| self.terrain.random_at("minecraft:worldgen_region_random", corner))
    }

    /// The place among `chunks` of the one that holds a column.
    #[inline]
    fn place(&self, x: i32, z: i32) -> Option<usize> {
        let east = (x >> 4).wrapping_sub(self.corner.x) as u32 as usize;
        let south = (z >> 4).wrapping_sub(self.corner.z) as u32 as usize;
        (east < 3 && south < 3).then(|| east + 3 * south)
    }

    /// Whether the column of `pos` lies in the nine chunks.
    #[inline]
    pub fn reaches(&self, pos: BlockPos) -> bool {
        self.place(pos.x, pos.z).is_some()
    }

    /// The chunk that holds the column of `pos`.
    #[inline]
    pub fn chunk(&self, pos: BlockPos) -> Option<&ProtoChunk> {
        Some(self.chunks[self.place(pos.x, pos.z)?])
    }

    /// The chunk that holds the column of `pos`.
    #[inline]
    pub fn chunk_mut(&mut self, pos: BlockPos) -> Option<&mut ProtoChunk> {
        Some(self.chunks[self.place(pos.x, pos.z)?])
    }

    /// The block at `pos`.
    #[inline]
    pub fn get(&self, pos: BlockPos) -> State {
        self.chunk(pos).map_or(State::AIR, |chunk| chunk.get(pos))
    }

    /// Whether the block at `pos` is any kind of air.
    #[inline]
    pub fn is_air(&self, pos: BlockPos) -> bool {
        self.get(pos).is_air()
    }

    /// Whether the block at `pos` is a state of `block`.
    #[inline]
    pub fn holds(&self, pos: BlockPos, block: BlockType) -> bool {
        self.get(pos).is(block)
    }

    /// Sets a block. No neighbour is told. A block that needs a block entity gets an empty one.
    #[inline]
    pub fn set(&mut self, pos: BlockPos, state: impl Into<State>) {
        self.set_state(pos, state.into());
    }

    fn set_state(&mut self, pos: BlockPos, state: State) {
        let Some(chunk) = self.chunk_mut(pos) else { return };
        chunk.set(pos, state);
        if state.flags() & POST_PROCESSED != 0 {
            // Magma and soul sand make a bubble column of the water above them.
            self.post_process(if state.is_solid() { pos.above() } else { pos });
        }
    }

    /// Sets a block, unless the one there is among `kept`.
    pub(crate) fn set_unless(&mut self, pos: BlockPos, state: impl Into<State>, kept: &StateSet) {
        if !kept.contains(self.get(pos)) {
            self.set(pos, state);
        }
    }

    /// `state`, waterlogged if it can be and there is water at `pos`.
    #[inline]
    pub fn soaked(&self, state: State, pos: BlockPos) -> State {
        state.with_flag(Property::Waterlogged, self.get(pos).fluid().is_water())
    }

    /// The position in the column of `pos` that is first above a heightmap.
    #[inline]
    pub fn surface(&self, kind: HeightmapKind, pos: BlockPos) -> BlockPos {
        pos.with_y(self.height(kind, pos.x, pos.z))
    }

    /// The first block at or under `pos` that is not air, but none in the world's lowest two layers.
    pub(crate) fn down_through_air(&self, mut pos: BlockPos) -> BlockPos {
        while self.is_air(pos) && pos.y > self.range().min_y + 2 {
            pos = pos.below();
        }
        pos
    }

    /// The first y above the highest block of a column that counts for a heightmap.
    #[inline]
    pub fn height(&self, kind: HeightmapKind, x: i32, z: i32) -> i32 {
        self.place(x, z).map_or(self.range().min_y, |place| self.chunks[place].height(kind, x, z))
    }

    /// The biome of a quart. One outside the region has that of the nearest within.
    #[inline]
    pub(crate) fn quart_biome(&self, [x, y, z]: [i32; 3]) -> BiomeId {
        let x = (x - 4 * self.corner.x).clamp(0, 11);
        let z = (z - 4 * self.corner.z).clamp(0, 11);
        self.chunks[(x / 4 + z / 4 * 3) as usize].biome([x, y, z])
    }

    /// The biome of a block.
    pub fn biome(&mut self, pos: BlockPos) -> BiomeId {
        let [x, y, z] = [pos.x, pos.y, pos.z].map(|at| (at - 2) >> 2);
        let first = self.quart_biome([x, y, z]);
        // The zoom picks one of eight quarts, which nearly always agree.
        if (1..8).all(|corner| self.quart_biome([x + (corner & 1), y + (corner >> 1 & 1), z + (corner >> 2)]) == first)
        {
            return first;
        }
        let quart = self.terrain.zoom().quart_with(&mut self.zoom_cell, pos);
        self.quart_biome(quart)
    }

    /// Whether water freezes at `pos` in a biome.
    pub fn is_cold(&self, biome: BiomeId, pos: BlockPos) -> bool {
        self.terrain.temperature(biome, pos) < FREEZING
    }

    /// Has the game update a block as soon as its chunk ticks.
    #[inline]
    pub fn schedule_block(&mut self, pos: BlockPos, block: BlockType) {
        if let Some(chunk) = self.chunk_mut(pos) {
            chunk.block_ticks.push((pos, block));
        }
    }

    /// Has the game let a fluid flow as soon as its chunk ticks. Does nothing for [`Fluid::Empty`].
    pub fn schedule_fluid(&mut self, pos: BlockPos, fluid: Fluid) {
        if let Some(chunk) = self.chunk_mut(pos).filter(|_| fluid != Fluid::Empty) {
            chunk.fluid_ticks.push((pos, fluid));
        }
    }

    /// Has the game fit a block to its neighbours when its chunk first ticks.
    pub fn post_process(&mut self, pos: BlockPos) {
        if let Some(chunk) = self.chunk_mut(pos).filter(|chunk| chunk.range().contains(pos.y)) {
            chunk.post_processing.push(pos);
        }
    }

    /// [`post_process`](Self::post_process) for what stands on a block, which may be a plant two high.
    pub(crate) fn post_process_above(&mut self, pos: BlockPos) {
        for above in [pos.above(), pos.offset(0, 2, 0)] {
            if self.is_air(above) {
                return;
            }
            self.post_process(above);
        }
    }

    /// The tags of the block entity at `pos`, if the block there has one.
    pub fn block_entity(&mut self, pos: BlockPos) -> Option<&mut Compound> {
        self.chunk_mut(pos)?.block_entities.get_mut(&pos)
    }

    /// Gives the container at `pos` a loot table, and draws its seed. With no container there, nothing is drawn.
    pub fn set_loot(&mut self, pos: BlockPos, table: &str, random: &mut impl Draws) {
        if self.get(pos).block().holds_loot()
            && let Some(tags) = self.block_entity(pos)
        {
            tags.insert("LootTable".to_owned(), table.into());
            tags.insert("LootTableSeed".to_owned(), random.next_long().into());
        }
    }

    /// Adds an entity to the chunk in which it stands.
    pub fn add_entity(&mut self, entity: Entity) {
        if let Some(chunk) = self.chunk_mut(entity.block_pos()) {
            chunk.entities.push(entity);
        }
    }

    /// A chest for `pos`, turned with its back to a wall.
    pub fn oriented_chest(&self, pos: BlockPos) -> State {
        let chest = BlockType::CHEST.state();
        let beside = |side: Direction| self.get(pos.step(side));
        let mut wall = None;
        for side in Direction::HORIZONTAL {
            if beside(side).is(BlockType::CHEST) {
                return chest;
            }
            if beside(side).is_opaque() && wall.replace(side).is_some() {
                let turns = [Direction::opposite, Direction::clockwise, Direction::opposite];
                let away = |facing, turn: fn(_) -> _| if beside(facing).is_opaque() { turn(facing) } else { facing };
                return chest.with_facing(turns.into_iter().fold(Direction::North, away));
            }
        }
        wall.map_or(chest, |wall| chest.with_facing(wall.opposite()))
    }
}
