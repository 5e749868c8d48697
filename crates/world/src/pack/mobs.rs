//! Mobs, by any name that they have had.

use worldloom_model::MobCategory::{Ambient, Creature, Monster, Water};
use worldloom_model::{BiomeTable, Game, MobCategory, MobSpawn};

use super::value::{Result, Value};

/// Each mob's id in a save, its usual spawn category, and its names in later releases.
const MOBS: &[(&str, MobCategory, &[&str])] = &[
    ("Bat", Ambient, &[]),
    ("Blaze", Monster, &[]),
    ("CaveSpider", Monster, &[]),
    ("Chicken", Creature, &[]),
    ("Cow", Creature, &[]),
    ("Creeper", Monster, &[]),
    ("Enderman", Monster, &[]),
    ("EntityHorse", Creature, &["horse"]),
    ("Ghast", Monster, &[]),
    ("LavaSlime", Monster, &["magma_cube"]),
    ("MushroomCow", Creature, &["mooshroom"]),
    ("Ozelot", Creature, &["ocelot"]),
    ("Pig", Creature, &[]),
    ("PigZombie", Monster, &["zombie_pigman", "zombified_piglin"]),
    ("Sheep", Creature, &[]),
    ("Silverfish", Monster, &[]),
    ("Skeleton", Monster, &[]),
    ("Slime", Monster, &[]),
    ("SnowMan", Creature, &["snow_golem"]),
    ("Spider", Monster, &[]),
    ("Squid", Water, &[]),
    ("Villager", Creature, &[]),
    ("VillagerGolem", Creature, &["iron_golem"]),
    ("Witch", Monster, &[]),
    ("Wolf", Creature, &[]),
    ("Zombie", Monster, &[]),
];

/// The animals that came after Java 1.6. A game has one if any of its biomes spawns it.
const LATER_ANIMALS: [&str; 5] = ["Donkey", "Llama", "Parrot", "PolarBear", "Rabbit"];

/// Reads a mob's name, and returns its id in a save and its usual spawn category.
pub(super) fn mob(value: Value, game: Game) -> Result<(&'static str, MobCategory)> {
    let names = MOBS.iter().flat_map(|(id, list, later)| later.iter().chain([id]).map(|name| (*name, (*id, *list))));
    let later = LATER_ANIMALS.map(|id| (id, (id, Creature)));
    let (id, list) = value.choice("mob", &names.chain(later).collect::<Vec<_>>())?;
    let spawns_it = || BiomeTable::stock(game).iter().any(|(_, def)| def.mobs.iter().any(|spawn| spawn.mob == id));
    if LATER_ANIMALS.contains(&id) && !spawns_it() {
        return Err(value.error(format!("{game} has no mob {id}\nhint: choose another mob, or a later game")));
    }
    Ok((id, list))
}

/// Reads one entry of a biome's `mobs`.
pub(super) fn spawn(entry: Value, game: Game) -> Result<MobSpawn> {
    let entry = entry.table(&["mob", "weight", "group", "list"])?;
    let (id, list) = mob(entry.need("mob")?, game)?;
    let weight = entry.read("weight", |weight| weight.whole(1..=1000))?.unwrap_or(10);
    let group = entry.read("group", |group| group.range(1..=16))?.unwrap_or(4..=4);
    Ok(MobSpawn::new(entry.read("list", Value::parse)?.unwrap_or(list), id, weight, *group.start(), *group.end()))
}
