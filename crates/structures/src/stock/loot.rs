//! The loot tables of structures. The order of a table's entries decides what each random number picks.

use worldloom_decorator::loot::{Loot, LootTable};
use worldloom_model::{Block, Game, Item};

use crate::Canvas;
use crate::rules::StructureRules;

/// The map that libraries held before there were empty ones.
const FILLED_MAP: Item = Item(358);

/// The tables of a game's structures, by the names under which [`Site::loot`](crate::Site::loot) replaces them.
pub fn stock_loot(game: Game) -> Vec<(&'static str, LootTable)> {
    let tables = [MINESHAFT, ALTAR, LIBRARY, STORE_ROOM, SMITHY, PYRAMID, ARROWS, FORTRESS];
    tables.iter().map(|table| (table.0, table.under(StructureRules::for_pieces(game)))).collect()
}

/// A table of Java 1.6, with its name.
pub(super) struct StockLoot(&'static str, &'static [Loot]);

impl StockLoot {
    /// The table as the canvas's world has it.
    pub(super) fn on(&self, canvas: &Canvas) -> LootTable {
        canvas.site.loot.get(self.0).cloned().unwrap_or_else(|| self.under(canvas.rules))
    }

    /// The table as a release has it.
    fn under(&self, rules: &StructureRules) -> LootTable {
        let of_release = |mut loot: Loot| {
            if loot.item == Item::MAP && !rules.root_crops {
                loot.item = FILLED_MAP;
            }
            let tack = [Item::SADDLE, Item::IRON_HORSE_ARMOR, Item::GOLDEN_HORSE_ARMOR, Item::DIAMOND_HORSE_ARMOR];
            let lacking =
                !rules.horses && tack.contains(&loot.item) || !rules.pumpkin_seeds && loot.item == Item::PUMPKIN_SEEDS;
            (!lacking).then_some(loot)
        };
        LootTable(self.1.iter().copied().filter_map(of_release).collect())
    }
}

/// A mineshaft's chests or carts.
pub(super) const MINESHAFT: StockLoot = StockLoot(
    "mineshaft",
    &[
        Loot::new(Item::IRON_INGOT, 1, 5, 10),
        Loot::new(Item::GOLD_INGOT, 1, 3, 5),
        Loot::new(Item::REDSTONE, 4, 9, 5),
        Loot::new(Item::DYE, 4, 9, 5).with_damage(4),
        Loot::new(Item::DIAMOND, 1, 2, 3),
        Loot::new(Item::COAL, 3, 8, 10),
        Loot::new(Item::BREAD, 1, 3, 15),
        Loot::new(Item::IRON_PICKAXE, 1, 1, 1),
        Loot::new(Item::of(Block::RAIL), 4, 8, 1),
        Loot::new(Item::MELON_SEEDS, 2, 4, 10),
        Loot::new(Item::PUMPKIN_SEEDS, 2, 4, 10),
        Loot::new(Item::SADDLE, 1, 1, 3),
        Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 1),
        Loot::book(1, 1, 1),
    ],
);

/// The chest in a stronghold's corridor.
pub(super) const ALTAR: StockLoot = StockLoot(
    "stronghold_corridor",
    &[
        Loot::new(Item::ENDER_PEARL, 1, 1, 10),
        Loot::new(Item::DIAMOND, 1, 3, 3),
        Loot::new(Item::IRON_INGOT, 1, 5, 10),
        Loot::new(Item::GOLD_INGOT, 1, 3, 5),
        Loot::new(Item::REDSTONE, 4, 9, 5),
        Loot::new(Item::BREAD, 1, 3, 15),
        Loot::new(Item::APPLE, 1, 3, 15),
        Loot::new(Item::IRON_PICKAXE, 1, 1, 5),
        Loot::new(Item::IRON_SWORD, 1, 1, 5),
        Loot::new(Item::IRON_CHESTPLATE, 1, 1, 5),
        Loot::new(Item::IRON_HELMET, 1, 1, 5),
        Loot::new(Item::IRON_LEGGINGS, 1, 1, 5),
        Loot::new(Item::IRON_BOOTS, 1, 1, 5),
        Loot::new(Item::GOLDEN_APPLE, 1, 1, 1),
        Loot::new(Item::SADDLE, 1, 1, 1),
        Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::GOLDEN_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::DIAMOND_HORSE_ARMOR, 1, 1, 1),
        Loot::book(1, 1, 1),
    ],
);

