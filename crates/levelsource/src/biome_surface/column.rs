//! The walk down one column, which rolls for bedrock at every height.
//!
//! The plain twin visits all 256 heights. The fast path visits only those from the top of the rock to the end of the
//! soil, and jumps over the rolls that cannot succeed: see [`crate::draws`].

use worldloom_model::{Biome, Block, BlockPos, Chunk, ChunkPos};
use worldloom_noise::JavaRandom;
use worldloom_noise::simd::Isa;

use crate::draws::{may_redraw, skip, surface_random};
use crate::ground::{TallGround, is_byte};
use crate::settings::TerrainRules;
use crate::soil::{Bedrock, Floor};

/// The RNG of a chunk's surface pass, and how far it has rolled in the current column.
pub(super) struct BedrockRolls {
    random: JavaRandom,
    floor: Floor,
    jumps: bool,
    /// The rolls of each column start below this height.
    height: i32,
    /// The lowest height that has been rolled for.
    rolled: i32,
}

impl BedrockRolls {
    #[inline(always)]
    pub(super) fn new(isa: Isa, pos: ChunkPos, rules: &TerrainRules) -> Self {
        /// A bound on the RNG steps. A column takes a double, a roll for each layer, and a depth for at most four beds
        /// of sandstone.
        const MOST_DRAWS: usize = 256 * (2 + Chunk::HEIGHT as usize + 4);
        let (base, spread) = rules.bedrock;
        let random = surface_random(pos);
        let jumps = match isa {
            Isa::Vector(level) => spread.count_ones() == 1 || !may_redraw(level, &random, MOST_DRAWS),
            Isa::Scalar => false,
        };
        Self { random, floor: Floor { base, spread }, jumps, height: rules.land_height, rolled: rules.land_height }
    }

    /// Makes the rolls down to `y` that are still owed. None of them can succeed.
    #[inline(always)]
    fn pass_to(&mut self, y: i32) {
        if self.jumps {
            skip(&mut self.random, (self.rolled - y).max(0) as usize);
        } else {
            for height in (y..self.rolled).rev() {
                self.floor.roll(height, &mut self.random);
            }
        }
        self.rolled = self.rolled.min(y);
    }
}

/// A biome's way of covering the rock of a column, from the top down.
pub(super) trait Covering {
    /// Notes air, under which a new surface starts.
    fn meet_air(&mut self);

    /// Covers the stone at `y`.
    fn meet_stone(&mut self, y: i32, column: &mut SurfaceColumn);

    /// Whether more stone stays as it is, unless air comes first.
    fn is_spent(&self) -> bool;
}

/// One column of a chunk that is all stone, sea and air.
pub(super) struct SurfaceColumn<'a> {
    chunk: &'a mut Chunk,
    index: usize,
    rolls: &'a mut BedrockRolls,
    pub(super) sea_level: i32,
    /// There is no stone from this height up.
    top: i32,
    /// There is no air below this height.
    solid: i32,
}

impl<'a> SurfaceColumn<'a> {
    #[inline(always)]
    pub(super) fn new(chunk: &'a mut Chunk, ground: &TallGround, index: usize, rolls: &'a mut BedrockRolls) -> Self {
        let (solid, top) = if rolls.jumps { (ground.solid(index), ground.top(index)) } else { (0, Chunk::HEIGHT) };
        rolls.rolled = rolls.height;
        Self { chunk, index, rolls, sea_level: ground.sea[index].into(), top, solid }
    }

    /// The column's place as its biome sees it, at y 0.
    ///
    /// PARITY: the game swaps x and z within the chunk, so the noises that a biome reads here are mirrored in each.
    #[inline(always)]
    pub(super) fn mirrored_pos(&self) -> BlockPos {
        self.chunk.pos.block(self.index as i32 / 16, 0, self.index as i32 % 16)
    }

    /// The column's place in the world, at y 0.
    #[inline(always)]
    pub(super) fn pos(&self) -> BlockPos {
        self.chunk.pos.block(self.index as i32 % 16, 0, self.index as i32 / 16)
    }

    /// One above the highest block.
    #[inline(always)]
    pub(super) fn height(&self) -> i32 {
        self.chunk.heights[self.index].into()
    }

    /// The random number that comes before the column's rolls.
    #[inline(always)]
    pub(super) fn first_draw(&mut self) -> f64 {
        self.rolls.random.next_double()
    }

    /// The RNG as it stands after the roll at `y`.
    #[inline(always)]
    pub(super) fn random_at(&mut self, y: i32) -> &mut JavaRandom {
        self.rolls.pass_to(y);
        &mut self.rolls.random
    }

    /// Whether the block at `y`, which no soil has covered yet, is `block`.
    #[inline(always)]
    pub(super) fn holds(&self, y: i32, block: Block) -> bool {
        let id = self.chunk.bytes().ids.get(y as usize * Chunk::LAYER + self.index);
        id.copied().unwrap_or(0) == block.id() as u8
    }

    #[inline(always)]
    pub(super) fn set(&mut self, y: i32, block: Block) {
        let pos = self.pos().with_y(y);
        match self.chunk.bytes_mut().ids.get_mut(y as usize * Chunk::LAYER + self.index) {
            Some(id) if is_byte(block) => *id = block.id() as u8,
            _ => self.chunk.bytes_mut().set(pos, block),
        }
    }

    /// Fills the air below `top` with stone.
    pub(super) fn raise(&mut self, top: i32) {
        for y in self.solid..top {
            if self.holds(y, Block::AIR) {
                self.set(y, Block::STONE);
            }
        }
        self.top = self.top.max(top);
        self.chunk.heights[self.index] = self.height().max(top) as u16;
    }

    /// Records the top block that a biome has chosen last, for the carvers.
    #[inline(always)]
    pub(super) fn note_top(&mut self, biome: Biome, top: Block) {
        let tops = &mut self.chunk.handover.last_tops;
        match tops.iter_mut().find(|(noted, _)| *noted == biome) {
            Some((_, last)) => *last = top,
            None => tops.push((biome, top)),
        }
    }

    /// Works down the column, and lays its bedrock.
    #[inline(always)]
    pub(super) fn cover(mut self, covering: &mut impl Covering) {
        let floor = self.rolls.floor.base + self.rolls.floor.spread;
        for y in (floor..self.top).rev() {
            if y < self.solid && covering.is_spent() {
                break;
            }
            self.visit(y, covering);
        }
        self.rolls.pass_to(floor);
        let is_bare_rock = floor <= self.solid && covering.is_spent();
        for y in (0..floor).rev() {
            let is_bedrock = self.rolls.floor.roll(y, &mut self.rolls.random);
            self.rolls.rolled = y;
            if is_bare_rock {
                let block = std::hint::select_unpredictable(is_bedrock, Block::BEDROCK, Block::STONE);
                self.chunk.bytes_mut().ids[y as usize * Chunk::LAYER + self.index] = block.id() as u8;
            } else if is_bedrock {
                self.set(y, Block::BEDROCK);
            } else {
                self.visit(y, covering);
            }
        }
        self.chunk.heights[self.index] = self.height().max(floor) as u16;
    }

    #[inline(always)]
    fn visit(&mut self, y: i32, covering: &mut impl Covering) {
        if self.holds(y, Block::STONE) {
            covering.meet_stone(y, self);
        } else if self.holds(y, Block::AIR) {
            covering.meet_air();
        }
    }
}
