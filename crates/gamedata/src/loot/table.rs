//! A chest's loot table, as Java 1.9 to 1.12 read and roll it.

use worldloom_model::{Inventory, Item, ItemStack};
use worldloom_noise::JavaRandom;

use super::enchanter::Enchanter;
use super::gear::gear_of;
use super::spread::{Spread, spread};
use crate::draws::{between, pick_weighted};
use crate::json::{Json, Result};

/// The most entries in one pool, and the most that each may weigh. Their product fits an `i32`.
pub(super) const MOST_ENTRIES: usize = 1000;
pub(super) const MOST_WEIGHT: i32 = 1_000_000;

#[derive(Clone, Debug)]
pub(crate) struct ChestTable {
    pools: Vec<Pool>,
}

#[derive(Clone, Debug)]
struct Pool {
    rolls: [i32; 2],
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// `None` for an entry that gives nothing.
    item: Option<Item>,
    weight: i32,
    functions: Vec<Function>,
}

#[derive(Clone, Copy, Debug)]
enum Function {
    SetCount([i32; 2]),
    SetData([i32; 2]),
    EnchantRandomly,
    EnchantWithLevels { levels: [i32; 2], treasure: bool },
}

/// A number, or an object with `min` and `max`.
fn range(json: &Json, most: i32) -> Result<[i32; 2]> {
    if json.value.is_object() {
        Ok([json.get("min")?.int(0..=most)?, json.get("max")?.int(0..=most)?])
    } else {
        Ok([json.int(0..=most)?; 2])
    }
}

/// Refuses the keys that the game's own chests never use, since they would change the draws.
fn refuse_extras(json: &Json) -> Result<()> {
    let extra = ["conditions", "bonus_rolls", "enchantments"].into_iter().find_map(|key| json.optional(key));
    extra.map_or(Ok(()), |extra| Err(extra.error("is not part of the game's own chests\nhint: name an unchanged jar")))
}

impl Pool {
    fn read(json: &Json) -> Result<Self> {
        refuse_extras(json)?;
        let entries = json.get("entries")?.list(Entry::read)?;
        if entries.len() > MOST_ENTRIES {
            return Err(json.error(format!("has more than {MOST_ENTRIES} entries")));
        }
        Ok(Self { rolls: range(&json.get("rolls")?, 64)?, entries })
    }
}

impl Entry {
    fn read(json: &Json) -> Result<Self> {
        refuse_extras(json)?;
        let weight = json.optional("weight").map_or(Ok(1), |weight| weight.int(0..=MOST_WEIGHT))?;
        if json.get("type")?.choice(&[("item", false), ("empty", true)])? {
            return Ok(Self { item: None, weight, functions: Vec::new() });
        }
        let name = json.get("name")?;
        let item = Item::from_id_name(name.id()?.as_str()).ok_or_else(|| name.error("is not a known item"))?;
        let functions = json.optional("functions").map(|all| all.list(|it| Function::read(it, item)));
        Ok(Self { item: Some(item), weight, functions: functions.transpose()?.unwrap_or_default() })
    }

    fn roll(&self, enchanter: &Enchanter, random: &mut JavaRandom) -> Option<ItemStack> {
        let mut stack = ItemStack::new(self.item?, 1);
        for function in &self.functions {
            match *function {
                Function::SetCount(range) => stack.count = between(random, range) as u8,
                Function::SetData(range) => stack.damage = between(random, range) as u16,
                Function::EnchantRandomly => stack.enchantments.push(enchanter.any(random)),
                Function::EnchantWithLevels { levels, treasure } => {
                    let levels = between(random, levels);
                    stack.enchantments.extend(enchanter.with_levels(random, stack.item, levels, treasure));
                }
            }
        }
        if stack.item == Item::BOOK && !stack.enchantments.is_empty() {
            stack.item = Item::ENCHANTED_BOOK;
        }
        (stack.count > 0).then_some(stack)
    }
}

impl Function {
    fn read(json: &Json, item: Item) -> Result<Self> {
        refuse_extras(json)?;
        let name = json.get("function")?;
        match name.id()?.stock_path() {
            Some("set_count") => Ok(Self::SetCount(range(&json.get("count")?, 64)?)),
            Some("set_data") => Ok(Self::SetData(range(&json.get("data")?, i16::MAX.into())?)),
            Some("enchant_randomly") if item == Item::BOOK => Ok(Self::EnchantRandomly),
            Some("enchant_with_levels") if gear_of(item).is_some() => Ok(Self::EnchantWithLevels {
                levels: range(&json.get("levels")?, 255)?,
                treasure: json.flag("treasure")?,
            }),
            _ => Err(name.error(format!("is not a function that the game's own chests apply to {item}"))),
        }
    }
}

impl ChestTable {
    pub(crate) fn read(json: &Json) -> Result<Self> {
        Ok(Self { pools: json.get("pools")?.list(Pool::read)? })
    }

    /// The contents of a container of `slots` slots, as a player without luck finds them.
    pub(crate) fn fill(&self, enchanter: &Enchanter, seed: i64, slots: u8) -> Inventory {
        let random = &mut JavaRandom::new(seed);
        let mut stacks = Vec::new();
        for pool in &self.pools {
            for _ in 0..between(random, pool.rolls) {
                let entry = pick_weighted(random, pool.entries.iter(), |entry| entry.weight);
                stacks.extend(entry.and_then(|entry| entry.roll(enchanter, random)));
            }
        }
        spread(stacks, |stack| &mut stack.count, slots, Spread::WithoutCounting, random).into_iter().collect()
    }
}