/// A stronghold's library.
pub(super) const LIBRARY: StockLoot = StockLoot(
    "stronghold_library",
    &[
        Loot::new(Item::BOOK, 1, 3, 20),
        Loot::new(Item::PAPER, 2, 7, 20),
        Loot::new(Item::MAP, 1, 1, 1),
        Loot::new(Item::COMPASS, 1, 1, 1),
        Loot::book(1, 5, 2),
    ],
);

/// The loft of a stronghold's store room.
pub(super) const STORE_ROOM: StockLoot = StockLoot(
    "stronghold_crossing",
    &[
        Loot::new(Item::IRON_INGOT, 1, 5, 10),
        Loot::new(Item::GOLD_INGOT, 1, 3, 5),
        Loot::new(Item::REDSTONE, 4, 9, 5),
        Loot::new(Item::COAL, 3, 8, 10),
        Loot::new(Item::BREAD, 1, 3, 15),
        Loot::new(Item::APPLE, 1, 3, 15),
        Loot::new(Item::IRON_PICKAXE, 1, 1, 1),
        Loot::book(1, 1, 1),
    ],
);

/// A village's smithy.
pub(super) const SMITHY: StockLoot = StockLoot(
    "village_blacksmith",
    &[
        Loot::new(Item::DIAMOND, 1, 3, 3),
        Loot::new(Item::IRON_INGOT, 1, 5, 10),
        Loot::new(Item::GOLD_INGOT, 1, 3, 5),
        Loot::new(Item::BREAD, 1, 3, 15),
        Loot::new(Item::APPLE, 1, 3, 15),
        Loot::new(Item::IRON_PICKAXE, 1, 1, 5),
        Loot::new(Item::IRON_SWORD, 1, 1, 5),
        Loot::new(Item::IRON_CHESTPLATE, 1, 1, 5),
        Loot::new(Item::IRON_HELMET, 1, 1, 5),
        Loot::new(Item::IRON_LEGGINGS, 1, 1, 5),
        Loot::new(Item::IRON_BOOTS, 1, 1, 5),
        Loot::new(Item::of(Block::OBSIDIAN), 3, 7, 5),
        Loot::new(Item::of(Block::SAPLING), 3, 7, 5),
        Loot::new(Item::SADDLE, 1, 1, 3),
        Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::GOLDEN_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::DIAMOND_HORSE_ARMOR, 1, 1, 1),
    ],
);

/// The chests of both kinds of pyramid.
pub(super) const PYRAMID: StockLoot = StockLoot(
    "pyramid",
    &[
        Loot::new(Item::DIAMOND, 1, 3, 3),
        Loot::new(Item::IRON_INGOT, 1, 5, 10),
        Loot::new(Item::GOLD_INGOT, 2, 7, 15),
        Loot::new(Item::EMERALD, 1, 3, 2),
        Loot::new(Item::BONE, 4, 6, 20),
        Loot::new(Item::ROTTEN_FLESH, 3, 7, 16),
        Loot::new(Item::SADDLE, 1, 1, 3),
        Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::GOLDEN_HORSE_ARMOR, 1, 1, 1),
        Loot::new(Item::DIAMOND_HORSE_ARMOR, 1, 1, 1),
        Loot::book(1, 1, 1),
    ],
);

/// A jungle pyramid's traps.
pub(super) const ARROWS: StockLoot = StockLoot("jungle_dispenser", &[Loot::new(Item::ARROW, 2, 7, 30)]);

/// The chests in the corners of a fortress's corridors.
pub(super) const FORTRESS: StockLoot = StockLoot(
    "fortress",
    &[
        Loot::new(Item::DIAMOND, 1, 3, 5),
        Loot::new(Item::IRON_INGOT, 1, 5, 5),
        Loot::new(Item::GOLD_INGOT, 1, 3, 15),
        Loot::new(Item::GOLDEN_SWORD, 1, 1, 5),
        Loot::new(Item::GOLDEN_CHESTPLATE, 1, 1, 5),
        Loot::new(Item::FLINT_AND_STEEL, 1, 1, 5),
        Loot::new(Item::NETHER_WART, 3, 7, 5),
        Loot::new(Item::SADDLE, 1, 1, 10),
        Loot::new(Item::GOLDEN_HORSE_ARMOR, 1, 1, 8),
        Loot::new(Item::IRON_HORSE_ARMOR, 1, 1, 5),
        Loot::new(Item::DIAMOND_HORSE_ARMOR, 1, 1, 3),
    ],
);
