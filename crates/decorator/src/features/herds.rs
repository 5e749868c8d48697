//! The animals that a new world starts with.

use worldloom_levelsource::Level;
use worldloom_model::{Biome, BiomeDef, Block, BlockKind, BlockPos, Entity, MobCategory, MobSpawn, Tag};
use worldloom_noise::JavaRandom;

use crate::Feature;
use crate::loot::pick_weighted;
use crate::rules::DecorationRules;

/// Herds of the window's biome, about one in ten windows.
///
/// The seed fixes where a herd starts. The game picks the species with an RNG that the seed does not fix, so here a
/// second RNG, seeded from the window's, picks it.
#[derive(Clone, Copy, Debug, Default)]
pub struct HerdFeature;

impl Feature for HerdFeature {
    fn place(&self, level: &mut Level, random: &mut JavaRandom, _: BlockPos) -> bool {
        use MobCategory::{Chicken, Creature, Mooshroom, Wolf};
        let is_animal = |spawn: &&MobSpawn| matches!(spawn.category, Creature | Chicken | Wolf | Mooshroom);
        let biome = level.centre_biome();
        let is_polar = matches!(biome, Biome::SNOWY_PLAINS | Biome::SNOWY_MOUNTAINS | Biome::ICE_SPIKES);
        let chance = if is_polar && DecorationRules::at(level).sparse_polar_herds { 0.07 } else { 0.1 };
        let mut side = JavaRandom::new(random.state() as i64);
        let mut placed = false;
        while level.biome_def(biome).mobs.iter().any(|spawn| is_animal(&spawn)) && random.next_float() < chance {
            let animals = level.biome_def(biome).mobs.iter().filter(is_animal);
            let Some(spawn) = pick_weighted(&mut side, animals, |spawn| spawn.weight).cloned() else { break };
            placed |= place_herd(level, random, &mut side, &spawn);
        }
        placed
    }
}

fn place_herd(level: &mut Level, random: &mut JavaRandom, side: &mut JavaRandom, spawn: &MobSpawn) -> bool {
    let bounds = level.bounds();
    let size = i32::from(spawn.min) + random.next_int(i32::from(spawn.max.saturating_sub(spawn.min)) + 1);
    let start = bounds.min.offset(random.next_int(16), 0, random.next_int(16));
    let wander = |random: &mut JavaRandom, from: BlockPos| {
        from.offset(random.next_int(5) - random.next_int(5), 0, random.next_int(5) - random.next_int(5))
    };
    let (mut column, mut placed) = (start, false);
    for _ in 0..size {
        for _ in 0..4 {
            let feet = column.with_y(level.top_solid_or_liquid(column.x, column.z));
            let fits = can_stand(level, feet);
            if fits {
                let mut animal = Entity::standing_at(&spawn.mob, feet);
                animal.yaw = random.next_float() * 360.0;
                pick_variant(&mut animal, level.biome_def(level.biome(feet.x, feet.z)), side);
                level.add_entity(animal);
            }
            column = wander(random, column);
            while !bounds.contains(column) {
                column = wander(random, start);
            }
            if fits {
                placed = true;
                break;
            }
        }
    }
    placed
}

fn can_stand(level: &Level, feet: BlockPos) -> bool {
    let is_wall = |pos: BlockPos| level.def(pos).opaque_cube && level.material(pos).is_opaque();
    is_wall(feet.below())
        && level.kind(feet.below()) != BlockKind::BEDROCK
        && !level.material(feet).is_liquid()
        && !is_wall(feet)
        && !is_wall(feet.above())
}

fn pick_variant(animal: &mut Entity, biome: &BiomeDef, side: &mut JavaRandom) {
    match animal.id.as_str() {
        "Sheep" => {
            let [white, pink, grey, light_grey, brown, black]: [i8; 6] = [0, 6, 7, 8, 12, 15];
            let colour = match side.next_int(100) {
                0..5 => black,
                5..10 => grey,
                10..15 => light_grey,
                15..18 => brown,
                _ if side.one_in(500) => pink,
                _ => white,
            };
            animal.tags.insert("Color".to_owned(), colour.into());
        }
        "EntityHorse" => {
            let (coat, markings) = (side.next_int(7), side.next_int(5));
            animal.tags.insert("Variant".to_owned(), (coat | markings << 8).into());
        }
        "Rabbit" => {
            let [brown, white, black, spotted, gold, salt_and_pepper] = [0, 1, 2, 3, 4, 5];
            let coat = match side.next_int(100) {
                _ if biome.top == Block::SAND => gold,
                0..80 if biome.temperature <= 0.0 => white,
                _ if biome.temperature <= 0.0 => spotted,
                0..50 => brown,
                50..90 => salt_and_pepper,
                _ => black,
            };
            animal.tags.insert("RabbitType".to_owned(), Tag::Int(coat));
        }
        "Llama" | "Parrot" => {
            let variants = if animal.id == "Llama" { 4 } else { 5 };
            animal.tags.insert("Variant".to_owned(), side.next_int(variants).into());
        }
        _ => {}
    }
}
