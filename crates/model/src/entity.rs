//! What a chunk holds beside its blocks.

use crate::{Block, BlockPos, Compound, Inventory};

/// A mob, cart or crystal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// Its id in a save, such as `Sheep`.
    pub id: String,
    /// Where its feet are.
    pub pos: [f64; 3],
    /// Where it faces, in degrees.
    pub yaw: f32,
    /// What a chest cart holds.
    pub items: Inventory,
    /// Its other tags, such as a sheep's `Color`. A save adds those that every entity has.
    pub tags: Compound,
}

impl Entity {
    /// An entity that stands in the middle of a block.
    pub fn standing_at(id: &str, pos: BlockPos) -> Self {
        let pos = [f64::from(pos.x) + 0.5, f64::from(pos.y), f64::from(pos.z) + 0.5];
        Self { id: id.to_owned(), pos, yaw: 0.0, items: Inventory::new(), tags: Compound::new() }
    }

    /// The block that its feet are in.
    pub fn block_pos(&self) -> BlockPos {
        let [x, y, z] = self.pos.map(|coordinate| coordinate.floor() as i32);
        BlockPos::new(x, y, z)
    }
}

/// The contents of a block that has some: the game's tile entity.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    /// The block's position in the world.
    pub pos: BlockPos,
    /// What it holds.
    pub kind: BlockEntityKind,
}

/// What a [`BlockEntity`] holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BlockEntityKind {
    /// A chest's 27 slots.
    Chest(Inventory),
    /// A dispenser's 9 slots.
    Dispenser(Inventory),
    /// A spawner, with its mob's id in a save.
    Spawner(String),
    /// Any other, as its tags, `id` among them.
    Other(Compound),
}

/// A block update that the game still owes, such as a spring that has not finished flowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledTick {
    /// The block's position in the world.
    pub pos: BlockPos,
    /// The block that must still be there.
    pub block: Block,
    /// Game ticks until it runs.
    pub delay: i32,
}
