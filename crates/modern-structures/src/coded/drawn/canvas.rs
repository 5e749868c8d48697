//! Building one piece of a floor plan in one chunk of block states.

use rustc_hash::FxHashMap;
use worldloom_model::{Block, BlockKind, PieceState};
use worldloom_structures::shared::{Container, PieceCanvas, StockLoot};
use worldloom_structures::{Frame, PlacedPiece, Plan};

use super::numbered::state_of;
use crate::coded::prelude::*;

/// The view of a chunk in which a piece builds. It takes the piece's own coordinates, and turns states with the piece.
pub(super) struct StateCanvas<'a, 'b, 'c> {
    pub(super) site: &'a mut Site<'b, 'c>,
    pub(super) frame: Frame,
    /// The kind of air that the piece is hollowed out with.
    air: State,
    /// The blocks that the piece never replaces.
    pub(super) spared: &'static [BlockType],
    /// The fences and bars that the piece has placed.
    pub(super) fences: Vec<BlockPos>,
    /// The numbered blocks so far, each with its turned state.
    known: Vec<(Block, State)>,
    state: PieceState,
}

/// `block` with the flags of these sides set.
pub(super) fn reaching(block: BlockType, sides: &[Direction]) -> State {
    sides.iter().fold(block.state(), |state, side| state.with_flag(Property::side(*side), true))
}

/// Whether a foundation or a pillar goes on through a block.
pub(super) fn gives_way(state: State) -> bool {
    state.is_air() || state.is_liquid() || matches!(state.block(), GLOW_LICHEN | SEAGRASS | TALL_SEAGRASS)
}

impl<'a, 'b, 'c> StateCanvas<'a, 'b, 'c> {
    pub(super) fn new(site: &'a mut Site<'b, 'c>, frame: Frame, air: BlockType) -> Self {
        let state = PieceState::default();
        Self { site, frame, air: air.state(), spared: &[], fences: Vec::new(), known: Vec::new(), state }
    }

    /// Draws the shared part of a piece, and remembers the chests and spawners that this placed.
    pub(super) fn draw_piece(&mut self, placed: &PlacedPiece) {
        placed.piece.draw(self);
        self.site.memory.extend(placed.piece.state_tags(&self.state));
    }

    /// The world position of the piece's block `at`, if it lies in this chunk.
    #[inline]
    pub(super) fn inside(&self, at: [i32; 3]) -> Option<BlockPos> {
        Some(self.frame.pos(at)).filter(|pos| self.site.clip.contains(*pos))
    }

    /// The block at `at`; air in other chunks.
    #[inline]
    pub(super) fn get(&self, at: [i32; 3]) -> State {
        self.inside(at).map_or(State::AIR, |pos| self.site.region.get(pos))
    }

    /// Places one state, drawn for a piece that faces north.
    pub(super) fn put(&mut self, at: [i32; 3], state: impl Into<State>) {
        if let Some(pos) = self.inside(at) {
            self.write(pos, self.turned(state.into()));
        }
    }

    /// [`put`](Self::put) for the box between two corners.
    pub(super) fn put_box(&mut self, from: [i32; 3], to: [i32; 3], state: impl Into<State>) {
        let state = state.into();
        self.frame.cells_in(self.site.clip, from, to).for_each(|at| self.put(at, state));
    }

    fn turned(&self, state: State) -> State {
        let pose = self.frame.facing.pose();
        state.mirrored(pose.mirror).rotated(pose.rotation)
    }

    #[inline]
    fn translated(&mut self, block: Block) -> State {
        self.known.iter().find(|(known, _)| *known == block).map(|(_, state)| *state).unwrap_or_else(|| {
            let state = self.turned(state_of(block, self.air));
            self.known.push((block, state));
            state
        })
    }

    #[inline]
    fn write(&mut self, pos: BlockPos, state: State) {
        let region = &mut *self.site.region;
        if !self.spared.is_empty() && self.spared.contains(&region.get(pos).block()) {
            return;
        }
        region.set(pos, state);
        match state.family() {
            Family::Liquid => region.schedule_fluid(pos, state.fluid()),
            Family::Fence | Family::Pane => {
                region.post_process(pos);
                self.fences.push(pos);
            }
            _ if matches!(state.block(), TORCH | WALL_TORCH | LADDER) => region.post_process(pos),
            _ => {}
        }
    }

