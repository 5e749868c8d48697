//! The chest of starting items.

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockKind, BlockPos, Item};
use worldloom_noise::JavaRandom;

use super::scatter::spread;
use crate::Feature;
use crate::loot::{CHEST_SLOTS, Loot, LootTable, draw_stored, place_chest, stores_loot};

/// A chest on the ground near its position, with a torch on each side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BonusChestFeature {
    /// The chest's loot table.
    pub loot: LootTable,
}

impl Default for BonusChestFeature {
    fn default() -> Self {
        const LOOT: LootTable = LootTable::new(&[
            Loot::new(Item::STICK, 1, 3, 10),
            Loot::new(Item::of(Block::PLANKS), 1, 3, 10),
            Loot::new(Item::of(Block::LOG), 1, 3, 10),
            Loot::new(Item::STONE_AXE, 1, 1, 3),
            Loot::new(Item::WOODEN_AXE, 1, 1, 5),
            Loot::new(Item::STONE_PICKAXE, 1, 1, 3),
            Loot::new(Item::WOODEN_PICKAXE, 1, 1, 5),
            Loot::new(Item::APPLE, 2, 3, 5),
            Loot::new(Item::BREAD, 2, 3, 3),
        ]);
        Self { loot: LOOT }
    }
}

impl Feature for BonusChestFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, near: BlockPos) -> bool {
        const STANDING: u8 = 5;
        let has_room = |level: &Level, pos: BlockPos| {
            let free = matches!(level.kind(pos), BlockKind::AIR | BlockKind::TALL_GRASS | BlockKind::SNOW_LAYER);
            level.contains(pos) && free && level.material(pos.below()).is_opaque()
        };
        for _ in 0..4 {
            let column = near.offset(spread(level.draw_order(), random, 4), 0, spread(level.draw_order(), random, 4));
            let pos = column.with_y(level.top_solid_or_liquid(column.x, column.z));
            if has_room(level, pos) {
                let game = level.game();
                let fill = |table: &LootTable, random: &mut JavaRandom| table.fill(game, random, 10, CHEST_SLOTS);
                let contents = if stores_loot(game) {
                    draw_stored(random, "spawn_bonus_chest", (*self != Self::default()).then_some(&self.loot), fill)
                } else {
                    fill(&self.loot, random).into()
                };
                place_chest(level, pos, contents);
                for side in pos.sides() {
                    if has_room(level, side) {
                        level.set_block(side, Block::TORCH.with_data(STANDING));
                    }
                }
                return true;
            }
        }
        false
    }
}
