//! Items, and the containers that hold them.

use std::fmt;
use std::str::FromStr;

use crate::{Block, BlockTable, UnknownName, same_name};

/// An item, by its id before Java 1.8. A block's item has the block's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item(pub u16);

macro_rules! items {
    ($($constant:ident = $id:literal, $name:literal;)+) => {
        impl Item {
            $(#[doc = concat!("`", $name, "`.")]
            pub const $constant: Self = Self($id);)+
        }

        pub(crate) const NAMES: &[(Item, &str)] = &[$((Item::$constant, $name)),+];
    };
}

items! {
    IRON_SHOVEL = 256, "iron_shovel";
    IRON_PICKAXE = 257, "iron_pickaxe";
    IRON_AXE = 258, "iron_axe";
    FLINT_AND_STEEL = 259, "flint_and_steel";
    APPLE = 260, "apple";
    BOW = 261, "bow";
    ARROW = 262, "arrow";
    COAL = 263, "coal";
    DIAMOND = 264, "diamond";
    IRON_INGOT = 265, "iron_ingot";
    GOLD_INGOT = 266, "gold_ingot";
    IRON_SWORD = 267, "iron_sword";
    WOODEN_SWORD = 268, "wooden_sword";
    WOODEN_SHOVEL = 269, "wooden_shovel";
    WOODEN_PICKAXE = 270, "wooden_pickaxe";
    WOODEN_AXE = 271, "wooden_axe";
    STONE_SWORD = 272, "stone_sword";
    STONE_SHOVEL = 273, "stone_shovel";
    STONE_PICKAXE = 274, "stone_pickaxe";
    STONE_AXE = 275, "stone_axe";
    DIAMOND_SWORD = 276, "diamond_sword";
    DIAMOND_SHOVEL = 277, "diamond_shovel";
    DIAMOND_PICKAXE = 278, "diamond_pickaxe";
    DIAMOND_AXE = 279, "diamond_axe";
    STICK = 280, "stick";
    BOWL = 281, "bowl";
    MUSHROOM_STEW = 282, "mushroom_stew";
    GOLDEN_SWORD = 283, "golden_sword";
    GOLDEN_SHOVEL = 284, "golden_shovel";
    GOLDEN_PICKAXE = 285, "golden_pickaxe";
    GOLDEN_AXE = 286, "golden_axe";
    STRING = 287, "string";
    FEATHER = 288, "feather";
    GUNPOWDER = 289, "gunpowder";
    WOODEN_HOE = 290, "wooden_hoe";
    STONE_HOE = 291, "stone_hoe";
    IRON_HOE = 292, "iron_hoe";
    DIAMOND_HOE = 293, "diamond_hoe";
    GOLDEN_HOE = 294, "golden_hoe";
    WHEAT_SEEDS = 295, "wheat_seeds";
    WHEAT = 296, "wheat";
    BREAD = 297, "bread";
    LEATHER_HELMET = 298, "leather_helmet";
    LEATHER_CHESTPLATE = 299, "leather_chestplate";
    LEATHER_LEGGINGS = 300, "leather_leggings";
    LEATHER_BOOTS = 301, "leather_boots";
    CHAINMAIL_CHESTPLATE = 303, "chainmail_chestplate";
    IRON_HELMET = 306, "iron_helmet";
    IRON_CHESTPLATE = 307, "iron_chestplate";
    IRON_LEGGINGS = 308, "iron_leggings";
    IRON_BOOTS = 309, "iron_boots";
    DIAMOND_HELMET = 310, "diamond_helmet";
    DIAMOND_CHESTPLATE = 311, "diamond_chestplate";
    DIAMOND_LEGGINGS = 312, "diamond_leggings";
    DIAMOND_BOOTS = 313, "diamond_boots";
    GOLDEN_HELMET = 314, "golden_helmet";
    GOLDEN_CHESTPLATE = 315, "golden_chestplate";
    GOLDEN_LEGGINGS = 316, "golden_leggings";
    GOLDEN_BOOTS = 317, "golden_boots";
    FLINT = 318, "flint";
    PORKCHOP = 319, "porkchop";
    COOKED_PORKCHOP = 320, "cooked_porkchop";
    GOLDEN_APPLE = 322, "golden_apple";
    BUCKET = 325, "bucket";
    WATER_BUCKET = 326, "water_bucket";
    LAVA_BUCKET = 327, "lava_bucket";
    MINECART = 328, "minecart";
    SADDLE = 329, "saddle";
    REDSTONE = 331, "redstone";
    SNOWBALL = 332, "snowball";
    BOAT = 333, "boat";
    LEATHER = 334, "leather";
    CLAY_BALL = 337, "clay_ball";
    PAPER = 339, "paper";
    BOOK = 340, "book";
    SLIME_BALL = 341, "slime_ball";
    EGG = 344, "egg";
    COMPASS = 345, "compass";
    FISHING_ROD = 346, "fishing_rod";
    CLOCK = 347, "clock";
    GLOWSTONE_DUST = 348, "glowstone_dust";
    FISH = 349, "fish";
    DYE = 351, "dye";
    BONE = 352, "bone";
    SUGAR = 353, "sugar";
    COOKIE = 357, "cookie";
    SHEARS = 359, "shears";
    PUMPKIN_SEEDS = 361, "pumpkin_seeds";
    MELON_SEEDS = 362, "melon_seeds";
    ROTTEN_FLESH = 367, "rotten_flesh";
    ENDER_PEARL = 368, "ender_pearl";
    BLAZE_ROD = 369, "blaze_rod";
    GHAST_TEAR = 370, "ghast_tear";
    GOLD_NUGGET = 371, "gold_nugget";
    NETHER_WART = 372, "nether_wart";
    SPIDER_EYE = 375, "spider_eye";
    ENDER_EYE = 381, "ender_eye";
    EXPERIENCE_BOTTLE = 384, "experience_bottle";
    EMERALD = 388, "emerald";
    CARROT = 391, "carrot";
    POTATO = 392, "potato";
    MAP = 395, "map";
    ENCHANTED_BOOK = 403, "enchanted_book";
    QUARTZ = 406, "quartz";
    IRON_HORSE_ARMOR = 417, "iron_horse_armor";
    GOLDEN_HORSE_ARMOR = 418, "golden_horse_armor";
    DIAMOND_HORSE_ARMOR = 419, "diamond_horse_armor";
    LEAD = 420, "lead";
    NAME_TAG = 421, "name_tag";
    BEETROOT_SEEDS = 435, "beetroot_seeds";
    MUSIC_DISC_13 = 2256, "music_disc_13";
    MUSIC_DISC_CAT = 2257, "music_disc_cat";
}

