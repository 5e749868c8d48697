//! Which mobs spawn where.

use std::borrow::Cow;

use crate::names::named_enum;
use crate::{Biome, Game, Versions};

named_enum! {
    /// A spawn list from which the game picks mobs, with its own mob cap.
    #[non_exhaustive]
    MobCategory, "mob category" {
        /// Hostile mobs, and ocelots.
        Monster = "monster",
        /// Animals. The herds that spawn during world generation come from this list.
        Creature = "creature",
        /// Squid.
        Water = "water",
        /// Bats.
        Ambient = "ambient",
        /// On consoles, chickens have a list of their own.
        Chicken = "chicken",
        /// On consoles, wolves have a list of their own.
        Wolf = "wolf",
        /// On consoles, mooshrooms have a list of their own.
        Mooshroom = "mooshroom",
    }
}

/// One entry of a spawn list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MobSpawn {
    /// The spawn list that the entry is on.
    pub category: MobCategory,
    /// The mob's id in a save, such as `Sheep` or `PigZombie`.
    pub mob: Cow<'static, str>,
    /// The entry's weight in random picks from its list.
    pub weight: u16,
    /// The smallest group.
    pub min: u8,
    /// The largest group.
    pub max: u8,
}

impl MobSpawn {
    /// An entry for groups of `min` to `max`.
    pub const fn new(category: MobCategory, mob: &'static str, weight: u16, min: u8, max: u8) -> Self {
        Self { category, mob: Cow::Borrowed(mob), weight, min, max }
    }
}

/// The differences between releases' spawn lists.
struct MobRules {
    bats: bool,
    swamp_slimes: bool,
    horses: bool,
    /// Chickens, wolves and mooshrooms each have a list of their own.
    own_lists: bool,
    /// Extreme hills have no herds.
    bare_hills: bool,
}

const EARLY: MobRules =
    MobRules { bats: false, swamp_slimes: false, horses: false, own_lists: false, bare_hills: false };
const JAVA_1_4: MobRules = MobRules { bats: true, swamp_slimes: true, ..EARLY };
const MOB_RULES: Versions<MobRules> = Versions::new(
    &[
        (Game::beta(1, 5, 0), EARLY),
        (Game::java(1, 0, 0), EARLY),
        (Game::java(1, 4, 0), JAVA_1_4),
        (Game::java(1, 6, 0), MobRules { horses: true, ..JAVA_1_4 }),
        (Game::console(12), MobRules { own_lists: true, bare_hills: true, ..EARLY }),
    ],
    &[Game::beta(1, 8, 1), Game::java(1, 6, 4), Game::console(30)],
);

/// A biome's spawn lists, in the game's order, which weighted picks depend on.
///
/// Saves show which biomes have herds, and of what size. The weights and the other lists are estimates.
pub(crate) fn stock(game: Game, biome: Biome) -> Vec<MobSpawn> {
    use MobCategory::{Ambient, Chicken, Creature, Monster, Mooshroom, Water, Wolf};
    let Some(rules) = MOB_RULES.get(game) else { return Vec::new() };
    let own_list = |category| if rules.own_lists { category } else { Creature };
    let bats = rules.bats.then_some(MobSpawn::new(Ambient, "Bat", 10, 8, 8));
    let only = |mobs: &[MobSpawn]| mobs.to_vec();

    let mut mobs = vec![
        MobSpawn::new(Creature, "Sheep", 12, 4, 4),
        MobSpawn::new(Creature, "Pig", 10, 4, 4),
        MobSpawn::new(own_list(Chicken), "Chicken", 10, 4, 4),
        MobSpawn::new(Creature, "Cow", 8, 4, 4),
    ];
    mobs.extend(["Spider", "Zombie", "Skeleton", "Creeper", "Slime"].map(|mob| MobSpawn::new(Monster, mob, 10, 4, 4)));
    mobs.extend([MobSpawn::new(Monster, "Enderman", 1, 1, 4), MobSpawn::new(Water, "Squid", 10, 4, 4)]);
    mobs.extend(bats.clone());
    match biome {
        Biome::NETHER_WASTES => {
            mobs = only(&[
                MobSpawn::new(Monster, "Ghast", 50, 4, 4),
                MobSpawn::new(Monster, "PigZombie", 100, 4, 4),
                MobSpawn::new(Monster, "LavaSlime", 1, 4, 4),
            ]);
        }
        Biome::THE_END => mobs = only(&[MobSpawn::new(Monster, "Enderman", 10, 4, 4)]),
        Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE => {
            mobs = only(&[MobSpawn::new(own_list(Mooshroom), "MushroomCow", 8, 4, 8)]);
            mobs.extend(bats);
        }
        Biome::OCEAN
        | Biome::FROZEN_OCEAN
        | Biome::RIVER
        | Biome::FROZEN_RIVER
        | Biome::DESERT
        | Biome::DESERT_HILLS
        | Biome::BEACH => mobs.retain(|entry| !matches!(entry.category, Creature | Chicken)),
        Biome::WINDSWEPT_HILLS | Biome::MOUNTAIN_EDGE if rules.bare_hills => {
            mobs.retain(|entry| entry.category != Creature)
        }
        Biome::PLAINS if rules.horses => mobs.push(MobSpawn::new(Creature, "EntityHorse", 5, 2, 6)),
        Biome::SWAMP if rules.swamp_slimes => mobs.push(MobSpawn::new(Monster, "Slime", 1, 1, 1)),
        Biome::FOREST | Biome::WOODED_HILLS => mobs.push(MobSpawn::new(own_list(Wolf), "Wolf", 5, 4, 4)),
        Biome::TAIGA | Biome::TAIGA_HILLS => mobs.push(MobSpawn::new(own_list(Wolf), "Wolf", 8, 4, 4)),
        Biome::JUNGLE | Biome::JUNGLE_HILLS => {
            mobs.extend([MobSpawn::new(Monster, "Ozelot", 2, 1, 1), MobSpawn::new(Creature, "Chicken", 10, 4, 4)]);
        }
        _ => {}
    }
    mobs
}
