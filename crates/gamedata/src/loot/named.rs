//! Loot tables from Java 1.19.3, which name their items. No save holds an opened chest to confirm these rolls.

use std::collections::BTreeSet;

use serde_json::Value;
use worldloom_model::{Enchantment, StoredLoot};
use worldloom_noise::JavaRandom;

use super::enchanter::Enchanter;
use super::gear::gear_named;
use super::spread::{Spread, spread};
use super::table::{MOST_ENTRIES, MOST_WEIGHT};
use crate::draws::{between, pick_weighted};
use crate::json::{Json, Result};
use crate::versions::LAYOUTS;
use crate::{DataError, GameData, Id};

/// The most tables that one chest may draw on, and the most that may lie within each other.
const MOST_TABLES: u32 = 256;
const DEEPEST: u32 = 16;
const MOST_ROLLS: i32 = 256;
/// The game's own tags of goat horns have this many each.
const HORNS: i32 = 4;

/// A stack of items that go by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedStack {
    /// The item, without the game's own namespace.
    pub item: String,
    /// How many there are.
    pub count: u8,
    /// The enchantments on the item, or stored in the book. [`enchantment_name`](super::enchantment_name) names them.
    pub enchantments: Vec<Enchantment>,
}

/// The rolling of one container.
struct Roll<'a> {
    data: &'a GameData,
    enchanter: &'a Enchanter,
    biome: &'a str,
    random: JavaRandom,
    tables: u32,
}

impl GameData {
    /// The stacks, by slot, that a player without luck finds in a container of `slots` slots in this biome.
    ///
    /// # Errors
    /// If the table is missing, or uses something that the game's own chests do not.
    pub fn roll(&self, loot: &StoredLoot, slots: u8, biome: &str) -> Result<Vec<(u8, NamedStack)>> {
        let no_loot = || DataError::new(self.game().to_string(), "", "Worldloom rolls the loot of Java 1.19.3 to 26.2");
        let enchanter = Enchanter::of(self.game()).ok_or_else(no_loot)?;
        let mut roll = Roll { data: self, enchanter, biome, random: JavaRandom::new(loot.seed), tables: 0 };
        let stacks = roll.named_table(&loot.table.as_str().into(), 0)?;
        let singly = |stack: NamedStack| {
            let (copies, count) = if is_unstackable(&stack.item) { (stack.count, 1) } else { (1, stack.count) };
            std::iter::repeat_n(NamedStack { count, ..stack }, copies.into())
        };
        let stacks = stacks.into_iter().filter(|stack| stack.count > 0).flat_map(singly).collect();
        let mut placed = spread(stacks, |stack| &mut stack.count, slots, Spread::UntilFull, &mut roll.random);
        placed.sort_by_key(|(slot, _)| *slot);
        Ok(placed)
    }

    /// Every item that a loot table can give.
    pub fn loot_items(&self) -> BTreeSet<String> {
        fn gather(value: &Value, items: &mut BTreeSet<String>) {
            match value {
                Value::Array(list) => list.iter().for_each(|it| gather(it, items)),
                Value::Object(fields) => {
                    let is_item = fields.get("type").and_then(Value::as_str).is_some_and(|it| short(it) == "item");
                    items.extend(
                        fields.get("name").and_then(Value::as_str).filter(|_| is_item).map(|it| short(it).into()),
                    );
                    fields.values().for_each(|it| gather(it, items));
                }
                _ => {}
            }
        }
        let mut items = BTreeSet::from(["enchanted_book", "filled_map"].map(str::to_owned));
        for document in self.files().documents(self.loot_folder()).flatten() {
            gather(document.root().value, &mut items);
        }
        items
    }

    fn loot_folder(&self) -> &'static str {
        LAYOUTS.of(self.game()).loot_tables
    }
}

fn short(name: &str) -> &str {
    name.strip_prefix("minecraft:").unwrap_or(name)
}

fn is_unstackable(item: &str) -> bool {
    item.ends_with("potion") || item.ends_with("_stew") || item != "book" && gear_named(item).is_some()
}

fn unsupported(json: &Json, what: &str) -> DataError {
    json.error(format!("is not a {what} that Worldloom can roll"))
}

/// The items of a list that may be left out.
fn items_of<'a>(json: &Json<'a>, key: &str) -> Result<Vec<Json<'a>>> {
    json.optional(key).map_or(Ok(Vec::new()), |list| list.list(|it| Ok(it.clone())))
}

/// The least and the most of a constant or uniform number.
fn bounds(json: &Json) -> Result<[f32; 2]> {
    match json.optional("type").map(|_| json.kind()).transpose()? {
        _ if json.value.is_number() => Ok([json.f32()?; 2]),
        Some("constant") => Ok([json.get("value")?.f32()?; 2]),
        Some("uniform") | None => Ok([json.get("min")?.f32()?, json.get("max")?.f32()?]),
        Some(_) => Err(unsupported(json, "number")),
    }
}

