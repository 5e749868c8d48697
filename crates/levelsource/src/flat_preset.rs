//! Java's superflat presets.

use std::fmt;

use worldloom_model::{Biome, BiomeTable, Block, BlockTable, Chunk, same_name};

/// The options of one feature: each one's name and its least and greatest value.
type Options = &'static [(&'static str, f64, f64)];

/// Grids leave 8 chunks between their cells, so 9 is the smallest that has room for anything.
const DISTANCE: (&str, f64, f64) = ("distance", 9.0, 4096.0);

const FEATURES: &[(&str, Options)] = &[
    ("village", &[("size", 0.0, 64.0), DISTANCE]),
    ("mineshaft", &[("chance", 0.0, 1.0)]),
    ("stronghold", &[("count", 1.0, 1024.0), ("distance", 1.0, 4096.0), ("spread", 1.0, 1024.0)]),
    ("biome_1", &[DISTANCE]),
    ("dungeon", &[]),
    ("decoration", &[]),
    ("lake", &[]),
    ("lava_lake", &[]),
];

/// The features that came after Java 1.7, by the names that `locate` uses. They have no options.
#[rustfmt::skip]
const LATER_FEATURES: &[&str] = &[
    "monument", "desert_pyramid", "jungle_pyramid", "swamp_hut", "igloo", "pillager_outpost", "mansion", "shipwreck",
    "ocean_ruin", "buried_treasure", "ruined_portal", "ancient_city", "trail_ruins", "trial_chambers", "abandoned_camp",
];

/// A superflat world: `version;layers;biome;features`.
///
/// ```
/// use worldloom_levelsource::FlatPreset;
/// use worldloom_model::{Biome, BiomeTable, BlockTable, Game};
///
/// let biomes = BiomeTable::stock(Game::java(1, 6, 4));
/// let preset = FlatPreset::parse("2;7,3x1,52x24;2;village(size=2),lake", BlockTable::stock(), &biomes)?;
/// assert_eq!((preset.layers.len(), preset.biome), (56, Biome::DESERT));
/// assert_eq!(preset.feature("village").and_then(|village| village.option("size")), Some(2.0));
/// # Ok::<(), worldloom_levelsource::PresetError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlatPreset {
    /// The block of each layer, from y 0 up.
    pub layers: Vec<Block>,
    /// The one biome.
    pub biome: Biome,
    /// The structures and features that the preset turns on.
    pub features: Vec<FlatFeature>,
}

/// A structure or feature that a superflat preset turns on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FlatFeature {
    /// `village`, `mineshaft`, `stronghold`, `biome_1` (temples and huts), `dungeon`, `decoration`, `lake` or
    /// `lava_lake`. In later games, also a kind of structure such as `monument`.
    pub name: &'static str,
    /// The options that the preset gives the feature, as names and values.
    pub options: Vec<(&'static str, f64)>,
}

impl FlatFeature {
    /// The value of an option, if the preset gives one.
    pub fn option(&self, name: &str) -> Option<f64> {
        self.options.iter().rfind(|(given, _)| *given == name).map(|(_, value)| *value)
    }
}

/// A preset that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "superflat preset, {place}: {problem}\nhint: a preset is version;layers;biome;features, as in 2;7,2x3,2;1;village"
)]
pub struct PresetError {
    place: String,
    problem: String,
}

fn error(place: impl Into<String>, problem: impl ToString) -> PresetError {
    PresetError { place: place.into(), problem: problem.to_string() }
}

impl Default for FlatPreset {
    /// `2;7,2x3,2;1;village`: bedrock, two layers of dirt and grass, in plains with villages.
    fn default() -> Self {
        let features = vec![FlatFeature { name: "village", options: Vec::new() }];
        Self { layers: vec![Block::BEDROCK, Block::DIRT, Block::DIRT, Block::GRASS], biome: Biome::PLAINS, features }
    }
}

impl FlatPreset {
    /// Reads a preset. Blocks and biomes go by id or by name, so the later forms (`2*minecraft:dirt`, no version) work
    /// too. As in the game, what is left off the end is the default's, and so is an empty preset.
    pub fn parse(text: &str, blocks: &BlockTable, biomes: &BiomeTable) -> Result<Self, PresetError> {
        Self::parse_with(text, blocks, biomes, &[])
    }

