//! How Java 1.8 to 1.12 changed the tags of entities, block entities and ticks.
//!
//! Generators and the encoder speak in the tags of Java 1.6, and these steps then bring them to the save's release.

use worldloom_model::{Compound, Item, Tag, compound};

use crate::dialect::Dialect;
use crate::fields::Fields;

const NAMESPACE: &str = "minecraft:";

/// The ids of entities that Java 1.11 changed by more than their spelling.
const ENTITY_IDS: &[(&str, &str)] = &[
    ("EntityHorse", "horse"),
    ("LavaSlime", "magma_cube"),
    ("MinecartChest", "chest_minecart"),
    ("MinecartRideable", "minecart"),
    ("MushroomCow", "mooshroom"),
    ("Ozelot", "ocelot"),
    ("PigZombie", "zombie_pigman"),
    ("SnowMan", "snowman"),
    ("WitherBoss", "wither"),
];

/// The ids of block entities that Java 1.11 changed by more than their spelling.
const BLOCK_ENTITY_IDS: &[(&str, &str)] = &[
    ("Airportal", "end_portal"),
    ("Cauldron", "brewing_stand"),
    ("Control", "command_block"),
    ("DLDetector", "daylight_detector"),
    ("EnchantTable", "enchanting_table"),
    ("Music", "noteblock"),
    ("RecordPlayer", "jukebox"),
    ("Structure", "structure_block"),
    ("Trap", "dispenser"),
];

/// The block entities that can be locked.
const CONTAINERS: &[&str] = &["Chest", "Trap", "Dropper", "Hopper", "Furnace", "Cauldron"];

/// The id from Java 1.11 for an old one, as `minecraft:cave_spider` for `CaveSpider`.
fn namespaced(old: &str, renamed: &[(&str, &str)]) -> String {
    if old.contains(':') {
        return old.to_owned();
    }
    let mut id = NAMESPACE.to_owned();
    for (at, letter) in renamed.iter().find(|(known, _)| *known == old).map_or(old, |(_, new)| new).char_indices() {
        id.extend((at > 0 && letter.is_ascii_uppercase()).then_some('_'));
        id.push(letter.to_ascii_lowercase());
    }
    id
}

/// The inverse of [`namespaced`]. An id of a mod, or one that is old already, stays as it is.
fn old_id(id: &str, renamed: &[(&str, &str)]) -> String {
    let Some(name) = id.strip_prefix(NAMESPACE) else { return id.to_owned() };
    if let Some((old, _)) = renamed.iter().find(|(_, new)| *new == name) {
        return (*old).to_owned();
    }
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect::<String>()
    };
    name.split('_').map(capitalised).collect()
}

/// The id that a block entity had before Java 1.11.
pub(super) fn old_block_entity_id(tags: &Compound) -> String {
    old_id(tags.text("id").unwrap_or_default(), BLOCK_ENTITY_IDS)
}

/// The mob of a spawner of any release, by its id before Java 1.11.
pub(super) fn spawner_mob(tags: &Compound) -> Option<String> {
    let id = tags.text("EntityId").or_else(|_| tags.compound("SpawnData")?.text("id")).ok()?;
    Some(old_id(id, ENTITY_IDS))
}

fn entity_id(old: &str, dialect: &Dialect) -> String {
    if dialect.namespaced_ids { namespaced(old, ENTITY_IDS) } else { old.to_owned() }
}

pub(super) fn upgrade_entity(mut tags: Compound, dialect: &Dialect) -> Compound {
    if dialect.owner_uuid && tags.text("Owner") == Ok("") {
        tags.remove("Owner");
        tags.extend(compound! { "OwnerUUID" => "" });
    }
    if dialect.named_items {
        tags.remove("AttackTime");
        name_items(&mut tags);
    }
    if let (Some(_), Ok(health)) = (dialect.version, tags.int::<i16>("Health")) {
        tags.extend(compound! { "Health" => f32::from(health) });
    }
    if dialect.namespaced_ids {
        let id = split_off_variant(&mut tags);
        tags.extend(compound! { "id" => namespaced(&id, ENTITY_IDS) });
    }
    tags
}

/// Takes out the tags that made a mob a variant before Java 1.11, and gives the id of that variant.
fn split_off_variant(tags: &mut Compound) -> String {
    let id = tags.text("id").unwrap_or_default().to_owned();
    let mut take = |name: &str| tags.remove(name).and_then(|tag| tag.as_integer()).unwrap_or(0);
    let variant = match &*id {
        "Guardian" if take("Elder") != 0 => "ElderGuardian",
        "EntityHorse" if take("Type") == 1 => "Donkey",
        "Zombie" if take("IsVillager") != 0 => {
            let profession = take("VillagerProfession") as i32;
            tags.remove("ZombieType");
            tags.extend(compound! { "Profession" => profession, "ConversionTime" => -1 });
            "ZombieVillager"
        }
        _ => return id,
    };
    variant.to_owned()
}

pub(super) fn upgrade_block_entity(mut tags: Compound, dialect: &Dialect) -> Compound {
    if !dialect.named_items {
        return tags;
    }
    let id = tags.text("id").unwrap_or_default().to_owned();
    name_items(&mut tags);
    if CONTAINERS.contains(&&*id) {
        tags.entry("Lock".to_owned()).or_insert("".into());
    }
    if let (Some(_), Ok(mob)) = (dialect.version, tags.text("EntityId")) {
        let mob = compound! { "id" => entity_id(mob, dialect) };
        let potential: Tag = compound! { "Entity" => mob.clone(), "Weight" => 1 }.into();
        tags.remove("EntityId");
        tags.extend(compound! { "SpawnData" => mob, "SpawnPotentials" => vec![potential] });
    }
    if dialect.namespaced_ids {
        tags.extend(compound! { "id" => namespaced(&id, BLOCK_ENTITY_IDS) });
    }
    tags
}

pub(super) fn upgrade_tick(mut tags: Compound, dialect: &Dialect) -> Compound {
    if let Some(block) = tags.get_mut("i").filter(|_| dialect.named_items) {
        name_item(block);
    }
    tags
}

/// Names the items of a container, an item frame or a flower pot.
fn name_items(holder: &mut Compound) {
    let name_stack = |stack: &mut Tag| match stack {
        Tag::Compound(stack) => stack.get_mut("id").into_iter().for_each(name_item),
        id => name_item(id),
    };
    holder.get_mut("Item").into_iter().for_each(name_stack);
    if let Some(Tag::List(stacks)) = holder.get_mut("Items") {
        stacks.iter_mut().for_each(name_stack);
    }
}

/// Turns the number of an item or a block into its name. A mod's has none, and the game still reads its number.
fn name_item(id: &mut Tag) {
    let number = id.as_integer().and_then(|number| number.try_into().ok());
    if let Some(name) = number.and_then(|number| Item(number).id_name()) {
        *id = name.into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_convert_both_ways() {
        for (old, new) in [("CaveSpider", "minecraft:cave_spider"), ("Ozelot", "minecraft:ocelot"), ("a:B", "a:B")] {
            assert_eq!((namespaced(old, ENTITY_IDS), old_id(new, ENTITY_IDS)), (new.to_owned(), old.to_owned()));
        }
    }
}
