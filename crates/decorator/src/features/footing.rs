//! Which blocks can stay where they are.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos};

use crate::rules::DecorationRules;

/// Whether `block` can stay at `pos`. The game drops one that cannot as soon as a neighbour updates it.
#[inline]
pub(super) fn holds(level: &Level, pos: BlockPos, block: Block) -> bool {
    match block {
        Block::SNOW_LAYER => holds_snow(level, pos.below()),
        Block::CACTUS => {
            matches!(level.kind(pos.below()), BlockKind::SAND | BlockKind::CACTUS)
                && !pos.sides().iter().any(|side| level.material(*side).is_solid())
        }
        Block::REEDS => match level.block(pos.below()) {
            Block::REEDS => true,
            Block::GRASS | Block::DIRT => is_watered(level, pos),
            Block::SAND => DecorationRules::at(level).reeds_on_sand && is_watered(level, pos),
            _ => false,
        },
        Block::DOUBLE_PLANT if DecorationRules::at(level).tall_world => {
            let is_upper = level.state(pos).data() >= 8;
            let other_half = if is_upper { pos.below() } else { pos.above() };
            level.block(other_half) == block && (is_upper || Habitat::Soil.suits(level, pos))
        }
        _ => Habitat::of(block).is_none_or(|habitat| habitat.suits(level, pos)),
    }
}

/// Whether water lies beside the ground under `pos`.
pub(super) fn is_watered(level: &Level, pos: BlockPos) -> bool {
    pos.below().sides().iter().any(|side| level.block(*side).is_water())
}

/// Where a plant can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Habitat {
    /// On grass, dirt or farmland, in light up to Java 1.6.
    Soil,
    /// On sand, in light; from Java 1.7 on dirt and terracotta too, in any light.
    Sand,
    /// On any opaque cube out of bright light, and on mycelium and podzol anywhere.
    Shade,
    /// On this block, in any light.
    On(Block),
}

impl Habitat {
    /// Whether a plant can stay at `pos`.
    #[inline]
    pub fn suits(self, level: &Level, pos: BlockPos) -> bool {
        let ground = level.block(pos.below());
        let rules = || DecorationRules::at(level);
        let lit = || pos.y >= level.height(pos.x, pos.z) || !rules().plants_need_light || level.sky_light(pos) >= 8;
        match self {
            Self::Soil => matches!(ground, Block::GRASS | Block::DIRT | Block::FARMLAND) && lit(),
            Self::Sand => match ground {
                Block::SAND => lit(),
                Block::DIRT | Block::HARDENED_CLAY | Block::STAINED_CLAY => rules().more_soils,
                _ => false,
            },
            Self::Shade => match ground {
                Block::MYCELIUM => true,
                Block::DIRT if level.state(pos.below()) == Block::PODZOL && rules().more_soils => true,
                _ => level.blocks().get(ground).opaque_cube && level.sky_light(pos) < 13,
            },
            Self::On(block) => ground.kind() == block.kind(),
        }
    }

    pub(crate) fn of(plant: Block) -> Option<Self> {
        match plant.kind() {
            BlockKind::DANDELION | BlockKind::ROSE | BlockKind::TALL_GRASS | BlockKind::SAPLING => Some(Self::Soil),
            BlockKind::DEAD_BUSH => Some(Self::Sand),
            BlockKind::BROWN_MUSHROOM | BlockKind::RED_MUSHROOM => Some(Self::Shade),
            BlockKind::LILY_PAD => Some(Self::On(Block::WATER)),
            _ => None,
        }
    }
}

/// Whether a layer of snow can lie on the block at `ground`.
#[inline]
pub(super) fn holds_snow(level: &Level, ground: BlockPos) -> bool {
    level.def(ground).opaque_cube
        && (level.block(ground) != Block::PACKED_ICE || !DecorationRules::at(level).tall_world)
}