    /// Reads a preset as [`parse`](Self::parse) does, in a game that has the `later` kinds of structure too.
    pub fn parse_with(
        text: &str,
        blocks: &BlockTable,
        biomes: &BiomeTable,
        later: &[&'static str],
    ) -> Result<Self, PresetError> {
        let parts = parts(text)?;
        let layers = parts.first().map(|layers| parse_layers(layers, blocks)).transpose()?;
        Self::over_layers(layers.unwrap_or(Self::default().layers), &parts, biomes, later)
    }

    /// Reads a preset of a game whose blocks we lack. The layers are passed over, and later structures may be named.
    pub fn parse_without_layers(text: &str, biomes: &BiomeTable) -> Result<Self, PresetError> {
        Self::over_layers(vec![Block::AIR], &parts(text)?, biomes, LATER_FEATURES)
    }

    /// The features of any game's preset, or those of the list `default` if the preset leaves them off.
    pub fn listed_features(text: &str, default: &str) -> Result<Vec<FlatFeature>, PresetError> {
        parse_features(parts(text)?.get(2).unwrap_or(&default), LATER_FEATURES)
    }

    fn over_layers(
        layers: Vec<Block>,
        parts: &[&str],
        biomes: &BiomeTable,
        later: &[&'static str],
    ) -> Result<Self, PresetError> {
        let mut preset = Self { layers, ..Self::default() };
        if let Some(biome) = parts.get(1).filter(|biome| !biome.is_empty()) {
            preset.biome = biomes.find(biome).map_err(|unknown| error("biome", unknown))?;
        }
        if let Some(features) = parts.get(2) {
            preset.features = parse_features(features, later)?;
        }
        Ok(preset)
    }

    /// The feature of this name, if the preset has it.
    pub fn feature(&self, name: &str) -> Option<&FlatFeature> {
        self.features.iter().rfind(|feature| feature.name == name)
    }
}

/// The preset by numbers, the one form that every game from Java 1.4 to 1.12 reads.
impl fmt::Display for FlatPreset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layer = |run: &[Block]| {
            let count = if run.len() > 1 { format!("{}x", run.len()) } else { String::new() };
            let data = if run[0].data() > 0 { format!(":{}", run[0].data()) } else { String::new() };
            format!("{count}{}{data}", run[0].id())
        };
        let feature = |feature: &FlatFeature| {
            let name = if feature.name == "monument" { "oceanmonument" } else { feature.name };
            let options: Vec<_> = feature.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
            if options.is_empty() { name.to_owned() } else { format!("{name}({})", options.join(" ")) }
        };
        let layers: Vec<_> = self.layers.chunk_by(Block::eq).map(layer).collect();
        let features: Vec<_> = self.features.iter().map(feature).collect();
        write!(f, "2;{};{};{}", layers.join(","), self.biome.0, features.join(","))
    }
}

/// The layers, the biome and the features, as far as the text has them.
fn parts(text: &str) -> Result<Vec<&str>, PresetError> {
    let mut parts: Vec<_> = text.trim_start_matches('\u{feff}').split(';').map(str::trim).collect();
    if parts == [""] {
        return Ok(Vec::new());
    }
    if let ([_, _, ..], Ok(version)) = (&parts[..], parts[0].parse::<i64>()) {
        if !(0..=3).contains(&version) {
            return Err(error("version", format!("{version} is not one of 0 to 3")));
        }
        parts.remove(0);
    }
    if let Some(extra) = parts.iter().skip(3).find(|part| !part.is_empty()) {
        return Err(error(format!("at `{extra}`"), "nothing may follow the features, which are parted by commas"));
    }
    Ok(parts)
}

/// The items of a list, numbered from 1.
fn items(list: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(list.split(',').map(str::trim)).filter(|(_, item)| !item.is_empty())
}

fn parse_layers(list: &str, blocks: &BlockTable) -> Result<Vec<Block>, PresetError> {
    let mut layers = Vec::new();
    for (number, item) in items(list) {
        let fail = |problem: String| error(format!("layer {number} (`{item}`)"), problem);
        let counted = item.split_once(['x', 'X', '*', '×']).filter(|(count, _)| !count.contains(char::is_alphabetic));
        let (count, block) = counted.unwrap_or(("1", item));
        let room = Chunk::HEIGHT as usize - layers.len();
        let count = count.trim().parse().ok().filter(|count| *count <= room).ok_or_else(|| {
            fail(format!("the count must be a whole number up to {room}, since the world is {} high", Chunk::HEIGHT))
        })?;
        let block = blocks.find(block.trim()).map_err(|unknown| fail(unknown.to_string()))?;
        layers.extend(std::iter::repeat_n(block, count));
    }
    if layers.is_empty() {
        Err(error("layers", "there are none; for an empty world, give one of air: 0"))
    } else {
        Ok(layers)
    }
}

