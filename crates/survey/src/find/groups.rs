//! Groups of biomes, such as `any ocean`.

use worldloom_layers::BiomeSet;
use worldloom_model::{Biome, same_name};

use super::land::Land;

/// The groups that the help names. Any other word of a biome's name makes a group too.
pub(super) const COMMON_GROUPS: &str =
    "ocean, water, land, forest, jungle, taiga, badlands, swamp, snowy, mountain, cave";

/// The members of a group that lack its word in their names.
const FURTHER_MEMBERS: [(&str, &[&str]); 3] =
    [("water", &["ocean", "river"]), ("mountain", &["peaks", "slopes", "meadow", "grove"]), ("cave", &["deep_dark"])];

/// The members of a group in a world: the biomes that have its word, singular or plural, in any of their names.
pub(super) fn members(land: &Land, group: &str) -> BiomeSet {
    let world = &land.template;
    let named = BiomeSet::from_iter(land.biomes().iter().filter(|&it| !world.biome_table().get(it).name.is_empty()));
    let is_word = |word: &str| same_name(singular(word), singular(&group.to_lowercase()));
    if is_word("biome") {
        return named;
    }
    if is_word("land") {
        return named & !members(land, "water");
    }
    let further = FURTHER_MEMBERS.iter().filter(|(name, _)| is_word(name)).flat_map(|(_, words)| *words);
    let answers = |word: &str| is_word(word) || further.clone().any(|it| *it == word);
    let is_member = |&biome: &Biome| {
        let own = &world.biome_table().get(biome).name;
        let mut names = biome.names().iter().copied().chain([&**own]);
        names.any(|name| answers(name) || name.split(['_', ':', '/']).any(answers))
    };
    named.iter().filter(is_member).collect()
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').unwrap_or(word)
}
