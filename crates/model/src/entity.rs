//! Entities, block entities and scheduled ticks.

use crate::{Block, BlockPos, Compound, Inventory, StoredLoot};

/// A mob, cart or crystal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entity {
    /// The entity's id in a save, such as `Sheep`.
    pub id: String,
    /// The position of the entity's feet.
    pub pos: [f64; 3],
    /// The direction that the entity faces, in degrees.
    pub yaw: f32,
    /// The contents of a chest minecart.
    pub items: Inventory,
    /// The loot of a chest minecart that nobody has opened, from Java 1.9.
    pub loot: Option<StoredLoot>,
    /// The entity's other NBT tags, such as a sheep's `Color`. A save adds the tags that every entity has.
    pub tags: Compound,
}

impl Entity {
    /// An entity that stands in the middle of a block.
    pub fn standing_at(id: &str, pos: BlockPos) -> Self {
        let pos = [f64::from(pos.x) + 0.5, f64::from(pos.y), f64::from(pos.z) + 0.5];
        Self { id: id.to_owned(), pos, yaw: 0.0, items: Inventory::new(), loot: None, tags: Compound::new() }
    }

    /// The block that the entity's feet are in.
    pub fn block_pos(&self) -> BlockPos {
        let [x, y, z] = self.pos.map(|coordinate| coordinate.floor() as i32);
        BlockPos::new(x, y, z)
    }
}

/// A block entity (tile entity): the contents of a chest, a spawner or the like.
#[derive(Clone, Debug, PartialEq)]
pub struct BlockEntity {
    /// The block's position in the world.
    pub pos: BlockPos,
    /// The block entity's type and contents.
    pub kind: BlockEntityKind,
}

/// The type and contents of a [`BlockEntity`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BlockEntityKind {
    /// A chest's 27 slots.
    Chest(Inventory),
    /// A dispenser's 9 slots.
    Dispenser(Inventory),
    /// A chest that nobody has opened, from Java 1.9.
    UnopenedChest(StoredLoot),
    /// A dispenser that nobody has opened, from Java 1.9.
    UnopenedDispenser(StoredLoot),
    /// A spawner, with its mob's id in a save.
    Spawner(String),
    /// Any other block entity, as its NBT tags, including `id`.
    Other(Compound),
}

/// A scheduled block update (tile tick), such as that of a spring that has not finished flowing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledTick {
    /// The block's position in the world.
    pub pos: BlockPos,
    /// The block that must still be at `pos` for the update to run.
    pub block: Block,
    /// Game ticks until the update runs.
    pub delay: i32,
}
