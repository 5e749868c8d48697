//! Loot tables and chests.

mod chests;
mod rules;

use std::borrow::Cow;

use worldloom_gamedata::Enchanter;
pub(crate) use worldloom_gamedata::draws::pick_weighted;
use worldloom_model::{Enchantment, Game, Inventory, Item, ItemStack, StoredLoot};
use worldloom_noise::JavaRandom;

pub use self::chests::{Contents, place_chest, turn_chests};
pub(crate) use self::rules::{DungeonLoot, LootRules};

/// The experience levels with which a book is enchanted, from Java 1.7.
const BOOK_LEVELS: i32 = 30;

/// The slots of a chest.
pub const CHEST_SLOTS: u8 = 27;

/// One entry of a [`LootTable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loot {
    /// The item.
    pub item: Item,
    /// The item's damage value, which selects its variant.
    pub damage: u16,
    /// The smallest stack.
    pub min: u8,
    /// The largest stack.
    pub max: u8,
    /// The entry's weight in random picks from its table.
    pub weight: u16,
}

impl Loot {
    /// Stacks of `min` to `max`.
    pub const fn new(item: Item, min: u8, max: u8, weight: u16) -> Self {
        Self { item, damage: 0, min, max, weight }
    }

    /// An enchanted book. Its enchantment is chosen before the first pick, and releases without books leave it out.
    pub const fn book(min: u8, max: u8, weight: u16) -> Self {
        Self::new(Item::ENCHANTED_BOOK, min, max, weight)
    }

    /// This entry for another variant of the item.
    #[must_use]
    pub const fn with_damage(self, damage: u16) -> Self {
        Self { damage, ..self }
    }
}

/// Weighted entries from which a container is filled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LootTable(pub Cow<'static, [Loot]>);

/// A loot table whose book's enchantment has been chosen, ready to fill containers.
#[derive(Clone, Debug)]
pub struct DrawnLoot<'a> {
    entries: Vec<&'a Loot>,
    book: Vec<Enchantment>,
}

impl LootTable {
    /// The table of these entries, whose order decides which one each random number picks.
    pub const fn new(entries: &'static [Loot]) -> Self {
        Self(Cow::Borrowed(entries))
    }

    /// Chooses the enchantment of the table's book at random, if it has one and `game` has books. The game does this
    /// before it rolls the number of picks, and even for a chest that lies outside the window.
    pub fn draw_book(&self, game: Game, random: &mut JavaRandom) -> DrawnLoot<'_> {
        let is_book = |loot: &Loot| loot.item == Item::ENCHANTED_BOOK;
        let has_books = LootRules::of(game).books;
        let entries: Vec<&Loot> = self.0.iter().filter(|loot| has_books || !is_book(loot)).collect();
        let book = entries.iter().any(|loot| is_book(loot)).then(|| match Enchanter::of(game) {
            Some(enchanter) => enchanter.with_levels(random, Item::BOOK, BOOK_LEVELS, false),
            None => vec![draw_enchantment(random)],
        });
        DrawnLoot { entries, book: book.unwrap_or_default() }
    }

    /// Chooses the book's enchantment, then fills `slots` slots with `picks` picks.
    pub fn fill(&self, game: Game, random: &mut JavaRandom, picks: i32, slots: u8) -> Inventory {
        self.draw_book(game, random).fill(random, picks, slots)
    }
}

/// Whether the game's own chests store a table and a seed in place of items, as they do from Java 1.9.
pub fn stores_loot(game: Game) -> bool {
    LootRules::of(game).stored
}

/// The contents of a container in a game that [stores its loot](stores_loot), drawn with one `next_long`.
///
/// `name` is that of the jar's table. A `replacement` is not in the jar, so `fill` rolls it at once from the same seed.
pub fn draw_stored<'a>(
    random: &mut JavaRandom,
    name: &str,
    replacement: Option<&'a LootTable>,
    fill: impl FnOnce(&'a LootTable, &mut JavaRandom) -> Inventory,
) -> Contents {
    let seed = random.next_long();
    match replacement {
        Some(table) => Contents::Items(fill(table, &mut JavaRandom::new(seed))),
        None => Contents::Stored(StoredLoot::of_chest(name, seed)),
    }
}

impl DrawnLoot<'_> {
    /// Fills `slots` slots with `picks` picks. A later pick overwrites an earlier one in the same slot.
    pub fn fill(&self, random: &mut JavaRandom, picks: i32, slots: u8) -> Inventory {
        let mut inventory = Inventory::new();
        for _ in 0..picks {
            let Some(loot) = pick_weighted(random, self.entries.iter().copied(), |loot| loot.weight) else { break };
            let count = loot.min + random.next_int(i32::from(loot.max.saturating_sub(loot.min)) + 1) as u8;
            let is_book = loot.item == Item::ENCHANTED_BOOK;
            // Books do not stack, so each takes a slot of its own.
            let (stacks, count) = if is_book { (count, 1) } else { (1, count) };
            for _ in 0..stacks {
                let enchantments = if is_book { self.book.clone() } else { Vec::new() };
                let stack = ItemStack { item: loot.item, count, damage: loot.damage, enchantments };
                inventory.insert(random.next_int(slots.max(1).into()) as u8, stack);
            }
        }
        inventory
    }
}

pub(crate) fn draw_enchantment(random: &mut JavaRandom) -> Enchantment {
    /// Each enchantment's id and highest level.
    #[rustfmt::skip]
    const ALL: [(u8, i32); 22] = [
        (0, 4), (1, 4), (2, 4), (3, 4), (4, 4), (5, 3), (6, 1), (7, 3), (16, 5), (17, 5), (18, 5), (19, 2), (20, 2),
        (21, 3), (32, 5), (33, 1), (34, 3), (35, 3), (48, 5), (49, 2), (50, 1), (51, 1),
    ];
    let (id, highest) = ALL[random.next_int(ALL.len() as i32) as usize];
    Enchantment { id, level: 1 + if highest > 1 { random.next_int(highest) as u8 } else { 0 } }
}