impl Item {
    /// The item that places `block`.
    pub const fn of(block: Block) -> Self {
        Self(block.id())
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(item, _)| item == self) {
            Some((_, name)) => f.pad(name),
            None if self.0 < 256 => f.pad(&BlockTable::newest().name(Block::new(self.0, 0))),
            None => self.0.fmt(f),
        }
    }
}

impl FromStr for Item {
    type Err = UnknownName;

    /// Takes an id, or the name of an item or a block, in any letter case.
    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let blocks = BlockTable::stock();
        let named = NAMES.iter().find(|(_, name)| same_name(name, text)).map(|(item, _)| *item);
        let numbered = || text.trim().parse().ok().filter(|id| (1..32_000).contains(id)).map(Self);
        named
            .or_else(numbered)
            .or_else(|| blocks.find(text).ok().map(Self::of))
            .ok_or_else(|| UnknownName::new("item", text, NAMES.iter().map(|(_, name)| *name).chain(blocks.names())))
    }
}

/// An enchantment on an item, or stored in a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Enchantment {
    /// The game's id for the enchantment.
    pub id: u8,
    /// The enchantment's level, from 1.
    pub level: u8,
}

/// The contents of one inventory slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ItemStack {
    /// The item.
    pub item: Item,
    /// The number of items in the stack.
    pub count: u8,
    /// The item's damage value: its variant or wear.
    pub damage: u16,
    /// The item's enchantments, or those that an enchanted book stores.
    pub enchantments: Vec<Enchantment>,
}

impl ItemStack {
    /// `count` plain items.
    pub const fn new(item: Item, count: u8) -> Self {
        Self { item, count, damage: 0, enchantments: Vec::new() }
    }
}

/// The filled slots of a container, by slot number.
pub type Inventory = std::collections::BTreeMap<u8, ItemStack>;

/// The loot of a container from Java 1.9 on, which the game rolls when a player first opens it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredLoot {
    /// The name of the loot table, such as `minecraft:chests/simple_dungeon`.
    pub table: String,
    /// The seed of the roll.
    pub seed: i64,
}

impl StoredLoot {
    /// The loot of one of the game's own chests, such as `simple_dungeon`.
    pub fn of_chest(name: &str, seed: i64) -> Self {
        Self { table: format!("minecraft:chests/{name}"), seed }
    }
}
