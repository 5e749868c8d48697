//! Which mobs spawn where, from Java 1.7 to 1.12 and on the late consoles.

use crate::MobCategory::{Ambient, Creature, Monster, Water};
use crate::{Biome, Game, MobSpawn, Versions};

/// The mobs that only some of these releases have.
struct NewMobs {
    /// Rabbits live wherever sheep do.
    rabbits_everywhere: bool,
    /// Rabbits live in deserts, taigas, flower forests and snow.
    rabbits_in_their_biomes: bool,
    /// Polar bears, and endermen and more magma cubes in the Nether.
    polar_bears: bool,
    /// Llamas, and donkeys as a mob of their own.
    llamas: bool,
    parrots: bool,
}

const JAVA_1_7: NewMobs = NewMobs {
    rabbits_everywhere: false,
    rabbits_in_their_biomes: false,
    polar_bears: false,
    llamas: false,
    parrots: false,
};
const JAVA_1_9: NewMobs = NewMobs { rabbits_in_their_biomes: true, ..JAVA_1_7 };
const JAVA_1_10: NewMobs = NewMobs { polar_bears: true, ..JAVA_1_9 };
const JAVA_1_11: NewMobs = NewMobs { llamas: true, ..JAVA_1_10 };
const NEW_MOBS: Versions<NewMobs> = Versions::new(
    &[
        (Game::java(1, 7, 0), JAVA_1_7),
        (Game::java(1, 8, 0), NewMobs { rabbits_everywhere: true, ..JAVA_1_7 }),
        (Game::java(1, 9, 0), JAVA_1_9),
        (Game::java(1, 10, 0), JAVA_1_10),
        (Game::java(1, 11, 0), JAVA_1_11),
        (Game::java(1, 12, 0), NewMobs { parrots: true, ..JAVA_1_11 }),
        (Game::console(31), NewMobs { rabbits_everywhere: true, ..JAVA_1_7 }),
        (Game::console(43), JAVA_1_10),
        (Game::console(54), JAVA_1_11),
    ],
    &[Game::java(1, 12, 2), Game::console(75)],
);

/// A biome's spawn lists in the game's order, or `None` in another game. The weights are estimates.
pub(crate) fn stock(game: Game, biome: Biome) -> Option<Vec<MobSpawn>> {
    let new = NEW_MOBS.get(game)?;
    let mut mobs = animals(new, biome);
    mobs.extend(others(new, biome));
    Some(mobs)
}

/// The biome of which this one is a mutation, or else itself.
const fn unmutated(biome: Biome) -> Biome {
    Biome(biome.0 & 127)
}

fn animals(new: &NewMobs, biome: Biome) -> Vec<MobSpawn> {
    let herd = |is_there: bool, mob, weight, min, max| is_there.then(|| MobSpawn::new(Creature, mob, weight, min, max));
    let rabbits = |weight| herd(new.rabbits_in_their_biomes, "Rabbit", weight, 2, 3);
    let farm = [
        herd(true, "Sheep", 12, 4, 4),
        herd(new.rabbits_everywhere, "Rabbit", 10, 3, 3),
        herd(true, "Pig", 10, 4, 4),
        herd(true, "Chicken", 10, 4, 4),
        herd(true, "Cow", 8, 4, 4),
    ];
    let (has_farm, own) = match unmutated(biome) {
        _ if biome == Biome::FLOWER_FOREST => (true, vec![rabbits(4)]),
        Biome::PLAINS => (true, vec![herd(true, "EntityHorse", 5, 2, 6), herd(new.llamas, "Donkey", 1, 1, 3)]),
        Biome::SAVANNA | Biome::SAVANNA_PLATEAU => {
            let llamas = herd(new.llamas && biome == Biome::SAVANNA_PLATEAU, "Llama", 8, 4, 4);
            (true, vec![herd(true, "EntityHorse", 1, 2, 6), herd(new.llamas, "Donkey", 1, 1, 1), llamas])
        }
        Biome::WINDSWEPT_HILLS | Biome::MOUNTAIN_EDGE | Biome::WINDSWEPT_FOREST => {
            (true, vec![herd(new.llamas, "Llama", 5, 4, 6)])
        }
        Biome::FOREST | Biome::WOODED_HILLS => (true, vec![herd(true, "Wolf", 5, 4, 4)]),
        Biome::TAIGA
        | Biome::TAIGA_HILLS
        | Biome::SNOWY_TAIGA
        | Biome::SNOWY_TAIGA_HILLS
        | Biome::OLD_GROWTH_PINE_TAIGA
        | Biome::GIANT_TREE_TAIGA_HILLS => (true, vec![herd(true, "Wolf", 8, 4, 4), rabbits(4)]),
        Biome::JUNGLE | Biome::JUNGLE_HILLS | Biome::SPARSE_JUNGLE => {
            (true, vec![herd(new.parrots, "Parrot", 40, 1, 2), herd(true, "Chicken", 10, 4, 4)])
        }
        Biome::SWAMP | Biome::BIRCH_FOREST | Biome::BIRCH_FOREST_HILLS | Biome::DARK_FOREST => (true, Vec::new()),
        Biome::DESERT | Biome::DESERT_HILLS => (false, vec![rabbits(4)]),
        Biome::SNOWY_PLAINS | Biome::SNOWY_MOUNTAINS => {
            (false, vec![rabbits(10), herd(new.polar_bears, "PolarBear", 1, 1, 2)])
        }
        Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE => (false, vec![herd(true, "MushroomCow", 8, 4, 8)]),
        _ => (false, Vec::new()),
    };
    farm.into_iter().filter(|_| has_farm).chain(own).flatten().collect()
}

fn others(new: &NewMobs, biome: Biome) -> Vec<MobSpawn> {
    let monster = |mob, weight, min, max| MobSpawn::new(Monster, mob, weight, min, max);
    let bats = MobSpawn::new(Ambient, "Bat", 10, 8, 8);
    match biome {
        Biome::THE_VOID => Vec::new(),
        Biome::THE_END => vec![monster("Enderman", 10, 4, 4)],
        Biome::MUSHROOM_FIELDS | Biome::MUSHROOM_FIELD_SHORE => vec![bats],
        Biome::NETHER_WASTES => {
            let magma_cubes = monster("LavaSlime", if new.polar_bears { 2 } else { 1 }, 4, 4);
            let mut mobs = vec![monster("Ghast", 50, 4, 4), monster("PigZombie", 100, 4, 4), magma_cubes];
            mobs.extend(new.polar_bears.then(|| monster("Enderman", 1, 4, 4)));
            mobs
        }
        _ => {
            let common = ["Spider", "Zombie", "Skeleton", "Creeper", "Slime"];
            let mut mobs = common.map(|mob| monster(mob, 100, 4, 4)).to_vec();
            mobs.extend([monster("Enderman", 10, 1, 4), monster("Witch", 5, 1, 1)]);
            mobs.extend([MobSpawn::new(Water, "Squid", 10, 4, 4), bats]);
            match unmutated(biome) {
                Biome::SWAMP => mobs.push(monster("Slime", 1, 1, 1)),
                Biome::JUNGLE | Biome::JUNGLE_HILLS => mobs.push(monster("Ozelot", 2, 1, 1)),
                _ => {}
            }
            mobs
        }
    }
}
