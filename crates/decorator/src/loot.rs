//! Loot tables and chests.

use std::borrow::Cow;

use worldloom_levelsource::Level;
use worldloom_model::{Block, BlockEntityKind, BlockKind, BlockPos, Enchantment, Game, Inventory, Item, ItemStack};
use worldloom_noise::JavaRandom;

use crate::rules::DecorationRules;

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
    book: Option<Enchantment>,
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
        let has_books = DecorationRules::of(game).books;
        let entries: Vec<&Loot> = self.0.iter().filter(|loot| has_books || !is_book(loot)).collect();
        let book = entries.iter().any(|loot| is_book(loot)).then(|| draw_enchantment(random));
        DrawnLoot { entries, book }
    }

    /// Chooses the book's enchantment, then fills `slots` slots with `picks` picks.
    pub fn fill(&self, game: Game, random: &mut JavaRandom, picks: i32, slots: u8) -> Inventory {
        self.draw_book(game, random).fill(random, picks, slots)
    }
}

impl DrawnLoot<'_> {
    /// Fills `slots` slots with `picks` picks. A later pick overwrites an earlier one in the same slot.
    pub fn fill(&self, random: &mut JavaRandom, picks: i32, slots: u8) -> Inventory {
        let mut inventory = Inventory::new();
        for _ in 0..picks {
            let Some(loot) = pick_weighted(random, self.entries.iter().copied(), |loot| loot.weight) else { break };
            let count = loot.min + random.next_int(i32::from(loot.max.saturating_sub(loot.min)) + 1) as u8;
            let enchantment = self.book.filter(|_| loot.item == Item::ENCHANTED_BOOK);
            // Books do not stack, so each takes a slot of its own.
            let (stacks, count) = if enchantment.is_some() { (count, 1) } else { (1, count) };
            for _ in 0..stacks {
                let stack = ItemStack { item: loot.item, count, damage: loot.damage, enchantment };
                inventory.insert(random.next_int(slots.max(1).into()) as u8, stack);
            }
        }
        inventory
    }
}

pub(crate) fn pick_weighted<'a, T>(
    random: &mut JavaRandom,
    mut entries: impl Iterator<Item = &'a T> + Clone,
    weight: impl Fn(&T) -> u16,
) -> Option<&'a T> {
    let total: i32 = entries.clone().map(|entry| i32::from(weight(entry))).sum();
    let mut left = (total > 0).then(|| random.next_int(total))?;
    entries.find(|entry| {
        left -= i32::from(weight(entry));
        left < 0
    })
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

/// Places a chest that holds `items`. It and any chest beside it turn away from walls, as they do in the game.
pub fn place_chest(level: &mut Level, pos: BlockPos, items: Inventory) {
    level.set_block(pos, Block::CHEST);
    level.set_block_entity(pos, BlockEntityKind::Chest(items));
    if DecorationRules::at(level).chests_turn {
        for chest in std::iter::once(pos).chain(pos.sides()) {
            if level.kind(chest) == BlockKind::CHEST {
                level.set_block(chest, Block::CHEST.with_data(chest_facing(level, chest)));
            }
        }
    }
}

fn chest_facing(level: &Level, pos: BlockPos) -> u8 {
    const NORTH: u8 = 2;
    const SOUTH: u8 = 3;
    const WEST: u8 = 4;
    const EAST: u8 = 5;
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
