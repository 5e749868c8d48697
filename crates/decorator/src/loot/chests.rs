//! Placing a chest, and the way that it faces.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Inventory, StoredLoot};

use super::rules::{ChestFacing, LootRules};

const NORTH: u8 = 2;
const SOUTH: u8 = 3;
const WEST: u8 = 4;
const EAST: u8 = 5;

/// What a new container is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// Items in their slots.
    Items(Inventory),
    /// A table and a seed, for the game to roll.
    Stored(StoredLoot),
}

impl From<Inventory> for Contents {
    fn from(items: Inventory) -> Self {
        Self::Items(items)
    }
}

impl Contents {
    /// The block entity of a chest that holds this.
    pub fn in_chest(self) -> BlockEntityKind {
        match self {
            Self::Items(items) => BlockEntityKind::Chest(items),
            Self::Stored(loot) => BlockEntityKind::UnopenedChest(loot),
        }
    }

    /// The block entity of a dispenser that holds this.
    pub fn in_dispenser(self) -> BlockEntityKind {
        match self {
            Self::Items(items) => BlockEntityKind::Dispenser(items),
            Self::Stored(loot) => BlockEntityKind::UnopenedDispenser(loot),
        }
    }
}

/// Places a chest that holds `contents`. It and any chest beside it turn away from walls, as they do in the game.
pub fn place_chest(level: &mut Level, pos: BlockPos, contents: impl Into<Contents>) {
    let facing = LootRules::of(level.game()).chest_facing;
    let data = if facing == ChestFacing::WhenPlaced { open_side(level, pos) } else { 0 };
    level.set_block(pos, Block::CHEST.with_data(data));
    level.set_block_entity(pos, contents.into().in_chest());
    turn_chests(level, pos);
}

/// Turns the new chest at `pos`, and any beside it, as the game does once a chest stands.
pub fn turn_chests(level: &mut Level, pos: BlockPos) {
    let facing = LootRules::of(level.game()).chest_facing;
    let is_alone = pos.sides().iter().all(|side| level.kind(*side) != BlockKind::CHEST);
    if facing == ChestFacing::Never || facing == ChestFacing::WhenPlaced && is_alone {
        return;
    }
    for chest in std::iter::once(pos).chain(pos.sides()) {
        if level.kind(chest) == BlockKind::CHEST {
            level.set_block(chest, Block::CHEST.with_data(chest_facing(level, chest)));
        }
    }
}

/// The side opposite the only wall, or else the first that is open.
fn open_side(level: &Level, pos: BlockPos) -> u8 {
    match pos.sides().map(|side| level.def(side).opaque_cube) {
        [true, false, false, false] => EAST,
        [false, true, false, false] => WEST,
        [_, _, false, _] => NORTH,
        [_, _, true, false] => SOUTH,
        [false, _, true, true] => WEST,
        [true, _, true, true] => EAST,
    }
}

fn chest_facing(level: &Level, pos: BlockPos) -> u8 {
    let [west, east, north, south] = pos.sides();
    let partner = [north, south, west, east].into_iter().find(|side| level.kind(*side) == BlockKind::CHEST);
    let walled = |x, z| [pos, partner.unwrap_or(pos)].iter().any(|half| level.def(half.offset(x, 0, z)).opaque_cube);
    let away = |behind: bool, before: bool, forward: u8, backward: u8| match (behind, before) {
        (true, false) => Some(forward),
        (false, true) => Some(backward),
        _ => None,
    };
    let along_z = away(walled(0, -1), walled(0, 1), SOUTH, NORTH);
    let along_x = away(walled(-1, 0), walled(1, 0), EAST, WEST);
    let like_partner = |partner, kept, otherwise| if level.state(partner).data() == kept { kept } else { otherwise };
    match partner {
        None => along_x.or(along_z).unwrap_or(SOUTH),
        Some(partner) if partner.x == pos.x => along_x.unwrap_or_else(|| like_partner(partner, WEST, EAST)),
        Some(partner) => along_z.unwrap_or_else(|| like_partner(partner, NORTH, SOUTH)),
    }
}
