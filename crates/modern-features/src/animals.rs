//! The animals that the game adds to a chunk of the Overworld as it finishes it.
//!
//! These are an estimate. No save confirms them, the room that an animal needs is taken as two free blocks, and each has
//! its kind's usual colour and variant, which the game draws from an RNG that the seed does not fix.

use worldloom_gamedata::Id;
use worldloom_model::Entity;
use worldloom_modern_terrain::Terrain;
use worldloom_noise::JavaRandom;

use crate::chunk::ProtoChunk;
use crate::prelude::*;

/// The animals that stand on other blocks than those of the tag `animals_spawnable_on`, each with its own tag.
const GROUNDS: [(&str, &str); 10] = [
    ("armadillo", "armadillo_spawnable_on"),
    ("camel", "camels_spawnable_on"),
    ("fox", "foxes_spawnable_on"),
    ("frog", "frogs_spawnable_on"),
    ("goat", "goats_spawnable_on"),
    ("mooshroom", "mooshrooms_spawnable_on"),
    ("parrot", "parrots_spawnable_on"),
    ("rabbit", "rabbits_spawnable_on"),
    ("turtle", "sand"),
    ("wolf", "wolves_spawnable_on"),
];

/// The most animals in a group, and the highest chance of another group, that a pack may ask for.
const LARGEST_GROUP: i32 = 256;
const HIGHEST_CHANCE: f32 = 0.999;

struct Species {
    id: Id,
    weight: i32,
    /// The fewest and the most in a group.
    group: [i32; 2],
    ground: StateSet,
    heightmap: HeightmapKind,
}

impl Species {
    fn read(json: &Json, reader: &Reader) -> Result<Self> {
        let id = json.get("type")?.id()?;
        let name = id.stock_path().unwrap_or_default();
        let tag = GROUNDS.iter().find(|(animal, _)| *animal == name).map_or("animals_spawnable_on", |(_, tag)| tag);
        let mut ground = reader.tag_named(tag)?;
        if name == "polar_bear" {
            ground = ground.union(&reader.tag_named("polar_bears_spawnable_on_alternate")?);
        }
        let count = |key| json.whole(key, 0..=i32::MAX).map(|count| count.min(LARGEST_GROUP));
        Ok(Self {
            weight: json.whole("weight", 0..=i32::MAX)?.min(1 << 20),
            group: [count("minCount")?, count("maxCount")?],
            heightmap: if name == "parrot" {
                HeightmapKind::MotionBlocking
            } else {
                HeightmapKind::MotionBlockingNoLeaves
            },
            ground,
            id,
        })
    }

    /// The place in a column at which the animal can stand.
    fn place_in(&self, chunk: &ProtoChunk, [x, z]: [i32; 2]) -> Option<BlockPos> {
        let pos = chunk.pos().block(x, chunk.height(self.heightmap, x, z), z);
        let is_free = |pos| !chunk.get(pos).blocks_motion() && chunk.get(pos).fluid() == Fluid::Empty;
        (self.ground.contains(chunk.get(pos.below())) && is_free(pos) && is_free(pos.above())).then_some(pos)
    }
}

/// The animals of one biome.
#[derive(Default)]
pub(crate) struct Fauna {
    /// The chance of a group, and after each group of another.
    chance: f32,
    species: Vec<Species>,
}

impl Fauna {
    pub(crate) fn read(biome: &Json, reader: &Reader) -> Result<Self> {
        let Some(list) = biome.optional("spawners").and_then(|it| it.optional("creature")) else {
            return Ok(Self::default());
        };
        let chance = biome.float_or("creature_spawn_probability", 0.1)?.min(HIGHEST_CHANCE);
        Ok(Self { chance, species: list.list(|it| Species::read(it, reader))? })
    }

    /// The animals of a chunk whose north-west corner has this biome.
    pub(crate) fn spawn(&self, terrain: &Terrain, chunk: &ProtoChunk) -> Vec<Entity> {
        let mut random = JavaRandom::new(terrain.seed());
        let corner = chunk.pos().block(0, 0, 0);
        let [along_x, along_z] = [corner.x, corner.z].map(|at| i64::from(at).wrapping_mul(random.next_long() | 1));
        let random = &mut JavaRandom::new(along_x.wrapping_add(along_z) ^ terrain.seed());
        let mut animals = Vec::new();
        while random.chance(self.chance) {
            let mut drawn =
                Draws::next_int(random, self.species.iter().fold(0, |sum, it| it.weight.saturating_add(sum)));
            let is_drawn = |species: &&Species| {
                drawn -= species.weight;
                drawn < 0
            };
            let Some(species) = self.species.iter().find(is_drawn) else { break };
            add_group(species, chunk, random, &mut animals);
        }
        animals
    }
}

/// Each animal has four tries, and each try lies a few steps from the last.
fn add_group(species: &Species, chunk: &ProtoChunk, random: &mut impl Draws, animals: &mut Vec<Entity>) {
    let count = random.between(species.group[0], species.group[1]);
    let first = [(); 2].map(|()| random.next_int(16));
    let mut column = first;
    for _ in 0..count {
        for _ in 0..4 {
            let place = species.place_in(chunk, column);
            if let Some(pos) = place {
                let mut animal = Entity::standing_at(species.id.as_str(), pos);
                animal.yaw = random.next_float() * 360.0;
                animals.push(animal);
            }
            column = column.map(|at| at + random.scatter(5));
            while !column.iter().all(|at| (0..16).contains(at)) {
                column = first.map(|at| at + random.scatter(5));
            }
            if place.is_some() {
                break;
            }
        }
    }
}