fn parse_features(list: &str, later: &[&'static str]) -> Result<Vec<FlatFeature>, PresetError> {
    let features: Vec<_> = FEATURES.iter().copied().chain(later.iter().map(|name| (*name, &[] as Options))).collect();
    items(list).map(|item| parse_feature(item, &features)).collect()
}

fn parse_feature(
    (number, item): (usize, &str),
    features: &[(&'static str, Options)],
) -> Result<FlatFeature, PresetError> {
    let fail = |problem: String| error(format!("feature {number} (`{item}`)"), problem);
    let (name, given) = item.split_once('(').unwrap_or((item, ")"));
    let name = if same_name(name, "oceanmonument") { "monument" } else { name };
    let &(name, known) = features.iter().find(|(known, _)| same_name(known, name)).ok_or_else(|| {
        fail(format!("the features are {}", features.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")))
    })?;
    let unclosed = || fail("its options must end with `)`, and be parted by spaces, not commas".to_owned());
    let option = |option: &str| {
        let (key, value) = option.split_once('=').ok_or_else(|| fail(format!("write `{option}` as name=value")))?;
        let &(key, least, most) = known.iter().find(|(known, ..)| same_name(known, key)).ok_or_else(|| {
            let names = known.iter().map(|(name, ..)| *name).collect::<Vec<_>>().join(", ");
            fail(format!("{name} has no option `{key}`; it has {}", if known.is_empty() { "none" } else { &names }))
        })?;
        let value = value.parse().ok().filter(|value| (least..=most).contains(value));
        Ok((key, value.ok_or_else(|| fail(format!("{key} must be a number from {least} to {most}")))?))
    };
    let options = given.strip_suffix(')').ok_or_else(unclosed)?.split_whitespace().map(option);
    Ok(FlatFeature { name, options: options.collect::<Result<_, _>>()? })
}

#[cfg(test)]
mod tests {
    use worldloom_model::Game;

    use super::*;

    fn parse(text: &str) -> Result<FlatPreset, PresetError> {
        FlatPreset::parse(text, BlockTable::stock(), &BiomeTable::stock(Game::java(1, 6, 4)))
    }

    #[test]
    fn every_form_of_the_default_reads_the_same() {
        for text in [
            "",
            "2;7,2x3,2;1;village",
            "7,2x3,2",
            "\u{feff} 2; 7, 2 X 3, 2; Plains; Village();\r\n",
            "3;minecraft:bedrock,2*minecraft:dirt,minecraft:grass;1;village",
            "minecraft:bedrock,2*minecraft:dirt,minecraft:grass_block;minecraft:plains;village",
        ] {
            assert_eq!(parse(text), Ok(FlatPreset::default()), "{text}");
        }
    }

    #[test]
    fn data_options_and_an_empty_list_of_features_are_kept() {
        let preset = parse("2;2x35:14;3;stronghold(count=5 distance=7.5)").unwrap();
        assert_eq!(preset.layers, [Block::WOOL.with_data(14); 2]);
        assert_eq!(preset.features[0].options, [("count", 5.0), ("distance", 7.5)]);
        assert_eq!(parse("2;7;1;").unwrap().features, []);
    }

    #[test]
    fn a_preset_by_names_is_written_by_numbers() {
        let preset = parse("bedrock,3*red_wool,grass;desert;village(size=2 distance=9),lake").unwrap();
        assert_eq!(preset.to_string(), "2;7,3x35:14,2;2;village(size=2 distance=9),lake");
    }

    #[test]
    fn errors_name_the_place() {
        for (text, expected) in [
            ("9;7;1", "version: 9"),
            ("2;;1", "layers: there are none"),
            ("2;7,2x999;1", "layer 2 (`2x999`): unknown block"),
            ("2;200x1,57x3;1", "layer 2 (`57x3`): the count must be a whole number up to 56"),
            ("2;-1x3;1", "layer 1 (`-1x3`): the count"),
            ("2;7;moon", "biome: unknown biome"),
            ("2;7;1;lake,castle", "feature 2 (`castle`): the features are"),
            ("2;7;1;village(size=1,distance=9)", "parted by spaces"),
            ("2;7;1;village(distance=8)", "distance must be a number from 9"),
            ("2;7;1;village(size=NaN)", "size must be a number"),
            ("2;7;1;lake(size=1)", "lake has no option `size`"),
            ("2;7;1;lake;dungeon", "at `dungeon`"),
        ] {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(expected), "{text}: {message}");
        }
    }
}
