//! Building one piece in one window.

mod contents;
mod doors;
mod fittings;
mod ground;
mod rails;
mod shared;
mod templates;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockPos, BoundingBox, PieceState};
use worldloom_noise::JavaRandom;

pub use contents::Container;
pub(crate) use fittings::settles;
pub(crate) use templates::Stamp;

use crate::rules::{Facings, StructureRules};
use crate::{Frame, Plan, Site};

/// The view of a window in which a piece builds. It takes the piece's own coordinates (see [`Frame`]), turns blocks to
/// the piece's facing, and drops all that lies outside the window's [`bounds`](Level::bounds).
///
/// Blocks act as in the game when they are placed: torches find a wall, furnaces turn from one, and rails join up.
pub struct Canvas<'a> {
    /// The window's blocks, in world coordinates, for anything that the canvas cannot do.
    pub level: &'a mut Level,
    /// The window's RNG. Ores and trees use it next, so every call on it changes the world.
    pub random: &'a mut JavaRandom,
    pub(crate) rules: &'static StructureRules,
    pub(crate) site: &'a Site,
    pub(crate) state: &'a mut PieceState,
    frame: Frame,
    window: BoundingBox,
    material: Option<Box<dyn Fn(Block) -> Block>>,
}

/// The blocks of a box, y outer, then x, then z, which is the order of the game's RNG calls.
pub(crate) fn cells(from: [i32; 3], to: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (from[1]..=to[1]).flat_map(move |y| (from[0]..=to[0]).flat_map(move |x| (from[2]..=to[2]).map(move |z| [x, y, z])))
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(
        site: &'a Site,
        level: &'a mut Level,
        random: &'a mut JavaRandom,
        frame: Frame,
        state: &'a mut PieceState,
    ) -> Self {
        Self {
            rules: site.rules,
            window: site.rules.built_box(level),
            site,
            level,
            random,
            frame,
            state,
            material: None,
        }
    }

    /// Where the piece stands.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The world position of the piece's block `at`, if this window builds it.
    #[inline]
    pub fn inside(&self, at: [i32; 3]) -> Option<BlockPos> {
        Some(self.frame.pos(at)).filter(|pos| self.window.contains(*pos))
    }

    /// The block at `at`, without its data; air where this window does not build.
    #[inline]
    pub fn get(&self, at: [i32; 3]) -> Block {
        self.inside(at).map_or(Block::AIR, |pos| self.level.block(pos))
    }

    /// Maps every block placed from now on through `material`, as a desert village turns wood into sandstone.
    pub(crate) fn build_in(&mut self, material: impl Fn(Block) -> Block + 'static) {
        self.material = Some(Box::new(material));
    }

    /// Places one block.
    #[inline]
    pub fn set(&mut self, at: [i32; 3], block: Block) {
        if let Some(pos) = self.inside(at) {
            self.put(pos, self.turn(block));
        }
    }

    /// Places a block with just this data, whichever way the piece faces and whatever stands beside it.
    pub(crate) fn set_as_is(&mut self, at: [i32; 3], block: Block) {
        if let Some(pos) = self.inside(at) {
            self.level.set_block(pos, block);
        }
    }

    /// A block of a plan as it stands in the world.
    #[inline]
    fn turn(&self, block: Block) -> Block {
        let facing = self.frame.facing;
        if self.rules.facings == Facings::Found {
            facing.turn(block)
        } else {
            fittings::turn(self.rules, facing, block)
        }
    }

    #[inline]
    fn put(&mut self, pos: BlockPos, block: Block) {
        let block = self.material.as_ref().map_or(block, |material| material(block));
        if settles(block) {
            fittings::place(self.level, self.rules, pos, block);
        } else {
            self.level.set_block(pos, block);
        }
    }

    /// Places a block with probability `chance`, using one random number.
    pub(crate) fn maybe(&mut self, chance: f32, at: [i32; 3], block: Block) {
        if self.random.next_float() < chance {
            self.set(at, block);
        }
    }

    /// Fills the box between two corners, both included.
    pub fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: Block) {
        let block = self.turn(block);
        self.frame.cells_in(self.window, from, to).for_each(|at| self.put(self.frame.pos(at), block));
    }

    /// The sky light just above the block at `at`; full light where this window does not build.
    pub(crate) fn sky_light_over(&self, [x, y, z]: [i32; 3]) -> u8 {
        self.inside([x, y + 1, z]).map_or(15, |pos| self.level.sky_light(pos))
    }

    /// Places each block of a box with probability `chance`, using one random number for each.
    pub fn sprinkle(&mut self, chance: f32, from: [i32; 3], to: [i32; 3], block: Block) {
        self.sprinkle_where(chance, from, to, block, |_, _| true);
    }

    /// As [`sprinkle`](Self::sprinkle), but a block is placed only where it `suits`.
    pub(crate) fn sprinkle_where(
        &mut self,
        chance: f32,
        from: [i32; 3],
        to: [i32; 3],
        block: Block,
        suits: impl Fn(&Self, [i32; 3]) -> bool,
    ) {
        cells(from, to).for_each(|at| {
            if self.random.next_float() <= chance && suits(self, at) {
                self.set(at, block);
            }
        });
    }

    /// Fills a box with the blocks that `pick` returns. It is called even for the blocks outside the window.
    pub fn fill_with(&mut self, from: [i32; 3], to: [i32; 3], pick: impl Fn(&mut JavaRandom) -> Block) {
        cells(from, to).for_each(|at| {
            let block = pick(self.random);
            self.set(at, block);
        });
    }

    /// Hollows out a box and lines it with the blocks that `pick` returns. With `keep_caves`, air stays air and `pick`
    /// is not called for it.
    pub fn room(&mut self, from: [i32; 3], to: [i32; 3], keep_caves: bool, pick: impl Fn(&mut JavaRandom) -> Block) {
        cells(from, to).for_each(|at| {
            if !keep_caves || self.get(at) != Block::AIR {
                let wall = (0..3).any(|axis| at[axis] == from[axis] || at[axis] == to[axis]);
                let block = if wall { pick(self.random) } else { Block::AIR };
                self.set(at, block);
            }
        });
    }

    /// Builds a plan, with the near left corner of its lowest storey at `[x, y, z]`.
    pub fn draw(&mut self, plan: &Plan, [x, y, z]: [i32; 3]) {
        plan.cells().for_each(|(at, block)| self.set([x + at[0], y + at[1], z + at[2]], block));
    }

    /// Whether water or lava touches the piece in this window. If so, later windows leave the piece out too.
    pub(crate) fn gives_way_to_liquid(&mut self) -> bool {
        let BoundingBox { min, max } = self.frame.bounds;
        let BoundingBox { min: low, max: high } = self.window;
        let from = [(min.x - 1).max(low.x), (min.y - 1).max(low.y), (min.z - 1).max(low.z)];
        let to = [(max.x + 1).min(high.x), (max.y + 1).min(high.y), (max.z + 1).min(high.z)];
        let wet = (0..3).any(|axis| {
            [from[axis], to[axis]].into_iter().any(|side| {
                let (mut from, mut to) = (from, to);
                (from[axis], to[axis]) = (side, side);
                cells(from, to).any(|[x, y, z]| self.level.block(BlockPos::new(x, y, z)).is_liquid())
            })
        });
        self.state.dropped |= wet;
        wet
    }
}