impl Roll<'_> {
    fn int(&mut self, json: &Json) -> Result<i32> {
        let range = bounds(json)?.map(|end| (end + 0.5).floor().clamp(-1e6, 1e6) as i32);
        Ok(between(&mut self.random, range))
    }

    fn named_table(&mut self, id: &Id, depth: u32) -> Result<Vec<NamedStack>> {
        let missing = || DataError::new(id.as_str(), "", "is a loot table that neither the jar nor a pack has");
        let document = self.data.files().document(self.data.loot_folder(), id).ok_or_else(missing)??;
        self.table(&document.root(), depth)
    }

    fn table(&mut self, json: &Json, depth: u32) -> Result<Vec<NamedStack>> {
        self.tables += 1;
        if depth > DEEPEST || self.tables > MOST_TABLES {
            return Err(json.error("draws on too many other tables, or on itself"));
        }
        let mut stacks = Vec::new();
        for pool in items_of(json, "pools")? {
            if !self.holds(&pool)? {
                continue;
            }
            let entries = items_of(&pool, "entries")?;
            let rolls = self.int(&pool.get("rolls")?)?;
            if rolls > MOST_ROLLS || entries.len() > MOST_ENTRIES {
                return Err(pool.error(format!("has over {MOST_ROLLS} rolls or {MOST_ENTRIES} entries")));
            }
            for _ in 0..rolls {
                let Some(entry) = self.choose(&entries)? else { continue };
                for mut stack in self.entry(entry, depth)? {
                    [entry, &pool, json].into_iter().try_for_each(|owner| self.apply_all(owner, &mut stack))?;
                    stacks.push(stack);
                }
            }
        }
        Ok(stacks)
    }

    /// One of the entries whose conditions hold. A lone one takes no draw.
    fn choose<'a, 'b>(&mut self, entries: &'a [Json<'b>]) -> Result<Option<&'a Json<'b>>> {
        let mut open = Vec::new();
        for entry in entries {
            let weight = entry.optional("weight").map_or(Ok(1), |weight| weight.int(0..=MOST_WEIGHT))?;
            if self.holds(entry)? && weight > 0 {
                open.push((entry, weight));
            }
        }
        let chosen =
            if open.len() == 1 { open.first() } else { pick_weighted(&mut self.random, open.iter(), |it| it.1) };
        Ok(chosen.map(|(entry, _)| *entry))
    }

    fn entry(&mut self, entry: &Json, depth: u32) -> Result<Vec<NamedStack>> {
        match entry.kind()? {
            "empty" => Ok(Vec::new()),
            "item" => {
                let item = short(entry.get("name")?.id()?.as_str()).to_owned();
                Ok(vec![NamedStack { item, count: 1, enchantments: Vec::new() }])
            }
            "loot_table" => match entry.optional("value").map_or_else(|| entry.get("name"), Ok)? {
                inline if inline.value.is_object() => self.table(&inline, depth + 1),
                name => self.named_table(&name.id()?, depth + 1),
            },
            _ => Err(unsupported(entry, "kind of entry")),
        }
    }

    fn holds(&mut self, owner: &Json) -> Result<bool> {
        for condition in items_of(owner, "conditions")? {
            let holds = match short(condition.get("condition")?.str()?) {
                "random_chance" => self.random.next_float() < condition.get("chance")?.f32()?,
                "location_check" => {
                    let predicate = condition.get("predicate")?;
                    if predicate.value.as_object().is_none_or(|fields| fields.len() != 1) {
                        return Err(unsupported(&predicate, "test of a place"));
                    }
                    let biomes = predicate.get("biomes")?.one_or_list(Json::id)?;
                    biomes.iter().any(|biome| short(biome.as_str()) == short(self.biome))
                }
                _ => return Err(unsupported(&condition, "condition")),
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn apply_all(&mut self, owner: &Json, stack: &mut NamedStack) -> Result<()> {
        for function in items_of(owner, "functions")? {
            if self.holds(&function)? {
                self.apply(&function, stack)?;
            }
        }
        if stack.item == "book" && !stack.enchantments.is_empty() {
            stack.item = "enchanted_book".to_owned();
        }
        Ok(())
    }

    /// Runs a function. Those that set wear, effects and the like only take their draws.
    fn apply(&mut self, function: &Json, stack: &mut NamedStack) -> Result<()> {
        match short(function.get("function")?.str()?) {
            "set_count" => {
                let before = if function.flag("add")? { stack.count.into() } else { 0 };
                stack.count = (before + self.int(&function.get("count")?)?).clamp(0, 64) as u8;
            }
            "enchant_randomly" => {
                let options = self.enchanter.options(function, true)?;
                stack.enchantments.extend(self.enchanter.one_of(&mut self.random, &options, gear_named(&stack.item)));
            }
            "enchant_with_levels" => {
                let options = self.enchanter.options(function, function.flag("treasure")?)?;
                let levels = self.int(&function.get("levels")?)?;
                if let Some(gear) = gear_named(&stack.item) {
                    stack.enchantments.extend(self.enchanter.offer(&mut self.random, &options, gear, levels));
                }
            }
            "set_enchantments" => {
                let levels = function.get("enchantments")?;
                for name in levels.value.as_object().into_iter().flat_map(|fields| fields.keys()) {
                    let level = levels.get(name)?;
                    let id = self.enchanter.named(name).ok_or_else(|| unsupported(&level, "enchantment"))?.id;
                    stack.enchantments.push(Enchantment { id, level: self.int(&level)?.clamp(0, 255) as u8 });
                }
            }
            "set_damage" => {
                let [least, most] = bounds(&function.get("damage")?)?;
                if least < most {
                    self.random.next_float();
                }
            }
            "set_stew_effect" => {
                if let effects @ [_, ..] = &items_of(function, "effects")?[..] {
                    let effect = &effects[self.random.next_int(effects.len() as i32) as usize];
                    self.int(&effect.get("duration")?)?;
                }
            }
            "set_ominous_bottle_amplifier" => _ = self.int(&function.get("amplifier")?)?,
            "set_instrument" => _ = self.random.next_int(HORNS),
            "exploration_map" => stack.item = "filled_map".to_owned(),
            "set_name" | "set_potion" | "set_components" | "set_nbt" | "set_lore" | "set_custom_data" => {}
            _ => return Err(unsupported(function, "function")),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;

    use super::*;
    use crate::Pack;

    fn roll(table: &str, seed: i64) -> Result<Vec<(u8, NamedStack)>> {
        let files = [("pack.mcmeta", "{}"), ("data/test/loot_table/box.json", table)];
        let pack = Pack::from_files("loot", files.map(|(path, text)| (path.to_owned(), text.into())))?;
        GameData::new(Game::java(26, 2, 0), None, &[pack])?.roll(
            &StoredLoot { table: "test:box".into(), seed },
            27,
            "plains",
        )
    }

    #[test]
    fn a_stack_is_split_over_the_slots_and_none_of_it_is_lost() {
        let table = r#"{"pools": [{"rolls": 3, "entries": [{"type": "item", "name": "minecraft:coal",
            "functions": [{"function": "set_count", "count": 60}]}]}]}"#;
        for seed in 1..50 {
            let stacks = roll(table, seed).unwrap();
            assert!(stacks.len() > 3 && stacks.len() <= 27);
            assert_eq!(stacks.iter().map(|(_, stack)| u32::from(stack.count)).sum::<u32>(), 180);
        }
    }

    #[test]
    fn a_lone_entry_takes_no_draw_before_its_count() {
        let table = r#"{"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "coal",
            "functions": [{"function": "set_count", "count": {"min": 1, "max": 50}}]}]}]}"#;
        let total: i32 = roll(table, 7).unwrap().iter().map(|(_, stack)| i32::from(stack.count)).sum();
        assert_eq!(total, 1 + JavaRandom::new(7).next_int(50));
    }

    #[test]
    fn gear_gets_only_enchantments_that_fit_it() {
        let table = r##"{"pools": [{"rolls": 9, "entries": [{"type": "item", "name": "bow",
            "functions": [{"function": "enchant_randomly", "options": "#minecraft:on_random_loot"}]}]}]}"##;
        let stacks = (1..30).flat_map(|seed| roll(table, seed).unwrap());
        let names: BTreeSet<_> =
            stacks.map(|(_, bow)| crate::enchantment_name(bow.enchantments[0].id).unwrap()).collect();
        assert_eq!(
            Vec::from_iter(names),
            ["flame", "infinity", "mending", "power", "punch", "unbreaking", "vanishing_curse"]
        );
    }

    #[test]
    fn what_cannot_be_rolled_is_refused_by_name() {
        let endless = r#"{"pools": [{"rolls": 1, "entries": [{"type": "loot_table", "value": "test:box"}]}]}"#;
        assert!(roll(endless, 1).unwrap_err().to_string().contains("on itself"));
        let tagged = r#"{"pools": [{"rolls": 1, "entries": [{"type": "tag", "name": "planks"}]}]}"#;
        assert!(roll(tagged, 1).unwrap_err().to_string().contains("pools[0].entries[0]"));
    }
}
