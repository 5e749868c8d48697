//! The canvas of numbered blocks, as the shared floor plans see it.

use worldloom_model::{Block, BlockEntityKind, BlockKind, BoundingBox, Compound, PieceState, compound};

use super::{Canvas, Container};
use crate::Frame;
use crate::rules::StructureRules;
use crate::shared::PieceCanvas;
use crate::stock::StockLoot;

impl PieceCanvas for Canvas<'_> {
    fn frame(&self) -> Frame {
        self.frame
    }

    fn window(&self) -> BoundingBox {
        self.window
    }

    fn rules(&self) -> &'static StructureRules {
        self.rules
    }

    fn state(&mut self) -> &mut PieceState {
        self.state
    }

    fn next_float(&mut self) -> f32 {
        self.random.next_float()
    }

    fn next_int(&mut self, bound: i32) -> i32 {
        self.random.next_int(bound)
    }

    fn is_air(&mut self, at: [i32; 3]) -> bool {
        self.get(at) == Block::AIR
    }

    fn is_water(&self, at: [i32; 3]) -> bool {
        self.get(at).kind() == BlockKind::WATER
    }

    #[inline]
    fn set(&mut self, at: [i32; 3], block: Block) {
        Canvas::set(self, at, block);
    }

    fn foundation(&mut self, from: [i32; 2], to: [i32; 2], y: i32, block: Block) {
        Canvas::foundation(self, from, to, y, block);
    }

    fn container(&mut self, at: [i32; 3], container: Container, loot: &StockLoot) -> bool {
        loot.place(self, at, container)
    }

    fn spawner(&mut self, at: [i32; 3], mob: &str) -> bool {
        Canvas::spawner(self, at, mob)
    }

    fn mob(&mut self, at: [i32; 3], id: &str, tags: Compound) {
        Canvas::mob(self, at, id, tags);
    }

    fn set_as_is(&mut self, at: [i32; 3], block: Block) {
        Canvas::set_as_is(self, at, block);
    }

    fn end_portal(&mut self, at: [i32; 3]) {
        Canvas::set(self, at, Block::END_PORTAL);
        self.level.set_block_entity(self.frame.pos(at), BlockEntityKind::Other(compound! { "id" => "Airportal" }));
    }

    fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: Block) {
        Canvas::fill(self, from, to, block);
    }
}
