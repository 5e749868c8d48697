//! A pack's `[[loot]]` section.

use std::collections::BTreeMap;

use worldloom_decorator::features::{BonusChestFeature, DungeonFeature};
use worldloom_decorator::loot::{Loot, LootTable};
use worldloom_model::{Game, Item, UnknownName, same_name};

use super::loader::Loader;
use super::scope::RowScope;
use super::value::{Result, Value};
use crate::classic::releases::decoration_game;

const MOST_ENTRIES: usize = 256;

/// Dungeon loot for the releases that have no loot table, with nearly the same odds as their code.
const OLD_DUNGEON: LootTable = LootTable::new(&[
    Loot::new(Item::SADDLE, 1, 1, 100),
    Loot::new(Item::IRON_INGOT, 1, 4, 100),
    Loot::new(Item::BREAD, 1, 1, 100),
    Loot::new(Item::WHEAT, 1, 4, 100),
    Loot::new(Item::GUNPOWDER, 1, 4, 100),
    Loot::new(Item::STRING, 1, 4, 100),
    Loot::new(Item::BUCKET, 1, 1, 100),
    Loot::new(Item::GOLDEN_APPLE, 1, 1, 1),
    Loot::new(Item::REDSTONE, 1, 4, 50),
    Loot::new(Item::MUSIC_DISC_13, 1, 1, 5),
    Loot::new(Item::MUSIC_DISC_CAT, 1, 1, 5),
    Loot::new(Item::DYE, 1, 1, 100).with_damage(3),
    Loot::book(1, 1, 100),
]);

/// A game's loot tables, by name.
pub(super) fn stock(game: Game) -> Vec<(&'static str, LootTable)> {
    let dungeon = DungeonFeature::stock(game).loot.unwrap_or(OLD_DUNGEON);
    let bonus_chest = BonusChestFeature::default().loot;
    [("dungeon", dungeon), ("bonus_chest", bonus_chest)]
        .into_iter()
        .chain(worldloom_structures::stock_loot(game))
        .collect()
}

impl Loader<'_, '_> {
    /// The loot table that `name` names, with the packs' changes so far, and the table's own spelling of that name.
    pub(super) fn loot(&self, name: Value) -> Result<(String, LootTable)> {
        let stock = stock(decoration_game(self.parts.game())).into_iter().map(|(name, table)| (name.to_owned(), table));
        let mut tables: BTreeMap<_, _> = stock.collect();
        tables.extend(self.parts.loot.clone());
        let typed = name.text()?;
        let found = tables.iter().find(|(known, _)| same_name(known, typed));
        let unknown = || name.unknown(UnknownName::new("loot table", typed, tables.keys().map(String::as_str)));
        found.map(|(name, table)| (name.clone(), table.clone())).ok_or_else(unknown)
    }

    /// Reads an item and its damage value, which is the variant that a block's name implies.
    fn item(&self, value: Value) -> Result<(Item, u16)> {
        value.find(|name| match (name.parse::<Item>(), self.parts.blocks.find(name)) {
            (Ok(item), Ok(block)) if item != Item::of(block) => Ok((item, 0)),
            (_, Ok(block)) => Ok((Item::of(block), block.data().into())),
            (item, Err(_)) => item.map(|item| (item, 0)),
        })
    }

    fn loot_entry(&self, entry: Value) -> Result<Loot> {
        let entry = entry.table(&["item", "count", "weight", "damage"])?;
        let (item, variant) = self.item(entry.need("item")?)?;
        let count = entry.read("count", |count| count.range(1..=64))?.unwrap_or(1..=1);
        let weight = entry.read("weight", |weight| weight.whole(1..=10_000))?.unwrap_or(10);
        let damage = entry.read("damage", |damage| damage.whole(0..=i16::MAX as u16))?.unwrap_or(variant);
        Ok(Loot::new(item, *count.start(), *count.end(), weight).with_damage(damage))
    }
}

pub(super) fn apply<'a>(loader: &mut Loader<'a, '_>, row: Value<'a>) -> Result<()> {
    let row = row.table(&["name", "items", "add", "remove"])?;
    let (name, mut entries) = match loader.loot(row.need("name")?) {
        Ok((name, table)) => (name, table.0.into_owned()),
        Err(_) if row.get("items").is_some() => (row.need("name")?.new_name()?, Vec::new()),
        Err(unknown) => return Err(unknown),
    };
    row.update("items", &mut entries, |list| list.list(|entry| loader.loot_entry(entry)))?;
    match row.get("remove").map(|remove| (remove, remove.as_flag())) {
        Some((list, None)) => {
            let unwanted = list.list(|item| loader.item(item))?;
            entries.retain(|entry| unwanted.iter().all(|(item, _)| *item != entry.item));
        }
        Some((_, Some(true))) => entries.clear(),
        _ => {}
    }
    entries.extend(row.read("add", |list| list.list(|entry| loader.loot_entry(entry)))?.unwrap_or_default());
    if entries.len() > MOST_ENTRIES {
        return Err(row.0.error(format!("{name} has {} items, past the limit of {MOST_ENTRIES}", entries.len())));
    }

    loader.ledger.set_all(&format!("loot {name}"), &RowScope::default(), row, &["add"]);
    loader.parts.loot.insert(name, LootTable(entries.into()));
    Ok(())
}
