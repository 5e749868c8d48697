//! Turning the numeric blocks of Java up to 1.12 with their template.

use worldloom_model::{Block, BlockKind};

use super::{Mirror, Pose};

/// North, south, west and east.
const SIDES: [[i32; 3]; 4] = [[0, 0, -1], [0, 0, 1], [-1, 0, 0], [1, 0, 0]];
/// The bits of a vine that clings to each of the `SIDES`.
pub(super) const VINE_BITS: [u8; 4] = [4, 1, 2, 8];
/// The bit that marks the top half of a door.
pub(super) const UPPER_HALF: u8 = 8;

/// The two ends of each shape of rail, as places in `SIDES`. A slope has its high end twice.
const RAIL_ENDS: [[usize; 2]; 10] = [[0, 1], [2, 3], [3, 3], [2, 2], [0, 0], [1, 1], [1, 3], [1, 2], [0, 2], [0, 3]];

pub(super) fn is_door(kind: BlockKind) -> bool {
    matches!(kind, BlockKind::WOODEN_DOOR | BlockKind::IRON_DOOR)
        || (BlockKind::SPRUCE_DOOR..=BlockKind::DARK_OAK_DOOR).contains(&kind)
}

pub(super) fn has_axis(kind: BlockKind) -> bool {
    use BlockKind as K;
    matches!(kind, K::LOG | K::LOG2 | K::HAY_BLOCK | K::PURPUR_PILLAR | K::BONE_BLOCK)
}

#[rustfmt::skip]
pub(super) fn is_stairs(kind: BlockKind) -> bool {
    use BlockKind as K;
    matches!(kind,
        K::OAK_STAIRS | K::SPRUCE_STAIRS | K::BIRCH_STAIRS | K::JUNGLE_STAIRS | K::ACACIA_STAIRS | K::DARK_OAK_STAIRS
        | K::COBBLESTONE_STAIRS | K::BRICK_STAIRS | K::STONE_BRICK_STAIRS | K::NETHER_BRICK_STAIRS | K::SANDSTONE_STAIRS
        | K::RED_SANDSTONE_STAIRS | K::QUARTZ_STAIRS | K::PURPUR_STAIRS)
}

/// The bits in which a kind keeps its facing, and their values for each of the `SIDES`.
#[rustfmt::skip]
pub(super) fn facing_values(kind: BlockKind) -> Option<(u8, [u8; 4])> {
    use BlockKind as K;
    Some(match kind {
        _ if is_stairs(kind) => (3, [3, 2, 1, 0]),
        _ if is_door(kind) => (3, [3, 1, 2, 0]),
        K::LADDER | K::WALL_SIGN | K::WALL_BANNER | K::PISTON | K::STICKY_PISTON | K::DISPENSER | K::FURNACE | K::CHEST
        | K::TRAPPED_CHEST | K::ENDER_CHEST | K::SKULL | K::END_ROD => (7, [2, 3, 4, 5]),
        K::STONE_BUTTON | K::WOODEN_BUTTON | K::LEVER | K::TORCH | K::REDSTONE_TORCH => (7, [4, 3, 2, 1]),
        K::TRIPWIRE_HOOK | K::REPEATER | K::END_PORTAL_FRAME | K::BED | K::PUMPKIN | K::ANVIL | K::FENCE_GATE
        | K::DARK_OAK_FENCE_GATE => (3, [2, 0, 1, 3]),
        K::TRAPDOOR => (3, [0, 1, 2, 3]),
        _ => return None,
    })
}

impl Pose {
    /// The place in `SIDES` toward which one of them points in the world.
    fn side(self, side: usize) -> usize {
        match self.direction(SIDES[side]) {
            [0, _, z] => usize::from(z > 0),
            [x, ..] => 2 + usize::from(x > 0),
        }
    }

    /// A block of a template as it stands in the world.
    pub fn turn(self, block: Block) -> Block {
        let kind = block.kind();
        let data = block.data();
        block.with_data(match kind {
            // A door's top half holds only its hinge, which a mirror moves to the other side.
            _ if is_door(kind) && data & UPPER_HALF != 0 => data ^ u8::from(self.mirror != Mirror::None),
            _ if has_axis(kind) && matches!(data & 12, 4 | 8) && self.side(0) >= 2 => data ^ 12,
            BlockKind::VINE => {
                (0..4).filter(|side| data & VINE_BITS[*side] != 0).map(|side| VINE_BITS[self.side(side)]).sum()
            }
            BlockKind::RAIL => self.turn_rail(data),
            // PARITY: an anvil is turned, but not mirrored.
            BlockKind::ANVIL => Self { mirror: Mirror::None, ..self }.turn_facing(block),
            _ => self.turn_facing(block),
        })
    }

    fn turn_facing(self, block: Block) -> u8 {
        let data = block.data();
        let Some((mask, values)) = facing_values(block.kind()) else { return data };
        let side = values.iter().position(|value| *value == data & mask);
        side.map_or(data, |side| data & !mask | values[self.side(side)])
    }

    fn turn_rail(self, shape: u8) -> u8 {
        let Some(ends) = RAIL_ENDS.get(usize::from(shape)) else { return shape };
        let mut turned = ends.map(|end| self.side(end));
        turned.sort_unstable();
        RAIL_ENDS.iter().position(|ends| *ends == turned).map_or(shape, |shape| shape as u8)
    }
}