    /// A plan's fence or bars at `[x, y, z]`, joined to the plan's own blocks but not to the land.
    fn joined(&self, blocks: &FxHashMap<[i32; 3], Block>, [x, y, z]: [i32; 3], fence: Block) -> State {
        let joins = |side: Direction| {
            // A plan's z runs north.
            let [east, _, south] = side.unit();
            let other = blocks.get(&[x + east, y, z - south]);
            other.is_some_and(|other| *other == fence || state_of(*other, self.air).is_sturdy(side.opposite()))
        };
        let join = |state: State, side| state.with_flag(Property::side(side), joins(side));
        Direction::HORIZONTAL.into_iter().fold(state_of(fence, self.air), join)
    }

    /// Places a spawner of the mob with this id.
    pub(super) fn put_spawner(&mut self, pos: BlockPos, mob: &str) {
        self.site.region.set(pos, SPAWNER);
        if let Some(tags) = self.site.region.block_entity(pos) {
            tags.insert("SpawnData".to_owned(), compound! { "entity" => compound! { "id" => mob } }.into());
        }
    }
}

impl PieceCanvas for StateCanvas<'_, '_, '_> {
    fn frame(&self) -> Frame {
        self.frame
    }

    fn window(&self) -> BoundingBox {
        self.site.clip
    }

    fn state(&mut self) -> &mut PieceState {
        &mut self.state
    }

    fn next_float(&mut self) -> f32 {
        self.site.random.next_float()
    }

    fn next_int(&mut self, bound: i32) -> i32 {
        self.site.random.next_int(bound)
    }

    fn is_air(&mut self, at: [i32; 3]) -> bool {
        self.get(at).is_air()
    }

    fn is_water(&self, at: [i32; 3]) -> bool {
        self.get(at) == WATER.state()
    }

    #[inline]
    fn set(&mut self, at: [i32; 3], block: Block) {
        if let Some(pos) = self.inside(at) {
            let state = self.translated(block);
            self.write(pos, state);
        }
    }

    fn draw(&mut self, plan: &Plan, [x, y, z]: [i32; 3]) {
        let mut blocks = None;
        for (at, block) in plan.cells() {
            let moved = [x + at[0], y + at[1], z + at[2]];
            let is_fence =
                matches!(block.kind(), BlockKind::FENCE | BlockKind::NETHER_BRICK_FENCE | BlockKind::IRON_BARS);
            if is_fence && self.inside(moved).is_some() {
                self.put(moved, self.joined(blocks.get_or_insert_with(|| plan.cells().collect()), at, block));
            } else {
                self.set(moved, block);
            }
        }
    }

    fn door_as_drawn(&mut self, [x, y, z]: [i32; 3], door: Block) {
        self.set([x, y, z], door);
        self.set([x, y + 1, z], door.with_data(door.data() + 8));
    }

    /// Water and ice stay as they are.
    fn flood(&mut self, from: [i32; 3], to: [i32; 3], sea_level: i32) {
        for at in self.frame.cells_in(self.site.clip, from, to) {
            let pos = self.frame.pos(at);
            if !matches!(self.site.region.get(pos).block(), WATER | ICE | PACKED_ICE | BLUE_ICE) {
                self.write(pos, if pos.y < sea_level { WATER.state() } else { State::AIR });
            }
        }
    }

    fn foundation(&mut self, from: [i32; 2], to: [i32; 2], y: i32, block: Block) {
        let state = self.translated(block);
        for at in self.frame.cells_in(self.site.clip, [from[0], y, from[1]], [to[0], y, to[1]]) {
            let mut pos = self.frame.pos(at);
            while pos.y > self.site.clip.min.y && gives_way(self.site.region.get(pos)) {
                self.site.region.set(pos, state);
                pos = pos.below();
            }
        }
    }

    fn container(&mut self, at: [i32; 3], container: Container, loot: &StockLoot) -> bool {
        let Container::Dispenser(data) = container else {
            return self.site.chest(self.frame.pos(at), None, loot.table());
        };
        let Some(pos) = self.inside(at).filter(|pos| !self.site.region.holds(*pos, DISPENSER)) else { return false };
        self.set(at, Block::DISPENSER.with_data(data));
        self.site.stock(pos, loot.table());
        true
    }

    fn spawner(&mut self, at: [i32; 3], mob: &str) -> bool {
        self.inside(at).inspect(|pos| self.put_spawner(*pos, &format!("minecraft:{}", mob.to_lowercase()))).is_some()
    }

    fn mob(&mut self, at: [i32; 3], id: &str, mut tags: Compound) {
        let age = if tags.remove("Elder").is_some() { "elder_" } else { "" };
        if let Some(pos) = self.inside(at) {
            self.site.lasting_mob(pos, &format!("minecraft:{age}{}", id.to_lowercase()), tags);
        }
    }
}
