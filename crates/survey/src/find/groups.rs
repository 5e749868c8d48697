//! Groups of biomes, such as `any ocean`.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, same_name};
use worldloom_world::World;

use crate::locate::possible_biomes;

/// The groups that the help names. Any other word of a biome's name makes a group too.
pub(super) const COMMON_GROUPS: &str =
    "ocean, water, land, forest, jungle, taiga, badlands, swamp, snowy, mountain, cave";

/// The members of a group that lack its word in their names.
const FURTHER_MEMBERS: [(&str, &[&str]); 3] =
    [("water", &["ocean", "river"]), ("mountain", &["peaks", "slopes", "meadow", "grove"]), ("cave", &["deep_dark"])];

/// The biomes that a world's seeds can have.
fn occurring(world: &World) -> BiomeSet {
    let named = possible_biomes(world).iter().filter(|&biome| !world.biome_table().get(biome).name.is_empty());
    named.collect()
}

/// The members of a group in a world: the biomes that have its word, singular or plural, in any of their names.
pub(super) fn members(world: &World, group: &str) -> BiomeSet {
    let is_word = |word: &str| same_name(singular(word), singular(&group.to_lowercase()));
    if is_word("biome") {
        return occurring(world);
    }
    if is_word("land") {
        return occurring(world) & !members(world, "water");
    }
    let further = FURTHER_MEMBERS.iter().filter(|(name, _)| is_word(name)).flat_map(|(_, words)| *words);
    let answers = |word: &str| is_word(word) || further.clone().any(|it| *it == word);
    let is_member = |&biome: &Biome| {
        let own = &world.biome_table().get(biome).name;
        let mut names = biome.names().iter().copied().chain([&**own]);
        names.any(|name| answers(name) || name.split(['_', ':', '/']).any(answers))
    };
    occurring(world).iter().filter(is_member).collect()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}
