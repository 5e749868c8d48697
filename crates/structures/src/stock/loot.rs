//! The loot tables of structures. The order of a table's entries decides what each random number picks.

use std::ops::RangeInclusive;

use worldloom_decorator::loot::{Contents, Loot, LootTable, stores_loot};
use worldloom_model::{Block, Game, Item};

use crate::Canvas;
use crate::canvas::Container;
use crate::rules::StructureRules;
use crate::shared::PieceCanvas;

/// The map that libraries held before there were empty ones.
const FILLED_MAP: Item = Item(358);
const FORTRESS_OBSIDIAN: Loot = Loot::new(Item::of(Block::OBSIDIAN), 2, 4, 2);

/// The tables of a game's structures, by the names under which [`Site::loot`](crate::Site::loot) replaces them.
pub fn stock_loot(game: Game) -> Vec<(&'static str, LootTable)> {
    let tables = [MINESHAFT, ALTAR, LIBRARY, STORE_ROOM, SMITHY, PYRAMID, ARROWS, FORTRESS];
    tables.iter().map(|table| (table.name, table.under(StructureRules::for_pieces(game)))).collect()
}

/// The loot of one kind of container.
pub struct StockLoot {
    /// The name by which a pack replaces the table.
    pub(super) name: &'static str,
    /// The name of the jar's table, which containers store from Java 1.9.
    in_jar: &'static str,
    /// The number of picks up to Java 1.8, and from a pack's table.
    picks: RangeInclusive<i32>,
    /// The entries in Java 1.8.
    entries: &'static [Loot],
}

impl StockLoot {
    const fn new(name: &'static str, picks: RangeInclusive<i32>, entries: &'static [Loot]) -> Self {
        Self { name, in_jar: name, picks, entries }
    }

    const fn in_jar_as(self, in_jar: &'static str) -> Self {
        Self { in_jar, ..self }
    }

    /// The name of the jar's table among those of chests, such as `nether_bridge`.
    pub fn table(&self) -> &'static str {
        self.in_jar
    }

    /// Places a chest of this loot. Returns whether this window placed it.
    pub(super) fn chest(&self, canvas: &mut dyn PieceCanvas, at: [i32; 3]) -> bool {
        canvas.container(at, Container::Chest, self)
    }

    /// Places a container of this loot. Returns whether this window placed it.
    pub(crate) fn place(&self, canvas: &mut Canvas, at: [i32; 3], container: Container) -> bool {
        if stores_loot(canvas.level.game()) {
            return canvas.unopened(at, container, |canvas| self.draw_unopened(canvas, container));
        }
        let table = canvas.site.loot.get(self.name).cloned().unwrap_or_else(|| self.under(canvas.rules));
        canvas.filled(at, container, &table, self.picks.clone())
    }

    /// The contents of a container from Java 1.9.
    pub(super) fn draw_unopened(&self, canvas: &mut Canvas, container: Container) -> Contents {
        let replacement = canvas.site.loot.get(self.name);
        canvas.draw_unopened(container, self.in_jar, replacement, self.picks.clone())
    }

    /// The table as a release has it.
    fn under(&self, rules: &StructureRules) -> LootTable {
        let of_release = |mut loot: Loot| {
            if loot.item == Item::MAP && !rules.root_crops {
                loot.item = FILLED_MAP;
            }
            let tack = [Item::SADDLE, Item::IRON_HORSE_ARMOR, Item::GOLDEN_HORSE_ARMOR, Item::DIAMOND_HORSE_ARMOR];
            let lacking = !rules.horses && tack.contains(&loot.item)
                || !rules.pumpkin_seeds && loot.item == Item::PUMPKIN_SEEDS
                || !rules.fortress_obsidian && loot == FORTRESS_OBSIDIAN;
            (!lacking).then_some(loot)
        };
        LootTable(self.entries.iter().copied().filter_map(of_release).collect())
    }
}

/// A mineshaft's chests or carts.
pub(super) const MINESHAFT: StockLoot = StockLoot::new(
    "mineshaft",
    3..=6,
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
)
.in_jar_as("abandoned_mineshaft");

/// The chest in a stronghold's corridor.
pub(super) const ALTAR: StockLoot = StockLoot::new(
    "stronghold_corridor",
    2..=3,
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
pub(super) const LIBRARY: StockLoot = StockLoot::new(
    "stronghold_library",
    1..=4,
    &[
        Loot::new(Item::BOOK, 1, 3, 20),
        Loot::new(Item::PAPER, 2, 7, 20),
        Loot::new(Item::MAP, 1, 1, 1),
        Loot::new(Item::COMPASS, 1, 1, 1),
        Loot::book(1, 5, 2),
    ],
);

/// The loft of a stronghold's store room.
pub(super) const STORE_ROOM: StockLoot = StockLoot::new(
    "stronghold_crossing",
    1..=4,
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
pub(super) const SMITHY: StockLoot = StockLoot::new(
    "village_blacksmith",
    3..=8,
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

/// A desert pyramid's chests.
pub(super) const PYRAMID: StockLoot = StockLoot::new(
    "pyramid",
    2..=6,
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
)
.in_jar_as("desert_pyramid");

/// A jungle pyramid's chests, which have a table of their own from Java 1.9.
pub(super) const JUNGLE_PYRAMID: StockLoot = PYRAMID.in_jar_as("jungle_temple");

/// A jungle pyramid's traps.
pub(super) const ARROWS: StockLoot =
    StockLoot::new("jungle_dispenser", 2..=2, &[Loot::new(Item::ARROW, 2, 7, 30)]).in_jar_as("jungle_temple_dispenser");

/// The chests in the corners of a fortress's corridors.
pub(super) const FORTRESS: StockLoot = StockLoot::new(
    "fortress",
    2..=5,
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
        FORTRESS_OBSIDIAN,
    ],
)
.in_jar_as("nether_bridge");

/// The chests that came after the last release with lists of its own. Their entries are only in the jar.
pub(super) const IGLOO: StockLoot = StockLoot::new("igloo_chest", 2..=8, &[]);
pub(super) const END_CITY: StockLoot = StockLoot::new("end_city_treasure", 2..=6, &[]);
pub(super) const MANSION: StockLoot = StockLoot::new("woodland_mansion", 5..=10, &[]);
