//! The superflat preset, and the decoration that it turns on.

use worldloom_decorator::Decorator;
use worldloom_levelsource::FlatPreset;
use worldloom_model::{BiomeTable, Block, BlockTable, Customized, Game, WorldOptions, WorldType};

use crate::WorldError;
use crate::classic::releases::Release;

/// The preset of a superflat world; `None` for any other type.
pub(crate) fn preset(options: &WorldOptions, biomes: &BiomeTable) -> Result<Option<FlatPreset>, WorldError> {
    let text = options.preset.as_deref().unwrap_or_default();
    if options.world_type != WorldType::Flat {
        return Ok(None);
    }
    let Some(release) = Release::of(options.game) else {
        return preset_without_blocks(options.game, text, biomes).map(Some);
    };
    let preset = FlatPreset::parse_with(text, BlockTable::of(options.game), biomes, release.flat_structures)?;
    if preset != FlatPreset::default() && !release.takes_presets {
        let (game, what) = (options.game, "superflat presets".to_owned());
        return Err(WorldError::Lacks { game, what, hint: "they came with java-1.4; leave the preset out" });
    }
    // An old game crashes on a later game's biome. A mod's biomes have no stock name.
    let later = preset.biome.names().first().filter(|_| !BiomeTable::is_in_game(options.game, preset.biome));
    if let Some(name) = later {
        let (game, what) = (options.game, format!("biome {name}, which the preset names"));
        return Err(WorldError::Lacks {
            game,
            what,
            hint: "choose one of its own biomes; every game has the ids 0 to 22",
        });
    }
    Ok(Some(preset))
}

/// The preset of a game of which we make only the biomes and the places of structures.
fn preset_without_blocks(game: Game, text: &str, biomes: &BiomeTable) -> Result<FlatPreset, WorldError> {
    let preset = FlatPreset::parse_without_layers(text, biomes)?;
    let is_usual = |option: &(&str, f64)| [("distance", 32.0), ("spread", 3.0)].contains(option);
    if preset.feature("stronghold").is_some_and(|rings| !rings.options.iter().all(is_usual)) {
        let what = "options for a preset's strongholds that Worldloom knows".to_owned();
        return Err(WorldError::Lacks { game, what, hint: "it places the usual rings; leave the options out" });
    }
    Ok(preset)
}

/// A superflat world's decorator: the rows of its biome that the preset asks for. It never places animals or snow.
pub(crate) fn decorator(game: Game, preset: &FlatPreset) -> Decorator {
    // From Java 1.8 the sea level, above which lava lakes are rare, is the top of the layers.
    let mut settings = Customized::default();
    if game.has_customized_worlds() {
        settings.sea_level =
            preset.layers.iter().rposition(|block| *block != Block::AIR).map_or(0, |top| top as i32 + 1);
    }
    let stock = Decorator::customized(game, &settings);
    let (ordinary_rows, own) = (&stock.ordinary().rows, &stock.biome(preset.biome).rows);
    let switch = |row: &str| match row {
        "water_lakes" => Some("lake"),
        "lava_lakes" => Some("lava_lake"),
        "dungeons" => Some("dungeon"),
        "animals" | "snow" => None,
        _ => Some("decoration"),
    };
    // Lakes come from the ordinary rows, since here even a desert has them.
    let is_decoration = |name: &str| switch(name) == Some("decoration");
    let rows = ordinary_rows
        .iter()
        .filter(|row| !is_decoration(&row.name))
        .chain(own.iter().filter(|row| is_decoration(&row.name)));
    let wanted = rows.filter(|row| switch(&row.name).is_some_and(|name| preset.feature(name).is_some()));
    Decorator::new(worldloom_decorator::BiomeDecorator::new(wanted.cloned().collect()))
}
