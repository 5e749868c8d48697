//! What a floor plan needs of the world that it is built in.

use worldloom_model::{Block, BoundingBox, Compound, PieceState};

use crate::canvas::{Container, cells};
use crate::rules::{JAVA_1_18, StructureRules};
use crate::stock::StockLoot;
use crate::{Frame, Plan};

/// The part of a world in which one piece is drawn, be it of numbered blocks or of block states.
///
/// Positions are the piece's own (see [`Frame`]), and blocks are numbered as in Java 1.12 and drawn facing north.
pub trait PieceCanvas {
    /// Where the piece stands.
    fn frame(&self) -> Frame;

    /// The blocks that are being built. Outside them the canvas reads air and drops writes.
    fn window(&self) -> BoundingBox;

    /// The rules of the release.
    fn rules(&self) -> &'static StructureRules {
        &JAVA_1_18
    }

    /// What has been decided about the piece.
    fn state(&mut self) -> &mut PieceState;

    /// A random number from 0 up to 1.
    fn next_float(&mut self) -> f32;

    /// A random number from 0 up to `bound`.
    fn next_int(&mut self, bound: i32) -> i32;

    /// Whether a block is any kind of air.
    fn is_air(&mut self, at: [i32; 3]) -> bool;

    /// Whether a block is still water.
    fn is_water(&self, at: [i32; 3]) -> bool;

    /// Places one block.
    fn set(&mut self, at: [i32; 3], block: Block);

    /// Under each column from `[x, z]` to `[x, z]`, fills air and liquid from storey `y` down to solid ground.
    fn foundation(&mut self, from: [i32; 2], to: [i32; 2], y: i32, block: Block);

    /// Places a container of loot. Returns whether this window placed it.
    fn container(&mut self, at: [i32; 3], container: Container, loot: &StockLoot) -> bool;

    /// Places a spawner of the mob that had this id in Java 1.8. Returns whether this window placed it.
    fn spawner(&mut self, at: [i32; 3], mob: &str) -> bool;

    /// Adds the mob that had this id and these tags in Java 1.8.
    fn mob(&mut self, at: [i32; 3], id: &str, tags: Compound);

    /// Places a block without turning it, as some are placed up to Java 1.8.
    fn set_as_is(&mut self, at: [i32; 3], block: Block) {
        self.set(at, block);
    }

    /// Places both halves of a door, turned with the piece.
    fn door_as_drawn(&mut self, [x, y, z]: [i32; 3], door: Block) {
        self.set([x, y, z], door);
        self.set([x, y + 1, z], door.with_data(8));
    }

    /// Places a block of End portal.
    fn end_portal(&mut self, at: [i32; 3]) {
        self.set(at, Block::END_PORTAL);
    }

    /// Fills the box between two corners, both included.
    fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: Block) {
        self.frame().cells_in(self.window(), from, to).for_each(|at| self.set(at, block));
    }

    /// Fills a box with water up to the sea, and with air above it.
    fn flood(&mut self, from: [i32; 3], to: [i32; 3], sea_level: i32) {
        let first_dry = sea_level - self.frame().bounds.min.y;
        self.fill(from, [to[0], to[1].min(first_dry - 1), to[2]], Block::WATER);
        self.fill([from[0], from[1].max(first_dry), from[2]], to, Block::AIR);
    }

    /// Builds a plan, with the near left corner of its lowest storey at `[x, y, z]`.
    fn draw(&mut self, plan: &Plan, [x, y, z]: [i32; 3]) {
        plan.cells().for_each(|(at, block)| self.set([x + at[0], y + at[1], z + at[2]], block));
    }

    /// Fills a box with the blocks that `pick` gives for one random number each, even outside the window.
    fn masonry(&mut self, from: [i32; 3], to: [i32; 3], pick: fn(f32) -> Block) {
        cells(from, to).for_each(|at| {
            let block = pick(self.next_float());
            self.set(at, block);
        });
    }

    /// Hollows out the piece and lines it with [`masonry`](Self::masonry). With `keep_caves`, air stays air and takes
    /// no random number.
    fn shell(&mut self, keep_caves: bool, pick: fn(f32) -> Block) {
        let last = self.frame().size().map(|size| size - 1);
        cells([0; 3], last).for_each(|at| {
            if !keep_caves || !self.is_air(at) {
                let is_wall = (0..3).any(|axis| at[axis] == 0 || at[axis] == last[axis]);
                let block = if is_wall { pick(self.next_float()) } else { Block::AIR };
                self.set(at, block);
            }
        });
    }
}

impl dyn PieceCanvas + '_ {
    /// Whether this window builds the block at `at`.
    pub(crate) fn holds(&self, at: [i32; 3]) -> bool {
        self.window().contains(self.frame().pos(at))
    }

    /// The blocks of a box that this window builds.
    pub(crate) fn cells_inside(&self, from: [i32; 3], to: [i32; 3]) -> impl Iterator<Item = [i32; 3]> + use<> {
        self.frame().cells_in(self.window(), from, to)
    }

    /// Runs `place` unless an earlier window has succeeded with it. A save records success as the flag `name`.
    pub(crate) fn once(&mut self, name: &'static str, place: impl FnOnce(&mut Self) -> bool) {
        if !self.state().placed.contains(name) && place(self) {
            self.state().placed.insert(name);
        }
    }
}
